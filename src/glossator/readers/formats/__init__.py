"""Bytes to lines, one format a file. A format is known by what a file holds, since many a `.doc` is something else."""

import re
from pathlib import PurePath

from glossator.readers.formats import delimited

_SIGNATURES = {
    "doc": re.compile(rb"\xd0\xcf\x11\xe0"),
    "zip": re.compile(rb"PK\x03\x04|PK\x05\x06"),
    "gzip": re.compile(rb"\x1f\x8b\x08"),
    "tar": re.compile(rb"(?s).{257}ustar(?:\x0000|  \0)"),
    "pdf": re.compile(rb"[^\n]{0,1000}?\s*%PDF-\d"),  # after the archives, whose first member may be one
    "parquet": re.compile(rb"PAR1[\x15\x19]"),
    "rtf": re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    "image": re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a"),
    "mhtml": re.compile(rb"(?:[\w-]+:.*\r?\n(?:[ \t].*\n)*){0,8}MIME-Version:"),
    "word-xml": re.compile(rb"(?s)(?:\xef\xbb\xbf)?<\?xml.{0,200}<\?mso-application progid=\"Word"),
}
_MARKUP = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|meta|body|div|p|table|span|h\d|pre|main|article)\b", re.I)
_BREAKING_TAG = re.compile(r"</(?:p|div|tr|li|h\d)>|<br ?/?>", re.I)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
HEAD = 2048
"""The bytes by which a format is known."""
OPENING = delimited.OPENING
"""Those by which a table is told from a text."""


def detect(name: str, data: bytes) -> str:
    head = data[:HEAD]
    if found := next((kind for kind, signature in _SIGNATURES.items() if signature.match(head)), None):
        return found
    # Only ASCII is looked for, so the zero bytes of UTF-16 can go, and the byte order marks with them.
    start, suffix = head.replace(b"\0", b"").decode("ascii", "ignore"), _suffix(name)
    if _MARKUP.match(start) or (suffix in (".html", ".htm") and "<" in start):
        return "html"
    if _JSON.match(start) or suffix in (".json", ".jsonl", ".ndjson"):
        return "json"
    if suffix in (".csv", ".tsv") or delimited.table_delimiter(_roughly_decoded(data[:OPENING])):
        return "csv"
    return "html" if is_html(start) else "text"


def _suffix(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def _roughly_decoded(opening: bytes) -> str:
    """Enough to show a table's shape, which is in ASCII."""
    is_utf_16 = opening.startswith((b"\xff\xfe", b"\xfe\xff"))
    return opening.decode("utf-16" if is_utf_16 else "utf-8-sig", "replace").replace("\0", "")


def is_binary_workbook(name: str, data: bytes) -> bool:
    """An .xls file has a .doc's signature, and either may have the other embedded in it."""
    excel, word = (f"{stream}\0".encode("utf-16-le") in data for stream in ("Workbook", "WordDocument"))
    return (excel and not word) or (_suffix(name) == ".xls" and (excel or not word))


def is_html(text: str) -> bool:
    """It opens with a tag, or tags and not line breaks part its paragraphs."""
    start = text[:HEAD]
    return bool(_MARKUP.match(start)) or len(_BREAKING_TAG.findall(start)) >= max(3, start.count("\n"))
