"""Short names that a list runs into a full one: "in Kapoor, Dinesh Lal and Tarun Sarkar v. State of Bihar"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glossator.india.citations.coreference import MOST_CANDIDATES, Mention
from glossator.india.citations.extents import LONGEST_NAME
from glossator.india.citations.parties import Party, read_party
from glossator.india.citations.sides import parties
from glossator.india.grammar import rule, tokenize
from glossator.text.tokens import Tokens

_SEAM = rule("(',' NEWLINE? (<and> NEWLINE?)? | <and> NEWLINE?) !<case.others> &CAPITAL")
_DESCRIBES = rule("<case.trade> | <case.partners> | <case.calling>")


class _Known(NamedTuple):
    party: Party
    opponent: Party
    mention: Mention


class _Part(NamedTuple):
    start: int
    written: str
    follows_comma: bool


def cut_run_ins(tokens: Tokens, mentions: Sequence[Mention]) -> None:
    """Start each full name after the other cases' names that lead into it. A wrong cut is worse than none."""
    titled = [mention for mention in mentions if not mention.short and len(mention.parties) == 2]
    given = Counter(mention.parties for mention in titled)
    # A name that the judgment repeats whole is a real one.
    lone = [(one, parts) for one in titled if given[one.parties] == 1 and len(parts := list(_parts(tokens, one))) > 1]
    known = _by_opening(titled) if lone else {}
    for mention, parts in lone:
        for before, part in zip(parts[-2::-1], parts[:0:-1], strict=True):
            short = read_party(before.written)
            others = [one for one in known.get(_opening(short), ()) if _is_another(one, short, mention)]
            if others and _stands_alone(part, short, others):
                name = (mention.name or "").removeprefix(tokens.plain(mention.start, part.start)).lstrip()
                if mention.case.root.name == mention.name:
                    mention.case.root.name = name
                mention.start, mention.name = part.start, name
                break


def _parts(tokens: Tokens, mention: Mention) -> Iterator[_Part]:
    """Of its first party, between commas and "and". There are none if a citation leads the name."""
    first, start, follows_comma = (mention.name or "").partition(" v. ")[0], mention.start, False
    for seam in _SEAM.all(tokens, mention.start, min(mention.stop, mention.start + LONGEST_NAME)):
        if not first.startswith(tokens.plain(mention.start, seam.end())):
            break
        yield _Part(start, tokens.plain(start, seam.start()), follows_comma)
        start, follows_comma = seam.end(), tokens.word(seam.start()) == ","
    if start > mention.start:
        yield _Part(start, first.removeprefix(tokens.plain(mention.start, start)).lstrip(), follows_comma)


def _by_opening(titled: Sequence[Mention]) -> dict[str, list[_Known]]:
    """A party that has parts itself shows nothing: "Gram Panchayat, Sonpur" is not called "Gram Panchayat"."""
    known: defaultdict[str, list[_Known]] = defaultdict(list)
    cited_last = sorted(titled, key=lambda mention: bool(mention.case.root.citations))
    for mention in {mention.name: mention for mention in cited_last}.values():
        for side, written in enumerate((mention.name or "").split(" v. ", maxsplit=1)):
            party = mention.parties[side]
            if len(alike := known[_opening(party)]) < MOST_CANDIDATES and not _SEAM.search(tokenize(written)):
                alike.append(_Known(party, mention.parties[1 - side], mention))
    return known


def _opening(party: Party) -> str:
    return Party(party.words[:1]).sound


def _is_another(known: _Known, short: Party, mention: Mention) -> bool:
    """The short name is that party's, and its case is not this one, written more briefly."""
    if short.is_institution or not short.is_distinctive or not _is_called(known.party, short):
        return False
    theirs, ours = known.mention.case.root.citations, mention.case.root.citations
    if theirs and ours:  # many cases have the same opponent, such as the Union
        return theirs.keys().isdisjoint(ours)
    return not known.opponent.fits(mention.parties[1])


def _is_called(party: Party, short: Party) -> bool:
    """One word must be the whole name. Of several, a middle name may be left out."""
    if short.is_part_of(party):
        return short.sound == party.sound or _length(short) > 1
    return not short.initials and short.words == party.words[::2] and len(party.words) == 3


def _stands_alone(part: _Part, short: Party, others: Sequence[_Known]) -> bool:
    """It can start a name, unlike the place, the office or the "Sons" that a party's own name goes on to."""
    party = read_party(part.written)
    if " of " in part.written and any(side.is_government for side in parties(part.written)):
        return True
    if (
        party.is_institution
        or not (party.is_distinctive or party.initials)
        or _DESCRIBES.search(tokenize(part.written))
    ):
        return False
    is_whole = _length(short) > 1 and any(one.party.sound == short.sound for one in others)
    return _length(party) > 1 or (is_whole and not part.follows_comma)


def _length(party: Party) -> int:
    return len(party.words) + bool(party.initials)
