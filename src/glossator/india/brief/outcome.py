"""How a judgment ends, read from the court's own ruling."""

from collections.abc import Sequence

from glossator.document import Document, Outcome, Sentence
from glossator.india.brief.disposals import CASES, Disposal, is_ordered
from glossator.india.brief.orders import Order, closing_orders
from glossator.india.brief.rulings import choose_ruling
from glossator.india.brief.wording import read
from glossator.india.grammar import rule, tokenize
from glossator.india.structure.opinions import opinion_at
from glossator.text.rules import Rule
from glossator.text.tokens import bounds

_ADVERBS = "<outcome.adverb>{0,6}"
_REMANDS = rule(
    f"<outcome.now> {_ADVERBS} <outcome.remanded>"
    " | (<outcome.court> | <outcome.joined>) <outcome.adverb>{0,6} <outcome.remand>"
    " <outcome.qualifier>{0,6}? <outcome.matter>"
    " | <outcome.restored> ANY{0,60}? <outcome.afresh>"
)
_SETS_ASIDE = rule(
    "<outcome.decision> ANY{0,80}? <outcome.set_aside>"
    " | <outcome.court> ~<outcome.refusal>{0,12}? <outcome.we_set_aside> ANY{0,12}? <outcome.decision>"
)
_APPELLANT_ACQUITTED, _OF_ALL = rule("<outcome.appellant_acquitted>"), rule("<outcome.acquitted_of_all>")
_GRANTS_BAIL = rule(f"(<outcome.now> | <order.be>) {_ADVERBS} <order.bailed>")
_KEPT_IN_PART, _ANSWERED = rule("<outcome.kept_in_part>"), rule("<outcome.answered>")
_VERDICT, _TRANSFER = rule("<outcome.verdict>"), rule("<outcome.transfer>")
_REVIEW = rule("<outcome.review>")
_NUMBER = rule("<outcome.numbered> number:NUMBER")
_CONNECTED, _NEXT_TITLE = rule("<outcome.connected>"), rule("<outcome.next_title>")
_ANNOUNCED = rule("<outcome.announced>")
_HAS_DECIDED = rule(
    "<outcome.court> ~(<outcome.refusal> | <speech.court_below>){0,16}? <outcome.in_part>?"
    " (allowed:<outcome.allowed> | <outcome.dismissed>) <outcome.qualifier>{1,4} <outcome.proceeding.appeal>"
)
_IN_PART = rule("<outcome.in_part>")
_OPENING_SENTENCES = 8
_ORDER_SENTENCES = 10
"""How many sentences before the ruling may still be part of the final order."""


def find_outcome(document: Document) -> Outcome | None:
    """None if the ruling is not understood, or if no opinion is known to speak for the court."""
    speaking = [opinion for opinion in document.opinions if opinion.kind == "court"]
    own = [s for s in document.sentences if not document.opinions or opinion_at(speaking, s.start)]
    order = _final_order(document.text, own)

    def orders(wording: Rule) -> bool:
        return any(is_ordered(wording, one.wording.tokens) for one in order)

    def mentions(wording: Rule) -> bool:
        return any(wording.search(one.wording.tokens) for one in order if one.decides)

    number = tokenize(document.identity.number or "")
    # Petitions that bring other cases to this court are a step, unless one of them heads the title.
    is_other_case = document.identity.number and not _TRANSFER.search(number)
    disposals = [
        disposal
        for one in order
        for disposal in one.disposals
        if disposal.outcome == "other"
        or not (is_other_case and _TRANSFER.search(one.wording.tokens, *bounds(disposal.clause)))
    ]
    # An order that allows an appeal may go on to dismiss the suit.
    kind = next((kind for kind in CASES if any(disposal.kind == kind for disposal in disposals)), None)
    said = {disposal.outcome for disposal in disposals if disposal.kind == kind}
    decided = said - {"other"}
    if "dismissed" in said and len(said) > 1:
        lead = _of_lead_case(document, order, kind) or decided
        decided = lead - {"other"}
    if "dismissed" in decided:
        return "dismissed" if len(decided) == 1 else "other"
    # On review, the case is restored in this same court.
    if orders(_REMANDS) and not _REVIEW.search(number):
        return "remanded"
    if decided:
        return "partly_allowed" if "partly_allowed" in decided else "allowed"
    # A larger bench that has answered sends the case to the Chief Justice too, for a smaller one.
    if any(one.refers for one in order) and not any(_ANSWERED.search(one.wording.tokens) for one in order):
        return "referred"
    # "The conviction is set aside. The appeal is disposed of."
    is_whole = mentions(_OF_ALL) or not mentions(_KEPT_IN_PART)
    if is_whole and (orders(_SETS_ASIDE) or orders(_APPELLANT_ACQUITTED)):
        return "allowed"
    # A trial ends in a verdict, and nothing is allowed or dismissed.
    if orders(_VERDICT):
        return "other"
    if orders(_GRANTS_BAIL):
        return "allowed"
    return (_announced(document.text, own) or "other") if said else None


def _of_lead_case(document: Document, order: Sequence[Order], kind: str | None) -> set[Outcome]:
    """What is decided in the case that heads the title. Empty if the order does not show which that is."""
    lead = _lead_numbers(document)
    named, unnamed, has_others = set[Outcome](), set[Outcome](), False
    for one in order:
        for disposal in one.disposals:
            if disposal.kind != kind:
                continue
            numbers, is_connected = _identifies(one, disposal)
            if numbers & lead:
                named.add(disposal.outcome)
            elif disposal.outcome == "other":
                continue
            elif is_connected or (numbers and lead):
                has_others = True
            else:
                unnamed.add(disposal.outcome)
    # A connected appeal may be disposed of "in terms of" the lead, which is then "this appeal".
    if named == {"other"} and unnamed:
        return unnamed
    return named or (unnamed if has_others else set())


def _identifies(order: Order, disposal: Disposal) -> tuple[set[str], bool]:
    """The numbers of the cases that it disposes of, and whether it calls them connected ones."""
    within = order.wording.tokens, disposal.clause.start, disposal.clause.stop
    numbers = {order.wording.tokens.word(found.start("number")) for found in _NUMBER.all(*within)}
    return numbers, bool(_CONNECTED.search(*within))


def _lead_numbers(document: Document) -> set[str]:
    """Of the first case in the title, and of the petition from which it arises."""
    end = next((sentence.start for sentence in document.sentences if sentence.role != "PREAMBLE"), 0)
    title = tokenize(document.text[:end])
    if not (first := _NUMBER.search(title)):
        return set()
    other = _NEXT_TITLE.search(title, first.end())
    return {
        title.word(found.start("number")) for found in _NUMBER.all(title, 0, other.start() if other else len(title))
    }


def _announced(text: str, own: Sequence[Sentence]) -> Outcome | None:
    """A judgment that ends with "disposed of" may open with its result: "we have allowed the appeal"."""
    opening = [sentence for sentence in own if sentence.role not in ("PREAMBLE", "NONE")][:_OPENING_SENTENCES]
    for wording in read(text, opening):
        found = _HAS_DECIDED.search(wording.tokens)
        if found and wording.is_courts and _ANNOUNCED.search(wording.tokens):
            allowed: Outcome = "partly_allowed" if _IN_PART.search(wording.tokens) else "allowed"
            return allowed if found["allowed"] else "dismissed"
    return None


def _final_order(text: str, own: Sequence[Sentence]) -> Sequence[Order]:
    """The ruling, and the sentences around it that are orders too."""
    closing = closing_orders(text, own)
    ruling, _ = choose_ruling(closing)
    if not ruling:
        return ()
    near = closing[max(0, closing.index(ruling[0]) - _ORDER_SENTENCES) :]
    return [order for order in near if order.is_certain or order in ruling]
