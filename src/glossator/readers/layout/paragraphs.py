"""Decide which line breaks end a paragraph, and which only wrapped it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from glossator.readers.draft import ANCHOR, Line

_MARKER = re.compile(
    r"""["“]?(?:(?:điều[ _]\d+[a-zđ]?\s?(?:[.:]|$)|(?:chương|mục|phần)\s(?:\d+|[ivxl]+|thứ\s\w+)\s?(?:[.:]|$))"""
    r"|(?:\d{1,3}[a-zđ]?(?:\.\d{1,2})*\s?[./)]|\d{1,2}(?:\.\d{1,2})+|\(?(?:[a-zđ]\d?|[ivx]{2,5}|\d{1,2})\s?\)"
    r"|(?:[a-zđ]|[ivx]{2,5})\s?[./]|[-+•*]|\[\d+\])(?:\s|$))",
    re.IGNORECASE,
)
_BARE_MARKER = re.compile(r"\(?(?:\d{1,3}(?:\.\d{1,2})*|[a-z]|[ivx]{2,5})[.)]")
# The lines of a judgment's cause title are often as wide as the page.
_CAPTION = re.compile(
    r"(?i:versus)|WITH|J ?U ?D ?G ?E? ?M ?E ?N ?T|O ?R ?D ?E ?R|(?:Through|CORAM) ?:.*|IN THE \w+ COURT .*"
    r"|[A-Z/ ]+ JURISDICTION"
)
_PARTY_ROLE = re.compile(
    r"(?:[.…]\s?(?i:appellant|petitioner|respondent)|APPELLANT|PETITIONER|RESPONDENT)(?i:s|\s?\(s\))?$|JURISDICTION$"
)
_RECITAL = re.compile(
    r"(?:căn[ _]cứ|theo[ _]đề[ _]nghị|xét|(?:chính phủ|quốc hội|thủ tướng|bộ trưởng|ủy ban)[^;,]* ban hành)\b",
    re.IGNORECASE,
)
_FINISHED = re.compile(r"""[.:;?!]["”’)]?$|:[-–]$""")
# After these, "5." or "Điều 5." at the start of a line is the end of a cross-reference.
_AWAITS_NUMBER = re.compile(
    r"(?:\b(?:điều|khoản|điểm|chương|mục|số|tại|và|hoặc|đến|của|theo|ngày|tháng|năm|nghị định|thông tư|khoản \d+[a-zđ]?"
    r"|sections?|articles?|rules?|clauses?|paras?|paragraphs?|pages?|of|to|in|under|nos?\.|rs\.|ss?\.)|,)$",
    re.IGNORECASE,
)
_PROSE = re.compile(r"\b(?:the|that|this|was|is|by|has|held)\b")
_OPEN_END = re.compile(r"(?:^|\w,? )(?:of|and|the|in|to|by|under|&|[Vv]s?\.)$")
_VIETNAMESE = re.compile("[ăđơưạ-ỹ]", re.IGNORECASE)
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]++)-$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")


def join(lines: Sequence[Line], typeset: bool) -> Iterator[tuple[Line, str]]:
    """Each line with its text as it is to be written: followed by a line break, a space or nothing."""
    texts = [ANCHOR.sub("", line.text) for line in lines]
    layout_speaks = _layout_speaks(lines, texts)
    hyphens = _Hyphens(texts) if typeset else None
    runs_on = False
    for (line, following), (text, next_text) in zip(pairwise(lines), pairwise(texts), strict=True):
        runs_on = _continues(line, following, text[-80:], next_text[:80], layout_speaks, runs_on)
        if not runs_on:
            yield line, line.text + "\n"
        elif hyphens and hyphens.only_breaks_word(text[-80:], next_text):
            yield line, line.text.removesuffix("-")
        else:
            yield line, line.text + ("" if re.search(r"\w[-/]$", text[-2:]) else " ")
    if lines:
        yield lines[-1], lines[-1].text


def is_unfinished(text: str) -> bool:
    """Whether a line stops inside a sentence. A heading has no full stop either, but it has capitals."""
    words = ANCHOR.sub("", text).split()
    is_prose = any(word.islower() and len(word) > 3 for word in words) or bool(_PROSE.search(text))
    return is_prose and not _FINISHED.search(words[-1])


def _continues(line: Line, following: Line, tail: str, head: str, layout_speaks: bool, midway: bool) -> bool:
    """`midway` says that `line` itself continues an earlier one."""
    finished = bool(_FINISHED.search(tail))
    if _BARE_MARKER.fullmatch(tail) and not midway:
        return not _BARE_MARKER.fullmatch(head)
    if (_CAPTION.fullmatch(head) and (not head.islower() or not line.full)) or _PARTY_ROLE.search(tail):
        return False
    if _MARKER.match(head) or head.startswith("Căn cứ "):
        set_off = layout_speaks and following.set_off
        return line.full and not set_off and bool(_AWAITS_NUMBER.search(tail)) and not _opens_item(tail, head)
    if head[:1].islower() and (line.full or not finished):
        return True
    if not line.full:
        # Text copied from a justified page breaks after any word, and a quotation has narrower lines.
        in_prose = midway or _PROSE.search(tail)
        is_open = _OPEN_END.search(tail) or (line.wrapped and in_prose and not finished and not following.set_off)
        return bool(is_open) and not _VIETNAMESE.search(tail + head)
    if not finished:
        return not (layout_speaks and following.set_off) or bool(_AWAITS_NUMBER.search(tail))
    if layout_speaks and line.page == following.page:
        return not following.set_off
    # Only the words are left to go by. Vietnamese provisions are mostly one sentence each, and judgments' are not.
    if tail.endswith(";"):
        return not _RECITAL.match(head)
    return not (tail.endswith(":") or following.set_off or _VIETNAMESE.search(tail))


def _opens_item(tail: str, head: str) -> bool:
    """ "…; and" or "…," before "(b)" or "b)" ends an item of a list."""
    return tail.endswith((",", "và", "hoặc")) and not head[0].isdigit() and not head.lower().startswith("điều")


def _layout_speaks(lines: Sequence[Line], texts: Sequence[str]) -> bool:
    """Whether this document sets its paragraphs off, judged by the lines whose words leave no doubt."""
    openings, continuations = [], []
    for line, (before, text) in zip(lines[1:], pairwise(texts), strict=True):
        if _MARKER.match(text) and _FINISHED.search(before[-3:]):
            openings.append(line.set_off)
        elif text[:1].islower() and not _MARKER.match(text):
            continuations.append(line.set_off)
    return sum(openings) > 0.7 * len(openings) and sum(continuations) <= 0.2 * len(continuations)


class _Hyphens:
    """Whether a hyphen at the end of a line belongs to the word, judged by the document's other uses of it."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.words = {word for text in texts for word in _WORD.findall(text.lower())}
        verdicts = [self._attested(halves) for a, b in pairwise(texts) if (halves := self._halves(a[-80:], b))]
        self.hyphenated_automatically = verdicts.count(True) > verdicts.count(False)

    def only_breaks_word(self, tail: str, head: str) -> bool:
        halves = self._halves(tail, head)
        verdict = self._attested(halves) if halves else False
        return self.hyphenated_automatically if verdict is None else verdict

    def _halves(self, tail: str, head: str) -> tuple[str, str] | None:
        first, second = tail.endswith("-") and _BROKEN_WORD.search(tail), _WORD.match(head)
        return (first[1].lower(), second[0].lower()) if first and second and head[0].islower() else None

    def _attested(self, halves: tuple[str, str]) -> bool | None:
        if "-".join(halves) in self.words:
            return False
        return True if "".join(halves) in self.words else None
