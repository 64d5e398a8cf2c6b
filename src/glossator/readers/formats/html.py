"""Saved web pages: the document alone from the legal sites, and the body text of any other page."""

import email
import email.policy
import re
from collections import Counter

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from glossator.errors import ReadError
from glossator.readers.draft import PAGE_END, Draft, Piece
from glossator.readers.formats import plain
from glossator.readers.formats.numbering import STYLES, Counters, Level
from glossator.readers.grid import End, Grid, GridCell, GridRow, Mark, count
from glossator.readers.layout.reprints import remove_old_pages


def _class(name: str) -> str:
    return f"*[@class][contains(concat(' ', normalize-space(@class), ' '), ' {name} ')]"


# libxml2 merges sets of nodes in quadratic time, so no path here is a union or searches below many nodes.
# Where the document is, from the most particular place to the most general.
_CONTAINERS = (
    f"//{_class('preview-content')}[ancestor::{_class('document-detail-page')}]",  # vbpl.vn
    "(//*[@id='toanvancontent'])[1]/..",  # vbpl.vn before 2026; the header table is beside the text
    f"//{_class('content1')}[ancestor::*[@id='divContentDoc']]",  # thuvienphapluat.vn
    "//*[@id='divContentDoc']",
    f"//{_class('judgments')}",  # Indian Kanoon
    "//main",
    "(//article)[last() = 1]",
    "//body",
)
_FURNITURE_TAGS = "head script style noscript template nav aside button select svg iframe del".split()  # noqa: SIM905
_FURNITURE = (
    "//header[not(ancestor::article or ancestor::main)]",
    "//footer[not(ancestor::article)]",
    "//*[@hidden]",
    "//*[@role][@role='navigation' or @role='banner' or @role='contentinfo']",
    "//*[contains(@style, 'none')][contains(translate(@style, ' ', ''), 'display:none')]",
    *(
        f"//{_class(name)}[ancestor::{_class('judgments')}]"
        for name in ("ad_doc", "covers", "doc_options", "premium-banner")
    ),
)
# Indian Kanoon hides the number and the header of each of the court's pages.
_PAGE_ENDS = "//span[@class='hidden_text'][starts-with(@id, 'span_')][not(*)][string-length(normalize-space()) < 200]"
_BLOCKS = frozenset(
    """address article blockquote br caption center dd div dt h1 h2 h3 h4 h5 h6 header hr li ol p pre section table td
    th tr ul""".split()  # noqa: SIM905
)
_TABLE_ENDS = {"table": End.GRID, "tr": End.ROW, "td": End.CELL, "th": End.CELL}
_WHITE_SPACE = re.compile(r" [ \t\r\n\f]+|[\t\r\n\f][ \t\r\n\f]*")  # a lone space is left as it is


def read(markup: str) -> Draft:
    # Given as bytes, because lxml refuses a str that declares its encoding.
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = lxml.html.document_fromstring(markup.encode(), parser)
    container = next((found[0] for path in _CONTAINERS if (found := page.xpath(path))), page)
    if page.xpath(f"//{_class('document-detail-page')}") and "preview-content" not in container.classes:
        raise ReadError('the vbpl.vn page was saved without its text; save it with the "Nội dung" tab open')
    furniture = {*page.iter(_FURNITURE_TAGS), *(node for path in _FURNITURE for node in page.xpath(path))} - {container}
    page_ends = set(page.xpath(_PAGE_ENDS))
    labels = _list_labels(container)
    rows_left = _rows_left(container, furniture)
    pieces: list[Piece] = []
    preformatted = 0
    walk = etree.iterwalk(container, events=("start", "end"))
    for event, node in walk:
        tag = node.tag
        if tag == "pre":
            preformatted += 1 if event == "start" else -1
        if event == "start" and node in furniture:
            walk.skip_subtree()
            continue
        if event == "start" and node in page_ends:
            pieces.append(PAGE_END)
            walk.skip_subtree()
            continue
        if tag in _TABLE_ENDS and node not in furniture:
            pieces.append(_table_start(node, rows_left) if event == "start" else _TABLE_ENDS[tag])
        if tag in _BLOCKS:
            pieces.append("\n" + labels.pop(node, ""))
        if text := node.text if event == "start" else None if node is container else node.tail:
            pieces.append(text if preformatted else _WHITE_SPACE.sub(" ", text))
    draft = Draft()
    draft.add_paragraphs(pieces)
    remove_old_pages(draft)
    return draft


def read_archive(data: bytes) -> Draft:
    """A page saved as a single file (MHTML), as Word and browsers offer."""
    body = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
    markup = body.get_payload(decode=True) if body else None
    if not isinstance(markup, bytes):
        raise ReadError("a mail or web archive with no HTML page; save its text or attachment as a file")
    return read(plain.decode(markup))


def _rows_left(container: HtmlElement, furniture: set[HtmlElement]) -> dict[HtmlElement, int]:
    """From each row to the end of its group, such as a `thead`, past which no cell spans."""
    groups: Counter[HtmlElement] = Counter()
    rows_left = {}
    for row in reversed([row for row in container.iter("tr") if row not in furniture]):
        groups[row.getparent()] += 1
        rows_left[row] = groups[row.getparent()]
    return rows_left


def _table_start(node: HtmlElement, rows_left: dict[HtmlElement, int]) -> Mark:
    if node.tag in ("table", "tr"):
        return Grid() if node.tag == "table" else GridRow()
    most = rows_left.get(node.getparent(), 1)
    return GridCell(count(node.get("colspan")), min(count(node.get("rowspan")) or most, most))  # 0 is "to the end"


def _list_labels(container: HtmlElement) -> dict[HtmlElement, str]:
    """The numbers that a browser would put before the items of ordered lists."""
    labels: dict[HtmlElement, str] = {}
    for ordered in container.iter("ol"):
        if "none" not in ordered.get("style", ""):
            start, style = ordered.get("start", ""), STYLES.get(ordered.get("type") or "1", "1")
            levels, counters = {0: Level("%1.", style, int(start) if start.isdecimal() else 1)}, Counters()
            labels |= {item: counters.label(levels, 0) for item in ordered.iterchildren("li")}
    return labels
