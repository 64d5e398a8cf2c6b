"""Where a judgment's own text starts, below the cause title, and where it ends."""

import re

from glossator.india.grammar import rule, tokenize
from glossator.india.structure.judges import AUTHOR

_HEADING = re.compile(
    r"(?m)(?:^|(?<=[)s] )|(?<=\d{4} ))(?:ORAL |COMMON |CAV )?(?:J ?U ?D ?G ?E? ?M ?E ?N ?T|O ?R ?D ?E ?R)\b"
    r"(?: (?:&|AND) ORDER\b)?(?! (?:RESERVED|DELIVERED|PRONOUNCED|DATED?|OF|ON|SHEET)\b)\W*?(?:$| (?=[A-Z(]|1\. ))"
    r"|^P\. ?C\. ?:?-?$"  # per curiam
)
_RECORD = re.compile(r"ITEM NO\.? ?\d\S*+\s++(?:\(.{0,30}\)\s+)?COURT NO")
_LEADER = re.compile(r"([.…_-]{10})[.…_-]{190,}")  # a dotted line, which counts as its first ten characters
_PARAGRAPH = re.compile(r"(?m)^\d{1,2}[.)] .{0,400}")
_LINE = re.compile(r".+")
_SMALL_WORD = re.compile(r"\b[a-z]{2,}\b")
_OF_A_PARTY = rule("<title.particulars>")
_VERB = rule("<title.verb>")
_LONGEST_TITLE = 12_000
_FEWEST_PARAGRAPHS = 2
_SAMPLE, WORDS_OF_PROSE = 400, 8


def find_heading(text: str, start: int = 0) -> int | None:
    """The end of the word "JUDGMENT" or "ORDER" that closes a cause title."""
    heading = _HEADING.search(text, start, _limit(text, start))
    if not heading:
        return None
    # Many courts head only their closing order with the word.
    paragraphs = (line[0] for line in _PARAGRAPH.finditer(text, start, heading.start()))
    is_closing = "ORDER" in heading[0].replace(" ", "") and sum(map(_is_narration, paragraphs)) >= _FEWEST_PARAGRAPHS
    return None if is_closing else heading.end()


def find_body_start(text: str) -> int:
    """Where the cause title ends. Without the usual heading, it is the first line that reads as prose."""
    return find_heading(text) or find_prose(text, 0)


def find_prose(text: str, start: int) -> int:
    """The first line of prose, or that names an author. It is `start` if none is near."""
    lines = _LINE.finditer(text, start, _limit(text, start))
    return next((line.start() for line in lines if AUTHOR.match(line[0]) or _is_prose(line[0][:_SAMPLE])), start)


def find_body_end(text: str) -> int:
    """Where the registry's record of proceedings starts, which the Supreme Court attaches below the signatures."""
    record = _RECORD.search(text, max(len(text) // 4, len(text) - _LONGEST_TITLE))
    return record.start() if record else len(text)


def count_small_words(text: str) -> int:
    """Those without a capital, of which prose has many and a title few."""
    return len(_SMALL_WORD.findall(text))


def _limit(text: str, start: int) -> int:
    limit = start + _LONGEST_TITLE
    while (found := _LEADER.search(text, start, limit)) and (leader := _LEADER.match(text, found.start())):
        start, limit = leader.end(), limit + leader.end() - leader.end(1)
    return limit


def _is_narration(line: str) -> bool:
    """Neither a numbered party nor a question for the reporter."""
    return _is_prose(line) and bool(_VERB.search(tokenize(line))) and "?" not in line and "Whether" not in line


def _is_prose(line: str) -> bool:
    """A party's age and address may have as many small words."""
    if count_small_words(line) < WORDS_OF_PROSE:
        return False
    tokens = tokenize(line)
    return not _OF_A_PARTY.search(tokens) or bool(_VERB.search(tokens))
