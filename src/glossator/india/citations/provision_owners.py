"""Which name each list of provisions stands with: "Section 302 of the IPC", "IPC s. 302", "302/34 IPC"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from glossator.india.citations.known_statutes import known_as
from glossator.india.citations.provisions import ProvisionList, read_numbers, unit_of
from glossator.india.citations.statute_names import ACRONYM, LINK, Name
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

Cited = tuple[Name | None, ProvisionList | None]

_LONGEST_NUMBERS = 60  # tokens
_ENDS_NUMBER = rule("NUMBER (WORD | '-' | '(' | ')'){0,6}")
_NUMBER = rule("NUMBER")
_NAMED = rule("<statute.named>")  # one that is not among the names has been refused
_LEADS_NUMBER = rule("<provision.leads_number>")
_CHARGES = rule("<provision.charges>")
_GOES_ON = rule("NUMBER ('-'? WORD | ')')? <provision.leads_number>")
_READ_WITH = rule("','? <provision.read_with> <provision.gap>")
_ENDS_CITATION = rule("!(<statute.of> | ','? <provision.and> (<provision.unit> | NUMBER) | '(' | NEWLINE WORD)")
_SEPARATOR = rule("',' | ':' | '-'")
_LINE_END = rule("MARK? NEWLINE")
_COUNTED = rule("<provision.counted> | (<statute.of> | '/') NUMBER")


def with_acronyms(
    tokens: Tokens, names: Sequence[Name], lists: Sequence[ProvisionList], defined: set[str]
) -> list[Name]:
    """Add each use of an acronym that the judgment defines, and any that owns a provision: "Section 22 of SICA"."""
    owners = {LINK.after(tokens, found.stop) for found in lists}
    words = ACRONYM.finditer(tokens.text) if defined else ()
    uses = {tokens.index(word.start()) for word in words if word[0] in defined}
    taken = _tokens_of(names) | _tokens_of(lists)
    first = min(taken, default=0)
    added = []
    for at in owners.union(uses) - taken:
        word = tokens.word(at)
        known = known_as(word) if at in owners and word.isalpha() else None
        if (
            at > first
            and not _NAMED.at(tokens, at)
            and (known or word in defined or (at in owners and ACRONYM.fullmatch(word)))
        ):
            added.append(Name(at, at + 1, word, known=known))
    return sorted([*names, *added], key=lambda name: name.start)


def pair(tokens: Tokens, names: Sequence[Name], lists: Sequence[ProvisionList]) -> Iterator[Cited]:
    """Every name and every list, together where one owns the other. A list belongs first to the name after it."""
    name_starts = {name.start for name in names}
    known_starts = {name.start for name in names if name.known}
    owned: dict[int, ProvisionList] = {}
    free: dict[int, ProvisionList] = {}
    for found in lists:
        owner = LINK.after(tokens, found.stop)
        # A line that merely ends in a provision may have a heading under it.
        if owner in (known_starts if _LINE_END.fills(tokens, found.stop, owner) else name_starts):
            owned[owner] = found
        else:
            free[found.start] = found
    taken = _tokens_of(lists)
    floor = 0
    for name in names:
        own = owned.get(name.start) or _list_after(tokens, name, free)
        if not own and name.known:
            own = _numbers_before(tokens, name, floor, taken) or _numbers_after(tokens, name, name_starts)
        if own and own.stop <= name.start:
            own = _read_with(tokens, name, own, free, name_starts)
        floor = max(name.stop, own.stop if own else 0)
        yield name, own
    yield from ((None, found) for found in free.values() if not found.needs_statute)


def _list_after(tokens: Tokens, name: Name, free: dict[int, ProvisionList]) -> ProvisionList | None:
    """Takes it out of `free`. In "Under the IPC, Section 5 is no bar" the section may be another statute's."""
    found = free.get(_SEPARATOR.after(tokens, name.stop))
    if not found or (name.is_generic and name.start > 0):
        return None
    is_adjacent = found.start == name.stop and tokens.word(name.stop - 1) != "."
    owned_further = tokens.word(LINK.after(tokens, found.stop))[:1].isupper()
    return free.pop(found.start) if not owned_further and (is_adjacent or _LINE_END.at(tokens, found.stop)) else None


def _read_with(
    tokens: Tokens, name: Name, own: ProvisionList, free: dict[int, ProvisionList], name_starts: set[int]
) -> ProvisionList:
    """Add the 34 of "Section 302 IPC read with Section 34", if it is of nothing else. Takes it out of `free`."""
    link = _READ_WITH.at(tokens, name.stop)
    more = link and (free.get(link.end()) or read_numbers(tokens, link.end(), "Section"))
    if not more or {unit_of(provision) for provision in own.provisions + more.provisions} != {"Section"}:
        return own
    owner = LINK.after(tokens, more.stop)
    if owner in name_starts or tokens.word(owner)[:1].isupper() or not _ENDS_CITATION.at(tokens, more.stop):
        return own
    if name.known and not all(map(name.known.may_have, more.provisions)):
        return own
    free.pop(more.start, None)
    return replace(own, stop=more.stop, provisions=tuple(dict.fromkeys(own.provisions + more.provisions)))


def _numbers_before(tokens: Tokens, name: Name, floor: int, taken: set[int]) -> ProvisionList | None:
    """As in "under 302/34 IPC", but not "Chapter 12 of the IPC", or a footnote "3 IPC"."""
    floor = max(floor, name.start - _LONGEST_NUMBERS)
    if not _ENDS_NUMBER.before(tokens, name.start, floor):
        return None
    for number in _NUMBER.all(tokens, floor, name.start):
        at = number.start()
        is_led = at == 0 or (_LEADS_NUMBER.before(tokens, at) and not _GOES_ON.before(tokens, at, floor))
        found = read_numbers(tokens, at, _unit(name)) if is_led and at not in taken else None
        if found and LINK.after(tokens, found.stop) == name.start:
            may_be_note = found.stop <= at + 2 and len(tokens.word(at)) < 3 and at > floor + 1
            return None if may_be_note and not _CHARGES.before(tokens, at) else found
    return None


def _numbers_after(tokens: Tokens, name: Name, name_starts: set[int]) -> ProvisionList | None:
    """As in "IPC 302". In running text, a short number there calls a footnote."""
    found = read_numbers(tokens, _SEPARATOR.after(tokens, name.stop) if name.start == 0 else name.stop, _unit(name))
    if not found or _COUNTED.at(tokens, found.stop) or LINK.after(tokens, found.stop) in name_starts:
        return None
    if name.start == 0 and _LINE_END.at(tokens, found.stop):
        return replace(found, start=name.stop)
    is_initials = name.written.replace(".", "").isupper() and " " not in name.written
    is_long = len(tokens.word(found.start)) == 3 and not tokens.is_glued(found.start)
    fits = name.known and name.known.sections and all(map(name.known.may_have, found.provisions))
    return found if is_initials and is_long and fits else None


def _tokens_of(parts: Sequence[Name] | Sequence[ProvisionList]) -> set[int]:
    return {at for part in parts for at in range(part.start, part.stop)}


def _unit(name: Name) -> str:
    return "Article" if name.known and name.known.sections == 0 else "Section"
