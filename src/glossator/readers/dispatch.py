"""Give a document to the reader of its format, and have the lines that come back cleaned."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from glossator.document import Failure, Source
from glossator.readers import faults
from glossator.readers.draft import Draft, File, Unread
from glossator.readers.formats import bulk, foreign, is_html, plain, spreadsheets
from glossator.readers.layout import cleaning
from glossator.readers.places import placed

NATIVE = frozenset(["pdf", "image", "doc", "zip", "parquet", "workbook", "word-xml", "html", "mhtml"])
"""The formats that native code reads, which may crash or hang."""
ROWS = {
    "json": bulk.json_rows,
    "parquet": bulk.parquet_rows,
    "csv": spreadsheets.text_rows,
    "workbook": spreadsheets.workbook_rows,
}


def read_text(name: str, text: str) -> Source:
    """A text that came without a file of its own, such as a cell of a table."""
    return cleaning.finish(name, _read_characters(text, is_html(text)))


def rows(file: File, kind: str) -> Iterator[Unread | Failure]:
    """The rows of a bulk file, read one at a time. Whatever goes wrong costs the rest of this file only."""
    try:
        yield from ROWS[kind](file)
    except Exception as error:
        yield faults.failure(file.name, error)


def read(
    unread: Unread, progress: Callable[[], None] = lambda: None, read_cell: Callable[[str, str], Source] = read_text
) -> Source | Failure:
    """Whatever goes wrong costs this document only."""
    try:
        if unread.kind == "row":
            return replace(bulk.read_row(unread, read_cell), place=unread.place)
        return cleaning.finish(unread.name, _draft(unread.data, unread.kind, progress))
    except Exception as error:  # each parser has errors of its own for a damaged file
        return placed(faults.failure(unread.name, error), unread.place)


def _draft(data: bytes, kind: str, progress: Callable[[], None]) -> Draft:
    # Imported on demand: a cold start should pay for one format's libraries, not for all.
    match kind:
        case "pdf":
            from glossator.readers.formats import pdf

            return pdf.read(data, progress)
        case "doc":
            from glossator.readers.formats import doc

            foreign.check_compound(data)
            return doc.read(data)
        case "rtf":
            from glossator.readers.formats import rtf

            return rtf.read(data)
        case "zip" | "word-xml":
            return _read_office_xml(data, zipped=kind == "zip")
        case "mhtml":
            from glossator.readers.formats import html

            return html.read_archive(data)
        case "image":
            from glossator.readers.formats import picture

            return picture.read(data, progress)
    return _read_characters(plain.decode(data), has_tags=kind == "html")


def _read_characters(text: str, has_tags: bool) -> Draft:
    if plain.is_markdown(text) or (not has_tags and plain.has_inline_tags(text)):
        from glossator.readers.formats import markdown

        return markdown.read(text)
    if has_tags:
        from glossator.readers.formats import html

        return html.read(text)
    return plain.read(text)


def _read_office_xml(data: bytes, zipped: bool) -> Draft:
    from glossator.readers.formats import docx, odt
    from glossator.readers.formats.package import Package

    if not zipped:
        return docx.read_flat(data)
    package = Package(data)
    return odt.read(package) if package.read("mimetype") else docx.read(package)
