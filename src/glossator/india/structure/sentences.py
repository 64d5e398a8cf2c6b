"""Split a judgment into sentences, minding legal abbreviations, paragraph numbers, headings and broken lines."""

import re
from collections.abc import Iterator
from functools import cache

from glossator.india.grammar import LEXICON

Span = tuple[int, int]

_MARKER = (
    r"(?:\d{1,3}(?:\.\d{1,2}){0,9}(?:\.|\)\.?)|\d{1,3}(?:\.\d{1,2}){1,9}|\[?\d{1,3}\]\.?"
    r"|\d{0,3}\((?:\d{1,2}|[A-Za-z]|[ivx]{2,5})\)\.?|(?:[a-z]|[ivx]{2,5})\)\.?|(?:[IVX]{1,4}|[ivx]{2,5})\."
    r"|(?<![^\n])(?:[a-uw-z]\.|\d{1,3}(?=\n)))"
)
_NUMBERED = re.compile(
    rf"""["“‘]?{_MARKER}(?:\s+(?:\(\w\)\s)?["“‘'(\[]?(?:[A-Z]|whether\b)|\s?\[?(?:…|\.\.)|(?<=\d\.|[a-z]\))[A-Z][a-z])"""
)
_ONLY_MARKER = re.compile(rf"""(?:["“'‘]\s?)?(?:{_MARKER}|[A-H]\.)[ .…]*|["“‘][ .…]*|\d{{1,4}}""")
_ONLY_CLOSING = re.compile(r"""[ .…*]*+["”’]\.?""")
_CAPITAL = re.compile(r"""["“'‘(\[.…]{0,5}[A-Z]""")
_GOES_ON = re.compile(r"(?:\(\w{1,4}\) )?[a-z]")
_CAPITALISED = re.compile(r"""["“'‘]?([A-Z][a-z]+)\b""")
# The number of a page, or of a paragraph, may stand without a full stop between two sentences.
_BARE_NUMBER = re.compile(r"""\d{1,4} (?=["“]|[A-Z][a-z]*,? [a-z])""")
_SERIAL = re.compile(r"Nos?\. ?\d")  # what it numbers stands before it, however that is shortened
_CITATION = re.compile(r"\(\d+\) [A-Z]{3} \d")  # a volume and its reporter, and no item of a list
_QUOTATION = re.compile(r"""(?:\d{1,4} )?["“‘]""")
EMPHASIS_NOTE = re.compile(r"[(\[](?i:emphas[ie]s|underlin|italics)[^()\[\]\n]{0,30}[)\]]\.?")
# White space after closing punctuation, or round a line break.
_GAP = re.compile(
    r"""(?P<stop>[.?!](?:\n"(?= [A-Z])|["”'’)\]]{0,3})|:(?: ?[-–—]{1,2})?|;(?= \d)|;(?: and| or)?(?= [ivx]{2,5}\. )"""
    rf"|{EMPHASIS_NOTE.pattern})\s+|(?<!\s)[^\S\n]*\n\s*"
)
_RUN_IN_HEADING = re.compile(r"([A-Z][A-Za-z'’]*+(?: [A-Za-z'’&]++){0,8}) \d{1,3}\. (?=[A-Z])")
_FOURTH = re.compile(r"iv\.(?<![^\n]iv\.)")
_FIFTH = re.compile(r"(?<=\n)v\.\s+[A-Z]")
_END_OF_ITEM = re.compile(r"(?:[;?]|[;,] (?:and|or)|(?:\b(?!ors|anr|etc|others|another)[a-z]{3,}|\d|Act|Court)\.)$")
_SIGNATURE_LINE = re.compile(r"[.…_]{6}|……")
_LAST_WORD = re.compile(r"[A-Za-z][A-Za-z.]*$")
_BULLETS = "•●▪"
_LONGEST_WORD = 20
_HEADING_LENGTH = 40
_LONGEST = 3000  # characters; a table or a text without punctuation is cut at a space


def split(text: str) -> list[Span]:
    """The start and end of each sentence. Together they hold all of the text but white space."""
    sentences: list[Span] = []
    start, last = len(text) - len(text.lstrip()), len(text.rstrip())
    for gap in _GAP.finditer(text, start, last):
        end = gap.end("stop") if gap["stop"] else gap.start()
        if heading := _run_in_heading(text, start, gap):
            sentences.append(heading)
            start = heading[1] + 1
        elif sentences and _ONLY_CLOSING.fullmatch(text, start, end) and _closes(text, sentences[-1], start, end):
            sentences[-1] = (sentences[-1][0], end)
            start = gap.end()
        elif _ends_sentence(text, start, gap) and not _is_only_marker(text, start, end, gap.end()):
            sentences += _within_limit(text, start, end)
            start = gap.end()
    return [*sentences, *_within_limit(text, start, last)]


@cache
def _words(entry: str) -> frozenset[str]:
    return frozenset(LEXICON.phrases(f"sentences.{entry}"))


def _run_in_heading(text: str, start: int, gap: re.Match[str]) -> Span | None:
    """The heading in "Case of the prosecution 2. The…", where the number ends no sentence but opens the next."""
    found = _RUN_IN_HEADING.match(text, start)
    if not found or found.end() != gap.end() or text[start - 1 : start] not in ("", "\n"):
        return None
    words = found[1].lower().split()
    has_verb = any(word in _words("finite") for word in words) or any(word.endswith("ed") for word in words[1:])
    return None if has_verb or words[-1] in _words("unfinished") else found.span(1)


def _closes(text: str, previous: Span, start: int, end: int) -> bool:
    """A quotation mark that stands alone belongs to the sentence before, unless that introduces a quotation."""
    return end - previous[0] <= _LONGEST and (text[start] != '"' or text[previous[1] - 1] not in ":-–—")


def _is_only_marker(text: str, start: int, end: int, following: int) -> bool:
    """It then opens the next sentence, unless that has a number of its own."""
    if end - start > _HEADING_LENGTH or not _ONLY_MARKER.fullmatch(text, start, end):
        return False
    return not (text[following].isdigit() and "\n" in text[end:following] and _NUMBERED.match(text, following))


def _ends_sentence(text: str, start: int, gap: re.Match[str]) -> bool:
    stop, after = gap["stop"] or "", gap.end()
    if _SIGNATURE_LINE.match(text, after):
        return True
    if EMPHASIS_NOTE.match(text, after) or (_SERIAL.match(text, after) and stop in ("", ".")):
        return False
    numbered = bool(_NUMBERED.match(text, after)) and not _CITATION.match(text, after)
    new_line = "\n" in gap[0]
    if (new_line and text[after] in _BULLETS) or _is_fifth_item(text, start, gap):
        return True
    if not stop:
        return _ends_line(text, start, gap, numbered)
    if stop.startswith(";"):
        return numbered
    if stop.startswith(":"):
        return numbered or bool(_QUOTATION.match(text, after)) or (new_line and not text[after].islower())
    if stop in (".", ".)") and (word := _last_word(text, start, gap.start())):
        initial = len(word) == 1 and word.isupper()
        if (word.replace(".", "") if word.islower() else word.lower()) in _words("open_abbreviation") and not initial:
            return False
        if initial or "." in word or word.lower() in _words("closing_abbreviation"):
            return _is_opener(text, after) or (numbered and new_line)
    if number := _BARE_NUMBER.match(text, after):
        return new_line or _is_opener(text, number.end())
    return numbered or bool(_CAPITAL.match(text, after))


def _is_fifth_item(text: str, start: int, gap: re.Match[str]) -> bool:
    """Whether "v." follows the end of an item "iv.", and not the name of a party."""
    after = gap.end()
    if not _FIFTH.match(text, after):
        return False
    ending = text[max(start, gap.start() - _LONGEST_WORD) : after].rstrip()
    return bool(_END_OF_ITEM.search(ending) and _FOURTH.search(text, max(0, after - _LONGEST), after))


def _ends_line(text: str, start: int, gap: re.Match[str], numbered: bool) -> bool:
    """A line without a full stop ends a sentence as a heading, a lead-in or an item of a list does."""
    after = gap.end()
    line = text[max(start, gap.start() - 200) : gap.start()].rpartition("\n")[2].strip()
    if (numbered and line.endswith((",", "; and", "; or", ", and", ", or"))) or (
        line[-1:] == ";" and text[after].isupper()
    ):
        return True
    word = _last_word(text, start, gap.start())
    is_unfinished = line.endswith(",") or (word.lower() in _words("unfinished") and not word.isupper())
    if is_unfinished or (_GOES_ON.match(text, after) and not numbered):
        return False
    if numbered or _is_opener(text, after) or (line.endswith(("-", "–", "—")) and text[after] in '"“‘'):
        return True
    return line.isupper() or (len(line) < _HEADING_LENGTH and not line.isdigit())


def _last_word(text: str, start: int, end: int) -> str:
    found = _LAST_WORD.search(text, max(start, end - _LONGEST_WORD), end)
    return found[0] if found else ""


def _is_opener(text: str, at: int) -> bool:
    found = _CAPITALISED.match(text, at)
    return bool(found and found[1].lower() in _words("opener"))


def _within_limit(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > _LONGEST:
        piece = text[start : start + _LONGEST].rsplit(maxsplit=1)[0]
        yield start, start + len(piece)
        start += len(piece)
        while text[start].isspace():
            start += 1
    if start < end:
        yield start, end
