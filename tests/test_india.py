from datetime import date

import pytest
from builders import JUDGMENT, judgment

import glossator
from glossator.india.structure.judges import signatories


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


@pytest.mark.parametrize("heading", ["P.C. :\n", ""])
def test_a_closing_order_does_not_end_the_cause_title(heading):
    text = (
        "IN THE HIGH COURT OF BOMBAY\nBAIL APPLICATION NO. 9 OF 2024\n"
        f"Anil Das ... Applicant\nVersus\nState of Goa ... Respondent\n{heading}"
        "1. This is an application for bail in a case of theft that was registered in the month of May.\n"
        "2. The applicant has been in jail for a year, and the trial is not likely to begin very soon.\n"
        "ORDER\nThe application is allowed.\n"
    )
    assert [paragraph.citation for paragraph in glossator.analyze(text).outline] == ["para 1", "para 2"]
