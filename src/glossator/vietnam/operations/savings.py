"""Saving clauses: "trừ Điều 75 của Luật A" keeps a provision alive; "trừ Điều 96 của Luật này" is only transitional."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from glossator.document import Continue, Operation, Repeal
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.runs import Run
from glossator.vietnam.citations.statements import Statement, starting_in
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.timing import read_eve, read_until
from glossator.vietnam.structure.provisions import Provision, Unit

_TRANSITIONAL = rule("<except> <plural>? <cases> | <transitional>")
_CONTINUES = rule("<verbs.remain>")
_SINGLES_OUT = rule("<singles_out>")
_ENDS_LATER = rule("<verbs.expire> <carried_out>?")
_NUMBER = rule("NUMBER")
_JOINS = rule("(MARK | <and> | <except> | <singles_out> | <plural> | <provided_in>)*")
_MOST_ITEMS = 200
_MOST_ENDINGS = 50


class SavingClause:
    """An exception, read once for all the endings to which it applies. `is_item` says that it is an item of a list."""

    def __init__(self, wording: Tokens, statement: Statement, exception: range, *, is_item: bool = False) -> None:
        self._offsets = wording.offsets(statement.start, statement.stop)
        start, stop = exception.start, exception.stop
        is_transitional = bool(_TRANSITIONAL.search(wording, start, stop))
        mentions = starting_in(statement.mentions, exception)
        self.names_documents = bool(mentions)
        self.named: defaultdict[str | None, list[Run]] = defaultdict(list)
        """The provisions that it cites of each document, by key."""
        for mention in mentions:
            # A transitional clause points to the new laws, whose names are often the old one's with a word added.
            if not is_transitional or _NUMBER.search(wording, mention.start, mention.stop):
                self.named[mention.target.key] += mention.runs
        continues = _CONTINUES.search(wording, start, stop) or _SINGLES_OUT.at(wording, start)
        saves_loose = not mentions and (continues or not is_transitional)
        self._loose = starting_in(statement.loose, exception) if saves_loose else []
        if len(self.named) == 1 and not is_transitional:  # "trừ Điều 7 và Danh mục … tại Phụ lục IV của Luật A"
            (runs,) = self.named.values()
            runs[:0] = starting_in(statement.loose, range(start, mentions[0].start)) if runs else ()
        self._saves_matters = not (is_transitional or is_item or starting_in(statement.internal, exception))
        self._until = read_last_day(wording, exception)
        self._only_cites = _only_cites(wording, exception, self._loose)

    @property
    def saves_unnamed(self) -> bool:
        """It saves provisions, and does not say of which document."""
        provisions = [provision for run in self._loose for provision in run.provisions]
        return bool(provisions) and all(provision.is_located for provision in provisions)

    def of(self, ending: Operation, *, ends_one: bool = True) -> Continue | None:
        """What it keeps in force of the document that `ending` ends. `ends_one` says that no other is ended."""
        if not isinstance(ending, Repeal):
            return None
        named = ending.target.key in self.named
        runs = self.named[ending.target.key] if named else self._loose
        provisions = [provision for run in runs[:_MOST_ITEMS] for provision in run.provisions]
        if len(ending.target.provisions) == 1:  # "Bãi bỏ Điều 3, trừ khoản 2"
            ended = Provision.parse(ending.target.provisions[0])
            provisions = [provision.seen_from(ended) or provision for provision in provisions]
            if ended.steps[0][0] == Unit.ANNEX and provisions and not named:
                # An annex numbers its items in ways of its own, so any other word may say where they lie.
                if not self._only_cites:
                    return self.of_some_matters(ending)
                provisions = [provision.under(ended) for provision in provisions]
        located = tuple(str(provision) for provision in provisions if provision.is_located)
        saves_some_matters = self._saves_matters and (named or not self.names_documents)
        if not (saves_some_matters or (located and len(located) == len(provisions))):
            return None
        if len(runs) > _MOST_ITEMS:
            return self.of_some_matters(ending)
        is_exact = located and len(located) == len(provisions) and (ends_one or named)
        return self._saving(ending, located, partial=not is_exact)

    def of_some_matters(self, ending: Repeal) -> Continue:
        """For more than can be listed: a part of what is ended continues, and the sentence says which."""
        return self._saving(ending, (), partial=True)

    def _saving(self, ending: Repeal, provisions: tuple[str, ...], partial: bool) -> Continue:
        return Continue(
            start=self._offsets[0],
            end=self._offsets[1],
            target=replace(ending.target, provisions=provisions or ending.target.provisions),
            provision=ending.provision,
            explicit=ending.explicit,
            partial=partial,
            takes_effect=ending.takes_effect,
            with_start=ending.with_start,
            lead_in=ending.lead_in,
            on_behalf_of=ending.on_behalf_of,
            until=self._until,
        )


class Endings:
    """What one clause ends, for the items or sentences after it that make exceptions."""

    def __init__(self, operations: Iterable[Operation]) -> None:
        self._all = [operation for operation in operations if isinstance(operation, Repeal)]
        self._by_key: dict[str | None, list[Repeal]] = {}
        for ending in self._all:
            self._by_key.setdefault(ending.target.key, []).append(ending)
        self._saved_in_part = False

    def ends_whole(self, mention: Mention) -> bool:
        endings = self._by_key.get(mention.target.key, ())
        return any(not (one.partial or one.target.provisions) for one in endings)

    def saved_by(self, item: SavingClause) -> Iterator[Continue]:
        if len(self._all) <= _MOST_ENDINGS:
            yield from filter(None, map(item.of, self._all))
            return
        # Pairing every item with every ending would give more operations than the text has words.
        for key in item.named:
            yield from filter(None, map(item.of, self._by_key.get(key, [])[:_MOST_ENDINGS]))
        if not self._saved_in_part and item.saves_unnamed:
            yield from map(item.of_some_matters, self._all)
            self._saved_in_part = True


def _only_cites(wording: Tokens, exception: range, runs: Sequence[Run]) -> bool:
    starts, stops = [exception.start, *(run.stop for run in runs)], [*(run.start for run in runs), exception.stop]
    return all(start >= stop or _JOINS.fills(wording, start, stop) for start, stop in zip(starts, stops, strict=True))


def read_last_day(wording: Tokens, exception: range) -> date | None:
    ends = _ENDS_LATER.search(wording, exception.start, exception.stop)
    eve = read_eve(wording, ends.end()) if ends else None
    return eve or read_until(wording, exception.start, exception.stop)
