"""Bytes to lines, one format a file. A format is known by what a file holds, since many a `.doc` is something else."""

import re
from pathlib import PurePath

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
