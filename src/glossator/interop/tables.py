"""The tables that results can be read as."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple

from glossator.answers import Development, Edge, Event, Status
from glossator.briefs import Authority, Brief, Extract, Section
from glossator.checks import Check, Finding
from glossator.document import Division, Document, Effect, Entity, Reference, Sentence, Target
from glossator.hits import Hit, Results
from glossator.interop.columns import Column, columns_of, field_names, through
from glossator.provisions import ProvisionRow
from glossator.records import View
from glossator.texts import Change, DatedText, Difference

Row = tuple[Any, ...]
"""A record, after each that holds it. Those are None if it was given by itself."""


class Holder(NamedTuple):
    """A record that has a table's rows in one of its fields, and is repeated beside each."""

    kind: type
    field: str
    shown: Sequence[str]
    prefix: str = ""


@dataclass(frozen=True)
class Table:
    kind: type
    """Of the record that a row stands for."""
    holders: Sequence[Holder] = ()
    without: Sequence[str] = ()
    further: Sequence[Column] = ()

    @property
    def kinds(self) -> list[type]:
        """Those that it can be read from, the outermost first."""
        return [*(holder.kind for holder in self.holders), self.kind]

    def rows(self, record: Any) -> Iterator[Row]:
        depth = next(depth for depth, kind in enumerate(self.kinds) if isinstance(record, kind))
        return self._below((*[None] * depth, record))

    def _below(self, row: Row) -> Iterator[Row]:
        if len(row) > len(self.holders):
            yield row
            return
        for record in getattr(row[-1], self.holders[len(row) - 1].field):
            yield from self._below((*row, record))

    def columns(self) -> Iterator[Column]:
        for depth, holder in enumerate(self.holders):
            for name, hint, read, _ in columns_of(holder.kind, holder.shown):
                yield Column(holder.prefix + name, hint, through(itemgetter(depth), read))
        own = [name for name in field_names(self.kind) if name not in self.without]
        for column in columns_of(self.kind, [*own, "text"] if issubclass(self.kind, View) else own):
            yield column._replace(read=through(itemgetter(-1), column.read))
        yield from self.further


def _spans(kind: type, field: str, *further: Column) -> Table:
    page = Column("page", int, lambda row: row[0] and row[0].page_at(row[1].start))
    return Table(kind, [_document(field)], further=[*further, page, _SKIPPED])


def _document(field: str) -> Holder:
    return Holder(Document, field, ["source", "jurisdiction"])


_SKIPPED = Column("skipped", tuple, lambda row: row[0] and row[0].skipped)
_KEYS = Column("keys", tuple, lambda row: [target.key for target in row[-1].targets])
_PARTS = ("sentences", "references", "entities", "effects", "outline", "opinions", "pages", "footnotes", "tables")
_CITING = Holder(Reference, "targets", ["start", "end", "text", "relation", "partial", "treatment", "confidence"])
_SECTION = Holder(Section, "extracts", ["title", "author", "caution"], "section_")

TABLES = {
    "documents": Table(Document, without=["schema", *_PARTS, "operations"]),
    "sentences": _spans(Sentence, "sentences"),
    "references": _spans(Reference, "references", _KEYS),
    "targets": Table(Target, [_document("references"), _CITING], further=[_SKIPPED]),
    "entities": _spans(Entity, "entities"),
    "provisions": _spans(Division, "outline"),
    "effects": _spans(Effect, "effects"),
    "extracts": Table(Extract, [Holder(Brief, "sections", ["source"]), _SECTION]),
    "authorities": Table(Authority, [Holder(Brief, "authorities", ["source", "more_authorities"])]),
    "hits": Table(Hit, [Holder(Results, "hits", [])]),
    "findings": Table(Finding, [Holder(Check, "findings", ["source", "on"])]),
    "checks": Table(Check, without=["findings"]),
    "events": Table(Event, [Holder(Status, "history", ["query", "document"])]),
    "statuses": Table(Status, without=["history"]),
    "texts": Table(DatedText, without=["nodes", "mentions"]),
    "instructions": Table(Change),
    "differences": Table(Difference),
    "changes": Table(Development),
    "relations": Table(Edge),
    "provision_rows": Table(ProvisionRow),
}


def tables_for(record: object) -> list[str]:
    """The names of those that it can be read as. The one in which it is a row comes first."""
    fitting = [name for name, table in TABLES.items() if isinstance(record, tuple(table.kinds))]
    return sorted(fitting, key=lambda name: not isinstance(record, TABLES[name].kind))
