"""A judge's name: over an opinion, under it, and in a list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

_NAME = r"(?:(?:Dr|Justice|Mr|Mrs|Ms)\.? )*(?:section )?[A-Z][A-Za-z.'’-]*+(?: [A-Z][A-Za-z.'’-]*+){0,4}"
_OFFICE = r"(?:C\.? ?J\.? ?I?|A\.?C\.?J|J)\b\.?"
_ABOVE = (
    r"(?:(?:ORAL |COMMON |CAV )?(?:J ?U ?D ?G ?E? ?M ?E ?N ?T|O ?R ?D ?E ?R)[ :]{1,3})?(?:\d{1,4} )?"
    r"(?:The following Judgments (?:of the Court )?were delivered:? )?(?:[(\[]? ?[Pp](?:er|ER)[ :]{1,3})?"
)
_NAMED = (
    rf"{_ABOVE}(?P<name>{_NAME})(?<=[A-Za-z]{{2}})\.?(?: ?,{{1,2}} ?| ){_OFFICE}(?: ?\([^()]{{0,90}}\))?(?: ?[)\]])?"
)
AUTHOR = re.compile(rf"{_NAMED}(?:[\s.:–—-]{{0,5}}$|[\s.:]{{0,3}}[-–—]+\s?(?=[A-Z\d])|\s?: ?(?=[A-Z\d]))")
"""A line that names the author of what follows."""
RUN_IN_AUTHOR = re.compile(rf"{_NAMED} ?(?=[\"“(]?(?:[A-Z][a-z ]|\d+[.)] ))")
"""The same, with only a space before the first sentence. A sentence about a judge may look so too."""
# A dotted line matches even if no judge follows it, so that the search does not start again from each of its dots.
# The place and the date stand in the other column, and may fall between the line and the name.
_DOTTED_LINE = re.compile(
    rf"[._…](?:(?<=…)| ?[._…] ?[._…])[ .…_,]*+(?:(?P<office>{_OFFICE})(?![ .]?[A-Z]\.)"
    r"(?:\s{0,2}(?:[\w ,.;]{0,30}(?:\d[.;]?|[a-zA-Z][,;])\s{0,2})?"
    rf"(?:[(\[]\s?(?P<name>{_NAME})\s?[)\]]|(?<=\n)(?!N(?:EW|ew) )(?P<bare>{_NAME})$))?)?",
    re.MULTILINE,
)
_SIGNATURE = 300  # the most characters between two of one block

_INITIAL = "((<case.letter> | <case.misread_initial>) '.'?)"
_WORD = "(!<case.letter> !<judge.no_name> !<judge.courtesy> CAPITAL (('-' | ''') CAPITAL)?)"
# Initials may be run together, as in "KN. Rao".
PERSON = f"({_INITIAL}{{0,5}} {_WORD} ('.'? ({_INITIAL} | {_WORD})){{0,6}}?)"
"""It takes as few words as it can, so a rule must say what follows it."""
OFFICE = "(('.' | ',')? <judge.office>)"
_LISTED = rule(f"name:{PERSON} ({OFFICE} | &(',' | '&' | <and> | '(' | ')' | NEWLINE | $))")
_MISREAD = rule("<case.misread_initial>")
_NOT_A_NAME = frozenset(["dr", "justice", "mr", "mrs", "ms", "section"])
_MOST_JUDGES = 30


@dataclass(frozen=True, slots=True)
class Signatures:
    """Those of the judges who sign together, each on a dotted line, as in the Supreme Court."""

    names: tuple[str, ...]
    lines: int
    """More than the names, if one of those could not be read."""
    end: int


def find_signatures(text: str, start: int, end: int) -> list[Signatures]:
    blocks: list[list[re.Match[str]]] = []
    for line in (line for line in _DOTTED_LINE.finditer(text, start, end) if line["office"]):
        if blocks and line.start("office") - blocks[-1][-1].end() < _SIGNATURE:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return [signatures for signatures in map(_signatures, blocks) if signatures.names]


def _signatures(lines: Sequence[re.Match[str]]) -> Signatures:
    names = [name for line in lines if (name := line["name"] or line["bare"])]
    distinct = once_each(names)
    return Signatures(tuple(distinct), len(distinct) + len(lines) - len(names), lines[-1].end())


def signatories(text: str, start: int, end: int) -> list[str]:
    return once_each(name for block in find_signatures(text, start, end) for name in block.names)


def listed(tokens: Tokens, start: int, stop: int) -> Iterator[tuple[int, str]]:
    """Each judge of "A. Rao, C.J., B. Sen and C. Das, JJ.", with the token at which the name starts."""
    for found in _LISTED.all(tokens, start, stop):
        yield found.start(), name_at(tokens, *found.span("name"))


def name_at(tokens: Tokens, start: int, stop: int) -> str:
    name = tokens.plain(start, stop)
    for misread in _MISREAD.all(tokens, start, stop):
        name = name.replace(tokens.word(misread.start()), "S.", 1)
    return name


def is_same(one: str, other: str) -> bool:
    """ "Mehta" may be "Sandeep Mehta", and "D.Y. Rao" "Dr Dinesh Y Rao", but "S.K. Das" is not "S.R. Das"."""
    ours, theirs = sorted((_parts(one), _parts(other)), key=len)
    if not ours or "".join(ours) == "".join(theirs):
        return bool(ours)
    if set(ours) <= set(theirs) and any(len(part) > 1 for part in ours):
        return True
    rest = iter(theirs[:-1])
    return ours[-1] == theirs[-1] and all(any(_may_stand_for(part, each) for each in rest) for part in ours[:-1])


def among(name: str, judges: Sequence[str]) -> str | None:
    """As the bench has it, if only one judge fits. A given name may be mistyped."""
    fitting = [judge for judge in judges if is_same(name, judge)]
    fitting = fitting or [judge for judge in judges if _parts(judge)[-1:] == _parts(name)[-1:]]
    return fitting[0] if len(fitting) == 1 else None


def once_each(names: Iterable[str]) -> list[str]:
    """In the order in which they first come, and in the fullest form."""
    kept: list[str] = []
    for name in dict.fromkeys(names):
        place = next((place for place, other in enumerate(kept) if is_same(name, other)), None)
        if place is not None:
            kept[place] = max(kept[place], name, key=lambda form: len("".join(_parts(form))))
        elif len(kept) < _MOST_JUDGES:
            kept.append(name)
    return kept


def _parts(name: str) -> list[str]:
    return [part for part in re.findall(r"[a-z]+", name.lower()) if part not in _NOT_A_NAME]


def _may_stand_for(one: str, other: str) -> bool:
    return one in (other, other[0]) or other == one[0]
