"""The VNLegalText corpus (Nguyen et al., 2023): its tagged files and their split."""

import random
import re
import unicodedata
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from glossator.errors import CorpusError

TYPES = {
    "HP": "constitution",
    "BL": "code",
    "L": "law",
    "NĐ": "decree",
    "TT": "circular",
    "TTLT": "joint_circular",
    "QĐ": "decision",
    "PL": "ordinance",
    "NQ": "resolution",
}
RELATIONS = {
    "CC": ("pursuant_to", False),
    "DaC": ("refers", False),
    "HHL": ("expires", False),
    "HHL1": ("expires", True),
    "BTT": ("supersedes", False),
    "BTT1": ("supersedes", True),
    "DSD": ("amends", False),
    "DHD": ("guides", False),
    "none": ("none", False),
}
SPLITS = ("train", "validation", "test")
# The files are not well-formed XML: they have no root, and hold raw "&" and "<".
_TAG = re.compile(rf'<(/?)({"|".join(TYPES)})(?:\s+\w+="(\w*)")?\s*>')


class Tagged(NamedTuple):
    start: int
    end: int
    type: str
    relation: str
    partial: bool


@dataclass(frozen=True)
class TaggedDocument:
    name: str
    text: str
    references: tuple[Tagged, ...]

    @property
    def title_end(self) -> int:
        """The corpus leaves the first line unlabelled, so it is neither learnt from nor scored."""
        return len(self.text.partition("\n")[0])


def parse(name: str, markup: str) -> TaggedDocument:
    """Remove the tags and the word segmentation, and keep where each reference stood."""
    markup = unicodedata.normalize("NFC", markup).replace("_", " ").strip()
    pieces: list[str] = []
    opened: list[tuple[int, str, str | None]] = []
    references = []
    length = at = 0
    for tag in [*_TAG.finditer(markup), None]:
        piece = re.sub(r"[^\S\n]+", " ", markup[at : tag.start() if tag else None]).strip(" ")
        if piece:
            pieces.append(piece + " ")  # one space, with or without a tag: a double space would leak the label
            length += len(pieces[-1])
        if tag is None:
            break
        at = tag.end()
        if not tag[1]:
            opened.append((length, TYPES[tag[2]], tag[3]))
        elif opened:
            start, kind, code = opened.pop()
            if code in RELATIONS and length > start:
                references.append(Tagged(start, length - 1, kind, *RELATIONS[code]))
    return TaggedDocument(name, "".join(pieces), tuple(sorted(references)))


def read(path: Path) -> list[TaggedDocument]:
    """Every document in a tagged file, a folder of them, or the authors' zip file."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                names = [name for name in archive.namelist() if name.endswith(".xml") and "__MACOSX" not in name]
                files = {name: archive.read(name) for name in sorted(names)}
        else:
            paths = sorted(path.rglob("*.xml")) if path.is_dir() else [path]
            files = {str(file): file.read_bytes() for file in paths}
        documents = [parse(Path(name).stem, data.decode("utf-8-sig")) for name, data in files.items()]
    except (OSError, UnicodeDecodeError, zipfile.BadZipFile) as error:
        raise CorpusError(f"{path}: cannot be read as VNLegalText ({error})") from error
    if not any(document.references for document in documents):
        raise CorpusError(f'{path}: holds no .xml file with tagged references such as <L rel="CC"> … </L>')
    return documents


def read_split(path: Path, split: str, seed: int) -> list[TaggedDocument]:
    """One of SPLITS: the subfolder of that name, or that part of the paper's random 70/10/20 split."""
    if (path / "train").is_dir():
        return read(path / split)
    copies: dict[str, list[TaggedDocument]] = {}  # duplicates stay on one side of the split
    for document in read(path):
        copies.setdefault("".join(document.text.split()), []).append(document)
    groups = list(copies.values())
    if len(groups) < 10:
        raise CorpusError(f"{path}: {len(groups)} distinct documents are too few to split; 10 is the least")
    random.Random(seed).shuffle(groups)
    edges = [len(groups) * tenths // 10 for tenths in (0, 7, 8, 10)]
    part = SPLITS.index(split)
    return [document for group in groups[edges[part] : edges[part + 1]] for document in group]
