"""Replace, insert and delete words in the lines of a provision."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from glossator.document import DeleteWords, InsertWords, ReplaceWords
from glossator.text.spelling import fold
from glossator.vietnam.grammar import tokenize
from glossator.vietnam.validity.draft import Draft, Origin, Run

Rewording = ReplaceWords | InsertWords | DeleteWords
_CLINGS_LEFT, _CLINGS_RIGHT = ",;.:)%”", "(“"
_ENDS_SENTENCE = re.compile(r"(?:\A|[.:;?!]\s+)\Z")


class Spot(NamedTuple):
    """Characters of a line that are to give way."""

    node: Draft
    start: int
    end: int


def find_spots(operation: Rewording, lines: Sequence[Draft]) -> list[Spot]:
    """Every place that the operation means. Words in another case count only if none stand as it quotes them."""
    if isinstance(operation, InsertWords) and not operation.beside:
        if not lines:
            return []
        node = lines[0] if operation.side == "before" else lines[-1]
        at = 0 if operation.side == "before" else len(node.line.rstrip(".;:"))
        return [Spot(node, at, at)]
    old = "" if isinstance(operation, InsertWords) else operation.old
    before, after = (operation.beside or "" if operation.side == side else "" for side in ("after", "before"))
    pattern = _pattern(before, old, after)
    found = [(node, match) for node in lines for match in pattern.finditer(fold(node.line))]
    quoted = " ".join(filter(None, [before, old, after]))
    as_quoted = [(node, match) for node, match in found if _has_its_case(node.line, match.start(), quoted)]
    spots = (Spot(node, *match.span("old")) for node, match in as_quoted or found)
    return [spot for spot in spots if isinstance(operation, DeleteWords) or not _is_done(spot, operation.new, old)]


def is_ambiguous(operation: Rewording, spots: Sequence[Spot]) -> bool:
    """A single syllable or mark may be a part of other words, as "xã" is of "xã hội"."""
    sought = [operation.beside, None if isinstance(operation, InsertWords) else operation.old]
    return len(spots) > 1 and len(" ".join(filter(None, sought)).split()) == 1


def origin_of(operation: Rewording, key: str, text: str) -> Origin | None:
    """Where the instruction, which stands in `text`, quotes its new words."""
    at = -1 if isinstance(operation, DeleteWords) else text.rfind(operation.new, operation.start, operation.end)
    return Origin(key, at) if at >= 0 else None


def reword(operation: Rewording, spots: Sequence[Spot], origin: Origin | None, step: int) -> None:
    for node, start, end in reversed(spots):
        line, new = node.line, "" if isinstance(operation, DeleteWords) else operation.new
        if isinstance(operation, ReplaceWords) and line[start].isupper() and operation.old[0].islower():
            new = new[0].upper() + new[1:]
        left, right = line[:start].rstrip(), line[end:].lstrip()
        if not new and right and right[0] in ",;.:":  # it was the last of a list
            left = left.removesuffix(",")
        written = [Run(_space(left, new)), Run(new, step, origin), Run(_space(new or left, right))]
        kept_left = _slice(node.words, 0, len(left))
        kept_right = list(_slice(node.words, len(line) - len(right), len(line)))
        if not (left or new) and line[:1].isupper() and kept_right:
            kept_right[0] = kept_right[0]._replace(text=kept_right[0].text[:1].upper() + kept_right[0].text[1:])
        node.words = [words for words in (*kept_left, *written, *kept_right) if words.text or words.change is not None]


@lru_cache(maxsize=256)
def _pattern(before: str, old: str, after: str) -> re.Pattern[str]:
    """For folded text. It matches whole words and whole numbers, with any spacing."""

    def spaced(phrase: str) -> str:
        tokens = tokenize(phrase)
        return r"\s*".join(re.escape(tokens.folded(at)) for at in range(len(tokens) - 1))

    whole = before + old + after
    opening = r"(?<!\w)(?<!\d[.,])" if whole[0].isdigit() else r"(?<!\w)" * whole[0].isalpha()
    closing = r"(?!\w|[.,]\d)" if whole[-1].isdigit() else r"(?!\w)" * whole[-1].isalpha()
    parts = [spaced(before), f"(?P<old>{spaced(old)})", spaced(after)]
    return re.compile(opening + r"\s*".join(filter(None, parts)) + closing)


def _has_its_case(line: str, at: int, quoted: str) -> bool:
    """A capital that only starts a sentence makes no difference."""
    return line[at].isupper() == quoted[0].isupper() or bool(_ENDS_SENTENCE.search(line, max(0, at - 2), at))


def _is_done(spot: Spot, new: str, old: str) -> bool:
    """Of "viễn thông" to "mạng viễn thông": the line already has the new words here."""
    line = fold(spot.node.line)
    if old and fold(old) not in fold(new):
        return False
    has_case_of_new = not old or fold(old) != fold(new) or spot.node.line[spot.start : spot.end] == new
    around = _pattern("", new, "").finditer(line)
    return has_case_of_new and any(found.start() <= spot.start + 1 and spot.end - 1 <= found.end() for found in around)


def _space(left: str, right: str) -> str:
    return "" if not left or not right or right[0] in _CLINGS_LEFT or left[-1] in _CLINGS_RIGHT else " "


def _slice(line: Sequence[Run], start: int, end: int) -> Iterator[Run]:
    """The mark of an earlier deletion stays where it is."""
    at = 0
    for words in line:
        text = words.text[max(0, start - at) : max(0, end - at)]
        if text or (not words.text and start <= at <= end):
            yield Run(text, words.change, words.origin and words.origin.after(max(0, start - at)))
        at += len(words.text)
