"""Markdown, as converters and assistants write it. Every clause keeps the number that it is written with."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import Draft
from glossator.readers.formats import html, pandoc_tables, plain
from glossator.readers.layout.normal_forms import composed

_DEEPEST = 30
# What CommonMark lacks, or would misread in a legal text.
_REWRITINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"\A---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n": "",  # a converter's metadata
        r"(?m)^(?:`{3,}|~{3,}|:{3,}) ?(?:[a-z-]+|\{.*\})?$": "",  # an assistant fences the whole text
        r"(?m)^( *(?:#{1,6}|[-+*>]))\xa0": r"\1 ",  # a no-break space after a mark
        r"(?m)(?<!\\\*)\\(\*\*+) *$": r"\1",  # pandoc's line break at the end of bold words
        r"\[((?:[^][\\]|\\.){0,2000})\]\{[#.][^{}\n]{1,200}\}": r"\1",  # [words]{.underline}
        r"(?<=\S) ?\{(?:#|width=)[^{}]{1,200}\}": "",
        r"(?<!\\)\^((?:[^\s^[\]\\]|\\.){1,200})\^": r"\1",  # raised
        r"(?<![\\~\d])~([^\s~\\]{1,20})~(?!~)": r"\1",  # lowered
        r"(?m)(?<!\\)\\$": "  ",  # a line break, which CommonMark would print at a paragraph's end
        r"(?m)\[\^(\w{1,9})\](?::(?= ))?": r"\\[\1\\]",  # a footnote and its call
        r"(?<=[\w \n])---?(?=[\w \n])(?<!\n--)(?<!\n---)(?! *[:|])": "–",
        r"\\ ": " ",
    }.items()
]
_LITERAL = re.compile(r"(?<=\d)\*(?=\d)|(?<=\()\*+(?=\))|(?<!\\)_{3,}")  # a product, a note's mark and a blank
_BOLD = re.compile(r"(?<!\*)\*\*(?!\*)")
_MARKER = re.compile(r"[*_]*(?:\d+[a-z]?\\?\.|\(?[a-zđ]\\?\)|Điều \d+\w?\.)[*_]* ")
_TAG = re.compile(r"\s*</?([\w-]+)")
_WRITTEN_TAGS = frozenset(
    """a b blockquote br caption center col colgroup del div em figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins li
    mark ol p pre s small span strike strong sub sup table tbody td tfoot th thead tr u ul""".split()  # noqa: SIM905
)
_PAGE_END = "\ufdd0"  # a non-character, for the form feed that the parser would take for a space
_WIDEST_WRAP, _DEEPEST_INDENT = 100, 8


def read(text: str) -> Draft:
    limits.check(len(text), limits.CHARACTERS, Message("characters"))
    text = pandoc_tables.as_html(re.sub("\r\n?", "\n", composed(text.removeprefix("\ufeff"))))
    for pattern, replacement in _REWRITINGS:
        text = pattern.sub(replacement, text)
    text = _LITERAL.sub(lambda marks: "".join(f"\\{mark}" for mark in marks[0]), text)
    lines = text.replace("\f", f"{_PAGE_END}\n").split("\n")
    tokens = _parse(lines, tables=True)
    if _loses_cells(tokens, lines):
        tokens = _parse(lines, tables=False)
    draft = html.read(f"<body>{''.join(_blocks(tokens, lines))}")
    if not draft.grids.ended:  # it may have come from a PDF, with its pages' furniture
        return plain.read("\n".join(line.text for line in draft.lines).replace(f"{_PAGE_END}\n", "\f"))
    for line in draft.lines:
        line.text = line.text.replace(_PAGE_END, "")
    plain.mark_wraps(draft.lines)
    return draft


def _parse(lines: Sequence[str], tables: bool) -> list[Token]:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["strikethrough", *["table"] * tables])
    # In a legal text an indent is no code, a rule makes no heading, and "[1]: …" is no link.
    tokens = parser.disable(["code", "fence", "lheading", "reference", "text_join"]).parse("\n".join(lines))
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # the parser drops what is deeper
        raise ReadError("its lists or quotations are nested too deeply")
    return tokens


def _loses_cells(tokens: Sequence[Token], lines: Sequence[str]) -> bool:
    """The parser drops the cells of a row that has more than the header."""
    written = sum(
        sum(map(str.isalnum, lines[token.map[0]])) for token in tokens if token.type == "tr_open" and token.map
    )
    cells = (cell.content for opening, cell in pairwise(tokens) if opening.type in ("th_open", "td_open"))
    return sum(sum(map(str.isalnum, cell)) for cell in cells) < written


def _is_wrapped(tokens: Sequence[Token]) -> bool:
    """A converter breaks its paragraphs at an exact margin. A person or an assistant means each break."""
    paragraphs, cells = [], 0  # a cell has a margin of its own
    for token in tokens:
        cells += token.content.count("<td") - token.content.count("</td") if token.type == "html_block" else 0
        paragraphs += [token.content.split("\n")] if token.type == "inline" and not cells else []
    breaks = [pair for lines in paragraphs for pair in pairwise(lines) if not pair[0].endswith(("\\", "  "))]
    margin = max((len(line) for line, _ in breaks if " " in line), default=0)
    full = [pair for pair in breaks if len(pair[0]) + len("".join(pair[1].split()[:1])) + _DEEPEST_INDENT >= margin]
    in_phrase = sum(not _ends_clause(*pair) and pair[1].lstrip()[:1].islower() for pair in full)
    return margin <= _WIDEST_WRAP and len(full) > 0.9 * len(breaks) and in_phrase > len(breaks) / 3


def _ends_clause(line: str, following: str) -> bool:
    return line.rstrip("*_ ").endswith((".", ";", ":")) and bool(_MARKER.match(following.lstrip()))


def _blocks(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[str]:
    """As HTML that has the same lines, blank ones too."""
    is_wrapped = _is_wrapped(tokens)
    for at, token in enumerate(tokens):
        if token.type == "inline":
            yield from _inline(token, is_wrapped)
            if token.map and tokens[at - 1].tag not in ("th", "td"):
                yield "<br>" * (1 + (token.map[1] < len(lines) and not lines[token.map[1]].strip()))
        elif token.type == "list_item_open":
            yield _label(token, tokens[at + 1 : at + 3])
        elif token.type == "html_block":
            yield _markup(token.content)
        elif token.type == "hr":
            yield f"{token.markup}<br>"
        elif token.tag in ("table", "tr", "th", "td"):
            yield f"<{token.tag}>" if token.nesting > 0 else f"</{token.tag}>"


def _label(item: Token, following: Sequence[Token]) -> str:
    """A bullet before a clause's own number only indents it."""
    if item.info:
        return f"{item.info}{item.markup} "
    if any(token.type == "ordered_list_open" or _MARKER.match(token.content) for token in following):
        return ""
    return "+ " if item.markup == "+" else "- "


def _inline(paragraph: Token, is_wrapped: bool) -> Iterator[str]:
    breaks = pairwise(paragraph.content.split("\n"))
    line_ends = (" " if is_wrapped and not _ends_clause(*pair) else "<br>" for pair in breaks)
    for token in paragraph.children or ():
        if token.type == "text":
            yield escape(_BOLD.sub("", token.content))  # "**Điều 1. **Phạm vi" is not bold by the letter of CommonMark
        elif token.type in ("text_special", "code_inline"):
            yield escape(token.content)
        elif token.type == "html_inline":
            yield _markup(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            end = next(line_ends, "<br>")
            yield end if token.type == "softbreak" else "<br>"


def _markup(written: str) -> str:
    """A form's "<title of the signatory>" is no tag, though HTML has one of that name."""
    tag = _TAG.match(written)
    written = re.sub(r"\\([*_])", r"\1", written)  # escapes do not work in HTML
    return escape(written).replace("\n", "<br>") if tag and tag[1].lower() not in _WRITTEN_TAGS else written
