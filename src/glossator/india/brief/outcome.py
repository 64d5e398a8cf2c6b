"""How a judgment ends, read from the court's own ruling."""

from collections.abc import Sequence

from glossator.document import Document, Outcome
from glossator.india.brief.disposals import CASES, is_ordered
from glossator.india.brief.orders import Order, closing_orders
from glossator.india.brief.rulings import choose_ruling
from glossator.india.grammar import rule
from glossator.india.structure.opinions import opinion_at
from glossator.text.rules import Rule

_ADVERBS = "<outcome.adverb>{0,6}"
_REMANDS = rule(
    f"<outcome.now> {_ADVERBS} <outcome.remanded>"
    " | (<outcome.court> | <outcome.joined>) <outcome.adverb>{0,6} <outcome.remand>"
    " <outcome.qualifier>{0,6}? <outcome.matter>"
    " | <outcome.restored> ANY{0,60}? <outcome.afresh>"
)
_REFERS = rule("refused:<outcome.refusal>? <outcome.refer> ANY{0,30}? <outcome.larger_bench>")
_SETS_ASIDE = rule(
    "<outcome.decision> ANY{0,80}? <outcome.set_aside>"
    " | <outcome.court> ~<outcome.refusal>{0,12}? <outcome.we_set_aside> ANY{0,12}? <outcome.decision>"
)
_APPELLANT_ACQUITTED, _OF_ALL = rule("<outcome.appellant_acquitted>"), rule("<outcome.acquitted_of_all>")
_GRANTS_BAIL = rule(f"(<outcome.now> | <order.be>) {_ADVERBS} <order.bailed>")
_KEPT_IN_PART, _ANSWERED = rule("<outcome.kept_in_part>"), rule("<outcome.answered>")
_VERDICT = rule("<outcome.verdict>")
_ORDER_SENTENCES = 10
"""How many sentences before the ruling may still be part of the final order."""


def find_outcome(document: Document) -> Outcome | None:
    """None if the ruling is not understood, or if no opinion is known to speak for the court."""
    order = _final_order(document)

    def orders(wording: Rule) -> bool:
        return any(is_ordered(wording, one.wording.tokens) for one in order)

    def mentions(wording: Rule) -> bool:
        return any(wording.search(one.wording.tokens) for one in order if one.decides)

    disposals = [disposal for one in order for disposal in one.disposals]
    # An order that allows an appeal may go on to dismiss the suit.
    kind = next((kind for kind in CASES if any(disposal.kind == kind for disposal in disposals)), None)
    said = {disposal.outcome for disposal in disposals if disposal.kind == kind}
    decided = said - {"other"}
    if "dismissed" in decided:
        return "dismissed" if len(decided) == 1 else "other"
    if orders(_REMANDS):
        return "remanded"
    if decided:
        return "partly_allowed" if "partly_allowed" in decided else "allowed"
    # A larger bench that has answered sends the case to the Chief Justice too, for a smaller one.
    if orders(_REFERS) and not any(_ANSWERED.search(one.wording.tokens) for one in order):
        return "referred"
    # "The conviction is set aside. The appeal is disposed of."
    is_whole = mentions(_OF_ALL) or not mentions(_KEPT_IN_PART)
    if is_whole and (orders(_SETS_ASIDE) or orders(_APPELLANT_ACQUITTED)):
        return "allowed"
    # A trial ends in a verdict, and nothing is allowed or dismissed.
    if orders(_VERDICT):
        return "other"
    return "allowed" if orders(_GRANTS_BAIL) else "other" if said else None


def _final_order(document: Document) -> Sequence[Order]:
    """The ruling, and the sentences around it that are orders too."""
    speaking = [opinion for opinion in document.opinions if opinion.kind == "court"]
    own = [s for s in document.sentences if not document.opinions or opinion_at(speaking, s.start)]
    closing = closing_orders(document.text, own)
    ruling, _ = choose_ruling(closing)
    if not ruling:
        return ()
    near = closing[max(0, closing.index(ruling[0]) - _ORDER_SENTENCES) :]
    return [order for order in near if order.is_certain or order in ruling]
