"""Choose a reader by what a file holds, since many a `.doc` is something else."""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath

from glossator.document import Failure, Source
from glossator.errors import GlossatorError, ReadError
from glossator.readers import bulk, cleaning, limits, plain
from glossator.readers.draft import Draft, Unread

_SIGNATURES = {
    "pdf": re.compile(rb"[^\n]{0,1000}?\s*%PDF-\d"),
    "doc": re.compile(rb"\xd0\xcf\x11\xe0"),
    "zip": re.compile(rb"PK\x03\x04"),
    "parquet": re.compile(rb"PAR1[\x15\x19]"),
    "rtf": re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    "image": re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a"),
    "mhtml": re.compile(rb"(?:[\w-]+:.*\r?\n(?:[ \t].*\n)*){0,8}MIME-Version:"),
    "word-xml": re.compile(rb"(?s)(?:\xef\xbb\xbf)?<\?xml.{0,200}<\?mso-application progid=\"Word"),
}
_MARKUP = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|meta|body|div|p|table|span|h\d|pre|main|article)\b", re.I)
_BREAKING_TAG = re.compile(r"</(?:p|div|tr|li|h\d)>|<br ?/?>", re.I)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
# A header row, as in the tab-separated .txt that Excel saves as "Unicode Text".
_TABLE = re.compile(
    r'(?i)(?=.*[,;\t])(?>(?:[\w" -]{0,40}+[,;\t])*?"?(?:text|content|body)"?(?=[,;\t\r\n]))'
    r'(?:[,;\t][\w" -]{0,40}+)*+\r?\n'
)
NATIVE = frozenset(["pdf", "doc", "zip", "parquet", "word-xml", "html", "mhtml"])
"""The formats that native code reads, which may crash or hang."""
BULK = frozenset(bulk.ROWS)
HEAD = 2048
"""The bytes by which a format is known."""


def detect(name: str, data: bytes) -> str:
    head = data[:HEAD]
    if found := next((kind for kind, signature in _SIGNATURES.items() if signature.match(head)), None):
        return found
    # Only ASCII is looked for, so the zero bytes of UTF-16 can go, and the byte order marks with them.
    start, suffix = head.replace(b"\0", b"").decode("ascii", "ignore"), PurePath(name).suffix.lower()
    if _MARKUP.match(start) or (suffix in (".html", ".htm") and "<" in start):
        return "html"
    if _JSON.match(start) or suffix in (".json", ".jsonl", ".ndjson"):
        return "json"
    if suffix in (".csv", ".tsv") or _TABLE.match(start):
        return "csv"
    return "html" if is_html(start) else "text"


def is_html(text: str) -> bool:
    """It opens with a tag, or tags and not line breaks part its paragraphs."""
    start = text[:HEAD]
    return bool(_MARKUP.match(start)) or len(_BREAKING_TAG.findall(start)) >= max(3, start.count("\n"))


def read_text(name: str, text: str) -> Source:
    """A text that came without a file of its own, such as a cell of a table."""
    if not is_html(text):
        return cleaning.finish(name, plain.read(text))
    from glossator.readers import html

    return cleaning.finish(name, html.read(text))


def rows(name: str, file: Path | bytes, kind: str) -> Iterator[Unread | Failure]:
    """The rows of a bulk file, read one at a time. Whatever goes wrong costs the rest of this file only."""
    try:
        with file.open("rb") if isinstance(file, Path) else io.BytesIO(file) as stream:
            yield from bulk.ROWS[kind](name, stream)
    except Exception as error:
        yield _failure(name, error)


def read(
    unread: Unread, progress: Callable[[], None] = lambda: None, read_cell: Callable[[str, str], Source] = read_text
) -> Source | Failure:
    """Whatever goes wrong costs this document only."""
    try:
        if unread.kind == "row":
            return bulk.read_row(unread, read_cell)
        return cleaning.finish(unread.name, _draft(unread.data, unread.kind, progress))
    except Exception as error:  # each parser has errors of its own for a damaged file
        return _failure(unread.name, error)


def _failure(name: str, error: Exception) -> Failure:
    if isinstance(error, MemoryError):
        error = ReadError(f"reading it took over the limit of {limits.READER_MEMORY // limits.MEGABYTE:,} MB of memory")
    elif not isinstance(error, GlossatorError):
        error = ReadError(f"the file is truncated or damaged ({type(error).__name__}: {error})")
    return Failure(name, error)


def _draft(data: bytes, kind: str, progress: Callable[[], None]) -> Draft:
    # Imported on demand: a cold start should pay for one format's libraries, not for all.
    match kind:
        case "pdf":
            from glossator.readers import pdf

            return pdf.read(data, progress)
        case "doc":
            from glossator.readers import doc

            return doc.read(data)
        case "rtf":
            from glossator.readers import rtf

            return rtf.read(data)
        case "zip" | "word-xml":
            return _read_office_xml(data, zipped=kind == "zip")
        case "html" | "mhtml":
            from glossator.readers import html

            return html.read(plain.decode(data)) if kind == "html" else html.read_archive(data)
        case "image":
            raise ReadError("an image; save scans as PDF to have them read")
    return plain.read(plain.decode(data))


def _read_office_xml(data: bytes, zipped: bool) -> Draft:
    from glossator.readers import docx, odt
    from glossator.readers.package import Package

    if not zipped:
        return docx.read_flat(data)
    package = Package(data)
    if any(name.startswith("word/document") for name in package.names):
        return docx.read(package)
    if package.read("mimetype").startswith(b"application/vnd.oasis.opendocument.text"):
        return odt.read(package)
    raise ReadError("a zip file, but not a Word or OpenDocument text; unpack an archive and give its folder")
