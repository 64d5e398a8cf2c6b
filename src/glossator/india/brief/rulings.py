"""Find an opinion's final order: the sentences that dispose of the case, and the directions that go with them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from glossator.document import Sentence
from glossator.india.brief.labels import issues_named
from glossator.india.brief.orders import LONGEST_ORDER, NARRATIVE_ROLES, Order, body_of, closing_orders, read_orders
from glossator.india.brief.wording import Wording, items_below, read
from glossator.india.grammar import rule

_LEADS_IN, _ONLY_LEADS_IN = rule("<order.leads_in>"), rule("<order.only_leads_in>")
_ORDERED_EARLIER = rule("<order.ordered_earlier>")
_LEANS_BACK, _PERSON = rule("<order.leans_back>"), rule("<brief.person>")
_MOST_SENTENCES = 3
_REPEATED = 0.6
"""The share of a direction's terms that an item of the final list must have, to have repeated it."""


def find_ruling(text: str, sentences: Sequence[Sentence]) -> tuple[list[Sentence], bool]:
    """The closing sentences that state the outcome, and whether their wording and their role agree that they do."""
    ruling, certain = choose_ruling(closing_orders(text, sentences))
    return [order.sentence for order in ruling], certain


def choose_ruling(orders: Sequence[Order]) -> tuple[list[Order], bool]:
    """The sentence that disposes of the case, with those that dispose of other cases or give the relief."""
    deciding = [order for order in orders if order.decides]
    if not deciding:
        if referring := [order for order in orders if order.is_certain and order.refers]:
            return referring[-1:], True
        # An interim order only directs.
        directing = [one for one in orders if one.is_certain and one.directs and not one.is_housekeeping]
        return ([one for one in directing if one.commands] or directing)[-1:], False
    # "We allow the petition in the following terms:" sums up the relief that was given on the way.
    summing = (one.sentence.start for one in deciding if one.disposals and _LEADS_IN.search(one.wording.tokens))
    since = next(summing, 0)
    deciding = [order for order in deciding if order.disposals or order.sentence.start >= since]
    deciding = [order for order in deciding if order.disposals or _stands_alone(order)] or deciding
    best = max(reversed(deciding), key=_weight)
    chosen = [best]
    for other in sorted(deciding, key=_weight, reverse=True):
        adds = other is not best and other.is_certain and not any(map(other.repeats, chosen))
        if adds and len(chosen) < _MOST_SENTENCES:
            chosen.append(other)
    of_one_case = (disposal for order in chosen if not order.names_its_case for disposal in order.disposals)
    is_contrary = {"allowed", "dismissed"} <= {one.outcome for one in of_one_case if one.kind == "appeal"}
    return sorted(chosen, key=lambda order: order.sentence.start), best.is_certain and not is_contrary


def _stands_alone(order: Order) -> bool:
    """Not a trial court's answer to one of its points, nor "He is sentenced…", which needs the conviction."""
    return not (issues_named(order.wording.tokens) or _PERSON.at(order.wording.tokens, 0))


def _weight(order: Order) -> float:
    is_decisive = any(disposal.outcome != "other" for disposal in order.disposals)
    return 2 * order.is_certain + is_decisive + bool(order.disposals) + order.gives_relief / 2 - order.is_editors


def find_directions(text: str, sentences: Sequence[Sentence], ruling: Sequence[Sentence]) -> list[Sentence]:
    """Every further operative direction or condition of the final order, in order, without housekeeping."""
    body = body_of(text, sentences)
    if not ruling or ruling[0] not in body:
        return []
    first = body.index(ruling[0])
    wordings = read(text, body[max(0, first - LONGEST_ORDER) : first + LONGEST_ORDER])
    items = list(_listed(wordings))
    opening, listed = {item[0].sentence for item in items}, {one.sentence for item in items for one in item}
    orders = list(read_orders(wordings))
    ruled = [order for order in orders if order.sentence in ruling]
    # The final order runs from the orders that lead up to the ruling to the last that the model knows as one.
    earlier = [order for order in orders if order.sentence.start < ruling[0].start]
    run = takewhile(lambda order: order.is_certain or order.commands, reversed(earlier))
    start = min((order.sentence.start for order in run), default=ruling[0].start)
    end = max(sentence.end for sentence in body if sentence.role == "RPC" or sentence in ruling)

    def is_operative(order: Order) -> bool:
        sentence = order.sentence
        if sentence in listed:
            return sentence in opening or order.directs or order.decides
        is_within = start <= sentence.start < end and sentence.role not in NARRATIVE_ROLES
        return is_within and (order.decides or (order.directs if order.is_certain else order.commands))

    def adds_nothing(order: Order) -> bool:
        is_lead_in = _ONLY_LEADS_IN.search(order.wording.tokens)
        return order.is_housekeeping or bool(is_lead_in) or any(map(order.repeats, ruled)) or _is_listed(order, items)

    directions = {one.sentence for one in orders if is_operative(one) and not adds_nothing(one)}
    # "We permit her to do so" needs the sentence before it.
    directions |= {
        before.sentence
        for before, wording in pairwise(wordings)
        if wording.sentence in directions and before.states and _LEANS_BACK.at(wording.tokens, 0) and not wording.label
    }
    return sorted(directions.difference(ruling), key=lambda sentence: sentence.start)


def _is_listed(order: Order, items: Sequence[Sequence[Wording]]) -> bool:
    """It comes before the final list, and an item of that gives it again."""
    if not items or order.sentence.start >= items[0][0].sentence.start:
        return False
    terms = order.wording.terms
    return any(len(terms & {t for one in item for t in one.terms}) > _REPEATED * len(terms) for item in items)


def _listed(wordings: Sequence[Wording]) -> Iterator[Sequence[Wording]]:
    """The items below "We issue the following directions" or "subject to these conditions"."""
    for at, lead_in in enumerate(wordings):
        is_ours = lead_in.is_courts and lead_in.sentence.role not in NARRATIVE_ROLES
        found = _LEADS_IN.search(lead_in.tokens) if is_ours else None
        if found and not _ORDERED_EARLIER.search(lead_in.tokens, 0, found.end()):
            yield from (wordings[item.start : item.stop] for item in items_below(wordings, at))
