"""Give a document to the reader of its format, and have the lines that come back cleaned."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path

from glossator.document import Failure, Source
from glossator.errors import GlossatorError, ReadError
from glossator.readers import limits
from glossator.readers.draft import Draft, Unread
from glossator.readers.formats import bulk, is_html, plain
from glossator.readers.layout import cleaning

NATIVE = frozenset(["pdf", "doc", "zip", "parquet", "word-xml", "html", "mhtml"])
"""The formats that native code reads, which may crash or hang."""
BULK = frozenset(bulk.ROWS)


def read_text(name: str, text: str) -> Source:
    """A text that came without a file of its own, such as a cell of a table."""
    if not is_html(text):
        return cleaning.finish(name, plain.read(text))
    from glossator.readers.formats import html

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
        error = ReadError(
            "reading it took over the limit of {limit:,} MB of memory", limit=limits.READER_MEMORY // limits.MEGABYTE
        )
    elif not isinstance(error, GlossatorError):
        error = ReadError("the file is truncated or damaged ({kind}: {cause})", kind=type(error).__name__, cause=error)
    return Failure(name, error)


def _draft(data: bytes, kind: str, progress: Callable[[], None]) -> Draft:
    # Imported on demand: a cold start should pay for one format's libraries, not for all.
    match kind:
        case "pdf":
            from glossator.readers.formats import pdf

            return pdf.read(data, progress)
        case "doc":
            from glossator.readers.formats import doc

            return doc.read(data)
        case "rtf":
            from glossator.readers.formats import rtf

            return rtf.read(data)
        case "zip" | "word-xml":
            return _read_office_xml(data, zipped=kind == "zip")
        case "html" | "mhtml":
            from glossator.readers.formats import html

            return html.read(plain.decode(data)) if kind == "html" else html.read_archive(data)
        case "image":
            raise ReadError("an image; save scans as PDF to have them read")
    return plain.read(plain.decode(data))


def _read_office_xml(data: bytes, zipped: bool) -> Draft:
    from glossator.readers.formats import docx, odt
    from glossator.readers.formats.package import Package

    if not zipped:
        return docx.read_flat(data)
    package = Package(data)
    if any(name.startswith("word/document") for name in package.names):
        return docx.read(package)
    if package.read("mimetype").startswith(b"application/vnd.oasis.opendocument.text"):
        return odt.read(package)
    raise ReadError("a zip file, but not a Word or OpenDocument text; unpack an archive and give its folder")
