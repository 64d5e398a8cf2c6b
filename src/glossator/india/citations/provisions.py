"""Lists of cited provisions: "Sections 302/34", "sub-section (2) of Section 17A", "Order 7 Rule 11"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from glossator.india.citations.provision_numbers import read_brackets, read_number, read_order, read_part
from glossator.india.grammar import LEXICON, rule
from glossator.text.tokens import Tokens

_LONGEST_LIST, _LONGEST_RANGE = 100, 50
_TO_NUMBER = "('-' | ':')? <provision.gap>"
# "Section 302 (murder)".
_GLOSS = "('(' ~(')' | NUMBER | <statute.named> | <statute.kind>){1,16}+ ')')?"
_AND = "(','? <provision.gap> <provision.and> | ',' | '/')"

_UNIT = LEXICON.table("provision.unit")
_OPENING = rule(f"<provision.unit> {_TO_NUMBER} &NUMBER | order:<provision.order> {_TO_NUMBER} &(NUMBER | WORD)")
_RULE_OF_ORDER = rule("(',' | '-' | '/')? <provision.gap> rule:<provision.rule_of_order> '-'? <provision.gap> &NUMBER")
_OF_ORDER = rule("(','? <statute.of> <provision.gap>)? <provision.order> <provision.gap>")
_NEXT_NUMBER = rule(f"{_GLOSS} ({_AND} | to:<provision.to>) <provision.gap>")
_NEXT_UNIT = rule(f"{_GLOSS} ({_AND} | <provision.to>) <provision.gap>")
_GLOSSED = rule(f"{_GLOSS} &(<statute.of> | <statute.named>)")
_SUBDIVISION = rule("<provision.subdivision> '('? number:(NUMBER WORD? | WORD) ')'? (<statute.of> | <provision.to>)")
_ENDS_SUBDIVISION = rule("<statute.of> | <provision.to>")
_NAMED = rule("<statute.named>")
_LETTERED = rule("NUMBER '-'? WORD")
_SUB = rule("<provision.sub>")
_COUNTED = rule("<provision.counted>")
_SLIGHT = rule("<provision.slight>")
_PLURAL = rule("<provision.plural>")
_FROM = rule("<provision.from>")


@dataclass(frozen=True, slots=True)
class ProvisionList:
    """Provisions that share whatever statute follows. `start` and `stop` count tokens."""

    start: int
    stop: int
    provisions: tuple[str, ...]
    needs_statute: bool = False
    """Without a statute beside them, "s 12" and "Order 23" may be anything."""


def unit_of(provision: str) -> str:
    return provision.partition(" ")[0]


def find_provision_lists(tokens: Tokens, at: int) -> Iterator[ProvisionList]:
    # A query may be only "498A", which its letter tells from any other number.
    alone = _LETTERED.fills(tokens, at, len(tokens) - 1) and read_numbers(tokens, at, "Section")
    if alone and alone.stop == len(tokens) - 1:
        yield alone
    for opening in _OPENING.starts(tokens):
        if opening < at or not (found := _read(tokens, opening)):
            continue
        found = _with_subdivisions(tokens, found, at)
        while len(found.provisions) < _LONGEST_LIST and (longer := _continued(tokens, found)):
            found = longer
        at = _GLOSSED.after(tokens, found.stop)
        yield ProvisionList(found.start, at, tuple(dict.fromkeys(found.provisions)), found.needs_statute)


def read_numbers(tokens: Tokens, at: int, unit: str, *, has_ranges: bool = True) -> ProvisionList | None:
    """The list "302, 304-B r/w 34" that starts at a token, as provisions of one unit."""
    if not (first := read_number(tokens, at)):
        return None
    numbers, stop = [first[0]], first[1]
    while len(numbers) < _LONGEST_LIST and (link := _NEXT_NUMBER.at(tokens, stop)):
        following = read_number(tokens, link.end()) or _read_sibling(tokens, link.end(), numbers[-1])
        if not following or _COUNTED.at(tokens, following[1]):
            break
        number, stop = following
        numbers += [*(_between(numbers[-1], number) if link["to"] and has_ranges else ()), number]
    return ProvisionList(at, stop, tuple(f"{unit} {number}" for number in numbers))


def _read(tokens: Tokens, start: int) -> ProvisionList | None:
    opening = _OPENING.at(tokens, start)
    if not opening or _is_part_of_word(tokens, start):
        return None
    if opening["order"]:
        return _read_order(tokens, start, opening.end())
    unit, is_plural = _UNIT.at(tokens, start), _PLURAL.at(tokens, start)
    if not unit or (is_plural and opening.end() == start + 1 and tokens.is_glued(start + 1)):
        return None  # "the Pension Rules4" calls a footnote
    is_change = start and not is_plural and _FROM.at(tokens, start - 1)  # "altered from Section 302 to 304"
    if not (found := read_numbers(tokens, opening.end(), str(unit.lastgroup), has_ranges=not is_change)):
        return None
    provisions, stop = found.provisions, found.stop
    of_order = _OF_ORDER.at(tokens, stop) if unit.lastgroup == "Rule" else None
    if of_order and (order := read_order(tokens, of_order.end())) and not _RULE_OF_ORDER.at(tokens, order[1]):
        provisions, stop = tuple(f"Order {order[0]} {provision}" for provision in provisions), order[1]
    is_slight = unit.end() == start + 1 and start > 0 and bool(_SLIGHT.at(tokens, start))
    return ProvisionList(start, stop, provisions, is_slight)


def _is_part_of_word(tokens: Tokens, start: int) -> bool:
    """As in "sub-section 2", "U.S. 479", "M/s. 3" and "the court's 2 orders"."""
    if len(tokens.word(start)) > 2:
        return bool(_SUB.before(tokens, start))
    before = tokens.word(start - 2)
    after_initial = tokens.word(start - 1) in (".", "/") and len(before) == 1 and before.isalpha()
    is_possessive = tokens.folded(start - 1) == "'" and tokens.is_glued(start - 1)
    return is_possessive or (after_initial and not _NAMED.before(tokens, start - 1))


def _read_order(tokens: Tokens, start: int, at: int) -> ProvisionList | None:
    if not (read := read_order(tokens, at)):
        return None
    order, stop = f"Order {read[0]}", read[1]
    link = _RULE_OF_ORDER.at(tokens, stop)
    if link and (rules := read_numbers(tokens, link.end(), f"{order} Rule")):
        return replace(rules, start=start)
    is_plain = tokens.word(start).istitle() and len(tokens.word(start)) > 2 and tokens.word(at).isupper()
    return ProvisionList(start, stop, (order,), needs_statute=not is_plain or order == "Order I")


def _continued(tokens: Tokens, found: ProvisionList) -> ProvisionList | None:
    """With the next list, if one statute can have both: in "Rule 5 and Section 7 of the Act" it cannot."""
    link = _NEXT_UNIT.at(tokens, found.stop)
    if not link or not (following := _read(tokens, link.end())):
        return None
    last, added = found.provisions[-1], following.provisions
    units = {unit_of(last), unit_of(added[0])}
    if last.startswith("Order") and added[0].startswith("Rule"):
        added = tuple(f"{last.partition(' Rule')[0]} {provision}" for provision in added)
    elif len(units) > 1 and units != {"Order", "Section"}:
        return None
    return replace(found, stop=following.stop, provisions=found.provisions + added)


def _with_subdivisions(tokens: Tokens, found: ProvisionList, floor: int) -> ProvisionList:
    """Read "clause (a) of sub-section (1) of Section 5" as Section 5(1)(a)."""
    start, (first, *others) = found.start, found.provisions
    while start and _ENDS_SUBDIVISION.at(tokens, start - 1) and (part := _SUBDIVISION.before(tokens, start, floor)):
        start, first = part.start(), f"{first}({''.join(tokens.words(*part.span('number')))})"
    return found if start == found.start else replace(found, start=start, provisions=(first, *others))


def _read_sibling(tokens: Tokens, at: int, previous: str) -> tuple[str, int] | None:
    """The second of "13(1)(d) and (2)" or "304 Part I or Part II", in full."""
    if " Part " in previous:
        part, stop = read_part(tokens, at)
        return (previous.partition(" ")[0] + part, stop) if part else None
    if "(" not in previous:
        return None
    brackets, stop = read_brackets(tokens, at)
    number, *levels = previous.replace(")", "").split("(")
    alike = [depth for depth, level in enumerate(levels) if brackets and level[0].isdigit() == brackets[0][0].isdigit()]
    if not alike:
        return None
    is_roman = len(brackets[0]) > 1 and not brackets[0].strip("ivx")
    return number + "".join(f"({level})" for level in levels[: alike[-1 if is_roman else 0]] + brackets), stop


def _between(first: str, last: str) -> list[str]:
    is_range = first.isdecimal() and last.isdecimal() and int(last) - int(first) < _LONGEST_RANGE
    return [str(number) for number in range(int(first) + 1, int(last))] if is_range else []
