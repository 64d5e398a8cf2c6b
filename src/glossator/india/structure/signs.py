"""The signs that a passage is another's text, or that a quotation begins or ends at it."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from glossator.india.grammar import LEXICON, rule
from glossator.india.structure.marks import enclosed
from glossator.india.structure.passages import Number, Passage
from glossator.india.structure.sentences import EMPHASIS_NOTE
from glossator.text.tokens import Tokens

_LEAD_IN, _OPENING, _DICTION = map(LEXICON.table, ("lead_in", "opening", "diction"))
_VERBATIM = rule("<lead_in.verbatim>")
_DECIDES = rule("<deciding.in_terms>")
_BEFORE_WORDS = rule("(MARK | NUMBER | NEWLINE){0,8}")
_ITEM = re.compile(r"\W?\(?(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,4}|\d{1,2}-?[A-Z])[.)]")
_OMISSION = re.compile(r"…|\. ?\. ?\.|\* ?\* ?\*|x ?x ?x|X ?X ?X")
_MARGINAL_NOTE = re.compile(r"\.(?<=[a-z]\.) ?[-–—]")  # as after the heading of a section
_SHORT = 60  # characters
_FEWEST_NUMBERS = 3


def read_signs(tokens: Tokens, passages: Sequence[Passage], own: Collection[int]) -> list[set[str]]:
    """Those of each passage. `own` has the passages that open the opinion's own paragraphs."""
    signs = [{*_of_shape(tokens.text, one), *_of_words(tokens, one)} for one in passages]
    # The old reports have a line for each sentence, so that a new line says nothing.
    has_paragraphs = sum(not one.opens_line for one in passages) * 4 > len(passages)
    line = "numbered_opinion_line" if len(own) >= _FEWEST_NUMBERS else "line"
    last_number = None
    for at, one in enumerate(passages):
        if at in own:
            signs[at].add("own_number")
        elif one.number:
            signs[at].add(_kind_of_number(one.number, last_number))
        elif one.opens_line and has_paragraphs:
            signs[at].add(line)
        if not one.opens_line and has_paragraphs:
            signs[at].add("same_line")
        last_number = None if at in own else one.number.whole if one.number else last_number
    for start, stop in pairwise(sorted({0, *own, len(passages)})):
        _add_surroundings(passages[start:stop], signs[start:stop])
        _add_announced(signs[start:stop])
    return signs


def _of_shape(text: str, passage: Passage) -> Iterator[str]:
    words, marks = text[passage.start : passage.end], passage.marks
    shown = {
        "always": True,
        "starts_with_mark": marks.starts and marks.share > 0.5,
        "ends_with_mark": marks.ends and marks.share > 0.5,
        "leaves_open": marks.opened,
        "closes": marks.closed,
        "mostly_marked": marks.share > 0.5,
        "partly_marked": 0 < marks.share <= 0.5,
        "colon": passage.leads_in,
        "short": len(words) < _SHORT,
        "heading": len(words) < _SHORT and words[-1].isalpha(),
        "capitals": words.isupper(),
        "question_mark": words[-1] == "?",
        "item": _ITEM.match(words),
        "omission": _OMISSION.search(words),
        "marginal_note": _MARGINAL_NOTE.search(words),
        "emphasis_note": EMPHASIS_NOTE.search(words),
    }
    return (sign for sign, is_shown in shown.items() if is_shown)


def _of_words(tokens: Tokens, passage: Passage) -> Iterator[str]:
    start, stop = tokens.index(passage.start), tokens.index(passage.end)
    if opening := _OPENING.at(tokens, _BEFORE_WORDS.after(tokens, start, stop), stop):
        yield f"opens_{opening.lastgroup}"
    yield from (f"says_{found.lastgroup}" for found in _DICTION.all(tokens, start, stop))
    if passage.leads_in and _DECIDES.search(tokens, start, stop):
        yield "introduces_own"
    elif passage.leads_in:
        yield from (f"introduces_{found.lastgroup}" for found in _LEAD_IN.all(tokens, start, stop))
    elif _VERBATIM.search(tokens, start, stop):
        yield "speaks_of_text"


def _kind_of_number(number: Number, last: int | None) -> str:
    """Of one that is not the opinion's own. `last` is the one before it in the paragraph."""
    if number.style == "" and not number.part:
        return "bare_number"
    if number.whole == 1:
        return "first_number"
    if number.style == "()":
        return "bracketed_number"
    return "next_number" if last is not None and 0 <= number.whole - last <= 1 else "foreign_number"


def _add_surroundings(paragraph: Sequence[Passage], signs: Sequence[set[str]]) -> None:
    """What the marks before and after each passage say of it, within one of the opinion's own paragraphs."""
    is_enclosed = [*enclosed([one.marks for one in paragraph]), False]
    is_open = is_sure = False
    for at, one in enumerate(paragraph):
        if not is_enclosed[at]:
            is_sure = one.marks.starts and one.marks.is_curled and at > 0 and paragraph[at - 1].leads_in
        elif is_sure:
            signs[at].add("in_announced_pair")
        if is_enclosed[at] or is_enclosed[at + 1]:
            signs[at].add("enclosed" if is_enclosed[at] else "opens_pair")
        elif is_open:
            signs[at].add("after_unpaired_mark")
        is_open = (is_open and not one.marks.ends) or (one.marks.opened > 0 and not is_enclosed[at + 1])
    is_awaited = False
    for at, one in reversed(list(enumerate(paragraph))):
        is_last = one.marks.closed > 0 or ("emphasis_note" in signs[at] and not one.marks.ends)
        if is_awaited := (is_awaited and not one.leads_in) or (is_last and not is_enclosed[at]):
            signs[at].add("before_unpaired_mark")
        is_awaited = is_awaited and not one.marks.starts


def _add_announced(paragraph: Sequence[set[str]]) -> None:
    """What a lead-in announces may run to the end of the paragraph, unless it has marks to bound it."""
    announced = None
    for before, signs in pairwise(paragraph):
        if "introduces_own" in before and "introduces_verbatim" not in before:
            announced = "own_list"
        elif "introduces_verbatim" in before or "introduces_reported" in before:
            announced = None if signs & {"starts_with_mark", "leaves_open"} else "first_announced_line"
            if announced and "introduces_verbatim" in before and "introduces_summary" not in before:
                signs.add("announced_verbatim")
        elif "introduces_summary" in before:
            announced = "summary"
        elif "ends_with_mark" in before or "emphasis_note" in before:
            announced = None
        elif announced == "first_announced_line" and "same_line" not in signs:
            announced = "later_announced_line"
        if "colon" in before or "speaks_of_text" in before:
            signs.add("after_lead_in")
        if announced:
            signs.add(announced)
