"""Plain text: typed, hard-wrapped, or copied out of a PDF with its page furniture."""

import io
import re
from itertools import pairwise
from typing import BinaryIO, TextIO

import charset_normalizer

from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import Draft, Line
from glossator.readers.layout.hyphens import with_printed_hyphens
from glossator.readers.layout.language import is_english
from glossator.readers.layout.paragraphs import is_unfinished
from glossator.readers.layout.reprints import remove_old_pages
from glossator.readers.layout.stamps import without_stamps
from glossator.readers.layout.text_footnotes import take_footnotes
from glossator.readers.layout.text_pages import find_pages

# Unrestricted, the detector takes many Western texts for Central European ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1258", "cp1252"]
_BINARY = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")
_LINE_BREAK = re.compile("\r\n|[\n\r\v\x85\u2028\u2029]")
_MARK = re.compile("[\u0300-\u036f]")
_MID_PHRASE = re.compile(r" (?:[a-zđăâêôơư][^\W\d]+|\d+),?$|^(?:của|và|là|số|khoản|Điều|of|the|and) |\w[-/] ")
# What no one types in plain text, though it may have asterisks and underscores.
_MARKDOWN_LINE = re.compile(
    r"(?m)\n(?:[ >*]{0,12}\w{1,4}\\[.)] |\\[-+] "  # an escaped number or bullet
    r"|\*\*\w[^*\n]{1,400} \*\*\w|__[^\W_][^_\n]{1,400}__\r?$|\*[^\W\d][^*\n]{9,400}[^*\s]\*\r?$"  # bold, italics
    r"|#{2,6}[ \xa0]\S|(?<=\A\n)\W?#[ \xa0]\w|#[ \xa0].{1,200}\n\r?\n"  # a heading
    r"| {0,3}\|? ?:?-{3,}+:? ?\| ?:?-{3}|\+[-=:]{3,}+\+[-=:]"  # a table's border
    r"|```|<!-- image -->)"
)
_MARKDOWN_BOLD = re.compile(r"\*\*(?<![*(]\*\*)[\w“\"(][^*\n]{0,400}[^*(\s]\*\*(?!\*\*)")
_MARKDOWN_STRUCK = re.compile(r"~~(?<!~~~)[^~\s](?:[^~\n]{0,2000}[^~\s])?~~(?!~)")
_MARKDOWN_LINK = re.compile(r"\]\(https?://")
_INLINE_TAG = re.compile(r"(?i)<br ?/?>|</(?:[bisu]|em|strong|span)>")
_WEB_PAGE = re.compile(r"(?i)<(?:!doctype|html|head|meta|body|main|article|script)\b")
_WIDEST_WRAP = 170
_OPENING_BYTES = 8 * limits.MEGABYTE


def decode(data: bytes) -> str:
    return str(_best_match(data))


def open_text(stream: BinaryIO) -> TextIO:
    """For a file that may not fit in memory, whose opening then decides its encoding."""
    opening = stream.read(_OPENING_BYTES)
    stream.seek(0)
    if len(opening) == _OPENING_BYTES:  # end between characters; in UTF-16 an "\n" may be followed by its other half
        opening = opening[: opening.rfind(b"\n") + 1 or None]
        opening += b"\0" * (len(opening) % 2 if b"\0" in opening else 0)
    encoding = _best_match(opening).encoding
    return io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding, newline="")


def _best_match(data: bytes) -> charset_normalizer.CharsetMatch:
    # Legal text is full of symbols that the detector counts as noise, so no level of noise rules an encoding out.
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=10)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)  # valid UTF-8 is never chance
    if match is None:
        raise ReadError("not wholly in UTF-8, UTF-16, Windows-1258 or Windows-1252, nor a format that Glossator reads")
    return match


def is_markdown(text: str) -> bool:
    """It may hold HTML, and even open with a table of it, but is no whole page."""
    marked = _MARKDOWN_LINE.search(f"\n{text}") or any(
        mark.search(text) for mark in (_MARKDOWN_BOLD, _MARKDOWN_STRUCK, _MARKDOWN_LINK)
    )
    return bool(marked) and not _WEB_PAGE.search(text)


def has_inline_tags(text: str) -> bool:
    """Such as a lone `<br>`. Markdown reads them, and keeps the text's own lines as HTML would not."""
    return bool(_INLINE_TAG.search(text))


def read(text: str) -> Draft:
    limits.check(len(text), limits.CHARACTERS, Message("characters"))
    if len(_BINARY.findall(text, 0, 100_000)) > min(len(text), 100_000) / 50:
        raise ReadError("a binary file, not text or a format that Glossator reads")
    if is_english(text):
        widths = sorted(map(len, text.splitlines()))
        text = with_printed_hyphens(text, is_wrapped=len(widths) > 2 and _width(widths) <= _WIDEST_WRAP)
    sheets = text.split("\f")
    lines = [
        Line(line, number if len(sheets) > 1 else None)
        for number, sheet in enumerate(sheets, start=1)
        for line in _LINE_BREAK.split(sheet)
    ]
    draft = Draft()
    lines = without_stamps(lines)
    pages = find_pages(lines)
    draft.lines = _without_page_ends(lines, pages, draft) if len(pages) > 1 else lines
    mark_wraps(draft.lines)
    remove_old_pages(draft, paged=len(pages) > 1)
    return draft


def _without_page_ends(lines: list[Line], pages: list[list[Line]], draft: Draft) -> list[Line]:
    """The pages' lines without their footnotes. A blank line stays above a line, unless it was only a margin."""
    spaced = {id(line) for above, line in pairwise(lines) if not above.text.strip()}
    take_footnotes(pages, spaced, draft)
    kept: list[Line] = []
    for page in pages:
        for line in page:
            runs_on = line is page[0] and kept and is_unfinished(kept[-1].text)
            kept += [Line("", line.page), line] if id(line) in spaced and not runs_on else [line]
    return kept


def mark_wraps(lines: list[Line]) -> None:
    """If the text is hard-wrapped, say which lines are full and which are set off."""
    filled = [(i, line) for i, line in enumerate(lines) if line.text.strip()]
    lengths = [len(_MARK.sub("", line.text.rstrip())) for _, line in filled]
    if len(filled) < 3:  # too few to show a margin
        return
    ranked = sorted(lengths)
    width = _width(ranked)
    if not 30 <= width <= _WIDEST_WRAP:
        return
    usual = ranked[int(0.8 * len(ranked))]
    # An editor wraps at an exact column. Lines of a proportional font only come near one length.
    exact = ranked[-1] <= width + 2
    margin = ranked[-1] if exact else 0.85 * usual
    full = [
        length + 1 + len(line.text.split()[0]) > margin for length, (_, line) in zip(lengths, filled[1:], strict=False)
    ]
    broken = [
        f"{line.text.split()[-1]} {following.text.split()[0]}"
        for ((_, line), (_, following)), is_full in zip(pairwise(filled), full, strict=True)
        if is_full and line.text.rstrip()[-1] not in ".;:"
    ]
    mostly_full = usual >= 0.7 * width and len(broken) >= 0.15 * len(filled)
    # A text of short paragraphs has few full lines, but no line passes the margin and some break in mid-phrase.
    breaks_phrases = ranked[-1] <= _WIDEST_WRAP and exact and any(map(_MID_PHRASE.search, broken))
    if not (mostly_full or breaks_phrases):
        return
    for ((i, line), (j, following)), is_full in zip(pairwise(filled), full, strict=True):
        line.full, line.wrapped = is_full, True
        following.set_off = j > i + 1 or _indent(following) > _indent(line) + 1


def _width(ranked: list[int]) -> int:
    """The margin, which a few lines may pass."""
    return ranked[int(0.97 * len(ranked))]


def _indent(line: Line) -> int:
    return len(line.text.expandtabs()) - len(line.text.expandtabs().lstrip())
