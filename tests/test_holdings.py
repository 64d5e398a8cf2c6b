"""What a court holds on each of its questions, and why."""

from dataclasses import replace

import pytest
from opinions import opinion, order, quoted, said

from glossator.india.brief.holdings import find_holdings
from glossator.india.brief.issues import find_issues

LEASE = "Whether the lease of the ferry was validly terminated?"
NOTICE = "Whether the notice reached the boatman before the monsoon?"
FACTS = ("1. The appellant plied a ferry.", {"role": "FAC"})
ENDING = order("The appeal is dismissed.")


def holdings(*lines, salient=()):
    """For each issue's index, or None for the ratio: the sentences, and whether they are certain."""
    document = opinion(FACTS, *lines, ENDING)
    saliences = {one: 0.3 if said(document, [one])[0] in salient else 0.03 for one in document.sentences}
    found = {}
    for holding in find_holdings(document, document.sentences, find_issues(document, document.sentences), saliences):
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
        "Therefore, the learned Single Judge concluded that the lease of the ferry was wrongly terminated.",
        "The JJB, on seeing the lease of the ferry, noted that it therefore cannot be said to be validly terminated.",
        "Thus the State Commission in clear terms held that the lease of the ferry cannot be validly terminated.",
        "It, therefore, held that the lease of the ferry cannot be said to be validly terminated.",
        "The question is therefore whether the ferry's lease cannot be said to be validly terminated under Section 4.",
        "The relevant portion, that the lease of the ferry therefore cannot be validly terminated, is in paragraph 8.",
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


def ratio(*lines, **values):
    return holdings(*lines, **values).get(None, ([],))[0]


@pytest.mark.parametrize(
    "verdict",
    [
        "The High Court therefore wrongly held that the toll cannot be levied under Section 4 of the Act.",
        "Since the Board found that no toll was due, the demand is therefore void and cannot stand.",
    ],
)
def test_a_verdict_on_another_forum_is_this_courts(verdict):
    assert verdict in ratio(*FILLER, verdict)


def test_a_precedents_paraphrase_gives_way_to_its_application():
    theirs = "Thus, a toll is not barred by Section 4."
    ours = "In the present case we hold that the demand is therefore void, as the boatman was never heard."
    document = opinion(*FILLER, "In Mill v. Port the levy was on a bridge.", theirs, ours, ENDING)
    in_one_paragraph = replace(document, text=document.text.replace("bridge.\n", "bridge. "))
    for judgment, is_held in ((document, True), (in_one_paragraph, False)):
        found = [said(judgment, one.sentences)[0] for one in find_holdings(judgment, judgment.sentences, (), {})]
        assert ours in found and (theirs in found) == is_held


def test_the_salient_reason_is_held_and_the_direction_is_left_to_the_ruling():
    reason = "A toll that is raised without a hearing is contrary to law."
    direction = "We therefore direct that the Panchayat shall hear the boatman, who is entitled to notice."
    lines = *FILLER, reason, *FILLER, order(direction)
    assert ratio(*lines, salient=[reason, direction]) == [reason]
    assert ratio(*lines) == []


def test_each_ground_has_a_holding_and_none_is_given_twice():
    first = "Hence, in our view, the suit is barred by limitation."
    goods = "rice jute salt coal teak silk lime wool iron clay milk fish sand rope hemp wine corn gold zinc soap cork"
    last = [
        f"We therefore hold that {', '.join(three)} cannot pay."
        for three in zip(*[iter(goods.split())] * 3, strict=True)
    ]
    again = "Thus we hold that zinc, soap and cork cannot pay."
    found = ratio(*FILLER * 10, first, *FILLER * 8, *last, ON_LEASE, ON_NOTICE, again)
    assert first in found and len(found) == 8
    assert sum("cork" in sentence for sentence in found) == 1


@pytest.mark.parametrize(
    "aside",
    [
        "It is well settled, in our view, that a lease of a ferry therefore cannot be validly terminated at will.",
        "We clarify that, in our view, the lease of the ferry therefore cannot be validly terminated hereafter.",
        "Before adverting to it, we find that the lease of the ferry cannot be said to be validly terminated by post.",
    ],
)
def test_a_general_proposition_or_a_rider_is_never_a_certain_answer(aside):
    assert holdings(*LIST, *FILLER, aside, *FILLER, ON_LEASE, *FILLER)[0] == ([ON_LEASE], True)
    assert not holdings(*LIST, *FILLER, aside).get(0, ([], False))[1]


def test_an_answer_may_follow_its_question_at_once():
    asked = "The question for our consideration is whether a spoken notice binds a boatman."
    answer = "A spoken notice cannot bind a boatman."
    document = opinion(FACTS, *FILLER, asked, answer, *FILLER * 3, "We find no error in the notice.", ENDING)
    document = replace(document, text=document.text.replace(f"{asked}\n", f"{asked} "))
    first, *_ = find_holdings(document, document.sentences, find_issues(document, document.sentences), {})
    assert (first.issue, said(document, first.sentences)) == (0, [answer])


@pytest.mark.parametrize("opening", ["The same", "However, such a demand", "Consequently, this"])
def test_a_holding_never_dangles(opening):
    reason = "The toll was raised without any hearing."
    leaning = f"{opening}, in our opinion, cannot be sustained, and is therefore void under Section 4 of the Act."
    assert ratio(*FILLER, reason, leaning)[:2] == [reason, leaning]
    assert leaning not in ratio(*FILLER, quoted(reason), leaning)


def test_nothing_is_found_in_nothing():
    document = opinion()
    assert find_issues(document, ()) == find_holdings(document, (), (), {}) == []


def test_a_bare_item_of_a_test_is_no_holding():
    item = "Therefore, no control by the State;"
    assert item not in ratio(*FILLER, item)


VIEW = "The toll therefore cannot be levied under Section 4 of the Act, and the demand is void."


def held_in_paragraph(*lines):
    document = opinion(*FILLER, *lines, ENDING)
    document = replace(document, text=document.text.replace("\n".join(lines), " ".join(lines)))
    found = find_holdings(document, document.sentences, (), {})
    return {sentence: one.certain for one in found for sentence in said(document, one.sentences)}


@pytest.mark.parametrize(
    ("lead_in", "is_held"),
    [
        ("The learned Single Judge proceeded to hold as below:", False),
        ("The three conditions were:", False),
        ("The Panchayat's affidavit is to the following effect, and runs thus:", False),
        ("Learned counsel for the boatman made the following submissions:", False),
        ("Having weighed the submissions, we hold as follows:", True),
        ("The position that emerges is this:", True),
    ],
)
def test_an_item_is_in_the_voice_of_its_lead_in(lead_in, is_held):
    assert (f"(ii) {VIEW}" in ratio(*FILLER, lead_in, "(i) The ferry is old.", f"(ii) {VIEW}")) == is_held


def test_the_paragraphs_below_a_heading_are_no_list():
    assert f"3. {VIEW}" in ratio(("Submissions:", {"role": "RLC"}), "2. The ferry is old.", f"3. {VIEW}")


def test_a_plea_runs_on_until_the_court_replies():
    plea = "The boatman contests this by urging that the river is free."
    assert VIEW not in held_in_paragraph(plea, "Anomalies would arise.", VIEW)
    assert held_in_paragraph(plea, "We agree with him.", VIEW)[VIEW]


def test_a_sentence_after_anothers_view_is_never_certain():
    going_on = "Thus the toll cannot be levied under Section 4, is barred and void for lack of notice, and must go."
    assert held_in_paragraph("The river is free.", going_on)[going_on]
    assert not held_in_paragraph("In Mill v. Port the levy was on a bridge.", going_on)[going_on]


def test_it_is_held_goes_on_with_a_precedent():
    held = "It is held that a toll therefore cannot be levied under Section 4, and that the demand is void."
    assert held in held_in_paragraph("The river is free.", held)
    assert held not in held_in_paragraph("Tolls were examined in Re Thames Ferries.", held)


@pytest.mark.parametrize(
    "opening", ["According to the KSRTC,", "The plaintiffs maintained that", "In fact, it is specifically pleaded that"]
)
def test_a_recital_of_a_partys_case_is_no_holding(opening):
    assert ratio(*FILLER, f"{opening} {VIEW.lower()}") == []


def test_this_court_may_speak_in_the_third_person():
    finding = "Therefore, this Court finds that the toll was levied on an incomplete view of the facts."
    assert finding in ratio(*FILLER, finding)


def test_the_first_issue_needs_no_heading_if_the_second_has_one():
    first = "Thus, in our opinion the Panchayat was wrong to end it."
    assert holdings(*LIST, *FILLER * 3, first, "Re: Question (ii)", *FILLER, ON_NOTICE)[0][0] == [first]
