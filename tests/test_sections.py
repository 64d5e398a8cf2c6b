"""What stands under Facts, Lower court, the arguments and Reasoning."""

from dataclasses import replace

import pytest
from builders import judgment

import glossator
from glossator.document import Division, Document, Sentence
from glossator.india.brief import decision
from glossator.india.brief.extracts import Excerpter

OURS = {"argued_by": "petitioner", "side_named": True}
SUNK = ("FAC", "The ferry sank on 4 March 2019 with the respondent's cargo of salt on board.")
DECREED = ("RLC", "The trial court decreed the suit for the whole value of the salt.")
REVERSED = ("RLC", "By the impugned judgment the High Court allowed the appeal of the Board.")
MILL = "Mill Owners Ltd. v. State of Bihar, (1999) 2 SCC 10"


@pytest.fixture(autouse=True)
def _no_issues_or_holdings(monkeypatch):
    monkeypatch.setattr(decision, "find_issues", lambda *_: [])
    monkeypatch.setattr(decision, "find_holdings", lambda *_: [])


def cases_in(text):
    if MILL not in text:
        return ()
    cited = next(one for one in glossator.analyze(judgment(f"See {MILL}.")).references if one.type == "case")
    return (replace(cited, start=text.index(MILL), end=text.index(MILL) + len(MILL)),)


def analysed(*paragraphs):
    """Each paragraph is a (role, words, what else is known), or a list of them."""
    text, sentences = "", []
    for paragraph in (*paragraphs, ("RPC", "In the result, the appeal is dismissed.")):
        for role, words, *known in paragraph if isinstance(paragraph, list) else [paragraph]:
            sentences.append(Sentence(len(text), len(text) + len(words), role, 0.9, **dict(*known)))
            text += f"{words} "
        text = f"{text[:-1]}\n"
    return Document("ferry.txt", "in", text, sentences=tuple(sentences), references=cases_in(text))


def shown(title, *paragraphs, words=600):
    sections = glossator.brief(analysed(*paragraphs), words).sections
    return [extract.text for section in sections if section.title == title for extract in section.extracts]


def test_the_decision_under_appeal_leads_and_the_first_instance_follows():
    assert shown("Lower court", SUNK, DECREED, REVERSED) == [REVERSED[1], DECREED[1]]


@pytest.mark.parametrize(
    "opening",
    [
        "This appeal is against the judgment of the High Court, whereby the suit of the owner was dismissed.",
        "The present appeal arises out of an order of the High Court dismissing the owner's writ petition.",
        "This appeal assails the judgment of the High Court" + ", given in a first appeal" * 18 + ", dismissing it.",
    ],
)
def test_the_opening_sentence_may_give_the_result(opening):
    paragraphs = ("FAC", opening), SUNK
    assert (shown("Lower court", *paragraphs), shown("Facts", *paragraphs)) == ([opening], [SUNK[1]])


def test_the_decision_under_appeal_is_known_by_its_date():
    opening = ("FAC", "This appeal is directed against the judgment dated 05.05.2021 of the High Court.")
    appealed = ("FAC", "On 05.05.2021 the High Court set aside the decree as barred by time.")
    other = ("FAC", "In another suit the High Court dismissed the appeal of the insurer.")
    assert shown("Lower court", opening, appealed, other) == [appealed[1]]


def test_an_earlier_round_and_a_step_on_the_way_are_left_out():
    earlier = ("RLC", "The Division Bench held in 2012 that the writ petition was premature.")
    interim = ("RLC", "By an interim order the Single Judge directed the release of the ferry.")
    first = ("RLC", "The Single Judge allowed the second writ petition of the owner in 2020.")
    last = ("RLC", "The writ appeal of the Board was dismissed on 5 May 2021.")
    assert shown("Lower court", earlier, interim, first, last) == [last[1], first[1]]


def test_no_other_order_is_shown_without_the_one_under_appeal():
    long = ("RLC", "By the impugned judgment the High Court" + ", sitting in appeal" * 15 + ", dismissed the suit.")
    assert shown("Lower court", DECREED, long, words=50) == []


def test_a_result_comes_with_its_exception():
    some = ("RLC", "By the impugned judgment the mate of the ferry was acquitted.")
    others = ("FAC", "However, the conviction of the master of the ferry was upheld.")
    assert shown("Lower court", [some, others]) == [some[1], others[1]]


def test_a_finding_that_runs_on_is_not_a_fact():
    found = ("RLC", "The High Court held that the storm could not have been foreseen.")
    runs_on = ("FAC", "Hence, the master of the ferry was guilty of no neglect at all.")
    assert shown("Facts", SUNK, REVERSED, [found, runs_on]) == [SUNK[1]]


def test_a_verdict_that_is_ascribed_to_nobody_is_not_a_fact():
    assert shown("Facts", SUNK, ("FAC", "The Board could not have refused to pay for the salt.")) == [SUNK[1]]


def test_a_plea_that_runs_on_comes_with_its_author_or_not_at_all():
    plea = ("FAC", "The Board pleaded that the salt had been loaded without its leave.")
    runs_on = ("FAC", "The owner of the salt was a mere trespasser on the ferry.")
    assert shown("Facts", [plea, runs_on]) == [plea[1], runs_on[1]]
    lead_in = ("FAC", "The Board raised the following objections:")
    assert shown("Facts", SUNK, lead_in, ("FAC", f"(i) {runs_on[1]}")) == [SUNK[1]]


@pytest.mark.parametrize(
    "words",
    [
        "These petitions are being disposed of by a common judgment.",
        "By its order of 2 May 2022 this Court issued notice to the Board.",
        "The matter was tagged with the appeal of the insurer.",
        "When the matter came up for hearing the parties sought more time.",
    ],
)
def test_the_management_of_the_case_is_not_a_fact(words):
    assert shown("Facts", ("FAC", words), SUNK) == [SUNK[1]]


def test_a_single_fact_tells_of_the_dispute():
    scene = "The Board has run a ferry across the river at Fenn Ghat under a licence from the State" + " for years" * 4
    event = "The services of the master were terminated by the Board on the day after the wreck" + " at once" * 4
    assert shown("Facts", ("FAC", f"{scene}."), ("FAC", f"{event}."), words=50) == [f"{event}."]


@pytest.mark.parametrize(("title", "role"), [("Facts", "FAC"), ("Reasoning", "ANALYSIS")])
def test_the_history_of_a_cited_case_may_run_into_the_next_paragraph(title, role):
    cited = ("PRE_RELIED", f"A like question arose in {MILL}.")
    theirs = (role, "The order of the Collector was challenged by the mill in a writ petition.")
    ours = (role, "In the present case the order of the Board was never challenged.")
    assert shown(title, cited, theirs, ours) == [ours[1]]


@pytest.mark.parametrize(
    "opening", ["According to the Bank,", "It is the case of the Board that", "It is alleged that"]
)
def test_a_partys_case_is_not_reasoning(opening):
    assert shown("Reasoning", ("ANALYSIS", f"{opening} the salt was pledged before the voyage.")) == []


def test_the_items_of_counsels_list_are_arguments_and_the_prayer_is_not():
    said = [
        "Counsel for the appellant made the following submissions:",
        "(i) The suit was brought four years after the wreck.",
        "(ii) The storm was the worst in living memory on that coast.",
        "It was therefore submitted that the appeal deserves to be allowed.",
    ]
    paragraphs = [("ARG_PETITIONER", words, OURS) for words in said]
    assert shown("Petitioner's arguments", *paragraphs) == [words.split(" ", 1)[1] for words in said[1:3]]


def test_what_is_not_reported_is_an_argument_only_between_two_reports():
    said = [
        "Counsel for the appellant submitted that the suit was brought too late.",
        "No notice of the claim had ever been given to the Board.",
        "Counsel further urged that the storm was an act of God.",
        "A storm of which there was warning cannot be so described.",
    ]
    assert shown("Petitioner's arguments", [("ARG_PETITIONER", words, OURS) for words in said]) == said[:3]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("3.2 The ferry sank.", "The ferry sank."),
        ("3.10\nThe ferry sank.", "The ferry sank."),
        ("A. FENN, J.\nThe ferry sank.", "The ferry sank."),
        *(
            (f"{label} The ferry sank.", "The ferry sank.")
            for label in ("(iii).", "(b).", "(12).", "4).", "iv).", "B)")
        ),
        ("3.2 (ii). ‘Ferry’ means a boat.", "‘Ferry’ means a boat."),
        ("II.\nThe ferry sank.", "The ferry sank."),
        ("3.2 Loss of Cargo: The ferry sank.", "The ferry sank."),
        ("The ferry shall be raised; and v.", "The ferry shall be raised; and"),
        ("Was the ferry sound? (iii)", "Was the ferry sound?"),
        ("(a) the ferry shall be raised;", "the ferry shall be raised;"),
        ("C. Does the toll stand?", "Does the toll stand?"),
        ("(a) and (b) of Rule 5 do not apply.", None),
        ("S. Isha Bhat, J. so held.", None),
        ("4.5 Tonnes of salt were lost.", None),
        ("Asha Fenn: She is acquitted.", None),
        ("Appellant: The sentence is reduced.", None),
        ("The suit falls under clause (b).", None),
    ],
)
def test_labels_and_run_in_headings_are_cut_but_never_a_name_or_a_quantity(written, kept):
    document = analysed(("FAC", written), ("FAC", "The appellant sued for the loss of cargo."))
    paragraph = Division(0, len(document.text), "paragraph", "3.2", "para 3.2")
    words = Excerpter(replace(document, outline=(paragraph,))).words(document.sentences[0])
    assert words == (kept or written)
