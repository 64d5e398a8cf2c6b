from dataclasses import replace

import pytest

import glossator
from glossator.india.roles import Reading
from glossator.readers import read_text

TITLE = "IN THE SUPREME COURT OF INDIA\n{} ...APPELLANT\nVERSUS\n{} ...RESPONDENT\nJUDGMENT\n"
PRIVATE, BY_STATE = TITLE.format("MEERA IYER", "STATE OF GOA"), TITLE.format("STATE OF GOA", "MEERA IYER")


def last_speech(*paragraphs, title=PRIVATE):
    return Reading.of(read_text(title + "\n".join(paragraphs))).speeches[-1]


def attributed(*rows):
    """With the roles given by hand."""
    reading = Reading.of(read_text(PRIVATE + " ".join(words for words, _ in rows)))
    roles = ["PREAMBLE"] * (len(reading.sentences) - len(rows)) + [role for _, role in rows]
    return reading.with_roles([(role, 1.0) for role in roles])[-len(rows) :]


@pytest.mark.parametrize(
    ("sentence", "side"),
    [
        ("Mr. Rao, learned counsel for the appellant, submitted that the respondent was late.", "petitioner"),
        ("On behalf of the first respondent it was urged that the appellant was late.", "respondent"),
        ("It is the contention of the respondent that the appellant was late.", "respondent"),
        ("The appellant's counsel would argue that the notice was bad.", "petitioner"),
        ("Countering the submissions of counsel for the appellant, counsel for the State urged delay.", "respondent"),
        ("The learned Public Prosecutor submitted that the appellant had fled.", "respondent"),
        ("Learned counsel appearing on behalf of the NCB states that the petitioner had fled.", "respondent"),
        ("Learned defence counsel argued that the knife was planted.", "petitioner"),
        ("Supporting the impugned judgment, Ms. Sen submitted that it was sound.", "respondent"),
        ("It is urged that the delay was long, as he was then a part of one plot according to the respondent.", None),
        ("Ms. Sen submitted that counsel for the appellant was wrong.", None),
    ],
)
def test_the_side_for_which_counsel_speaks(sentence, side):
    speech = last_speech(sentence)
    assert (speech.speaker, speech.side) == ("counsel", side)


def test_a_party_known_by_what_it_is_has_the_side_that_the_judgment_gives_it():
    prosecutor, assessee = "The learned Public Prosecutor urged delay.", "Counsel for the assessee urged delay."
    assert [last_speech(words, title=BY_STATE).side for words in (prosecutor, assessee)] == ["petitioner", "respondent"]
    plaintiff, plain = "Counsel for the plaintiff urged delay.", TITLE.format("MEERA IYER", "ANIL DAS")
    assert last_speech("The appellant-defendant lost the suit.", plaintiff, title=plain).side == "respondent"
    assert last_speech("The appellant lost the suit.", plaintiff, title=plain).side is None


def test_counsel_keeps_the_side_for_which_she_first_appeared():
    heard = "We have heard Ms. A.K. Sen, learned counsel for the respondent, and Mr. Rao, counsel for the appellant."
    assert last_speech(heard, "Ms. Sen then argued that time had run.").side == "respondent"
    assert last_speech(heard, "Mr. Rao then argued that time had not run.").side == "petitioner"


@pytest.mark.parametrize(
    ("sentence", "speaker"),
    [
        ("The reliance placed by counsel for the appellant on that case is misplaced.", "court"),
        ("Counsel for the appellant submitted that the reliance on that case is misplaced.", "counsel"),
        ("The High Court, after a long hearing, relied on the deed.", "court_below"),
        ("The appellant submitted an application on the next day.", None),
    ],
)
def test_who_speaks(sentence, speaker):
    assert last_speech(sentence).speaker == speaker


def test_the_wording_corrects_the_models_side_and_a_guess_is_known_as_one():
    found = attributed(
        ("Counsel for the appellant submitted that the notice was bad.", "ARG_RESPONDENT"),
        ("It was never served.", "ARG_PETITIONER"),
        ("Per contra, Ms. Sen submitted that it was served.", "ANALYSIS"),
        ("We are unable to accept this submission.", "ARG_RESPONDENT"),
    )
    assert [(s.argued_by, s.side_named) for s in found] == [
        ("petitioner", True),
        ("petitioner", True),
        ("respondent", False),
        (None, False),
    ]
    assert found[0].role == "ARG_PETITIONER"


def test_what_was_argued_before_another_court_is_no_argument_here():
    below = "Before the High Court, counsel for the respondent contended that the suit was late."
    pleaded = "The respondent contended that the suit was late."
    assert [s.argued_by for s in attributed((below, "ARG_RESPONDENT"), (pleaded, "FAC"))] == [None, None]


def test_an_argument_within_a_quotation_is_never_this_cases():
    quoted = "“12. Learned counsel for the respondent submitted that the cheque was stale. He urged delay.”"
    text = f"{PRIVATE}1. In Das v. Roy, (2010) 1 SCC 5, this Court observed as under:\n{quoted}\n2. The appeal fails."
    inside = [s for s in glossator.analyze(text).sentences if s.quoted]
    assert len(inside) == 2 and [replace(s, argued_by=None) for s in inside] == inside


@pytest.mark.parametrize(
    "lead_in",
    ["2. Counsel for the appellant made the following submissions:", "2. The stand of the appellant is that -"],
)
def test_the_items_of_counsels_list_are_that_sides_whoever_they_mention(lead_in):
    item = "2.1 The reliance placed by the respondent on the letter is wrong."
    text = f"{PRIVATE}1. The suit failed.\n{lead_in}\n\n{item}\n2.2 The lease is void.\n3. The appeal fails."
    reading = Reading.of(read_text(text))
    sentences = reading.with_roles([("ANALYSIS", 1.0)] * len(reading.sentences))
    assert [(s.argued_by, s.side_named) for s in sentences[-3:]] == [("petitioner", True)] * 2 + [(None, False)]


@pytest.mark.parametrize(
    "aside",
    [
        "When the public prosecutor questioned her, the witness merely stated that she had slept.",
        "From the evidence of Dr. Pal, his submission is that the man drowned.",
    ],
)
def test_a_witness_or_a_mere_mention_does_not_end_counsels_turn(aside):
    opening = "Mr. Rao, counsel for the appellant, submitted that no one saw the blow."
    found = attributed(*((words, "ARG_PETITIONER") for words in (opening, aside, "He urged that the case fails.")))
    assert {(s.argued_by, s.side_named) for s in found} == {("petitioner", True)}


def test_a_heading_names_the_side_of_the_counsel_below_it():
    text = (
        f"{PRIVATE}1. The suit failed.\nSubmissions on behalf of the respondent:\n2. Ms. Sen urged that time had run."
    )
    last = glossator.analyze(text).sentences[-1]
    assert (last.argued_by, last.side_named) == ("respondent", True)


def test_the_courts_answer_is_not_the_argument_that_it_answers():
    found = attributed(
        ("Though it was contended for the appellant that the scheme was bad, it is not so.", "ANALYSIS"),
        ("Section 7 must be read with Section 8.", "ANALYSIS"),
        ("Counsel for the appellant relied on two certificates.", "ARG_PETITIONER"),
        ("A perusal of them shows no appointment.", "ARG_PETITIONER"),
    )
    assert [s.argued_by for s in found] == [None, None, "petitioner", None]


def test_a_defendant_is_the_respondent_only_at_first_instance():
    argues, plain = "Counsel for the defendants urged delay.", TITLE.format("MEERA IYER", "ANIL DAS")
    trial = (
        "IN THE COURT OF THE CIVIL JUDGE, PANAJI\nMEERA IYER ...PLAINTIFF\nVERSUS\nANIL DAS ...DEFENDANT\nJUDGMENT\n"
    )
    appeal = "This appeal is at the instance of the original second and third defendants."
    assert [last_speech(argues, title=title).side for title in (trial, plain)] == ["respondent", None]
    assert last_speech(appeal, argues, title=plain).side == "petitioner"
