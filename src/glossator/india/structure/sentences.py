"""Split a judgment into sentences, minding legal abbreviations and hard-wrapped lines."""

import re
from collections.abc import Iterator

# Something always follows these: a name, a number or the rest of a citation.
_OPEN_ABBREVIATIONS = frozenset(
    """addl adv advs appln art arts asst bom cal cas ch cl cls col cr cri crl del dist distt dr dt dtd dy edn ex exh
    exhs exs ext exts govt guj hon kar ker km kr kum ld lt mad md messrs mfg misc mohd mr mrs ms mst no nos p para paras
    pat pp pr prl prof pvt pw pws r raj re ref reg rr rs s sch sec secs sh shri sl sm smt spl sr sri ss st sub supl supp
    suppl tq v viz vol vrs vs ws jan feb mar apr jun jul aug sep sept oct nov dec i.e e.g w.e.f""".split()  # noqa: SIM905
)
# These may also end a sentence, as may initials and dotted forms such as Cr.P.C.
_CLOSING_ABBREVIATIONS = frozenset(["anr", "assn", "bros", "co", "corpn", "dept", "etc", "inc", "jj", "ltd", "ors"])
_OPENER = re.compile(
    r"""["“'‘]?(?:The|This|That|These|There\w*|Then|Thus|It|In|He|She|They|We|His|Her|On|As|At|If|But|However|Hence"""
    r"|According\w*|After|When|While|Since|Further\w*|Learned|For|By|From|Under|Being|Aggrieved|Such|All)\b"
)
_MARKER = (
    r"(?:\d{1,3}(?:\.\d{1,2}){0,9}[.)]|\d{1,3}(?:\.\d{1,2}){1,9}|\(?(?:[a-z]|[ivx]{1,5}|\d{1,2})\)"
    r"|(?<=\n)(?:[a-uw-z]|[ivx]{2,5})\.|[IVX]{1,4}\.)"
)
_NEW_PARAGRAPH = re.compile(rf"""["“]?{_MARKER}\s+["“(]?[A-Z]""")
_ONLY_MARKER = re.compile(rf"""["“'‘]?{_MARKER}""")
_CAPITAL = re.compile(r"""["“'‘(\[.…]{0,5}[A-Z]""")
# White space after closing punctuation, or round a line break.
_GAP = re.compile(r"""(?P<stop>[.?!](?:\n"(?= [A-Z])|["”'’)\]]{0,3})|:[-–—]?)\s+|(?<!\s)[^\S\n]*\n\s*""")
_SIGNATURE_LINE = re.compile(r"[.…_]{6}|……")
_LAST_WORD = re.compile(r"[A-Za-z][A-Za-z.]*$")
_HEADING_LENGTH = 40
_LONGEST = 3000  # characters; a table or a text without punctuation is cut at a space


def split(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence. Together they hold all of the text but white space."""
    sentences: list[tuple[int, int]] = []
    start, last = len(text) - len(text.lstrip()), len(text.rstrip())
    for gap in _GAP.finditer(text, start, last):
        end = gap.end("stop") if gap["stop"] else gap.start()
        if not _ONLY_MARKER.fullmatch(text, start, end) and _ends_sentence(text, start, gap):
            sentences += _within_limit(text, start, end)
            start = gap.end()
    return [*sentences, *_within_limit(text, start, last)]


def _ends_sentence(text: str, start: int, gap: re.Match[str]) -> bool:
    stop, after = gap["stop"] or "", gap.end()
    numbered = bool(_NEW_PARAGRAPH.match(text, after))
    new_line = "\n" in gap[0]
    if _SIGNATURE_LINE.match(text, after):
        return True
    if stop.startswith(":"):
        return numbered or text[after] in '"“' or (new_line and not text[after].islower())
    if not stop:
        line = text[max(start, gap.start() - 200) : gap.start()].rpartition("\n")[2].strip()
        if numbered and line.endswith((";", '"', "”", "; and", "; or")):
            return True
        # A line without a full stop ends a sentence only as a heading or a line of the cause title does.
        heading = line.isupper() or len(line) < _HEADING_LENGTH
        return heading and not text[after].islower() and not line.endswith((",", " of", " the", " and"))
    word = _LAST_WORD.search(text, max(start, gap.start() - 20), gap.start())
    if word and stop in (".", ".)"):
        initial = len(word[0]) == 1 and word[0].isupper()
        if word[0].lower() in _OPEN_ABBREVIATIONS and not initial:
            return False
        if initial or "." in word[0] or word[0].lower() in _CLOSING_ABBREVIATIONS:
            return bool(_OPENER.match(text, after)) or (numbered and new_line)
    return numbered or bool(_CAPITAL.match(text, after))


def _within_limit(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST:
        piece = text[start : start + _LONGEST].rsplit(maxsplit=1)[0]
        yield start, start + len(piece)
        start += len(piece)
        while text[start].isspace():
            start += 1
    if start < end:
        yield start, end
