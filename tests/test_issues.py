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
        "In the facts of the case, the only issue which arises for consideration is whether the lease survived.",
        "Before taking up the issue involved in this appeal as to whether the lease survived, we read the Act.",
        "The whole question before us is of the term of the lease.",
        "We are called upon to decide the term of the lease.",
        "That brings us to the question whether the lease survived.",
        "The present appeal turns on whether the lease survived.",
        "Assuming that there was a flood, the question for consideration is whether the lease survived.",
        "Since the High Court held otherwise, the question for our consideration is whether the lease survived.",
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
        "Section 9 says that, when a question arises as to whether a boat is a ferry, it shall be presumed to be one.",
        "The trial court after framing the point, namely, whether the lease survived, decreed the suit.",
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
        "2. After considering the submissions of learned counsel, we find that the following questions arise:",
        "2. We propose to consider only two grounds, viz.,",
        "2. The judgment of the High Court gives rise to the following questions:",
        "2. The controversy is two-fold.",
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
    assert questions("Two issues arise for decision:", f"i. {LEASE} ii.", NOTICE) == [f"i. {LEASE}", NOTICE]


def test_a_lead_in_of_two_sentences():
    items = [f"(i) {LEASE}", f"(ii) {NOTICE}"]
    assert questions("Two questions must be considered first.", "They are:-", *items) == items


def test_items_that_open_with_as_to_whether_and_are_repeated_as_headings():
    items = ["(a) As to whether the lease was ended.", "(b) As to whether the notice was served."]
    assert questions("The following points arise:", *items, items[0]) == items


def test_questions_in_their_turn():
    first, second = "first, how long the lease ran and", "secondly, whether the notice was served."
    assert questions(f"We have to consider two issues: {first} {second}") == [first, second]
    apart = ["Firstly, was the lease ended.", "Secondly, if it was, then is the toll due."]
    assert questions("Two questions fall for consideration.", *apart) == apart


def test_direct_questions_that_the_court_then_calls_its_own():
    asked = ["What is a ferry?", "Does a flood end its lease?"]
    assert questions(*asked, "These questions have arisen in a suit for tolls.") == asked


def test_a_question_that_was_taken_for_more_of_the_argument():
    asked = "On these submissions, the question for our consideration is whether the lease survived."
    assert questions((asked, {"role": "ISSUE", "argued_by": "respondent", "side_named": True})) == [asked]


@pytest.mark.parametrize(("introduction", "is_ours"), [("The lease reads:", True), ("This Court observed:", False)])
def test_a_question_that_a_quotation_ran_over(introduction, is_ours):
    asked = "The question for our consideration is whether the lease survived."
    lines = introduction, quoted("“The term is ten years."), (asked, {"role": "ISSUE", "quoted": True})
    assert questions(*lines) == [asked] * is_ours


def test_a_question_that_is_left_open():
    asked = "The further question would be whether a toll can be raised."
    assert questions(asked, "As it was not argued, we refrain from deciding the same.") == []


def test_a_question_that_is_taken_up_in_other_words_is_not_a_second():
    asked = "The short question is whether the flood ended the lease of the ferry and its tolls."
    again = "We now proceed to examine the issue whether such a flood frees a boatman from the lease."
    assert questions(asked, "The boatman paid tolls until he was freed.", again) == [asked]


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


def test_a_numbered_issue_above_the_courts_own_list_was_another_courts():
    listed = [f"(i) {LEASE}", f"(ii) {NOTICE}"]
    below = "The third issue is whether the magistrate applied his mind."
    assert (
        questions(below, *["The river rose."] * 5, "The following issues arise for our consideration:", *listed)
        == listed
    )


def test_a_later_list_of_steps_does_not_displace_the_issues_of_the_case():
    listed = [f"(a) {LEASE}", f"(b) {NOTICE}"]
    steps = (
        "The following questions arise for consideration:",
        "(i) Whether the notice was stamped?",
        "(ii) Who signed it?",
    )
    found = questions("The petitions give rise to the following issues:", *listed, *["The river rose."] * 5, *steps)
    assert found[:2] == listed


OWN_LIST = ("2. The following questions arise for our consideration:", f"(a) {LEASE}", f"(b) {NOTICE}")
STAMP = "The further question for our consideration is whether stamp duty was paid."
HARBOUR, PILOT = "Whether the harbour is a public one?", "Whether a pilot needs a licence?"


def numbering(*lines):
    document = opinion(FACTS, *lines, ENDING)
    return [issue.numbered for issue in find_issues(document, document.sentences)]


def test_a_question_in_passing_does_not_continue_the_courts_list():
    passing = "9. The real question is whether a reasonable onlooker would suspect bias."
    assert questions(passing) == [passing] and numbering(*OWN_LIST, passing) == [True, True]


def test_only_the_courts_own_list_is_numbered():
    more = "9. We shall now answer the following questions:"
    assert numbering(*OWN_LIST, f"9. {STAMP}") == [True, True, False]
    assert numbering(STAMP, *OWN_LIST) == [False, True, True]
    assert numbering(*OWN_LIST, more, f"(a) {HARBOUR}", f"(b) {PILOT}") == [True, True, False, False]
    assert numbering(*OWN_LIST, "8. We heard them.", "It was long.", more, f"(c) {HARBOUR}") == [True, True, True]


def test_a_list_within_one_of_many_issues_does_not_take_the_numbers_from_them():
    subjects = ("stamp duty was paid", "the harbour is public", "a pilot needs a licence")
    earlier = [f"The question for our consideration is whether {subject}." for subject in subjects]
    assert numbering(*earlier, *OWN_LIST) == [True] * 5
