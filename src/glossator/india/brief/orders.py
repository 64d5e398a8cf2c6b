"""The sentences in which a court orders something, and what kind of order each is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from glossator.document import Sentence
from glossator.india.brief.disposals import BELOW, CASES, Disposal, find_disposals, is_ordered
from glossator.india.brief.wording import Wording, read
from glossator.india.grammar import rule
from glossator.india.structure.extent import find_body_end

_ADVERBS = "<outcome.adverb>{0,6}"
_RELIEF = rule(
    f"<outcome.now> {_ADVERBS} <order.relief_given> | <outcome.court> ~<outcome.refusal>{{0,12}}? <order.give_relief>"
    " | <order.also_gives_relief>"
)
_OVERRULES = rule(f"<outcome.now> {_ADVERBS} <order.overruled>")
_WE_DECIDE = rule(
    f"<outcome.court> {_ADVERBS} (<outcome.allow> | <outcome.dismiss> | <outcome.end> | <order.give_relief>)"
    " | <order.formula>"
)
_COMMANDS, _DIRECTS = rule("<order.commands>"), rule("history:<order.history> | <order.commands> | <order.directs>")
_COPY = rule("due:(<order.receipt> ANY{0,4}?)? <order.copy>")
_REFERS = rule("refused:<outcome.refusal>? <outcome.refer> ANY{0,30}? <outcome.larger_bench>")
_HOUSEKEEPING, _COSTS, _SUM = rule("<order.housekeeping>"), rule("<order.costs>"), rule("<order.sum>")
_PRAYS, _IDENTIFIES, _CUSTODY = rule("<order.prays>"), rule("<order.identifies>"), rule("<order.custody>")
_TAG = rule("(CAPITAL '.'){0,4} <outcome.proceeding> <outcome.in_part>? (<outcome.allowed> | <outcome.dismissed>)")
NARRATIVE_ROLES = ("FAC", "RLC", "PRE_RELIED", "STA")
_CLOSING_SENTENCES, _AFTER_ORDER, LONGEST_ORDER = 45, 10, 200


@dataclass(frozen=True, slots=True)
class Order:
    """A sentence that may be part of the final order."""

    wording: Wording
    disposals: frozenset[Disposal]
    """Of the case itself."""
    gives_relief: bool
    """It sets aside, upholds, acquits, convicts, remands, answers, or ends a proceeding below."""

    @property
    def sentence(self) -> Sentence:
        return self.wording.sentence

    @property
    def decides(self) -> bool:
        return bool(self.disposals) or (self.gives_relief and self.is_certain)

    @property
    def is_certain(self) -> bool:
        """By the model's role, or by wording that only an order has."""
        if self.sentence.role == "RPC" or _OVERRULES.search(self.wording.tokens):
            return True
        return bool((self.disposals or self.gives_relief) and _WE_DECIDE.search(self.wording.tokens))

    @property
    def commands(self) -> bool:
        """As in "We direct…"."""
        return bool(_COMMANDS.search(self.wording.tokens))

    @property
    def directs(self) -> bool:
        """Any "shall" or "may" does, but only in what is known to be an order."""
        return any(not one["history"] for one in _DIRECTS.all(self.wording.tokens)) and not self.wording.is_heading

    @property
    def refers(self) -> bool:
        """To a larger bench."""
        return is_ordered(_REFERS, self.wording.tokens)

    @property
    def is_housekeeping(self) -> bool:
        tokens = self.wording.tokens
        is_of_costs = _COSTS.search(tokens) and not _SUM.search(tokens)
        # Time for a direction often runs from the receipt of a copy.
        is_of_copies = any(not one["due"] for one in _COPY.all(tokens))
        is_routine = bool(is_of_costs or is_of_copies or _HOUSEKEEPING.search(tokens))
        return is_routine and not (self.decides or _CUSTODY.search(tokens))

    @property
    def is_editors(self) -> bool:
        """An old report ends with "Appeal dismissed"."""
        return bool(_TAG.at(self.wording.tokens, 0))

    @property
    def names_its_case(self) -> bool:
        """As one of several."""
        return bool(_IDENTIFIES.search(self.wording.tokens))

    def repeats(self, other: "Order") -> bool:
        """It disposes of the same case in the same way, and says no more."""
        says_more = self.gives_relief or self.names_its_case or self.directs
        is_same = self.is_editors or not says_more or self.wording.tokens.text == other.wording.tokens.text
        return bool(self.disposals) and self.disposals <= other.disposals and is_same


def body_of(text: str, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Without the registry's record, the headings in capitals and stray words."""
    end = find_body_end(text)
    before_record = [sentence for sentence in sentences if sentence.start < end] or sentences
    return [s for s in before_record if " " in (words := text[s.start : s.end]) and not words.isupper()]


def closing_orders(text: str, sentences: Sequence[Sentence]) -> list[Order]:
    """Of an opinion's last sentences, in order."""
    body = body_of(text, sentences)
    labelled = [at for at, sentence in enumerate(body) if sentence.role == "RPC"]
    # Annexures and lists of appearances may follow the order.
    stop = labelled[-1] + _AFTER_ORDER if labelled and labelled[-1] > len(body) / 2 else len(body)
    start = max(0, min(stop, len(body)) - _CLOSING_SENTENCES)
    orders = [order for order in read_orders(read(text, body[start:stop])) if not _narrates(order)]
    if any(order.disposals for order in orders):
        return orders
    # Many directions may follow the disposal.
    earlier = [body[at] for at in labelled if start - LONGEST_ORDER <= at < start and at > len(body) / 2]
    return [*read_orders(read(text, earlier)), *orders]


def read_orders(wordings: Sequence[Wording]) -> Iterator[Order]:
    """Those in which the court itself speaks."""
    for before, wording in pairwise([*wordings[:1], *wordings]):
        if wording.is_courts and not _PRAYS.search(wording.tokens):
            found = list(find_disposals(wording.tokens, before.tokens))
            ends_below = any(one.kind == BELOW and one.outcome != "other" for one in found)
            disposals = frozenset(one for one in found if one.kind in CASES)
            yield Order(wording, disposals, ends_below or is_ordered(_RELIEF, wording.tokens))


def _narrates(order: Order) -> bool:
    return order.sentence.role in NARRATIVE_ROLES and not _OVERRULES.search(order.wording.tokens)
