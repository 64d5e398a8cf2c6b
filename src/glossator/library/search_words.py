"""The words of a search. Only letters and digits reach SQLite, in quotes, so nothing typed is read as its syntax."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from glossator.errors import LibraryError
from glossator.vietnam.front import unaccent

_WORD = re.compile(r"[^\W_]+")
_QUOTE = re.compile('["“”„‟]')
_MOST_TERMS = 64
_Operator = Enum("_Operator", ["AND", "OR", "NOT"])


@dataclass(frozen=True, slots=True)
class Words:
    groups: tuple[tuple[str, ...], ...]
    """A document must have a term of each. A term is a word or a phrase, without accents."""

    @property
    def phrases(self) -> list[str]:
        """What to look for in a text, the best first."""
        terms = [term for group in self.groups for term in group]
        return list(dict.fromkeys([*self.side_by_side, *terms]))

    def are_in(self, name: str) -> bool:
        return self.are_among(" ".join(words_of(name)))

    def are_among(self, bare_words: str) -> bool:
        spaced = f" {bare_words} "
        return bool(self.groups) and all(any(f" {term} " in spaced for term in group) for group in self.groups)

    def expressions(self) -> list[str]:
        """For FTS5, in the order in which their matches are listed."""
        anywhere = " AND ".join("(" + " OR ".join(f'"{term}"' for term in group) + ")" for group in self.groups)
        return [*(f'"{phrase}"' for phrase in self.side_by_side), anywhere] if self.groups else []

    @property
    def side_by_side(self) -> list[str]:
        """A Vietnamese word is several syllables, so the terms side by side come before the terms anywhere."""
        is_plain = len(self.groups) > 1 and all(len(group) == 1 for group in self.groups)
        return [" ".join(term for (term,) in self.groups)] if is_plain else []


def parse(query: str) -> Words:
    """OR, in capitals, joins only its neighbours: `bail murder OR homicide` needs bail and one of the others."""
    terms = list(_terms(query))
    if _Operator.NOT in terms:
        raise LibraryError("a search cannot leave a word out with NOT; to look for the word, write it as not")
    groups: list[list[str]] = []
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        if isinstance(term, _Operator):
            if not (isinstance(before, str) and isinstance(after, str)):
                raise LibraryError(
                    "{operator} needs a word or a phrase on each side; to look for the word, write it as {word}",
                    operator=term.name,
                    word=term.name.lower(),
                )
        elif before is _Operator.OR:
            groups[-1].append(term)
        else:
            groups.append([term])
    if sum(map(len, groups)) > _MOST_TERMS:
        raise LibraryError(
            "a search may have {limit} words or phrases; put a long passage in double quotes, or use --like",
            limit=_MOST_TERMS,
        )
    return Words(tuple(map(tuple, groups)))


def is_plain(query: str) -> bool:
    """It has words, and neither quotes nor OR, so it may be a name or a citation."""
    return bool(words_of(query)) and not _QUOTE.search(query) and "OR" not in query.split()


def _terms(query: str) -> Iterator[str | _Operator]:
    for place, part in enumerate(_QUOTE.split(query)):
        is_quoted = place % 2 == 1
        for written in [part] if is_quoted else part.split():
            if written in _Operator.__members__ and not is_quoted:
                yield _Operator[written]
            elif words := words_of(written):
                yield " ".join(words)


def words_of(text: str) -> list[str]:
    return _WORD.findall(unaccent(unicodedata.normalize("NFC", text)))


def within(roles: Sequence[str], expression: str) -> str:
    """Each role has a column of the index."""
    return f"{{{' '.join(roles).lower()}}} : ({expression})" if roles else expression
