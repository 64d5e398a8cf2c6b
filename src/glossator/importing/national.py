"""Import the national register: its rows, what each did to the others, and its texts."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TypeVar

import msgspec

from glossator import filing
from glossator.archives.recipe import Recipe
from glossator.document import Failure
from glossator.errors import ReadError
from glossator.importing.dates import as_day, not_ahead
from glossator.importing.reporting import LOG, TOO_LITTLE, Imported, first_few
from glossator.library import register, sources
from glossator.library.library import Library
from glossator.library.store import Outcome
from glossator.readers.draft import Unread
from glossator.registers import cells, vbpl, vocabulary
from glossator.registers.hub import Hub
from glossator.registers.limit import Limit
from glossator.registers.staging import Staged, Staging, digest_as_id

Item = TypeVar("Item")
Progress = Callable[[str, int, int], None]
"""Is told the stage, how many of its rows are done, and how many there are."""


def import_vbpl(
    library: Library,
    folder: str | os.PathLike[str] | None = None,
    *,
    types: str | Iterable[str] = (),
    issuers: str | Iterable[str] = (),
    years: int | Iterable[int] = (),
    since: date | None = None,
    until: date | None = None,
    metadata_only: bool = False,
    as_of: date | None = None,
    workers: int | None = None,
    notify: Callable[[str], None] = LOG.warning,
    progress: Progress = lambda stage, done, total: None,
) -> Imported:
    """Import the national register, as `glossator import vbpl` does.

    Args:
        folder: The data set, its `data` folder or a file of metadata. Default: download it.
        since: With `until`, it bounds the date of issue.
        as_of: The day for which the register speaks. Default: its newest date of issue that is not in the future.
        notify: Is told of each failure as it happens, and of whatever was passed over.
    """
    asked = [[given] if isinstance(given, str) else list(given) for given in (types, issuers)]
    limit = Limit(asked[0], asked[1], [years] if isinstance(years, int) else list(years), as_day(since), as_day(until))
    as_of = not_ahead(as_of)
    with library.transaction(write=True):  # one that cannot be written should fail before a download
        pass
    data_set = Hub() if folder is None else vbpl.Folder(Path(folder).expanduser())
    with Staging() as staging:
        run = _Run(library, staging, limit, notify, progress)
        newest = run.stage_rows(data_set.metadata)
        if not (as_of := as_of or newest):
            raise ReadError("no row has a date of issue from which to date the register; give its date with --as-of")
        if relationships := data_set.file(vbpl.RELATIONSHIPS):
            run.stage_changes(relationships)
        else:
            notify(f"no {vbpl.RELATIONSHIPS}, so what ended or amended each document is not imported")
        rows = run.store_rows(as_of, data_set.origin, has_changes=bool(relationships))
        content = None if metadata_only else data_set.file(vbpl.CONTENT)
        if not (content or metadata_only):
            notify(f"no {vbpl.CONTENT}, so no texts are imported")
        texts = run.store_texts(content, workers) if content else Counter[Outcome]()
        return Imported(vbpl.NAME, as_of, rows, texts, failures=tuple(run.failures))


class _Run:
    """The stages of one import of the national register, in order."""

    def __init__(
        self, library: Library, staging: Staging, limit: Limit, notify: Callable[[str], None], progress: Progress
    ) -> None:
        self._library, self._staging, self._limit = library, staging, limit
        self._notify, self._progress = notify, progress
        self.failures: list[str] = []

    def stage_rows(self, path: Path) -> date | None:
        """Returns the newest date of issue, over all rows, that is not in the future."""
        newest, today = date.min, date.today()
        counts, wordings = Counter[str](), Counter[str]()
        faults = []
        entries = self._counted("Reading rows", vbpl.entries(path), vbpl.count(path, vbpl.METADATA))
        for number, entry in enumerate(entries, start=1):
            row, own = entry.row, entry.row.identity
            if own.issued and newest < own.issued <= today:
                newest = own.issued
            # A row without an id is known by its document, so that a new status finds the earlier row.
            row_id = entry.id or digest_as_id(msgspec.msgpack.encode(own))
            if not (name := self._staging.name(vbpl.METADATA, row_id, msgspec.msgpack.encode(row))):
                counts["rows that only repeat another"] += 1
                continue
            is_translation = vbpl.is_translation(entry)
            is_admitted = not is_translation and self._limit.admits(entry)
            key = register.key_of(vbpl.NAME, name, own)
            self._staging.add_row(name, entry.id, key, row, is_admitted, is_sound=not entry.faults)
            if is_translation:
                counts["translations, which are left out"] += 1
            elif entry.faults and (is_admitted or (not own.issued and self._limit.may_admit(entry))):
                faults.append(f"{path.name}, row {number} (id {entry.id or 'none'}): {'; '.join(entry.faults)}")
            elif is_admitted:
                counts[TOO_LITTLE] += not own.key
                if cells.state(row.wording) is None:
                    wordings[row.wording] += 1
        self._limit.check()
        for fault in faults:
            self._fail(fault)
        self._tell(counts)
        self._tell_of_phrases("statuses that are not understood, and count as unknown", wordings)
        return None if newest == date.min else newest

    def stage_changes(self, path: Path) -> None:
        labels = Counter[str]()
        relationships = vbpl.relationships(path)
        for own, other, label in self._counted("Linking", relationships, vbpl.count(path, vbpl.RELATIONSHIPS)):
            match vocabulary.meaning("relationships", label):
                case "ends" | "repeals" | "amends" as change:
                    self._staging.add_change(vbpl.id_of(other), vbpl.id_of(own), change)
                case "ended_by":
                    self._staging.add_change(vbpl.id_of(own), vbpl.id_of(other), "ends")
                case "amended_by":
                    self._staging.add_change(vbpl.id_of(own), vbpl.id_of(other), "amends")
                case None:
                    labels[label] += 1
        self._tell_of_phrases("relationships that are not understood, and are left out", labels)
        left_out = {
            "changes by a document that has no row, which are left out": self._staging.count_unknown_actors(),
            "changes by the same or an earlier document, which are left out": self._staging.count_backward(),
        }
        self._tell(Counter(left_out))

    def store_rows(self, as_of: date, origin: str, has_changes: bool) -> Counter[Outcome]:
        """In one transaction, so that no answer rests on half a register."""
        outcomes = Counter[Outcome]()
        with self._library.transaction(write=True) as connection:
            earlier = register.called(connection, vbpl.NAME)
            for staged in self._counted("Storing rows", self._staging, len(self._staging)):
                listing = staged.row.listing(vbpl.NAME, as_of)
                if has_changes:
                    ended_by, amended_by = _actors(staged)
                    listing = replace(listing, ended_by=ended_by, amended_by=amended_by)
                elif earlier and (held := register.listing_at(connection, vbpl.NAME, staged.name)):
                    listing = replace(listing, ended_by=held.ended_by, amended_by=held.amended_by)
                outcomes[register.put(connection, staged.name, listing)] += 1
            register.describe(connection, vbpl.NAME, origin)
        if earlier and earlier.as_of > as_of:
            self._notify(f"these rows, of {as_of}, take the place of later ones, of {earlier.as_of}")
        if earlier and not self._limit.is_set:
            kept = earlier.rows - outcomes["replaced"] - outcomes["unchanged"]
            self._tell(Counter({"rows of an earlier import that this one lacks, which keep their date": kept}))
        return outcomes

    def store_texts(self, path: Path, workers: int | None) -> Counter[Outcome]:
        outcomes, counts = Counter[Outcome](), Counter[str]()
        recipe = Recipe.of(None, (), "cpu")
        with closing(
            filing.run_labelled(self._library, sources.VBPL, self._texts(path, counts), recipe, workers)
        ) as results:
            for row_id, result in results:
                if isinstance(result, Failure):
                    self._fail(str(result))
                    continue
                outcomes[result.outcome] += 1
                with self._library.transaction() as connection:
                    key = sources.key_at(connection, result.source)
                if (listed := self._staging.keys(row_id)) and key not in listed:
                    counts["texts whose heading does not give their row's key, so that the two are not joined"] += 1
        counts["rows without a text"] = self._staging.count_without_text(vbpl.CONTENT)
        self._tell(counts)
        return outcomes

    def _texts(self, path: Path, counts: Counter[str]) -> Iterator[tuple[str, Unread]]:
        for row_id, page in self._counted("Reading texts", vbpl.texts(path), vbpl.count(path, vbpl.CONTENT)):
            is_admitted = self._staging.is_admitted(row_id)
            if not page or is_admitted is False:
                continue
            if is_admitted is None and self._limit.is_set:
                counts["texts without a row, which are left out since the limits cannot be applied to them"] += 1
            elif name := self._staging.name(vbpl.CONTENT, row_id or digest_as_id(page), page):
                counts["texts without a row"] += is_admitted is None
                yield row_id, vbpl.unread(f"{sources.VBPL}{name}", page)
            else:
                counts["texts that only repeat another"] += 1

    def _counted(self, stage: str, items: Iterable[Item], total: int) -> Iterator[Item]:
        step = 1 + total // 10_000
        for done, item in enumerate(items):
            if not done % step:
                self._progress(stage, done, total)
            yield item
        self._progress(stage, total, total)

    def _fail(self, message: str) -> None:
        self.failures.append(message)
        self._notify(message)

    def _tell(self, counts: Counter[str]) -> None:
        for what, count in (+counts).items():
            self._notify(f"{what}: {count:,}")

    def _tell_of_phrases(self, what: str, phrases: Counter[str]) -> None:
        if phrases:
            counted = [f'"{phrase}" ({count:,})' for phrase, count in phrases.most_common()]
            self._notify(f"{what}: {first_few(counted)}")


def _actors(staged: Staged) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The keys that ended a row, and those that amended it. The register calls the repeal of a part a repeal too."""
    ending = ("ends",) if staged.row.state == "partly_expired" else ("ends", "repeals")
    ended_by = dict.fromkeys(key for change, key in staged.changes if change in ending)
    return tuple(ended_by), tuple(dict.fromkeys(key for change, key in staged.changes if change not in ending))
