"""How a judgment is cut up for the entity model, and the sums by which that model learns and decides."""

import pytest

import glossator

TITLE = """In The High Court Of Judicature At Madras
Coram
The Honourable Mr. Justice K. Velmurugesan
Writ Petition No. 4417 of 2019
Anbarasi Textiles ... Petitioner
Vs.
1. The Commissioner, Erode Municipality
2. S. Thangavel ... Respondents
Petition filed under Article 226 of the Constitution of India, praying for a writ of certiorari to call for the \
records of the first respondent in the matter of the assessment of the mill, and to quash the demand that was raised \
on it, and to direct him to refund the tax that was collected, and to pass such other orders as may be thought fit.
For Petitioner : Mr. R. Sivaprakasam
For Respondents : Mr. T. Ilangovan
"""
BODY = """
The petitioner was served with a notice under Section 86 of the Municipalities Act on 14.03.2018, and paid up.
The demand was confirmed on appeal by the council, which did not hear the petitioner before it did so.
"""


def entities(text):
    return {(entity.text, entity.label) for entity in glossator.analyze(text, jurisdiction="in").entities}


@pytest.mark.parametrize("heading", ["Order", "ORDER", ":O R D E R", "Common Judgment"])
def test_counsel_below_a_prayer_are_read_with_the_cause_title_and_the_body_is_not(heading):
    assert entities(TITLE + heading + BODY) >= {
        ("Anbarasi Textiles", "PETITIONER"),
        ("S. Thangavel", "RESPONDENT"),
        ("R. Sivaprakasam", "LAWYER"),
        ("T. Ilangovan", "LAWYER"),
        ("Section 86", "PROVISION"),
        ("14.03.2018", "DATE"),
    }


@pytest.mark.parametrize(("heading", "prose"), [("ORDER", 1), ("Order", 3)])
def test_a_heading_within_the_body_does_not_prolong_the_preamble(heading, prose):
    found = entities(TITLE + heading + BODY * prose + "\nThe Impugned Order\n" + "\nIt gives no reasons.\n")
    assert {("Section 86", "PROVISION"), ("14.03.2018", "DATE")} <= found
