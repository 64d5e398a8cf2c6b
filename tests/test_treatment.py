"""How a judgment treats the cases that it cites, with the shipped model."""

import csv

import pytest
from builders import SHARED, judgment

import glossator

MILL = "Mill Owners Ltd. v. State of Bihar, (1999) 2 SCC 10"
PORT = "Port Trust v. Union of India, (2005) 3 SCC 44"
WEAVER = "Weaver v. Dyer, AIR 1988 Mad 71"
SUPREME = """IN THE SUPREME COURT OF INDIA
CIVIL APPEAL NO. 7 OF 2021
ASHA RANI ...APPELLANT
VERSUS
DEV MILLS ...RESPONDENT
"""


def supreme(*paragraphs, judges=3):
    numbered = "\n".join(f"{n}. {text}" for n, text in enumerate([*paragraphs, "The appeal is dismissed."], start=1))
    signed = "".join(f"…………J. (JUDGE {name})\n" for name in ["ONE", "TWO", "THREE", "FOUR", "FIVE"][:judges])
    return f"{SUPREME}JUDGMENT\n{numbered}\n{signed}NEW DELHI;\nMARCH 3, 2021."


def cases(text):
    return [reference for reference in glossator.analyze(text).references if reference.type == "case"]


def verdicts(*paragraphs, **bench):
    found = cases(supreme(*paragraphs, **bench))
    return {one.targets[0].name.split()[0]: one.treatment for one in found if one.treatment}


@pytest.mark.parametrize(
    ("passage", "treatment"),
    [
        (f"The point is covered by {MILL}, with which we respectfully agree.", "followed"),
        (f"We are bound by {MILL} and must apply it.", "followed"),
        (f"The reliance placed by learned counsel for the appellant on {MILL} is misplaced.", "distinguished"),
        (
            f"We were referred to {MILL}. The lease there was oral. That decision has no application here.",
            "distinguished",
        ),
        (f"In our view {MILL} requires reconsideration by a larger Bench.", "doubted"),
        (f"With respect, we are unable to agree with the view taken in {MILL}.", "disapproved"),
        (f"The decision in {MILL} is per incuriam and does not lay down the correct law.", "disapproved"),
        (f"The decision in {MILL} is hereby overruled.", "overruled"),
        (f"The decision in {MILL} does not lay down good law and is accordingly overruled.", "overruled"),
        (f"The Tribunal applied {MILL}. We find it unsound, and we overrule it.", "overruled"),
    ],
)
def test_the_courts_verdict(passage, treatment):
    assert verdicts(passage) == {"Mill": treatment}


def test_the_courts_own_words_prevail_however_long_the_discussion():
    told = [
        f"In Mill Owners (supra), this Court held that a notice under clause {n} binds the tenant." for n in range(25)
    ]
    passage = "However, we have disagreed with Mill Owners (supra), which dealt with a lease."
    assert verdicts(f"We begin with {MILL}.", *told, passage) == {"Mill": "disapproved"}


def test_a_judgment_that_is_recalled_on_review_is_reversed():
    sought = f"The Union seeks a review of the judgment of this Court in {MILL}."
    assert verdicts(sought, "We allow the petition and recall the judgment.") == {"Mill": "reversed"}
    assert verdicts(sought, "We decline to recall the judgment.").get("Mill") in (None, "followed")


def test_one_reference_bears_the_verdict_with_its_sentence():
    text = supreme(
        f"Counsel for the respondent cited {MILL}.",
        "The lease before us is registered.",
        "In our opinion Mill Owners (supra) is clearly distinguishable.",
    )
    argued, treated = cases(text)
    assert (argued.relation, argued.treatment) == ("argued_by_respondent", None)
    assert (treated.relation, treated.treatment, treated.provision) == ("not_relied_on", "distinguished", "para 3")
    assert text[slice(*treated.evidence)].endswith("is clearly distinguishable.") and 0.5 <= treated.confidence <= 1


def test_each_case_of_a_sentence_has_its_own_verdict():
    found = verdicts(f"We follow {PORT}, and the decision in {MILL} is overruled.")
    assert found["Mill"] == "overruled" and found.get("Port") in (None, "followed")
    assert verdicts(f"The decisions in {MILL} and {PORT} have no application to this case.") == {
        "Mill": "distinguished",
        "Port": "distinguished",
    }


def test_a_view_is_known_by_its_court():
    found = verdicts(
        f"The Madras High Court held in {WEAVER} that no notice is needed.",
        f"This Court explained the purpose of a notice in {PORT}.",
        "A notice lets the tenant mend the breach.",
        "We hold that the view of the Madras High Court is erroneous and does not lay down the correct law.",
    )
    assert found["Weaver"] == "overruled" and found.get("Port") in (None, "followed")


@pytest.mark.parametrize(
    "passage",
    [
        f"Learned counsel for the appellant submitted that {MILL} is not applicable.",
        f"It was urged before us that {MILL} was wrongly decided and must be overruled.",
        f"Counsel for the appellant made the following submissions:\n(a) {MILL} is overruled.\n(b) The lease is void.",
        f"The argument raised by Mr. Rao is to the effect that {MILL} would not apply and is of no help.",
        f"The High Court relied on {MILL} and dismissed the suit.",
        f"The Tribunal held that {MILL} has no application.",
        f"The learned author writes as follows:\n“We respectfully follow {MILL}, which is plainly right.”",
    ],
)
def test_only_the_court_itself_treats_a_case(passage):
    assert verdicts(passage) == {}


@pytest.mark.parametrize(
    "sentence",
    [
        f"The question is whether {MILL} is overruled.",
        f"Until {MILL} is overruled, we must follow it.",
        f"The decision in {MILL} has not been overruled.",
        f"We are unable to accept that {MILL} stands overruled.",
        f"Nothing in this judgment shall be taken to mean that {MILL} is overruled.",
        f"We follow {MILL}, and the contrary view of the High Court is overruled.",
        f"The objection based on {MILL} is overruled.",
        f"The respondent raised an objection on the strength of {MILL}. It is overruled.",
        f"We do not agree with the submission that {MILL} has lost its force.",
        f"We disagree with the High Court that {MILL} is confined to leases.",
        f"That position, as was pointed out in {MILL}, was legislatively overruled in 2015.",
        f"We were asked to reconsider and overrule {MILL}.",
        f"The decision in {PORT} was overruled in {MILL}.",  # which is the earlier of the two
        f"In {MILL}, this Court held that the bar is not applicable to a bailee.",
        f"The plea that {MILL} would not apply is misconceived.",
    ],
)
def test_a_case_is_not_put_aside_by_words_about_something_else(sentence):
    assert verdicts(sentence).get("Mill") in (None, "followed")


@pytest.mark.parametrize(
    ("passage", "treatment", "by"),
    [
        (f"The decision in {MILL} was overruled in {PORT}.", "overruled", PORT),
        (f"Although {MILL} was subsequently overruled by this Court in {PORT}, its doctrine lives.", "overruled", PORT),
        (f"In {PORT}, a larger Bench overruled the decision in {MILL}.", "overruled", PORT),
        (f"We mention {MILL}, despite its overruling in {PORT}.", "overruled", PORT),
        (f"In {PORT}, this Court held as under:\n“The decision in {MILL} is hereby overruled.”", "overruled", PORT),
        (f"The decision in {MILL} was reversed in {PORT}.", "reversed", PORT),
        (f"The decision in {MILL} is legislatively overruled.", "overruled", "an authority that is not named"),
        (f"The decision in {MILL} has since been overruled.", "overruled", "an authority that is not named"),
    ],
)
def test_a_reported_overruling_belongs_to_the_case_that_made_it(passage, treatment, by):
    (negative,) = (one for one in cases(supreme(passage)) if one.treatment not in (None, "followed"))
    assert (negative.targets[0].key, negative.treatment, negative.by) == ("(1999) 2 SCC 10", treatment, by)
    assert negative.by_case.year == (2005 if by == PORT else None)


def test_an_overruling_by_an_unnamed_case_is_not_put_down_to_the_judgment_that_reports_it(library):
    library.add(glossator.analyze(supreme(f"The decision in {MILL} has since been overruled.")))
    reason = library.status("(1999) 2 SCC 10").reason
    assert reason.startswith(
        "Overruled by an authority that is not named, as reported in ASHA RANI v. DEV MILLS (2021)."
    )
    library.add(glossator.analyze(supreme(f"{MILL} was overruled in {PORT}.").replace("ASHA RANI", "USHA NAIR")))
    assert [edge.source.key for edge in library.status("(1999) 2 SCC 10").treatment if edge.is_negative] == [
        "(2005) 3 SCC 44"
    ]


@pytest.mark.parametrize(("words", "partial"), [("is overruled", False), ("is overruled to that extent", True)])
def test_an_overruling_may_be_of_a_part(words, partial):
    (found,) = cases(supreme(f"The decision in {MILL} {words}."))
    assert (found.relation, found.partial, found.by) == ("overruled", partial, "Supreme Court of India")


@pytest.mark.parametrize(
    ("words", "partial"),
    [
        (f"We mention {MILL}, despite its partial overruling in {PORT}.", True),
        (f"{MILL} was overruled on other grounds in {PORT}.", True),
        (f"{MILL} was overruled on a different point in {PORT}.", True),
        (f"{MILL} was overruled to a limited extent in {PORT}.", True),
        (f"{MILL}, a case of partial partition, was overruled in {PORT}.", False),
    ],
)
def test_a_reported_overruling_may_be_of_a_part(words, partial):
    (found,) = (one for one in cases(supreme(words)) if one.treatment == "overruled")
    assert (found.partial, found.by) == (partial, PORT)


def test_only_a_higher_court_or_a_larger_bench_overrules():
    passage = f"The decision of a three-Judge Bench of this Court in {MILL} is overruled."
    assert verdicts(passage, judges=5) == {"Mill": "overruled"}
    assert verdicts(passage, judges=2) == {"Mill": "disapproved"}
    (in_high_court,) = cases(judgment(f"The decision in {MILL} is overruled.", "The appeal is dismissed."))
    assert (in_high_court.treatment, in_high_court.by) == ("disapproved", None)


def test_the_brief_gives_the_verdict(run, tmp_path):
    (file := tmp_path / "judgment.txt").write_text(supreme(f"{MILL} is overruled to that extent."), encoding="utf-8")
    assert "Overruled in part by Supreme Court of India: Mill Owners" in run("brief", file).stdout


def test_the_shared_passages():
    file = SHARED / "cases/india/passages.tsv"
    if not file.exists():
        pytest.skip("the shared cases are absent")
    rows = list(csv.DictReader(file.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    labels = ("followed", "distinguished", "doubted", "disapproved", "overruled")
    expected = {row["text"]: label for row in rows for label in labels if label in row["right"]}
    found = {text: {one.treatment for one in cases(supreme(text))} - {None} for text in expected}
    assert len(expected) > 10
    assert {text: labels for text, labels in found.items() if labels - {"followed", expected[text]}} == {}
    assert [text for text in expected if expected[text] not in found[text]] == []
