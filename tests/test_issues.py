"""The questions that a court frames."""

import pytest
from opinions import opinion, order, quoted, said

from glossator.india.brief.issues import find_issues

LEASE = "Whether the lease of the ferry was validly terminated?"
NOTICE = "Whether the notice reached the boatman before the monsoon?"
RENT = "Is the boatman liable for arrears of toll?"
FACTS = ("1. The appellant plied a ferry.", {"role": "FAC"})
ENDING = order("The appeal is dismissed.")


def questions(*lines, **values):
    document = opinion(FACTS, *lines, ENDING, **values)
    return [" ".join(said(document, issue.question)) for issue in find_issues(document, document.sentences)]


@pytest.mark.parametrize(
    "sentence",
    [
        "The short question is whether the lease survived the flood.",
        "2. The only point that arises for our consideration is as to whether the lease survived.",
        "A short question arises for our consideration as to whether the lease survived.",
        "What falls for consideration is whether the lease survived.",
        "We are called upon to decide whether the lease survived.",
        "The question for determination is, did the lease survive the flood?",
        "These appeals raise a neat question whether a lease survives a flood.",
        "Whether a lease survives a flood is the sole question in this appeal.",
        "The issue involved in this appeal relates to the survival of a lease.",
        "The only point urged before us was whether the lease survived.",
        "It is necessary to examine whether the lease survived.",
        "Issue No. 1: Did the lease survive the flood?",
    ],
)
def test_a_question_in_one_sentence(sentence):
    assert questions(sentence) == [sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        "The question before this Court was whether a mill could be leased.",
        "In Mill v. Port, the question is whether a mill can be leased.",
        "The issue framed by the High Court is whether the lease survived.",
        "The Tribunal then examined the issue, namely, whether the lease survived.",
        "Learned counsel submits that the real question is whether the lease survived.",
        "It is not necessary to decide whether the lease survived.",
        "No question arises as to whether the lease survived.",
        "The land in question is liable to tax whether it is leased or not.",
        "The question is how anyone could have crossed that night?",
        "Who would row in such a storm?",
        "1. Whether Reporters of local papers may be allowed to see the judgment?",
        quoted("The short question is whether a mill can be leased."),
    ],
)
def test_what_is_not_this_courts_question(sentence):
    assert questions(sentence) == []


@pytest.mark.parametrize(
    "lead_in",
    [
        "2. The following questions arise for our consideration:",
        "POINTS FOR DETERMINATION",
        "2. We have framed these issues:",
        "2. At the instance of the assessee, the Tribunal referred the following questions to the High Court:",
        "2. The High Court answered the following questions against the Revenue:",
        "2. A Bench of two Judges has referred the following questions to us:",
    ],
)
@pytest.mark.parametrize("labels", [("(i)", "(ii)", "(iii)"), ("A.", "B.", "C."), ("1.", "2.", "3.")])
def test_every_item_of_a_list(lead_in, labels):
    items = [f"{label} {question}" for label, question in zip(labels, (LEASE, NOTICE, RENT), strict=True)]
    assert questions(lead_in, *items, "4. The lease is of 1990.") == items


def test_a_question_that_was_referred_may_be_in_quotation_marks():
    assert questions("The question referred for our opinion is:", quoted(f"“{LEASE}”")) == [f"“{LEASE}”"]


@pytest.mark.parametrize(
    "lead_in",
    [
        "The trial court framed the following issues:",
        "On these pleadings the following issues were framed:",
        "Learned counsel urged the following questions:",
        "In Mill v. Port the following questions were referred:",
    ],
)
def test_anothers_list(lead_in):
    cites = ["Mill v. Port"] * ("Mill" in lead_in)
    assert questions(lead_in, f"(i) {LEASE}", f"(ii) {NOTICE}", cites=cites) == []


def test_a_trial_court_frames_its_own_issues():
    lines = "On these pleadings the following issues were framed:", f"1. {LEASE}"
    assert questions(*lines, court="Court of the Civil Judge") == [f"1. {LEASE}"]


def test_a_run_on_list_is_cut_into_its_questions():
    assert questions(f"The questions before us are: (a) {LEASE} (b) {RENT}") == [f"(a) {LEASE}", f"(b) {RENT}"]


def test_an_item_keeps_the_question_that_leans_on_it_and_a_stray_line_does_not_end_the_list():
    lines = "Two issues arise for decision:", f"(i) {LEASE}", "If so, from what date?", "Page 4", f"(ii) {NOTICE}"
    assert questions(*lines) == [f"(i) {LEASE} If so, from what date?", f"(ii) {NOTICE}"]


def test_a_label_that_was_left_on_the_item_before():
    assert len(questions("Two issues arise for decision:", f"i. {LEASE} ii.", NOTICE)) == 2


def test_a_run_of_rhetorical_questions_is_no_list():
    assert questions("Grave questions are before this Court.", "Who owns a river?", "Can a toll be just?") == []


def test_issues_may_be_named_and_not_asked():
    items = ["(i) The term of the lease;", "(ii) The rate of toll."]
    assert questions("Two issues fall for consideration:", *items, "3. The lease is of 1990.") == items


def test_an_issue_is_listed_once():
    listed = [f"(i) {LEASE}", f"(ii) {NOTICE}"]
    contents = "Facts ........ 2", f"Issue 1: {LEASE}", "........ 4", *["The river rose."] * 30
    again = f"Issue No. 1: {LEASE}", "It was.", "The next question is whether the notice reached the boatman."
    assert questions(*contents, "The following issues arise:", *listed, *again) == listed


def test_a_subject_is_not_a_framed_question():
    document = opinion("The only dispute is with regard to the rate of toll.", ENDING)
    assert [issue.framed for issue in find_issues(document, document.sentences)] == [False]
