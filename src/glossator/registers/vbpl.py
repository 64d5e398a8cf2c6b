"""The national register, vbpl.vn, as its data set has it: metadata, relationships and texts, each a Parquet file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from glossator.errors import ReadError, needs_extra
from glossator.readers import limits
from glossator.readers.draft import Unread
from glossator.registers import cells, identities, vocabulary
from glossator.registers.rows import Row

NAME = "vbpl"
METADATA, RELATIONSHIPS, CONTENT = "metadata.parquet", "relationships.parquet", "content.parquet"
_DATES = ("ngay_ban_hanh", "ngay_co_hieu_luc", "ngay_het_hieu_luc")
_DESCRIBING = ("id", "so_ky_hieu", "loai_van_ban", "title", "co_quan_ban_hanh", "tinh_trang_hieu_luc")
_COLUMNS = {
    METADATA: (*_DESCRIBING, *_DATES),
    RELATIONSHIPS: ("doc_id", "other_doc_id", "relationship"),
    CONTENT: ("id", "content_html"),
}
_SCOPE = "pham_vi"
_TAG = re.compile(r"<[a-zA-Z!][^<>]*>")


class Entry(NamedTuple):
    id: str
    """Empty if the row has none."""
    type_word: str
    row: Row
    faults: tuple[str, ...]
    """What could not be read. The row then has no date in that place."""


class Folder:
    """The data set's root, its `data` folder, or a file of metadata alone."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise ReadError(f"{path}: no such folder or file")
        places = [path / METADATA, path / "data" / METADATA] if path.is_dir() else [path]
        if not (metadata := next(filter(Path.is_file, places), None)):
            raise ReadError(f"{path}: has no {METADATA}, nor has a folder `data` in it")
        self.origin, self.metadata, self._is_alone = str(path.resolve()), metadata, not path.is_dir()

    def file(self, name: str) -> Path | None:
        beside = self.metadata.with_name(name)
        return beside if not self._is_alone and beside.exists() else None


def count(path: Path, name: str) -> int:
    """The rows of one of the three files, which must have its columns."""
    with _opened(path, _COLUMNS[name]) as file:
        return int(file.metadata.num_rows)


def entries(path: Path) -> Iterator[Entry]:
    for values in _rows(path, _COLUMNS[METADATA], 1024, optional=_SCOPE):
        row_id, number, type_word, title, issuer, wording, *written, scope = map(cells.words, values)
        days: list[date | None] = []
        faults = []
        for column, cell in zip(_DATES, written, strict=True):
            try:
                days.append(cells.day(cell))
            except ReadError as error:
                days.append(None)
                faults.append(f"{column}: {error}")
        issued, effective, ended = days
        kind, place = identities.type_of(type_word), identities.place_of(issuer, scope)
        own = identities.identity_of(kind, identities.number_in(number), title, issuer, issued, effective, place=place)
        if not (own.number or own.title):
            faults.append("it has neither a number nor a title")
        yield Entry(_id(row_id), type_word, Row(own, cells.state(wording) or "unknown", wording, ended), tuple(faults))


def is_translation(entry: Entry) -> bool:
    return bool(vocabulary.meaning("renditions", entry.type_word))


def relationships(path: Path) -> Iterator[tuple[object, object, str]]:
    """Two ids as the file has them, and a label."""
    for own, other, label in _rows(path, _COLUMNS[RELATIONSHIPS], 4096):
        yield own, other, str(label or "")


def texts(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each id and its page, which may be empty. With a byte order mark, the reader need not guess the encoding."""
    for row_id, page in _rows(path, _COLUMNS[CONTENT], 8):
        data = page if isinstance(page, bytes) else str(page or "").encode("utf-8-sig", "replace")
        yield id_of(row_id), data if page and page.strip() else b""


def unread(source: str, page: bytes) -> Unread:
    return Unread(source, page, "html" if _TAG.search(page[:4096].decode(errors="ignore")) else "text")


def id_of(cell: object) -> str:
    """One form for 4280, 4280.0 and "4280"."""
    return _id(cells.words(cell))


def _id(written: str) -> str:
    return written.removesuffix(".0")


def _rows(path: Path, columns: Sequence[str], at_once: int, optional: str | None = None) -> Iterator[tuple[Any, ...]]:
    with _opened(path, columns) as file:
        lacks = optional is not None and optional not in file.schema_arrow.names
        wanted = [*columns, *([optional] if optional and not lacks else [])]
        for batch in file.iter_batches(at_once, columns=wanted, use_threads=False):
            values = [batch.column(column).to_pylist() for column in wanted] + [[None] * len(batch)] * lacks
            yield from zip(*values, strict=True)


@contextmanager
def _opened(path: Path, columns: Sequence[str]) -> Iterator[Any]:
    with needs_extra("hub", "Reading the register"):
        import pyarrow.parquet
    try:
        # Without a buffer of its own, a whole column would be read at once.
        with pyarrow.parquet.ParquetFile(path, buffer_size=limits.MEGABYTE, pre_buffer=False) as file:
            if missing := [column for column in columns if column not in file.schema_arrow.names]:
                raise ReadError(f"{path}: not the register's layout, since it has no column {', '.join(missing)}")
            yield file
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        raise ReadError(f"{path}: cannot be read as Parquet ({' '.join(str(error).split())})") from error
