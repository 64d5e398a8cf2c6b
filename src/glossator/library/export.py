"""The citation graph as GraphML, and as the CSV files that `neo4j-admin database import` reads."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from glossator.answers import Edge, Instrument
from glossator.errors import LibraryError, OutputError
from glossator.writers.csv import row_writer
from glossator.writers.files import check_output, write_whole
from glossator.writers.wording import printable

Graph = Iterable[tuple[Instrument, tuple[Edge, ...]]]
_NODE = {
    "label": "string",
    "type": "string",
    "number": "string",
    "issued": "date",
    "effective": "date",
    "held": "boolean",
}
_EDGE = {
    "relation": "string",
    "standing": "string",
    "partial": "boolean",
    "provisions": "string",
    "mentions": "int",
    "resolved": "boolean",
    "quote": "string",
    "treatment": "string",
    "confidence": "double",
    "objection": "string",
    "reported_in": "string",
}


def write(graph: Graph, path: Path, form: str) -> None:
    writers = {"graphml": _write_graphml, "neo4j": _write_neo4j}
    if form not in writers:
        raise LibraryError("no format is called {form}; there are {known}", form=form, known=" and ".join(writers))
    try:
        check_output(path, form)
    except OutputError as error:
        raise LibraryError("{cause}", cause=error) from None
    writers[form](graph, path)


def _write_graphml(graph: Graph, path: Path) -> None:
    with write_whole(path) as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for domain, columns in (("node", _NODE), ("edge", _EDGE)):
            for name, kind in columns.items():
                file.write(
                    f'<key id="{name}" for="{domain}" attr.name="{name}"'
                    f' attr.type="{kind.replace("date", "string")}"/>\n'
                )
        file.write('<graph edgedefault="directed">\n')
        for item in _items(graph):
            data = "".join(
                f'<data key="{name}">{escape(printable(value))}</data>'
                for name, value in _values(item).items()
                if value
            )
            if isinstance(item, Edge):
                file.write(
                    f"<edge source={quoteattr(item.source.key)} target={quoteattr(item.target.key)}>{data}</edge>\n"
                )
            else:
                file.write(f"<node id={quoteattr(item.key)}>{data}</node>\n")
        file.write("</graph>\n</graphml>\n")


def _write_neo4j(graph: Graph, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with write_whole(folder / "nodes.csv") as nodes, write_whole(folder / "relationships.csv") as relationships:
        write_node, write_edge = row_writer(nodes), row_writer(relationships)
        write_node(["key:ID", ":LABEL", *map(":".join, _NODE.items())])
        write_edge([":START_ID", ":END_ID", ":TYPE", *map(":".join, _EDGE.items())])
        for item in _items(graph):
            if isinstance(item, Edge):
                write_edge([item.source.key, item.target.key, item.relation.upper(), *_values(item).values()])
            else:
                write_node([item.key, "Document", *_values(item).values()])


def _items(graph: Graph) -> Iterator[Instrument | Edge]:
    """Each node once, before the first edge that touches it."""
    written = set()
    for document, edges in graph:
        for node in (document, *(edge.target for edge in edges)):
            if node.key not in written:
                written.add(node.key)
                yield node
        yield from edges


def _values(item: Instrument | Edge) -> dict[str, str]:
    values: tuple[object, ...]
    if isinstance(item, Edge):
        values = (
            item.relation,
            item.standing,
            item.partial,
            "; ".join(item.provisions),
            item.mentions,
            item.resolved,
            item.quote,
            item.treatment,
            item.confidence,
            item.objection,
            "; ".join(one.key for one in item.reported_in),
        )
    else:
        own = item.identity
        values = (item.label, own.type, own.number, own.issued, own.effective, bool(item.source))
    texts = (str(value).lower() if isinstance(value, bool) else str(value or "") for value in values)
    return dict(zip(_EDGE if isinstance(item, Edge) else _NODE, texts, strict=True))
