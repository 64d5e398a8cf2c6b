"""The library's public face."""

import logging
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import Self

import platformdirs

from glossator.answers import (
    INDIAN_TYPES,
    STALE,
    Alias,
    Copy,
    Correction,
    Development,
    Edge,
    Event,
    Instrument,
    Relations,
    State,
    Status,
)
from glossator.checks import Affected, Check, Finding, Review, Watch
from glossator.document import Action, Document, Identity, Target
from glossator.errors import LibraryError, NotFoundError
from glossator.hits import Hit, Results
from glossator.language import Language, Translator
from glossator.library import (
    aliasing,
    changes,
    checking,
    comparing,
    contracts,
    copies,
    corrections,
    coverage,
    dating,
    finding,
    graph,
    judging,
    periods,
    provision_rows,
    removal,
    research,
    search_names,
    sources,
    store,
    waivers,
    watching,
)
from glossator.library.citator import Citator
from glossator.library.contracts import Checked
from glossator.library.database import Database
from glossator.library.finding import Query
from glossator.library.intake import Intake
from glossator.library.linking import Linker
from glossator.library.memory import Memory
from glossator.library.parcel import Parcel
from glossator.library.search import Search
from glossator.library.search_filters import Filters, Several
from glossator.provisions import ExportFormat, ProvisionRow
from glossator.texts import Cited, Comparison, DatedText, Version
from glossator.version import analysis_version

_LOG = logging.getLogger("glossator")


def default_path() -> Path:
    return Path(os.environ.get("GLOSSATOR_LIBRARY") or platformdirs.user_data_path("glossator", False) / "library.db")


def _day(given: date | None) -> date:
    if given is not None and not isinstance(given, date):
        raise TypeError(f"a date must be a datetime.date, not {given!r}")
    return given.date() if isinstance(given, datetime) else given or date.today()


def _require_order(start: date, end: date) -> None:
    if _day(start) > _day(end):
        raise LibraryError("the first date, {start}, is after the second, {end}", start=start, end=end)


class Library:
    """Documents in one SQLite file, and the answers that follow from them together.

    Args:
        path: Default: $GLOSSATOR_LIBRARY, else `library.db` in the user's data folder.
        create: Make the file if there is none.
        missing_ok: If there is none, make none, and answer from the built-in catalogue alone.
        read_only: Neither make nor change the file. One of an earlier format is upgraded in memory.
        language: Of the reasons given in answers, "en" or "vi".
        notify: Is told what a user should know, such as that two copies disagree. Default: a logged warning.
        memory: Carries what was worked out to the next `Library` that is given it, if the file has not changed.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        create: bool = True,
        missing_ok: bool = False,
        read_only: bool = False,
        language: Language = "en",
        notify: Callable[[str], None] = _LOG.warning,
        memory: Memory | None = None,
    ) -> None:
        self.language: Language = language
        self.path = Path(path).expanduser() if path else default_path()
        self._database, self._notify = Database(self.path, create and not read_only, missing_ok, read_only), notify
        self._memory, self._told_of_stale = memory, False
        self._kept: tuple[tuple[object, ...], Citator] | None = None
        self._linker: Linker | None = None

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        """The number of documents. Copies of one count once."""
        with self.transaction() as connection:
            return int(connection.execute("SELECT count(*) FROM entries WHERE preferred").fetchone()[0])

    @property
    def stale(self) -> int:
        """How many of its texts another version of Glossator analysed."""
        with self.transaction() as connection:
            return store.count_stale(connection)

    @property
    def coverage(self) -> coverage.Coverage:
        """How much law it holds, and how recent that is."""
        with self.transaction() as connection:
            return coverage.of(connection)

    def transaction(self, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        """Group calls: writes then happen together or not at all, and reads see one state of the library."""
        return self._database.transaction(write)

    @contextmanager
    def _citator(self, write: bool = False) -> Iterator[Citator]:
        with self.transaction(write) as connection:
            # Within one transaction, what was worked out for one question serves the next, until something is written.
            state = (connection, self._database.transactions, connection.total_changes, self.language)
            if write or not self._kept or self._kept[0] != state:
                recalled = self._memory and not write and self._memory.citator(self.path, connection, self.language)
                self._kept = state, recalled or Citator(connection, self.language)
            citator = self._kept[1]
            citator.resume(connection)
            if not self._told_of_stale and citator.stale:
                self._told_of_stale = True
                self._notify(citator.say(STALE, count=citator.stale))
            yield citator

    @contextmanager
    def _citator_apart(self) -> Iterator[Citator]:
        """For a generator. A write between its items must not change its view, nor be undone when it is dropped."""
        is_grouped = self._database.connection.in_transaction
        with self.transaction() as connection:
            file = connection.execute("PRAGMA database_list").fetchone()["file"]  # none if it is only in memory
        with ExitStack() as stack:
            library = self
            if file and not is_grouped:
                library = stack.enter_context(Library(file, create=False, language=self.language, notify=self._notify))
            yield stack.enter_context(library._citator())

    def add(self, document: Document) -> store.Outcome:
        """Keep a document. It replaces only an earlier version of itself from the same source."""
        return Intake(self._database, self._notify, Translator(self.language)).add(Parcel.of(document))

    def intake(self) -> Intake:
        """For `add_archive`, which gives whole files and has only new ones analysed."""
        return Intake(self._database, self._notify, Translator(self.language), whole_files=True)

    def refresh(self, analyze: Callable[[Document], Document]) -> Counter[store.Outcome]:
        """Analyse each stored text again, with `Analyzer().again`. Stale ones come first."""
        with self.transaction() as connection:
            rows = connection.execute("SELECT copy FROM entries ORDER BY version = ?, id", [analysis_version()])
            held = [copy for (copy,) in rows]
        intake = Intake(self._database, self._notify, Translator(self.language))
        return Counter(intake.renew(copy, analyze) for copy in held)

    def remove(self, what: Query) -> list[str]:
        """Remove a file's or a folder's documents, one copy, or each copy that a query names. Returns their sources."""
        with self.transaction(write=True) as connection:
            removed = removal.remove(Citator(connection, self.language), what, self._notify)
            self._database.erase_after_commit()
        return removed

    def sources(self) -> list[str]:
        with self.transaction() as connection:
            return [source for (source,) in connection.execute("SELECT source FROM sources ORDER BY source")]

    def find(self, query: str) -> list[Instrument]:
        """The documents that a key, a number, a name or a citation fits."""
        with self._citator() as citator:
            documents, provisions, *_ = finding.find(citator.resolver, query)
            return [document for document in documents if not citator.lacking(document, provisions)]

    def instrument(self, query: Query) -> Instrument:
        """The one document that a query must name."""
        with self._citator() as citator:
            return citator.named(query).document

    def document(self, query: Query) -> Document:
        """A stored document, with its text and its analysis."""
        with self._citator() as citator:
            named = citator.named(query)
            if (entry := named.entry or citator.resolver.entry(named.document.key)) is None:
                raise NotFoundError(
                    "{query}: the library knows of this document, but does not hold its text", query=query
                )
            return sources.load(citator.connection, entry, named.source)

    def status(self, query: str, on: date | None = None, *, provisions: Sequence[str] = ()) -> Status:
        """The status on a date (default: today) of a document, or of the provisions in the query or the list."""
        with self._citator() as citator:
            answer = citator.status(query, _day(on), provisions)
            if answer.document and provisions and not answer.provisions:  # they were not understood
                return answer
            if answer.document and answer.document.identity.type in INDIAN_TYPES:
                return research.status(citator, answer, answer.document)
            return research.with_warning(citator, answer)

    def text(
        self, query: str, on: date | None = None, *, provisions: Sequence[str] = (), mentions: bool = False
    ) -> DatedText:
        """A Vietnamese document or provision as it read on a date (default: today), with what changed it.

        With `mentions`, it comes with the references in its words.
        """
        with self._citator() as citator:
            return dating.text(citator, query, _day(on), provisions, mentions)

    def cited(self, target: Target, citing: Identity, relation: str | None = None) -> Cited:
        """The document that a reference means in the one that it stands in.

        Its `relation` tells a law's name for itself from that of an earlier law which it ends.
        """
        with self._citator() as citator:
            return self._linker_of(citator).cited(target, Instrument(citing.key or "", citing), relation)

    def place(self, document: Instrument, provision: str, on: date | None = None) -> str | None:
        """The id of the node that shows a provision in a law's text on a date, if the text is held and has it."""
        with self._citator() as citator:
            return self._linker_of(citator).place(document, provision, _day(on))

    def knows(self, document: Instrument) -> bool:
        """Whether its key can be asked about."""
        with self._citator() as citator:
            return bool(document.source or citator.resolver.known([document.key]))

    def query_for(self, document: Instrument) -> str:
        """A query that fits this document alone: its key, or else its type and its key."""
        with self._citator() as citator:
            return self._linker_of(citator).query_for(document)

    def _linker_of(self, citator: Citator) -> Linker:
        if not self._linker or self._linker.citator is not citator:
            self._linker = Linker(citator)
        return self._linker

    def versions(self, query: Query) -> list[Version]:
        """The periods through which that text has passed, and will pass, oldest first."""
        with self._citator() as citator:
            return periods.versions(citator, citator.named(query))

    def diff(self, query: str, start: date, end: date, *, provisions: Sequence[str] = ()) -> Comparison:
        """How that text differs between two dates."""
        _require_order(start, end)
        with self.transaction():
            return comparing.compare(*(self.text(query, day, provisions=provisions) for day in (start, end)))

    def changes(self, query: Query | None = None, *, since: date, until: date | None = None) -> list[Development]:
        """What started, ended or was amended on these days or between them. With no `until`, also what will."""
        if until:
            _require_order(since, until)
        with self._citator() as citator:
            named = None if query is None else citator.named(query)
            return changes.between(citator, named, _day(since), _day(until or date.max))

    def check(self, document: Checked, on: date | None = None, *, dated: date | None = None) -> Check:
        """Check the Vietnamese and Indian law that a text cites. `dated` is its own date, if that is not in it."""
        document = contracts.analysed(document)
        with self._citator() as citator:
            contract = contracts.read(citator, document, dated and _day(dated))
            return checking.check(citator, document.source, contracts.source_of(document), contract, _day(on))

    def waive(self, finding: Finding, note: str) -> None:
        """Stop a finding from counting, for as long as its file, its sentences and its status stay the same."""
        with self.transaction(write=True) as connection:
            waivers.save(connection, finding, note)

    def unwaive(self, finding_id: str) -> None:
        with self.transaction(write=True) as connection:
            waivers.delete(connection, finding_id)

    def watch(
        self, document: Checked, *, dated: date | None = None, name: str | None = None, overwrite: bool = False
    ) -> Check:
        """Keep a contract's citations, and not its text. Returns today's check.

        `name` is for a text that has no file here. If another text has it, `overwrite` must say that this replaces it.
        """
        document = contracts.analysed(document)
        source = contracts.source_of(document) if name is None else sources.nameless(document).source
        with self._citator(write=True) as citator:
            contract = contracts.read(citator, document, dated and _day(dated))
            return watching.add(citator, source, contract, date.today(), name, overwrite)

    def unwatch(self, source: str | os.PathLike[str]) -> None:
        with self.transaction(write=True) as connection:
            watching.remove(connection, os.fspath(source))

    def watches(self) -> list[Watch]:
        """The watched contracts, unchecked."""
        with self._citator() as citator:
            return watching.listed(citator.connection, citator.say)

    def review(self, watch: Watch, on: date | None = None) -> Review:
        """A watched contract's check, and what has changed since it was acknowledged. Asking changes nothing."""
        with self._citator() as citator:
            return watching.review(citator, watch, _day(on), date.today())

    def acknowledge(self, watch: Watch, standing: str) -> None:
        """Accept the changes of the review that had this `standing`. It is refused if there are more by now."""
        with self._citator(write=True) as citator:
            watching.acknowledge(citator, watch.source, standing, date.today())

    def watched(self, on: date | None = None) -> list[Check]:
        """The check of each watched contract."""
        with self._citator() as citator:
            return list(watching.checks(citator, _day(on)))

    def affected(self) -> list[Affected]:
        """The watched contracts for which something has changed since this was last asked."""
        with self._citator(write=True) as citator:
            return list(watching.affected(citator, date.today()))

    def search(
        self,
        query: str = "",
        *,
        like: str | None = None,
        type: str | None = None,
        since: date | None = None,
        until: date | None = None,
        status: State | None = None,
        roles: Several = (),
        court: Several = (),
        judge: Several = (),
        year: int | Several = (),
        statute: Several = (),
        outcome: Several = (),
        on: date | None = None,
        limit: int = 20,
    ) -> list[Hit]:
        """Documents with the words, best first, or those most `like` a description; with neither, the newest.

        `since` and `until` bound the issue. A filter that cannot be honoured raises `LibraryError`.
        """
        filters = Filters(type, since, until, status, roles, court, judge, year, statute, outcome)
        with self._citator() as citator:
            return Search(citator, query, like, filters, _day(on), self._notify).texts(limit)

    def results(
        self,
        query: str = "",
        filters: Filters | None = None,
        *,
        like: str | None = None,
        catalogue: bool = False,
        on: date | None = None,
        limit: int = 20,
    ) -> Results:
        """A `search` with its count, which also lists what the words name if its text is not held.

        With `catalogue`, it looks among the names of the built-in catalogue's laws instead.
        """
        with self._citator() as citator:
            search = Search(citator, query, like, filters or Filters(), _day(on), self._notify)
            return search.catalogue(limit) if catalogue else search.results(limit)

    def provision_cited(self, query: str, on: date | None = None) -> finding.Named | None:
        """What a citation of provisions means, if that is beyond doubt. Of a law's editions, it is the one in force."""
        with self._citator() as citator:
            return search_names.named(citator, query, _day(on), lambda _: None).meant

    def show(self, query: Query, *, provisions: Sequence[str] = ()) -> Relations:
        """What a document, or a provision of it, does to others, and what they do to it."""
        with self._citator() as citator:
            named = citator.named(query, provisions)
            if named.document.identity.type in INDIAN_TYPES:
                return research.relations(citator, named.document, named.provisions)
            return graph.relations(citator, named.document, named.provisions)

    def edges(self) -> Iterator[tuple[Instrument, tuple[Edge, ...]]]:
        """Each document that the library holds, or that is reported to have treated a case, with its relations."""
        with self._citator_apart() as citator:
            yield from graph.all_edges(citator.connection)

    def provisions(self, query: Query | None = None, on: date | None = None) -> Generator[ProvisionRow, None, None]:
        """Every version of each article, or the one of a date, and each paragraph of a judgment.

        A query keeps to one document, or to the rows in which its provisions lie. All rows are of the library as it
        stood when the first was asked for.
        """
        day = None if on is None else _day(on)
        with self._citator_apart() as citator:
            if query is None:
                yield from provision_rows.of_library(citator, day)
            else:
                yield from provision_rows.of_document(citator, citator.named(query), day)

    def export(
        self,
        path: str | os.PathLike[str],
        format: ExportFormat | None = None,
        *,
        on: date | None = None,
        query: Query | None = None,
    ) -> None:
        """Write `provisions` as .jsonl or .parquet, or the graph as GraphML or as a folder of CSV files for Neo4j.

        Without a format, a name that ends in .jsonl or .parquet asks for provisions, and any other for GraphML.
        """
        from glossator.library import export

        form = export.format_for(Path(path), format, is_narrowed=on is not None or query is not None)
        if form == "provisions":
            with closing(self.provisions(query, on)) as rows:
                export.write_rows(rows, Path(path))
        else:
            export.write_graph(self.edges(), Path(path), form)

    def copies(self, query: Query | None = None) -> list[Copy]:
        """The texts that the library holds of a document; with no query, of each document that has several."""
        with self._citator() as citator:
            keys = copies.keys_with_several(citator.connection) if query is None else [self._whole(citator, query)]
            return [copy for key in keys for copy in copies.of(citator.connection, key, citator.say)]

    def choose(self, copy: str | os.PathLike[str]) -> Copy:
        """Make one copy, named by its id or its file, the only one that speaks for its document."""
        with self._citator(write=True) as citator:
            named = finding.one(citator.resolver, copy)
            if named.entry is None:
                raise LibraryError("{copy}: names no one copy; `glossator copies list` gives their ids", copy=copy)
            copies.choose(citator.connection, named.document.key, named.entry)
            held = copies.of(citator.connection, named.document.key, citator.say)
        for other in (other for other in held if other.differences and not other.chosen):
            self._notify(citator.say("no longer counts: {copy}", copy=copies.summary(other)))
        return next(one for one in held if one.chosen)

    def unchoose(self, query: Query) -> None:
        """Let every copy of a document speak again."""
        with self._citator(write=True) as citator:
            copies.choose(citator.connection, self._whole(citator, query), None)

    def confirm(self, query: Query, event_id: str, on: date | None = None, note: str | None = None) -> Event:
        """Make one of a document's events count, from the date `on` if the text gives none or a wrong one."""
        with self._citator(write=True) as citator:
            return judging.judge(citator, citator.named(query), event_id, "confirmed", on, note)

    def reject(self, query: Query, event_id: str, note: str | None = None) -> Event:
        """Stop one of a document's events from counting."""
        with self._citator(write=True) as citator:
            return judging.judge(citator, citator.named(query), event_id, "rejected", None, note)

    def add_event(
        self, query: Query, action: Action, on: date, until: date | None = None, note: str | None = None
    ) -> Event:
        """Record an event that no text in the library gives. The query may name provisions."""
        with self._citator(write=True) as citator:
            return judging.add(citator, finding.one(citator.resolver, query), action, on, until, note)

    def corrections(self, query: Query | None = None) -> list[Correction]:
        """Every correction, or those of one document, with whether it still fits."""
        with self._citator() as citator:
            return list(judging.listed(citator, None if query is None else self._whole(citator, query)))

    def undo(self, event_id: str) -> None:
        """Take back a confirmation, a rejection or an added event."""
        with self.transaction(write=True) as connection:
            if not corrections.delete(connection, event_id):
                raise NotFoundError(
                    "no correction has the id {event}; `glossator event list` gives them", event=event_id
                )

    def add_alias(self, case: Query, alias: str) -> Alias:
        """Make a short name, a further citation or a number mean one case, in queries and in judgments."""
        with self._citator(write=True) as citator:
            return aliasing.add(citator.resolver, finding.one(citator.resolver, case).whole(), alias)

    def aliases(self, case: Query | None = None) -> list[Alias]:
        """Every alias, or those of one case, with whether it still fits."""
        with self._citator() as citator:
            return aliasing.listed(citator.resolver, None if case is None else self._whole(citator, case))

    def remove_alias(self, alias: str) -> Alias:
        with self._citator(write=True) as citator:
            return aliasing.remove(citator.resolver, alias)

    def _whole(self, citator: Citator, query: Query) -> str:
        return finding.one(citator.resolver, query).whole().key
