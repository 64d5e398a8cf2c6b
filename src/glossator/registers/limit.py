"""Which rows of the national register a user asked for."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from glossator.document import TYPE_WORDS
from glossator.errors import GlossatorError
from glossator.registers import identities, vocabulary
from glossator.registers.vbpl import Entry


class Limit:
    """A row must fit one of the types, one of the issuers and one of the years, and lie in the period."""

    def __init__(
        self, types: Sequence[str], issuers: Sequence[str], years: Sequence[int], since: date | None, until: date | None
    ) -> None:
        if since and until and since > until:
            raise GlossatorError(f"the first date, {since}, is after the last, {until}")
        if blank := [word for word in (*types, *issuers) if not vocabulary.plain(word)]:
            raise GlossatorError(f'"{blank[0]}" names no type or issuer')
        self._types, self._issuers, self._years = types, issuers, years
        self._period = (since or date.min, until or date.max) if since or until else None
        self._met: set[tuple[str, object]] = set()
        self._has_admitted = False
        self.is_set = bool(types or issuers or years or self._period)

    def admits(self, entry: Entry) -> bool:
        own = entry.row.identity
        fitting: dict[str, Sequence[object]] = {
            "type": [word for word in self._types if _is_of_type(word, own.type, entry.type_word)],
            "issuer": [words for words in self._issuers if _body(words) in _body(own.issuer or "")],
            "year": [year for year in self._years if own.issued and own.issued.year == year],
        }
        is_in_period = not self._period or bool(own.issued and self._period[0] <= own.issued <= self._period[1])
        is_admitted = is_in_period and all(fitting[part] for part, asked in self._asked().items() if asked)
        if is_admitted:
            self._has_admitted = True
        self._met.update((part, value) for part, values in fitting.items() for value in values)
        return is_admitted

    def may_admit(self, entry: Entry) -> bool:
        """For a row whose date of issue could not be read."""
        return Limit(self._types, self._issuers, (), None, None).admits(entry)

    def check(self) -> None:
        """After the last row. A part that fits nothing is probably misspelt."""
        for part, asked in self._asked().items():
            for value in (value for value in asked if (part, value) not in self._met):
                is_unknown = part == "type" and not identities.type_of(str(value))
                advice = f"; the types are {', '.join(TYPE_WORDS)}" * is_unknown
                raise GlossatorError(f'no row of the register has the {part} "{value}"{advice}')
        if not self._has_admitted:
            raise GlossatorError("no row of the register fits all the limits" if self.is_set else "it has no rows")

    def _asked(self) -> dict[str, Sequence[object]]:
        return {"type": self._types, "issuer": self._issuers, "year": self._years}


@lru_cache(maxsize=1024)
def _is_of_type(asked: str, kind: str | None, type_word: str) -> bool:
    """A code is a law. A type that Glossator has no name for, such as "Hiệp định", goes by the register's word."""
    if named := identities.type_of(asked):
        return named == kind or (named, kind) == ("law", "code")
    return vocabulary.plain(asked) == vocabulary.plain(type_word)


@lru_cache(maxsize=4096)
def _body(name: str) -> str:
    """The register writes both "UBND" and "Ủy ban nhân dân"."""
    words = f"-{vocabulary.plain(name)}-"
    for phrase, initials in vocabulary.phrases("bodies").items():
        words = words.replace(f"-{phrase}-", f"-{initials}-")
    return words
