from datetime import date

import pytest
from builders import JUDGMENT, judgment

import glossator
from glossator.india.structure.judges import signatories

MILL = "Mill Owners Ltd. v. State of Bihar, (1999) 2 SCC 10"


def test_identity():
    own = glossator.analyze(JUDGMENT + "…………J. (FIRST JUDGE)\n…………J. (SECOND JUDGE)").identity
    assert (own.court, own.number, own.key) == (
        "High Court of Delhi at New Delhi",
        "RFA No. 9001/2023",
        "2024:DHC:99001",
    )
    assert (own.issued, own.judges) == (date(2024, 3, 12), ("First Judge", "Second Judge"))
    assert [(party.name[:9], party.side) for party in own.parties] == [
        ("RIVERSIDE", "petitioner"),
        ("NORTHERN ", "respondent"),
    ]


def test_the_court_appealed_from_is_not_the_judgments_own():
    text = (
        "Civil Appeal No. 46 of 1978.\nFrom the Judgment and Order dated 7.7.1977 of the Madras High Court in Writ"
        " Petition No. 9 of 1975.\nThe Judgment of the Court was delivered by RAO, J.\nThe appeal is dismissed."
    )
    assert glossator.analyze(text, "in").identity.court is None


def ruling(text):
    return " ".join(extract.text for extract in glossator.brief(glossator.analyze(text)).ruling.extracts)


def test_a_quoted_order_or_an_argument_is_never_the_ruling():
    text = judgment(
        "The first appellate court ordered as under:\n"
        "“12. In the result, the appeal is allowed and the decree is set aside.”",
        "Learned counsel for the appellant submitted that the appeal be allowed.",
        "The appeal is dismissed.",
    )
    assert ruling(text) == "The appeal is dismissed."


def test_an_argument_that_runs_on_or_an_unmarked_quotation_is_never_the_ruling():
    text = judgment(
        "Learned counsel for the appellant submitted that the witness lied. The appeal deserves to be allowed.",
        "Counsel for the appellant made the following submissions:\n(a) The decree is liable to be set aside.",
        "The appeal is dismissed.",
        "The order in the connected appeal reads as under:\nThe appeal is allowed. The decree is set aside.",
    )
    assert ruling(text) == "The appeal is dismissed."


def test_the_registrys_record_is_no_part_of_the_judgment():
    record = (
        "ITEM NO.1 COURT NO.2 SECTION X\nRECORD OF PROCEEDINGS\nThe appeal is allowed in terms of the signed order."
    )
    assert ruling(judgment("We see no error in the decree.", "The appeal is dismissed.") + record).endswith(
        "dismissed."
    )


def test_a_judgment_that_breaks_off_has_a_doubtful_ruling():
    assert "Doubtful" in glossator.brief(glossator.analyze(JUDGMENT[: JUDGMENT.index("8. The")])).ruling.caution


def test_a_dissent_is_shown_apart_even_when_it_comes_last():
    majority = JUDGMENT.replace("JUDGMENT\n", "JUDGMENT\nFIRST, J.\n") + "…………J. (FIRST)\n…………J. (SECOND)\n"
    dissent = (
        "THIRD, J.\n1. I have read the draft of my learned brother, and I regret that I am unable to agree with it."
        " The condition was "
        "printed on every receipt that the respondent took in ten years of trade,"
        " and it cannot say that it had no notice of it.\n"
        f"2. The decision in {MILL} is overruled.\n3. The appeal is allowed and the decree is set aside.\n"
        f"…………J. (THIRD)"
    )
    document = glossator.analyze(majority + dissent)
    brief = glossator.brief(document)
    assert [(opinion.author, opinion.kind) for opinion in document.opinions] == [
        ("FIRST", "court"),
        ("THIRD", "dissent"),
    ]
    assert [extract.text for extract in brief.ruling.extracts] == ["In the result, the appeal is dismissed."]
    assert (brief.sections[-1].title, brief.sections[-1].author) == ("Dissent", "THIRD")
    assert [reference.treatment for reference in document.references if "Mill Owners" in reference.text] == [None]


def test_the_brief_of_a_very_long_judgment_is_one_page_of_its_own_sentences():
    paragraphs = [line.partition(". ")[2] for line in JUDGMENT.splitlines() if line[:1].isdigit() and ". " in line][:-1]
    document = glossator.analyze(judgment(*paragraphs * 60, "The appeal is dismissed."))
    extracts = [extract for section in glossator.brief(document).sections for extract in section.extracts]
    assert 100 < sum(len(extract.text.split()) for extract in extracts) < 560
    assert all(extract.text in document.text and extract.place.startswith("para ") for extract in extracts)


@pytest.mark.parametrize("dots", ["..........", ". . . . . . ", "… … … "])
def test_a_judge_signs_on_a_dotted_line_however_it_is_spaced(dots):
    text = f"It is so ordered.\n{dots}J.\n[A.B. VAIDYA]\n{dots}J.\n[IRA DANDEKAR]"
    assert signatories(text, 0, len(text)) == ["A.B. VAIDYA", "IRA DANDEKAR"]


def test_a_note_left_in_the_text_is_joined_to_a_call_before_a_bracket():
    said = "It arose in Odalric Fenn v. Ferry Owners Ltd. 3 (for short “Tollgate”). The toll 3 (2017) 14 SCC 9063 fell."
    references = glossator.analyze(judgment(said, "We agree with Tollgate.")).references
    targets = [target for one in references for target in one.targets]
    assert [one.targets[0].key for one in references if one.text == "Tollgate"] == ["(2017) 14 SCC 9063"]
    assert {one.name for one in targets if one.key == "(2017) 14 SCC 9063"} == {"Odalric Fenn v. Ferry Owners Ltd."}
