"""A dated text as Akoma Ntoso 3.0: a whole law is an `act`, and provisions are a `portion`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from lxml import etree

from glossator.language import Language, Translator
from glossator.texts import DatedText, TextNode
from glossator.writers.akn_metadata import CHANGE, akn, identification, metadata, modification_id
from glossator.writers.elements import Element, serialized
from glossator.writers.pieces import HEADED, cells, walk

MEDIA_TYPE = "application/akn+xml"
_PROVISIONS = ("part", "chapter", "section", "subsection", "article", "clause", "point")
"""Akoma Ntoso has an element of the same name for each."""
_HIERARCHY = (*_PROVISIONS, "hcontainer")
_WITH_TEXT = ("p", "heading")


def render(text: DatedText, language: Language = "en") -> bytes:
    meta = metadata(text, Translator(language))
    root = akn("akomaNtoso", _act(text, meta) if text.nodes[0].kind == "document" else _portion(text.nodes, meta))
    for element in root.iter(*(f"{{*}}{name}" for name in _WITH_TEXT)):
        element.text = element.text or ""  # keeps the indenting out of mixed content
    return serialized(root, indented=True)


def _act(text: DatedText, meta: Element) -> Element:
    document = text.nodes[0]
    nodes = list(document.children)
    front = nodes.pop(0) if nodes and nodes[0].kind == "front" else None
    annexes: list[TextNode] = []
    while nodes and nodes[-1].kind == "annex":
        annexes.insert(0, nodes.pop())
    closing = nodes.pop() if nodes and nodes[-1].kind == "closing" else None
    body = _only_hierarchy([*_first_paragraph(document), *_elements(nodes)])
    return akn(
        "act",
        meta,
        _matter("preface", front) if front else None,
        akn("body", *(body or [akn("hcontainer", name="paragraphs")]), **_attributes(document)),
        _matter("conclusions", closing) if closing else None,
        akn("attachments", *(_attachment(annex, text) for annex in annexes)) if annexes else None,
        name=(text.document and text.document.identity.type) or "act",
        contains="singleVersion" if text.changes else "originalVersion",
    )


def _portion(nodes: Sequence[TextNode], meta: Element) -> Element:
    # A query may name a clause and also its article, but an eId may stand only once.
    inner = {node.id for root in nodes for node in walk(root.children)}
    provisions = _only_hierarchy(_elements({node.id: node for node in nodes if node.id not in inner}.values()))
    only_child = provisions[0] if len(provisions) == 1 else akn("hcontainer", *provisions, name="provisions")
    return akn("portion", meta, akn("portionBody", only_child), includedIn="#original")


def _matter(name: str, node: TextNode) -> Element:
    return akn(name, *_filled(_only_blocks(_elements(node.children))), **_attributes(node))


def _attachment(annex: TextNode, text: DatedText) -> Element:
    body = akn("mainBody", *_filled(_elements(annex.children)))
    document = akn("doc", akn("meta", identification(text, annex.id)), body, name="annex")
    return akn("attachment", *_head(annex), document, **_attributes(annex))


def _elements(nodes: Iterable[TextNode]) -> Iterator[Element]:
    for node in nodes:
        if node.kind == "paragraph":
            yield akn("p", f"{node.number} " if node.number else None, *_words(node), **_attributes(node))
            yield from _elements(node.children)
        elif node.kind == "quotation":
            yield _embedded(_elements(node.children), **_attributes(node))
        elif node.kind == "table":
            rows = [akn("tr", *map(_cell, cells(row)), **_attributes(row)) for row in node.children]
            yield akn("table" if rows else "p", *rows, **_attributes(node))
        else:
            yield _provision(node)


def _provision(node: TextNode) -> Element:
    """Blocks may stand only before all the subdivisions or after them. Any between go in a container."""
    inside = [*_first_paragraph(node), *_elements(node.children)]
    if divisions := [place for place, element in enumerate(inside) if _is_hierarchy(element)]:
        start, end = divisions[0], divisions[-1] + 1
        content = [_holding("intro", inside[:start]), *_only_hierarchy(inside[start:end])]
        content.append(_holding("wrapUp", inside[end:]))
    else:
        content = [_holding("content", inside)]
    if node.kind in _PROVISIONS:
        return akn(node.kind, *_head(node), *content, **_attributes(node))
    return akn("hcontainer", *_head(node), *content, name=node.kind, **_attributes(node))


def _head(node: TextNode) -> Iterator[Element]:
    if node.number:
        yield akn("num", node.number)
    if node.words and node.kind in HEADED:
        yield akn("heading", *_words(node))


def _first_paragraph(node: TextNode) -> list[Element]:
    return [akn("p", *_words(node))] if node.words and node.kind not in HEADED else []


def _words(node: TextNode) -> Iterator[Element | str]:
    for words in node.words:
        if words.change is None:
            yield words.text
        else:
            yield akn("ins" if words.text else "del", words.text, **{CHANGE: f"#{modification_id(words.change)}"})


def _cell(cell: TextNode) -> Element:
    spans = {name: span for name, span in (("colspan", cell.columns), ("rowspan", cell.rows)) if span > 1}
    return akn("td", *_only_blocks(_elements(cell.children)), **spans, **_attributes(cell))


def _attributes(node: TextNode) -> dict[str, str | None]:
    return {
        "eId": node.id,
        "status": "removed" if node.repealed else "incomplete" if node.unapplied else None,
        "refersTo": f"#{node.status}" if node.status else None,
    }


def _is_hierarchy(element: Element) -> bool:
    return etree.QName(element).localname in _HIERARCHY


def _only_hierarchy(elements: Iterable[Element]) -> list[Element]:
    return [
        element
        for is_hierarchy, run in groupby(elements, _is_hierarchy)
        for element in (run if is_hierarchy else [akn("hcontainer", akn("content", *run), name="paragraphs")])
    ]


def _only_blocks(elements: Iterable[Element]) -> list[Element]:
    return [_embedded([element]) if _is_hierarchy(element) else element for element in elements]


def _embedded(elements: Iterable[Element], **attributes: str | None) -> Element:
    return akn("block", akn("embeddedStructure", *_filled(elements), **attributes), name="quotation")


def _holding(name: str, blocks: Sequence[Element]) -> Element | None:
    return akn(name, *blocks) if blocks else None


def _filled(elements: Iterable[Element]) -> list[Element]:
    """For the containers that the schema does not let be empty."""
    return list(elements) or [akn("p")]
