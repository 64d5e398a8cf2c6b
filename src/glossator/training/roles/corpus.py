"""Judgments with a role for each sentence: Label Studio exports such as BUILD, plain tables, and our own labels."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import msgspec

from glossator.errors import CorpusError, ReadError
from glossator.readers.formats.columns import Cells
from glossator.registers import sheets
from glossator.training import label_studio
from glossator.training.label_studio import LabelledText
from glossator.training.treatment.corpus import checksum
from glossator.writers.wording import ROLES

TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_HEADINGS = {
    "sentence": ("sentence", "text"),
    "role": ("role", "label"),
    "judgment": ("judgment", "judgement", "document", "doc_id"),
}


class ModelLabels(msgspec.Struct, frozen=True):
    judgment: str
    """The `checksum` of its text."""
    runs: tuple[tuple[int, str], ...]
    """Where each run of sentences with one role starts, in that text."""
    quoted: tuple[tuple[int, int], ...]
    """The spans of the text that are another's words."""


def read_judgments(corpus: Path, split: str) -> list[LabelledText]:
    return usable(read_every(corpus, split))


def usable(judgments: Iterable[LabelledText]) -> list[LabelledText]:
    return label_studio.with_labels(label_studio.distinct(one for one in judgments if one.is_submitted))


def read_every(corpus: Path, split: str) -> list[LabelledText]:
    """A file; or a folder's files that have the split's name in theirs, or lie in a folder that has."""
    files = sorted(corpus.rglob("*")) if corpus.is_dir() else [corpus]
    tables = [
        file
        for file in files
        if file.suffix.lower() in TABLES and (file == corpus or split in file.relative_to(corpus).as_posix().lower())
    ]
    if not tables or any(file.suffix == ".json" and split in file.name.lower() for file in files):
        return label_studio.read_tasks(corpus, split, ROLES)
    if not (judgments := [judgment for table in tables for judgment in read_table(table)]):
        raise CorpusError(f"{corpus}: holds no sentence with a role")
    return judgments


def model_labelled(texts: Iterable[str]) -> Iterator[LabelledText]:
    """Those of the texts for which labels are built in."""
    for text, labels in with_model_labels(texts):
        starts, roles = zip(*labels.runs, strict=True)
        yield LabelledText(text, tuple(pairwise([*starts, len(text)])), roles)


def with_model_labels(texts: Iterable[str]) -> Iterator[tuple[str, ModelLabels]]:
    lines = Path(__file__).with_name("labels.jsonl").read_bytes()
    known = {one.judgment: one for one in msgspec.json.Decoder(ModelLabels).decode_lines(lines)}
    return ((text, labels) for text in texts if (labels := known.pop(checksum(text), None)))


def read_table(file: Path) -> Iterator[LabelledText]:
    try:
        tables = [sheet for sheet in sheets.read(file, _telling_cells) if sheet.rows and not sheet.is_hidden]
    except ReadError as error:
        raise CorpusError(f"{file}: {error}") from error
    for sheet in tables:
        rows = [["" if cell is None else str(cell).strip() for cell in row] for row in sheet.rows]
        for judgment, group in groupby(_sentences(file, rows), key=lambda row: row[0]):
            _, sentences, roles = zip(*group, strict=True)
            starts = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
            spans = tuple((start, end - 1) for start, end in pairwise(starts))
            yield LabelledText(" ".join(sentences), spans, roles, place=f"{file}: judgment {judgment}")


def _sentences(file: Path, rows: list[list[str]]) -> Iterator[tuple[str, str, str]]:
    """Each row's judgment, sentence and role. Without a column for the judgment, an empty row ends one."""
    header = next((at for at, row in enumerate(rows) if {"sentence", "role"} <= _columns(row).keys()), None)
    columns = {"sentence": 0, "role": 1} if header is None else _columns(rows[header])
    judgment, first = "1", 0 if header is None else header + 1
    for number, row in enumerate(rows[first:], start=first + 1):
        cells = {name: "".join(row[at : at + 1]) for name, at in columns.items()}
        if not any(row):
            judgment = judgment if "judgment" in columns else f"below row {number}"
        elif not cells["sentence"] or cells["role"].upper() not in ROLES:
            fault = f"the unknown role {cells['role'][:40]!r}" if cells["sentence"] else "no sentence"
            raise CorpusError(
                f"{file}: row {number} has {fault}; give columns named sentence and role, with {', '.join(ROLES)}"
            )
        else:
            judgment = cells.get("judgment") or judgment
            yield judgment, cells["sentence"], cells["role"].upper()


def _columns(row: Cells) -> dict[str, int]:
    cells = [str(cell).strip().lower() for cell in row]
    return {name: cells.index(word) for name, words in _HEADINGS.items() for word in reversed(words) if word in cells}


def _telling_cells(row: Cells) -> int:
    return len(_columns(row)) + sum(str(cell).strip().upper() in ROLES for cell in row)
