"""A final order: its ruling, and its directions."""

import pytest
from opinions import opinion, quoted, said

from glossator.india.brief.rulings import find_directions, find_ruling

ALLOWED = "The appeal is allowed."
REASON = ("The toll was raised without a hearing, and the boatman shall be heard.", {"role": "RATIO"})


def final_order(*lines, role="RPC"):
    document = opinion(REASON, *lines, role=role)
    ruling, certain = find_ruling(document.text, document.sentences)
    directions = find_directions(document.text, document.sentences, ruling)
    return said(document, ruling), said(document, directions), certain


def test_the_ruling_disposes_and_gives_relief_and_the_rest_directs():
    quashed = "The proceedings pending before the Magistrate are quashed."
    directions = ["The toll shall be refunded within a month.", "The State shall pay costs of Rs. 5,000."]
    assert final_order(directions[0], ALLOWED, quashed, directions[1]) == ([ALLOWED, quashed], directions, True)


@pytest.mark.parametrize(
    "housekeeping",
    [
        "Pending applications, if any, shall stand disposed of.",
        "There shall be no order as to costs.",
        "The bail bonds shall stand discharged.",
        "A copy of this judgment shall be sent to the Collector.",
        "We must record our appreciation of the amicus.",
        "The appeal stands allowed accordingly.",
        "R.S. Appeal allowed.",
    ],
)
def test_housekeeping_and_repeats_are_left_out(housekeeping):
    first = "We set aside the demand and allow the appeal."
    assert final_order(first, housekeeping)[:2] == ([first], [])


def test_an_order_to_surrender_is_never_housekeeping():
    surrender = "His bail bonds are cancelled, and he shall surrender."
    assert final_order("The appeal is dismissed.", surrender)[1] == [surrender]


def test_every_condition_of_bail_whatever_its_role():
    ruling = ("The petition is allowed subject to the following conditions:", {"role": "RPC"})
    conditions = [
        "(a) He shall furnish two sureties.",
        "(b) No contact with the witnesses.",
        "(c) He shall not travel.",
    ]
    after = "9. The trial has been slow."
    assert final_order(ruling, *conditions, after, role="ANALYSIS") == ([ruling[0]], conditions, True)


def test_directions_may_come_before_the_disposal():
    directions = ["(i) A jetty shall be built.", "(ii) The toll shall be displayed."]
    ruling = "The petition is accordingly disposed of."
    found = final_order("We issue the following directions:", *directions, ruling, role="ANALYSIS")
    assert found == ([ruling], directions, True)


def test_a_disposal_is_found_above_many_directions():
    directions = [f"The Collector shall inspect jetty {number}." for number in range(60)]
    assert final_order(*[REASON] * 70, ALLOWED, *directions)[:2] == ([ALLOWED], directions)


def test_the_directions_of_the_court_below_are_not_this_courts():
    below = "The Tribunal passed the following order:", "(i) The toll shall be halved.", quoted("(ii) It is refunded.")
    assert final_order(*below, REASON, ("The appeal is dismissed.", {"role": "RPC"}), role="ANALYSIS")[1] == []


def test_each_appeal_of_a_batch():
    batch = ["Civil Appeal No. 1 of 2020 is allowed.", "Civil Appeal No. 2 of 2020 is dismissed."]
    assert final_order(*batch) == (batch, [], True)


@pytest.mark.parametrize(
    "lines", [(ALLOWED, "The appeal is dismissed."), ("We direct the Collector to file a report.", "List it in May.")]
)
def test_contrary_and_interim_orders_are_not_certain(lines):
    ruling, _, certain = final_order(*lines)
    assert ruling[0] == lines[0]
    assert not certain


def test_a_statement_of_law_is_no_ruling():
    assert final_order("A retrial is rare where the accused is acquitted.", role="ANALYSIS") == ([], [], False)


def test_a_reference_is_a_clear_ruling():
    referred = "Let the papers be placed before the Chief Justice of India for a larger Bench."
    assert final_order(referred) == ([referred], [], True)


@pytest.mark.parametrize(
    "order",
    [
        "We have no hesitation in setting aside the demand.",
        "The decree of the Munsif is revived.",
        "The petition filed by the boatman before the High Court is dismissed.",
        "The Collector is directed to hear him within a month of the receipt of a copy of this order.",
    ],
)
def test_relief_and_directions_are_kept(order):
    ruling, directions, _ = final_order(ALLOWED, order)
    assert [*ruling, *directions] == [ALLOWED, order]


@pytest.mark.parametrize(
    "aside", ["The appellant was granted bail in June.", "Learned counsel seeks time, so that he may take advice."]
)
def test_history_and_requests_are_no_directions(aside):
    assert final_order(ALLOWED, aside)[1] == []


def test_a_direction_comes_with_the_sentence_on_which_it_leans():
    leave = "It is just that the boatman has a chance to apply again."
    assert final_order((leave, {"role": "RATIO"}), "We permit him to do so.", ALLOWED)[1][0] == leave


def test_only_the_final_list_gives_a_direction_that_it_repeats():
    ruling = "We allow the petition in the following terms:"
    listed = ["(a) The demand for tolls is quashed.", "(b) The boatman is directed to be restored to the ferry."]
    earlier = "The demand for tolls is thus quashed.", "The boatman is directed to be restored to his ferry."
    found = final_order(*earlier, ruling, *listed)
    assert [*found[0], *found[1]] == [ruling, *listed]


def test_a_conviction_is_the_ruling_before_the_answers_to_the_points():
    verdicts = ["The second accused is acquitted of the theft.", "The first accused is convicted of the theft."]
    points = "Hence I answer Point No. 1 in the affirmative.", "Hence I answer Point Nos. 2 and 3 in the negative."
    assert final_order(*points, *verdicts, "He is sentenced to a year in prison.")[0] == verdicts
