"""A judgment's outcome, from its own ruling."""

import json
from dataclasses import replace

import pytest
from builders import EXAMPLES
from opinions import opinion

from glossator.document import Identity, Opinion
from glossator.india.brief.outcome import find_outcome


def ending(*lines):
    return opinion(*lines, role="RPC")


@pytest.mark.parametrize(
    ("order", "outcome"),
    [
        ("The appeals are, accordingly, allowed.", "allowed"),
        ("We set aside the decree and allow this appeal.", "allowed"),
        ("The appeal succeeds.", "allowed"),
        ("The appeal is allowed. / The suit of the respondent stands dismissed.", "allowed"),
        ("The appeal is allowed. / Writ Appeal No. 12 of 2019 is dismissed.", "allowed"),
        ("The appeal is allowed. / The appeal filed before the Collector shall stand dismissed.", "allowed"),
        ("The impugned judgment is set aside. / The appeal stands disposed of.", "allowed"),
        ("The appeal is partly allowed.", "partly_allowed"),
        ("We allow the petition in part.", "partly_allowed"),
        ("The appeal is allowed to the extent indicated above.", "partly_allowed"),
        ("To that extent the appeal is party allowed.", "partly_allowed"),
        ("Having weighed the contentions, we see no merit in the appeals and the same are dismissed.", "dismissed"),
        ("The appeal is, however, dismissed.", "dismissed"),
        ("The petition fails and is hereby dismissed.", "dismissed"),
        ("We find no merit in this appeal. / The same is dismissed.", "dismissed"),
        ("We are not inclined to allow the appeal, and it is dismissed.", "dismissed"),
        ("The suit is dismissed. / The pending applications are allowed.", "dismissed"),
        ("The appeal is dismissed. / The appellant is remanded to custody.", "dismissed"),
        ("The petition is dismissed. / If the appeal is allowed, the deposit shall be returned.", "dismissed"),
        ("The appeal is allowed. / The matter is remitted to the Tribunal.", "remanded"),
        ("We allow the appeal and restore the petition, to be heard afresh.", "remanded"),
        ("Let the papers be placed before the Chief Justice of India for a larger Bench.", "referred"),
        ("The reference is answered. / The appeals be placed before an appropriate Bench.", "other"),
        ("The writ petition is disposed of with these directions.", "other"),
        ("The impugned order is set aside insofar as it awards interest. / The appeal is disposed of.", "other"),
        ("Civil Appeal No. 1 of 2020 is allowed and Civil Appeal No. 2 of 2020 is dismissed.", "other"),
        ("The appeal, along with the pending applications, stands dismissed.", "dismissed"),
        ("The petition and all pending applications are disposed of.", "other"),
        ("The Miscellaneous Application is dismissed.", "dismissed"),
        ("The appeal is allowed as prayed for.", "allowed"),
        ("The appellants are acquitted. / The appeals are disposed of.", "allowed"),
        ("The applicant shall be released on bail.", "allowed"),
        ("The accused is found not guilty and is acquitted.", "other"),
        ("The accused is convicted. / He be released on bail to enable him to appeal.", "other"),
        ("The stay shall continue till the appeal is disposed of by the Tribunal.", None),
        ("The prayer for time is rejected. / List the case after four weeks.", None),
        ("The petition is allowed to be amended.", None),
        ("The appeal was dismissed by the High Court.", None),
    ],
)
def test_the_wording_of_an_order(order, outcome):
    assert find_outcome(ending(*order.split(" / "))) == outcome


@pytest.mark.parametrize("voice", [{"quoted": True}, {"argued_by": "petitioner"}, {"role": "RLC"}])
def test_only_the_courts_own_voice_counts(voice):
    others = ("The appeal is allowed and the matter is remanded.", voice)
    assert find_outcome(ending(others)) is None
    assert find_outcome(ending(others, "The appeal is dismissed.")) == "dismissed"


@pytest.mark.parametrize(("first", "outcome"), [("court", "dismissed"), ("lead", None), ("separate", None)])
def test_only_an_opinion_with_a_majority_counts(first, outcome):
    document = ending("The appeal is dismissed.", "The appeal is allowed.")
    kinds = zip(document.sentences, (first, "dissent"), strict=True)
    opinions = tuple(Opinion(sentence.start, sentence.end, "Rao", kind) for sentence, kind in kinds)
    assert find_outcome(replace(document, opinions=opinions)) == outcome


def test_a_brief_gives_the_outcome(run):
    brief = json.loads(run("brief", EXAMPLES / "judgment.txt", "--format", "json").stdout)
    assert brief["outcome"] == brief["identity"]["outcome"] == "dismissed"


@pytest.mark.parametrize(
    ("order", "outcome"),
    [
        ("Civil Appeal No. 7 of 2020 is allowed and Civil Appeal No. 8 of 2020 is dismissed.", "allowed"),
        ("We allow Civil Appeal No. 8 of 2020 and dismiss Civil Appeal No. 7 of 2020.", "dismissed"),
        ("The appeal arising out of SLP No. 55 of 2019 is dismissed. / Civil Appeal No. 8 is allowed.", "dismissed"),
        ("The appeal is allowed. / The connected appeal is dismissed.", "allowed"),
        ("The appeal of the boatman is allowed. / The appeal of the State is dismissed.", "other"),
    ],
)
def test_connected_appeals_follow_the_one_that_heads_the_title(order, outcome):
    title = "CIVIL APPEAL NO. 7 OF 2020 (Arising out of SLP No. 55 of 2019) WITH CIVIL APPEAL NO. 8 OF 2020"
    assert find_outcome(ending((title, {"role": "PREAMBLE"}), *order.split(" / "))) == outcome


@pytest.mark.parametrize(
    ("opening", "outcome"),
    [
        ("For the reasons that follow, we have allowed the appeal.", "allowed"),
        ("We have seen that the High Court allowed the appeal.", "other"),
    ],
)
def test_a_result_that_the_opening_announces(opening, outcome):
    assert find_outcome(ending((opening, {"role": "FAC"}), "The appeal is disposed of in these terms.")) == outcome


@pytest.mark.parametrize(
    ("number", "outcome"), [("Writ Petition No. 3 of 2024", "other"), ("Transfer Petition No. 3 of 2024", "allowed")]
)
def test_allowing_a_transfer_decides_only_a_transfer_petition(number, outcome):
    document = ending("The transfer petitions are allowed.", "The petitions stand disposed of.")
    assert find_outcome(replace(document, identity=Identity(number=number))) == outcome


def test_a_petition_is_disposed_of_along_with_the_transferred_cases():
    document = ending("The writ petition, transferred cases and transfer petitions are disposed of.")
    assert find_outcome(replace(document, identity=Identity(number="Writ Petition No. 3 of 2024"))) == "other"


def test_a_case_that_is_restored_on_review_is_not_remanded():
    document = ending("We allow the review petition.", "The appeal is restored to the file, to be heard afresh.")
    assert find_outcome(replace(document, identity=Identity(number="Review Petition No. 3 of 2024"))) == "allowed"


def test_the_dismissal_of_a_connected_appeal_is_not_that_of_the_lead():
    title = "CIVIL APPEAL NO. 7 OF 2020 WITH CIVIL APPEAL NO. 9 OF 2020", {"role": "PREAMBLE"}
    orders = "Civil Appeal No. 9 of 2020 is dismissed.", "Civil Appeal No. 7 of 2020 is disposed of in these terms."
    assert find_outcome(ending(title, *orders)) == "other"
