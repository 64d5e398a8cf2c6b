"""The citation graph as nodes and edges with named values, which all its formats share."""

from collections.abc import Iterable, Iterator

from glossator.answers import Edge, Instrument

Graph = Iterable[tuple[Instrument, tuple[Edge, ...]]]
NODE = {
    "label": "string",
    "type": "string",
    "number": "string",
    "issued": "date",
    "effective": "date",
    "held": "boolean",
}
EDGE = {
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


def items(graph: Graph) -> Iterator[Instrument | Edge]:
    """Each node once, before the first edge that touches it."""
    written = set()
    for document, edges in graph:
        for node in (document, *(edge.target for edge in edges)):
            if node.key not in written:
                written.add(node.key)
                yield node
        yield from edges


def values_of(item: Instrument | Edge) -> dict[str, str]:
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
    return dict(zip(EDGE if isinstance(item, Edge) else NODE, texts, strict=True))
