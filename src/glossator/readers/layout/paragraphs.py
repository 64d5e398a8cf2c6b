"""Decide which line breaks end a paragraph, and which only wrapped it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from glossator.readers.draft import ANCHOR, Line
from glossator.readers.layout.hyphens import Hyphens
from glossator.readers.layout.language import is_english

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
_LAST_WORDS = 20  # characters; a search for how a line ends is quicker the later it starts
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
_COURTESY = re.compile(r"(?:^|[ (])(?:Mrs?|Ms|Smt|Shri|Sri|Dr|Rev)\.$")
_FIRST_NAME = re.compile(r"[a-z][.,]? [A-Z][a-z]+$")
_REST_OF_NAME = re.compile(r"[A-Z]\. ?[A-Z]")
_LONE_NUMBER = re.compile(r"[1-9]\d{0,2}")
_OPENS_SENTENCE = re.compile(r"[A-Z][A-Za-z-]*,? \S+ \S")


def join(lines: Sequence[Line], typeset: bool) -> Iterator[tuple[Line, str]]:
    """Each line with its text as it is to be written: followed by a line break, a space or nothing."""
    texts = [ANCHOR.sub("", line.text) for line in lines]
    layout_speaks = _layout_speaks(lines, texts)
    whole = " ".join(texts)
    in_english = is_english(whole) and not _VIETNAMESE.search(whole)  # a contract may be in both
    is_printed = typeset or (in_english and any(line.wrapped for line in lines))
    hyphens = Hyphens(texts, in_english) if is_printed else None
    numbers = _paragraph_numbers(texts) if in_english else set()
    runs_on = False
    for at, ((line, following), (text, next_text)) in enumerate(zip(pairwise(lines), pairwise(texts), strict=True)):
        tail, head = text[-80:], next_text[:80]
        if at in numbers or at + 1 in numbers:
            runs_on = False
        elif in_english and is_printed and _breaks_name(line, following, tail, head):
            runs_on = True
        else:
            runs_on = _continues(line, following, tail, head, layout_speaks, runs_on)
        if not runs_on:
            yield line, line.text + "\n"
        elif hyphens and hyphens.only_breaks_word(tail, next_text):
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
    finished = bool(_FINISHED.search(tail[-2:]))
    if _BARE_MARKER.fullmatch(tail) and not midway:
        return not _BARE_MARKER.fullmatch(head)
    if (_CAPTION.fullmatch(head) and (not head.islower() or not line.full)) or _PARTY_ROLE.search(tail[-_LAST_WORDS:]):
        return False
    if _MARKER.match(head) or head.startswith("Căn cứ "):
        set_off = layout_speaks and following.set_off
        return line.full and not set_off and bool(_AWAITS_NUMBER.search(tail)) and not _opens_item(tail, head)
    if head[:1].islower() and (line.full or not finished):
        return True
    if not line.full:
        # Text copied from a justified page breaks after any word, and a quotation has narrower lines.
        in_prose = midway or _PROSE.search(tail)
        is_open = _OPEN_END.search(tail[-_LAST_WORDS:]) or (
            line.wrapped and in_prose and not finished and not following.set_off
        )
        return bool(is_open) and not _VIETNAMESE.search(tail + head)
    if not finished:
        return not (layout_speaks and following.set_off) or bool(_AWAITS_NUMBER.search(tail))
    if layout_speaks and line.page == following.page:
        return not following.set_off
    # Only the words are left to go by. Vietnamese provisions are mostly one sentence each, and judgments' are not.
    if tail.endswith(";"):
        return not _RECITAL.match(head)
    return not (tail.endswith(":") or following.set_off or _VIETNAMESE.search(tail))


def _paragraph_numbers(texts: Sequence[str]) -> set[int]:
    """The lines that hold a paragraph's number without a full stop. Such numbers count on from one another."""
    lone = [
        (at, int(texts[at]))
        for at in range(1, len(texts) - 1)
        if _LONE_NUMBER.fullmatch(texts[at])
        and _OPENS_SENTENCE.match(texts[at + 1])
        and not _AWAITS_NUMBER.search(texts[at - 1][-80:])
    ]
    return {at for (a, first), (b, second) in pairwise(lone) if second == first + 1 for at in (a, b)}


def _breaks_name(line: Line, following: Line, tail: str, head: str) -> bool:
    """The stop of "Smt." ends no sentence, and the initial in "Mr. Anil K. Rao" opens no item."""
    if _COURTESY.search(tail[-8:]):
        return head[:1].isupper()
    return line.full and not following.set_off and bool(_REST_OF_NAME.match(head) and _FIRST_NAME.search(tail))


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
