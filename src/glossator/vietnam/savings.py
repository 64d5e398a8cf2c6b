"""Saving clauses: "trừ Điều 75 của Luật A" keeps a provision alive; "trừ Điều 96 của Luật này" is only transitional."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from glossator.document import Effect
from glossator.vietnam.provisions import Run
from glossator.vietnam.reading import Reading, Statement
from glossator.vietnam.timing import read_eve, read_until

_TRANSITIONAL = re.compile(r"trừ (?:các |những )?trường hợp|chuyển tiếp")
_CONTINUES = re.compile(r"tiếp tục có hiệu lực|^riêng")
_ENDS_LATER = re.compile(r"hết hiệu lực(?: thi hành)? ")
_MOST_ITEMS = 200
_MOST_ENDINGS = 50


class SavingClause:
    """An exception, read once for all the endings to which it applies. `is_item` says that it is an item of a list."""

    def __init__(
        self, reading: Reading, wording: str, statement: Statement, exception: range, *, is_item: bool = False
    ) -> None:
        self._statement = statement
        words = wording[exception.start : exception.stop]
        is_transitional = bool(_TRANSITIONAL.search(words))
        mentions = statement.mentions_in(exception)
        self.names_documents = bool(mentions)
        self.named: defaultdict[str | None, list[Run]] = defaultdict(list)
        """The provisions that it cites of each document, by key."""
        for mention in mentions:
            # A transitional clause points to the new laws, whose names are often the old one's with a word added.
            if not is_transitional or any(map(str.isdigit, wording[mention.start : mention.end])):
                self.named[mention.target.key] += mention.runs
        saves_loose = not mentions and (_CONTINUES.search(words) or not is_transitional)
        self._loose = statement.loose_in(exception) if saves_loose else []
        self._saves_matters = not (is_transitional or is_item or statement.internal_in(exception))
        self._until = _last_day(reading, wording, exception)

    @property
    def saves_unnamed(self) -> bool:
        """It saves provisions, and does not say of which document."""
        provisions = [provision for run in self._loose for provision in run.provisions]
        return bool(provisions) and all(provision.is_located for provision in provisions)

    def of(self, ending: Effect, *, ends_one: bool = True) -> Effect | None:
        """What it keeps in force of the document that `ending` ends. `ends_one` says that no other is ended."""
        if ending.action != "ends":
            return None
        named = ending.target.key in self.named
        runs = self.named[ending.target.key] if named else self._loose
        provisions = [provision for run in runs[:_MOST_ITEMS] for provision in run.provisions]
        located = tuple(str(provision) for provision in provisions if provision.is_located)
        saves_some_matters = self._saves_matters and (named or not self.names_documents)
        if not (saves_some_matters or (located and len(located) == len(provisions))):
            return None
        if len(runs) > _MOST_ITEMS:
            return self.of_some_matters(ending)
        return self._saving(ending, located, partial=not provisions or not (ends_one or named))

    def of_some_matters(self, ending: Effect) -> Effect:
        """For more than can be listed: a part of the document continues, and the sentence says which."""
        return self._saving(ending, (), partial=True)

    def _saving(self, ending: Effect, provisions: tuple[str, ...], partial: bool) -> Effect:
        return replace(
            ending,
            start=self._statement.start,
            end=self._statement.end,
            action="continues",
            target=replace(ending.target, provisions=provisions),
            partial=partial,
            replaces=False,
            until=self._until,
            exception=None,
        )


class Endings:
    """What one clause ends, for the items or sentences after it that make exceptions."""

    def __init__(self, effects: Iterable[Effect]) -> None:
        self._all = [effect for effect in effects if effect.action == "ends"]
        self._by_key: dict[str | None, list[Effect]] = {}
        for ending in self._all:
            self._by_key.setdefault(ending.target.key, []).append(ending)
        self._saved_in_part = False

    def saved_by(self, item: SavingClause) -> Iterator[Effect]:
        if len(self._all) <= _MOST_ENDINGS:
            yield from filter(None, map(item.of, self._all))
            return
        # Pairing every item with every ending would give more effects than the text has words.
        for key in item.named:
            yield from filter(None, map(item.of, self._by_key.get(key, [])[:_MOST_ENDINGS]))
        if not self._saved_in_part and item.saves_unnamed:
            yield from map(item.of_some_matters, self._all)
            self._saved_in_part = True


def _last_day(reading: Reading, wording: str, exception: range) -> date | None:
    ends = _ENDS_LATER.search(wording, exception.start, exception.stop)
    eve = read_eve(reading.spellings, ends.end()) if ends else None
    return eve or read_until(reading.spellings, exception.start, exception.stop)
