"""What may have the words on some date, by the index alone: an article with all that any instruction would write in it.

Only a replay can tell whether it has them on the date asked. Nothing that could is left out here.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import msgspec

from glossator.document import Target
from glossator.library.citator import Citator
from glossator.library.search_filters import Condition, among, every
from glossator.library.search_fit import Fit, Score
from glossator.vietnam.front import meaning

_ANY_ARTICLE = ""
_ROWS = "FROM wordings JOIN entries ON entry = entries.id"


class Article(NamedTuple):
    key: str
    citation: str


class Prospect(NamedTuple):
    article: Article
    at_best: Score
    as_enacted: Score | None
    """None if it was not enacted with the words."""


class _Instruction(NamedTuple):
    row: int
    acting: Article
    heading: str
    old: str | None
    new: str


@dataclass(slots=True)
class _Pool:
    rows: set[int] = field(default_factory=set)
    instructions: list[_Instruction] = field(default_factory=list)


class Prospects:
    def __init__(self, citator: Citator, fit: Fit, where: Condition) -> None:
        self._citator, self._connection, self._fit, self._where = citator, citator.connection, fit, where
        self._groups = fit.groups
        self._written: dict[str, dict[str | None, list[_Instruction]]] = defaultdict(lambda: defaultdict(list))
        """By law and article. None is outside the articles."""
        self.changed_by: dict[Article, set[Article]] = defaultdict(set)
        self._read_instructions()

    def _read_instructions(self) -> None:
        """Those with any of the words, and those that delete, which may bring two words together."""
        words = {word for group in self._groups for term in group for word in term.split()} | self._fit.terms.keys()
        having = set().union(*map(self._fit.rows_with, words))
        columns = "wordings.id, key, target, articles, article, heading, old, CASE WHEN old NOT NULL THEN new END"
        meant = cache(self._meant)
        for row, actor, target, articles, acting, heading, old, new in self._connection.execute(
            f"SELECT {columns} {_ROWS} WHERE target NOT NULL AND preferred"
        ):
            if row in having or new == "":
                instruction = _Instruction(row, Article(actor, acting), heading, old, new or "")
                for key in meant(actor, target):
                    for citation in json.loads(articles) or [None]:
                        self._written[key][citation].append(instruction)
        allowed = every([self._where, among("entries.key", self._written)])
        rows = self._connection.execute(f"SELECT key FROM entries WHERE {allowed.sql}", allowed.values)
        self._written = {key: self._written[key] for (key,) in rows}

    def _meant(self, actor: str, target: str) -> Sequence[str]:
        cited = msgspec.json.decode(target, type=Target)
        return meaning(self._citator.historian, cited, self._citator.resolver.instrument(actor))[0]

    @cached_property
    def _enacted(self) -> set[int]:
        """The rows that meet the search as they stand."""
        sets = [set().union(*map(self._fit.rows_with, group)) for group in self._groups]
        return set.intersection(*sets) if sets else set()

    @cached_property
    def _own(self) -> dict[Article, dict[int, str]]:
        """The rows of each article that meets the search or may be amended to, each with its heading."""
        either = among("wordings.id", self._enacted), among("entries.key", self._written)
        wanted = Condition(f"({either[0].sql} OR {either[1].sql})", either[0].values + either[1].values)
        where = every([self._where, wanted, Condition("target IS NULL")])
        own: dict[Article, dict[int, str]] = defaultdict(dict)
        query = f"SELECT key, article, wordings.id, heading {_ROWS} WHERE {where.sql}"
        for key, citation, row, heading in self._connection.execute(query, where.values):
            own[Article(key, citation)][row] = heading
        inserted = (Article(key, one) for key, written in self._written.items() for one in written if one)
        return {article: {} for article in inserted} | own

    def _pool(self, article: Article) -> _Pool:
        written = self._written.get(article.key, {})
        instructions = [*written.get(article.citation, ()), *written.get(_ANY_ARTICLE, ())]
        return _Pool({*self._own[article], *(one.row for one in instructions)}, instructions)

    @cached_property
    def _reworded(self) -> dict[str, list[_Pool]]:
        """By law, the articles in which words may be changed within a line."""
        found = defaultdict(list)
        for article in self._own:
            if any(one.old is not None for one in self._written.get(article.key, {}).get(article.citation, ())):
                found[article.key].append(self._pool(article))
        return found

    def articles(self) -> list[Prospect]:
        fit, enacted, own = self._fit, self._enacted, self._own
        pools: dict[Article, _Pool] = {}
        for article, rows in own.items():
            pool = self._pool(article)
            if not enacted.isdisjoint(rows) or (pool.instructions and self._may_meet_it(pool)):
                pools[article] = pool
                for one in pool.instructions:
                    self.changed_by[one.acting].add(article)
        scores = fit.of_rows(row for pool in pools.values() for row in pool.rows)
        prospects = []
        for article, pool in pools.items():
            row = min(enacted.intersection(own[article]), default=None)
            as_enacted = self._score(_Pool({row}), [own[article][row]], scores) if row else None
            headings = [*own[article].values(), *(one.heading for one in pool.instructions)]
            at_best = as_enacted if as_enacted and len(pool.rows) == 1 else self._score(pool, headings, scores)
            prospects.append(Prospect(article, at_best, as_enacted))
        return prospects

    def _score(self, pool: _Pool, headings: Iterable[str], scores: dict[int, float]) -> Score:
        fit = self._fit
        has_phrase = bool(fit.phrase and self._may_have(pool, fit.phrase, fit.rows_with))
        body = max(scores.get(row, 0) for row in pool.rows)
        return max(fit.score(heading, body, has_phrase) for heading in headings)

    def amended_laws(self) -> Iterator[str]:
        """Those that may have the words somewhere, with the help of what their amendments write."""

        @cache
        def rows_with(phrase: str) -> Set[int]:
            """A whole document stands among the rows as its entry, negated."""
            entries = self._connection.execute("SELECT -rowid FROM words WHERE words MATCH ?", [f'"{phrase}"'])
            return self._fit.rows_with(phrase).union(entry for (entry,) in entries)

        for key, written in sorted(self._written.items()) if self._fit.words else ():
            rows = {-(self._citator.resolver.entry(key) or 0), *(one.row for some in written.values() for one in some)}
            # Whether a phrase comes together inside an article is asked of the article, which is much quicker.
            anywhere, inside = _Pool(rows, written.get(_ANY_ARTICLE, [])), self._reworded.get(key, [])
            if all(
                any(self._may_have(anywhere, term, rows_with) for term in group)
                or any(self._may_have(pool, term, self._fit.rows_with) for term in group for pool in inside)
                for group in self._groups
            ):
                yield key

    def _may_meet_it(self, pool: _Pool) -> bool:
        has = (any(self._may_have(pool, term, self._fit.rows_with) for term in group) for group in self._groups)
        return bool(self._groups) and all(has)

    def _may_have(self, pool: _Pool, phrase: str, rows_with: Callable[[str], Set[int]]) -> bool:
        """Two neighbours that no wording has side by side can only have met where words were changed within a line."""

        def has(words: str) -> bool:
            return not rows_with(words).isdisjoint(pool.rows)

        def may_join(one: _Instruction, left: str, right: str) -> bool:
            if one.new:
                return one.new.partition(" ")[0] == right or one.new.rpartition(" ")[2] == left
            old = (one.old or "").split()  # none, if only a mark goes
            return bool(old) and (has(f"{left} {old[0]}") or has(f"{old[-1]} {right}"))

        if has(phrase):
            return True
        words, rewordings = phrase.split(), [one for one in pool.instructions if one.old is not None]
        return bool(rewordings and all(map(has, words))) and all(
            has(f"{left} {right}") or any(may_join(one, left, right) for one in rewordings)
            for left, right in pairwise(words)
        )
