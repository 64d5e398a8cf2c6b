"""A file into its documents: itself, the rows of a table, or whatever the members of an archive hold."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace

from glossator.document import Failure
from glossator.errors import ReadError
from glossator.language import Message
from glossator.processes import Processes
from glossator.readers import dispatch, faults, folders, formats, limits
from glossator.readers.draft import File, Unread
from glossator.readers.formats import foreign, packed

Documents = Iterator[Unread | Failure]


@dataclass(frozen=True)
class Splitter:
    """For one file that the user gave, and all that is packed in it."""

    isolated: Processes
    allowance: packed.Allowance
    depth: int = 0

    def split(self, file: File) -> Documents:
        """Whatever goes wrong costs the rest of this file only."""
        try:
            yield from self._documents(file)
        except Exception as error:
            yield faults.failure(file.name, error)

    def _documents(self, file: File) -> Documents:
        with file.open() as stream:
            opening = stream.read(formats.OPENING)
        if len(opening) == file.size and not opening.strip():
            raise ReadError("the file is empty")
        foreign.check_signature(opening[: formats.HEAD])
        match kind := formats.detect(file.name, opening):
            case "gzip":
                yield from self._deeper().split(packed.gunzip(file, self.allowance))
            case "tar":
                yield from self._deeper()._members(file.name, packed.tar_members(file.read(), self.allowance))
            case "zip":
                yield from self._unzipped(file)
            case "doc" if formats.is_binary_workbook(file.name, file.read()):
                yield from self._rows(file, "workbook")
            case "html" if file.name.lower().endswith((".xls", ".xlsx")):  # as many web sites export a table
                raise ReadError(foreign.PAGE_OF_CELLS)
            case _ if kind in dispatch.ROWS:
                yield from self._rows(file, kind)
            case _:
                yield Unread(file.name, file.read(), kind)

    def _unzipped(self, file: File) -> Documents:
        # Going back in a packed file means unpacking it again, and a zip file is read from its end.
        with io.BytesIO(file.read()) if self.depth else file.open() as stream, packed.open_zip(stream) as archive:
            match _zip_kind(archive):
                case "archive":
                    yield from self._deeper()._members(file.name, packed.zip_members(archive, self.allowance))
                case "workbook":
                    yield from self._rows(file, "workbook")
                case kind:
                    yield Unread(file.name, file.read(), kind)

    def _deeper(self) -> "Splitter":
        limits.check(self.depth + 1, limits.NESTING, Message("archives inside one another"))
        return replace(self, depth=self.depth + 1)

    def _members(self, archive: str, members: list[packed.Member]) -> Documents:
        if not (wanted := list(folders.in_order(members))):
            raise ReadError("the archive holds no documents")
        for path, unpack in wanted:
            name = f"{archive}/{path}"
            try:
                yield from self._documents(unpack(name))
            except Exception as error:
                yield faults.failure(name, error)

    def _rows(self, file: File, kind: str) -> Documents:
        if kind in dispatch.NATIVE:
            sent = File.holding(file.name, file.read()) if self.depth else file
            rows = self.isolated.stream(dispatch.rows, sent, kind)
        else:
            rows = dispatch.rows(file, kind)
        yield next(rows, Failure(file.name, ReadError("the file has no rows")))
        yield from rows


def _zip_kind(archive: zipfile.ZipFile) -> str:
    """Documents and workbooks are zip files too."""
    parts = set(archive.namelist())
    media_type = packed.media_type(archive).removeprefix(b"application/vnd.oasis.opendocument.")
    if media_type.startswith(b"text") or any(p.startswith("word/document") and p.endswith(".xml") for p in parts):
        return "zip"
    if media_type.startswith(b"spreadsheet") or parts & {"xl/workbook.xml", "xl/workbook.bin"}:
        return "workbook"
    foreign.check_package(parts, media_type)
    return "archive"
