"""What a court holds on each of its questions, and why."""

import pytest
from opinions import opinion, order, quoted, said

from glossator.india.brief.holdings import find_holdings
from glossator.india.brief.issues import find_issues

LEASE = "Whether the lease of the ferry was validly terminated?"
NOTICE = "Whether the notice reached the boatman before the monsoon?"
FACTS = ("1. The appellant plied a ferry.", {"role": "FAC"})
ENDING = order("The appeal is dismissed.")


def holdings(*lines):
    """For each issue's index, or None for the ratio: the sentences, and whether they are certain."""
    document = opinion(FACTS, *lines, ENDING)
    found = {}
    for holding in find_holdings(document, document.sentences, find_issues(document, document.sentences)):
        sentences, certain = found.get(holding.issue, ([], True))
        found[holding.issue] = ([*sentences, *said(document, holding.sentences)], certain and holding.certain)
    return found


LIST = "2. The following questions arise for our consideration:", f"(i) {LEASE}", f"(ii) {NOTICE}"
FILLER = ("The river is wide at that place.", "The village has one road.", "A bridge was planned long ago.")
ON_LEASE = "We therefore hold that the lease of the ferry was not validly terminated, since no breach was proved."
ON_NOTICE = "In our view, the notice cannot be said to have reached the boatman before the monsoon."


def test_each_issue_has_its_own_answer_in_whatever_order_they_are_taken():
    found = holdings(*LIST, *FILLER, ON_NOTICE, *FILLER, ON_LEASE)
    assert (found[0], found[1]) == (([ON_LEASE], True), ([ON_NOTICE], True))


def test_an_answer_by_number_comes_with_its_substance():
    bare = "Question (ii) is answered in the negative."
    found = holdings(*LIST, *FILLER, ON_LEASE, *FILLER, ON_NOTICE, bare)
    assert (found[0][0], found[1][0]) == ([ON_LEASE], [ON_NOTICE, bare])


def test_an_issue_does_not_take_the_number_of_one_that_it_mentions():
    bare = "Question (iii) is answered in the negative."
    assert bare in holdings(*LIST, "(iii) If question (i) is answered so, is any toll due?", *FILLER, bare)[2][0]


def test_a_section_ends_in_its_answer_even_in_other_words():
    first, second = "Thus, in our opinion the Panchayat was wrong to end it.", "We find that it came too late to count."
    found = holdings(*LIST, *FILLER, "Re: Question (i)", *FILLER, first, "Re: Question (ii)", *FILLER, second)
    assert found[0] == ([first], False)
    assert first not in found.get(1, ([],))[0]


def test_a_list_of_conclusions_answers_the_issues():
    conclusions = order("(a) The lease was not validly terminated;"), order("(b) The notice came after the monsoon.")
    found = holdings(*LIST, *FILLER, "To sum up:", *conclusions)
    assert (found[0][0], found[1][0]) == ([conclusions[0][0]], [conclusions[1][0]])


def test_an_issue_that_is_not_answered_has_no_holding():
    assert 1 not in holdings(*LIST, *FILLER, ON_LEASE, *FILLER)


def test_what_order_is_answered_by_the_ruling():
    assert holdings(*LIST, "(iii) What order?", ON_LEASE)[2] == ([ENDING[0]], True)


@pytest.mark.parametrize(
    "anothers",
    [
        quoted(ON_LEASE),
        (ON_LEASE, {"argued_by": "petitioner"}),
        "Learned counsel submitted that the lease of the ferry therefore cannot be said to be validly terminated.",
        "The High Court held that the lease of the ferry therefore cannot be said to be validly terminated.",
        "The High Court also found that the plea on the lease of the ferry was therefore without any merit.",
        "In Mill v. Port, this Court held that a lease of a ferry therefore cannot be validly terminated.",
    ],
)
def test_a_holding_is_in_the_courts_own_voice(anothers):
    words = anothers if isinstance(anothers, str) else anothers[0]
    found = holdings(*LIST, *FILLER, ON_NOTICE, anothers)
    assert found[1][0] == [ON_NOTICE]
    assert not any(words in sentences for sentences, _ in found.values())


def test_the_ratio_needs_no_issue_and_stands_alone():
    reason = "The toll was raised without any hearing."
    leaning = "This, in our opinion, cannot be sustained, and the demand is therefore void under Section 4 of the Act."
    assert holdings(*FILLER, reason, leaning)[None][0][:2] == [reason, leaning]


def test_nothing_is_found_in_nothing():
    document = opinion()
    assert find_issues(document, ()) == find_holdings(document, (), ()) == []
