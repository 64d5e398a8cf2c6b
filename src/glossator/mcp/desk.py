"""What a tool works with: the library as it stands at one call, read-only and without the names of any files."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from glossator.analyzer import Analyzer
from glossator.answers import INDIAN_TYPES, Instrument, Status, spelt_out
from glossator.document import Document, Jurisdiction
from glossator.errors import AmbiguousError, GlossatorError, LibraryError, NotFoundError, ReadError
from glossator.language import Translator
from glossator.library.anonymity import hide_files
from glossator.library.library import Library
from glossator.library.memory import Memory
from glossator.mcp.forms import Completeness, Named, listed
from glossator.mcp.paging import abridged

ENGLISH = Translator()
NO_LIBRARY = "There is no library yet, so only the built-in catalogue of Vietnamese national laws answers."
_MOST_CANDIDATES, _LONGEST_NAME = 20, 200


class Quoted(TypedDict, total=False):
    """The fields of `Evidence`."""

    quote: str | None
    quoted_from: str | None
    quoted_id: str | None
    place: str | None
    by: str | None


class Office:
    """What lasts from call to call. For one thread."""

    def __init__(self, library: Path | None) -> None:
        self._path, self._memory = library, Memory()
        self.analyzers: dict[Jurisdiction, Analyzer] = {"vn": Analyzer("vn"), "in": Analyzer("in")}
        self.analysed = lru_cache(maxsize=2)(self._analysed)  # each page of an answer asks again

    def _analysed(self, text: str, jurisdiction: Jurisdiction) -> Document:
        try:
            return self.analyzers[jurisdiction].analyze_text(text)
        except ReadError:
            raise
        except GlossatorError as error:  # it may quote an exception, or name a model's folder
            raise RuntimeError("the analysis failed") from error

    @contextmanager
    def desk(self) -> Iterator["Desk"]:
        """The file is open only during a call, so each sees what was added before it, and no writer waits."""
        notices: list[str] = []
        library = Library(
            self._path, read_only=True, missing_ok=not self._path, notify=notices.append, memory=self._memory
        )
        failure = None
        with library, library.transaction() as connection:
            hide_files(connection)
            try:
                yield Desk(self, library, notices)
            except Exception as error:
                failure = error  # the transaction's end tells whether a write was the cause
        if failure:
            raise failure


@dataclass(frozen=True)
class Desk:
    office: Office
    library: Library
    notices: list[str]

    def identify(self, query: str, provision: str = "", on: date | None = None) -> tuple[Instrument, Status]:
        """The one document that a query names. Otherwise the error lists those that it may mean."""
        status = self.library.status(query, on, provisions=self.provisions(query, provision))
        if status.document:
            return status.document, status
        reason = " ".join([f"{query}: {status.reason}", *self._absence()])
        if not status.candidates:
            raise NotFoundError(reason)
        lines = [f"- {self.id_of(one)}: {self.about(one, status.on)}" for one in status.candidates[:_MOST_CANDIDATES]]
        lines += [f"and {rest} more"] if (rest := len(status.candidates) - len(lines)) else []
        rest_of_query = ", and the provision as `provision` or before the id" * bool(status.provisions)
        raise AmbiguousError("\n".join([reason, f"Candidates; give an id as the query{rest_of_query}:", *lines]))

    def provisions(self, query: str, given: str) -> Sequence[str]:
        """As the library writes them. Words that name none are an error, and not a status that is unknown."""
        if not given or not (document := (whole := self.library.status(query)).document):
            return []
        if whole.provisions:
            raise LibraryError("name the provision in `query` or in `provision`, and not in both")
        if read := self.library.status(query, provisions=[given]).provisions:
            return read
        raise LibraryError(f'“{given}” names no provision of {document.label}; write "Điều 35" or "Section 302"')

    def about(self, candidate: Instrument, on: date) -> str:
        """What tells it from its namesakes."""
        own, is_law = candidate.identity, jurisdiction_of(candidate) == "vn"
        state = is_law and f"status on {on}: {self.library.status(self.id_of(candidate), on).status}"
        facts = [own.court, own.issued or candidate.year, state, not candidate.source and "text not held"]
        return listed(abridged(candidate.label, _LONGEST_NAME), *facts) or candidate.key

    def id_of(self, document: Instrument) -> str:
        return self.library.query_for(document)

    def named(self, document: Instrument) -> Named:
        return Named(id=self.id_of(document), name=document.label, held=bool(document.source))

    def quoted(self, words: str | None, document: Instrument | None, place: str | None) -> Quoted:
        if not document or document.is_unnamed:
            return Quoted(quote=words)
        is_law = document.identity.type not in INDIAN_TYPES
        name, handle = document.short_label if is_law else document.dated_label, self.id_of(document)
        place = place and spelt_out(place)
        if not words:
            return Quoted(by=f"{place} of {name}" if place else name)
        return Quoted(quote=words, quoted_from=name, quoted_id=None if handle == name else handle, place=place)

    def completeness(
        self, jurisdictions: Iterable[Jurisdiction], gaps: Iterable[str | None], limits: Iterable[str] = ()
    ) -> Completeness:
        """Ask for it last, since it has the notices that the library gave."""
        recency = [self._recency(one) for one in dict.fromkeys(jurisdictions)]
        absence = self._absence() if recency else []
        found = tuple(dict.fromkeys(filter(None, [*absence, *gaps, *self.notices])))
        return Completeness(complete=not found, gaps=found, limits=(*limits, *recency))

    def _absence(self) -> list[str]:
        return [] if self.library.path.exists() else [NO_LIBRARY]

    def _recency(self, jurisdiction: Jurisdiction) -> str:
        held = self.library.coverage
        if jurisdiction == "in":
            sources = [_holding("the library's Indian judgments", held.judgments, held.judgments_as_of)]
        else:
            sources = [_holding("the library's Vietnamese instruments", held.laws, held.laws_as_of)]
            sources += [f"registers (up to {held.registers_as_of})"] * bool(held.registers_as_of)
            sources += [f"the built-in catalogue (up to {held.catalogue_as_of})"]
        return f"Only {' and '.join(sources)} were consulted. Older law may be missing too."


def _holding(what: str, count: int, newest: date | None) -> str:
    return f"{what} ({count}, up to {newest})" if newest else f"{what} ({count})"


def jurisdiction_of(document: Instrument) -> Jurisdiction:
    return "in" if document.identity.type in INDIAN_TYPES else "vn"
