"""The citation graph as GraphML, written an element at a time."""

from typing import BinaryIO

from lxml import etree

from glossator.answers import Edge, Instrument
from glossator.writers.elements import Element
from glossator.writers.graph_columns import EDGE, NODE, Graph, items, values_of
from glossator.writers.wording import printable, printable_part

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"


def write(graph: Graph, stream: BinaryIO) -> None:
    """Only the root names the namespace. The others inherit it in the file, and would each repeat it otherwise."""
    with etree.xmlfile(stream, encoding="UTF-8") as file:
        file.write_declaration()
        with file.element(f"{{{_NAMESPACE}}}graphml", nsmap={None: _NAMESPACE}):
            for domain, columns in (("node", NODE), ("edge", EDGE)):
                for name, kind in columns.items():
                    key = {"id": name, "for": domain, "attr.name": name, "attr.type": kind.replace("date", "string")}
                    file.write("\n", etree.Element("key", key))
            file.write("\n")
            with file.element("graph", edgedefault="directed"):
                for item in items(graph):
                    file.write("\n", _element(item))
                file.write("\n")
    stream.write(b"\n")


def _element(item: Instrument | Edge) -> Element:
    if isinstance(item, Edge):
        element = etree.Element("edge", source=printable_part(item.source.key), target=printable_part(item.target.key))
    else:
        element = etree.Element("node", id=printable_part(item.key))
    for name, value in values_of(item).items():
        if value:
            etree.SubElement(element, "data", key=name).text = printable(value)
    return element
