"""The VNLegalText corpus (Nguyen et al., 2023): its tagged files and their split."""

import logging
import random
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from glossator.errors import CorpusError

Tags = Literal["corpus", "paper"]
"""The names that the published files use, or those of the paper's Figure 4."""

TYPES = {
    "constitution": ("HP", "Cons"),
    "code": ("BL", "Code"),
    "law": ("L", "Law"),
    "decree": ("NĐ", "Decr"),
    "circular": ("TT", "Circ"),
    "joint_circular": ("TTLT", "JCir"),
    "decision": ("QĐ", "Deci"),
    "ordinance": ("PL", "Ordi"),
    "resolution": ("NQ", "Reso"),
}
# By relation and whether it is partial. The paper's names do not tell that, so the whole comes last and is read.
RELATIONS = {
    ("pursuant_to", False): ("CC", "Purs"),
    ("refers", False): ("DaC", "Refe"),
    ("expires", True): ("HHL1", "Expi"),
    ("expires", False): ("HHL", "Expi"),
    ("supersedes", True): ("BTT1", "Supe"),
    ("supersedes", False): ("BTT", "Supe"),
    ("amends", False): ("DSD", "Amen"),
    ("guides", False): ("DHD", "Guid"),
    ("none", False): ("none", "None"),
}
# The paper's Tables 1 and 2.
PUBLISHED_COUNTS = {
    "type": dict(zip(TYPES, (103, 960, 21_157, 22_917, 7_033, 424, 4_036, 3_926, 890), strict=True)),
    "relation": {
        "pursuant_to": 18_540,
        "refers": 27_783,
        "expires": 1_618,
        "supersedes": 1_765,
        "amends": 1_203,
        "guides": 320,
        "none": 10_217,
    },
}
SPLITS = ("train", "validation", "test")
_TYPE_OF = {tag: kind for kind, tags in TYPES.items() for tag in tags}
_RELATION_OF = {code: relation for relation, codes in RELATIONS.items() for code in codes}
# The files are not well-formed XML: they have no root, and hold raw "&" and "<".
_TAG = re.compile(r"""<(?P<closes>/?)(?P<name>[^\W\d_]{1,8})(?:\s+\w+\s*=\s*["'“”]?(?P<code>\w*)["'“”]?)?\s*>""")
_BROKEN_TAG = re.compile(r"<(?:\w+\s+rel\b[^\s<>]*|/\w+>)")
_JOINS_NOTHING = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")
_SPACE = re.compile(r"[^\S\n]{2,}|[^\S\n ]")

log = logging.getLogger(__name__)


class Tagged(NamedTuple):
    start: int
    end: int
    type: str
    relation: str
    partial: bool


@dataclass(frozen=True)
class TaggedDocument:
    name: str
    segmented: str
    """The text with the syllables of each word joined by "_"."""
    references: tuple[Tagged, ...]

    @cached_property
    def text(self) -> str:
        return self.segmented.replace("_", " ")

    @property
    def key(self) -> str:
        """The same for copies that differ only in white space."""
        return "".join(self.text.split())

    @property
    def title_end(self) -> int:
        """The corpus leaves the first line unlabelled, so it is neither learnt from nor scored."""
        return len(self.text.partition("\n")[0])


def parse(file: str, markup: str) -> TaggedDocument:
    """Remove the tags, and keep where each reference stood. A faulty tag is left out, and logged with its line."""
    markup = unicodedata.normalize("NFC", markup).replace("\r\n", "\n")

    def report(tag: re.Match[str], fault: str) -> None:
        log.warning("%s:%d: %r %s; left out", file, markup.count("\n", 0, tag.start()) + 1, tag[0], fault)

    pieces: list[str] = []
    opened: list[tuple[int, re.Match[str]]] = []
    references = []
    length, at = 0, len(markup) - len(markup.lstrip())
    for tag in [*_TAG.finditer(markup), None]:
        written = markup[at : tag.start()] if tag else markup[at:].rstrip()
        for broken in _BROKEN_TAG.finditer(markup, at, at + len(written)):
            line = markup.count("\n", 0, broken.start()) + 1
            log.warning("%s:%d: %r is not a well-formed tag; read as text", file, line, broken[0])
        if piece := _SPACE.sub(" ", _JOINS_NOTHING.sub(" ", written)).strip(" "):
            pieces.append(piece + " ")  # one space, with or without a tag: a double space would leak the label
            length += len(pieces[-1])
        if tag is None:
            break
        at = tag.end()
        if tag["name"] not in _TYPE_OF:
            report(tag, "is not a type of document")
        elif not tag["closes"]:
            opened.append((length, tag))
        elif all(opening["name"] != tag["name"] for _, opening in opened):
            report(tag, "closes nothing")
        else:
            while (last := opened.pop())[1]["name"] != tag["name"]:
                report(last[1], "is never closed")
            start, opening = last
            if opening["code"] not in _RELATION_OF:
                report(opening, "has no known relation")
            elif length == start:
                report(opening, "holds no text")
            else:
                references.append(Tagged(start, length - 1, _TYPE_OF[tag["name"]], *_RELATION_OF[opening["code"]]))
    for _, opening in opened:
        report(opening, "is never closed")
    return TaggedDocument(Path(file).stem, "".join(pieces), tuple(sorted(references)))


def to_markup(document: TaggedDocument, tags: Tags = "corpus") -> str:
    """The reverse of `parse`."""
    column, text = int(tags == "paper"), document.segmented
    pieces: list[str] = []
    opened: list[Tagged] = []
    at = 0
    for reference in [*sorted(document.references, key=lambda tagged: (tagged.start, -tagged.end)), None]:
        while opened and (reference is None or opened[-1].end <= reference.start):
            last = opened.pop()
            pieces += text[at : last.end], f" </{TYPES[last.type][column]}>"
            at = last.end
        if reference is None:
            break
        if opened and reference.end > opened[-1].end:
            line = text.count("\n", 0, reference.start) + 1
            raise CorpusError(f"{document.name}:{line}: two references overlap, and neither holds the other")
        code = RELATIONS[reference.relation, reference.partial][column]
        pieces += text[at : reference.start], f'<{TYPES[reference.type][column]} rel="{code}"> '
        at = reference.start
        opened.append(reference)
    return "".join([*pieces, text[at:].rstrip(), "\n"])


def read(path: Path) -> list[TaggedDocument]:
    """Every document in a tagged file, a folder of them, or the authors' zip file."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                names = [name for name in archive.namelist() if _is_tagged(name) and "__MACOSX" not in name]
                files = {name: archive.read(name) for name in sorted(names)}
        elif path.suffix.lower() == ".zip" and path.is_file():
            raise zipfile.BadZipFile  # cut short, so that its directory is gone
        elif path.is_dir():
            paths = sorted(file for file in path.rglob("*") if _is_tagged(file.name) and file.is_file())
            files = {file.relative_to(path).as_posix(): file.read_bytes() for file in paths}
        else:
            path, files = path.parent, {path.name: path.read_bytes()}
    except OSError as error:
        raise CorpusError(f"{error.filename or path}: {error.strerror or 'cannot be read'}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise CorpusError(f"{path}: the zip file is damaged; download it again") from error
    except RuntimeError as error:
        raise CorpusError(f"{path}: has a password, or is packed in an unusual way; unpack it first") from error
    if not files:
        raise CorpusError(f'{path}: holds no .xml file with tagged references such as <L rel="CC"> … </L>')
    documents = []
    for name, data in files.items():
        document = parse(f"{path}/{name}", _decode(f"{path}/{name}", data))
        if document.segmented:
            documents.append(replace(document, name=name.rpartition(".")[0] or name))
        else:
            log.warning("%s/%s:1: has no text; left out", path, name)
    return documents


def _is_tagged(name: str) -> bool:
    return name.lower().endswith(".xml")


def _decode(file: str, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CorpusError(f"{file}:{line}: not UTF-8; save the file as UTF-8") from error


def split(documents: Sequence[TaggedDocument], seed: int) -> dict[str, list[TaggedDocument]]:
    """The paper's random 70/10/20 split. Duplicates stay on one side of it."""
    copies: dict[str, list[TaggedDocument]] = {}
    for document in documents:
        copies.setdefault(document.key, []).append(document)
    groups = list(copies.values())
    if len(groups) < 10:
        raise CorpusError(f"{len(groups)} distinct documents are too few to split; 10 is the least")
    random.Random(seed).shuffle(groups)
    edges = [len(groups) * tenths // 10 for tenths in (0, 7, 8, 10)]
    return {name: [one for group in groups[edges[i] : edges[i + 1]] for one in group] for i, name in enumerate(SPLITS)}


def read_splits(path: Path, seed: int, names: Sequence[str] = SPLITS) -> list[list[TaggedDocument]]:
    """Some of SPLITS: the subfolders of those names, or those parts of the random split."""
    parts = {name: read(path / name) for name in names} if (path / "train").is_dir() else split(read(path), seed)
    homes: dict[str, str] = {}
    for name in names:
        for document in parts[name]:
            if (home := homes.setdefault(document.key, name)) != name:
                log.warning("%s/%s/%s: is also in %s, which inflates the scores", path, name, document.name, home)
        if not any(document.references for document in parts[name]):
            raise CorpusError(f'{path}: its {name} split has no tagged references such as <L rel="CC"> … </L>')
    return [parts[name] for name in names]
