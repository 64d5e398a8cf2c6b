"""What the rest of a judgment says of a mention: the statutes with which it cites the same provisions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from glossator.india.citations.known_statutes import KNOWN, known_as, split_year
from glossator.india.citations.provisions import unit_of
from glossator.india.citations.statute_keys import PENAL_CODE, kinds_of
from glossator.india.citations.statute_names import StatuteMention, statute_key
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

Homes = defaultdict[str, set[str | None]]
"""The statutes with which a judgment cites a provision, or any of a unit. None stands for one that has no key."""

_MOST_HOMES = 10  # a number that more statutes share says nothing
_REPUBLIC = 1950  # when the Constitution began
_BY_CUSTOM = {"Article": "Constitution of India", "Order": "Code of Civil Procedure, 1908"}
_OF_SOMETHING = rule("<statute.of> <provision.gap> (<statute.the> <provision.gap>)? owner:(WORD | NUMBER)")


def settle(tokens: Tokens, mentions: Sequence[StatuteMention], year: int | None) -> list[StatuteMention]:
    mentions = _with_full_titles(_without_doubtful_versions(mentions))
    homes = _homes(tokens, mentions)
    return _with_the_code([_settled(tokens, mention, homes, year) for mention in mentions])


def _without_doubtful_versions(mentions: Sequence[StatuteMention]) -> list[StatuteMention]:
    """Undo the year of "Section 561A CrPC", which the Code of 1973 lacks, or of a section cited with another year."""
    dated: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for mention in mentions:
        if mention.year and mention.statute:
            for provision in mention.provisions:
                dated[split_year(mention.statute)[0], _whole(provision)].add(mention.statute)

    return [_checked(mention, dated) for mention in mentions]


def _checked(mention: StatuteMention, dated: Mapping[tuple[str, str], set[str]]) -> StatuteMention:
    known = mention.known
    if not known or mention.year or not mention.provisions:
        return mention
    if mention.is_generic:
        return mention if all(map(known.may_have, mention.provisions)) else replace(mention, statute=None)
    fits = (
        known.may_have(provision) and known.key in dated.get((known.title, _whole(provision)), {known.key})
        for provision in mention.provisions
    )
    return replace(mention, statute=known.title) if known.namesakes and not any(fits) else mention


def _with_full_titles(mentions: Sequence[StatuteMention]) -> list[StatuteMention]:
    """The "Rent Act" is the one longer title with those words that is cited for one of the same provisions."""
    homes: defaultdict[str, set[str]] = defaultdict(set)
    for mention in mentions:
        for provision in mention.provisions:
            homes[_whole(provision)].update(filter(None, [mention.statute]))
    longer: defaultdict[str | None, set[str]] = defaultdict(set)
    for statutes in {frozenset(statutes) for statutes in homes.values() if len(statutes) <= _MOST_HOMES}:
        for short, full in permutations(statutes, 2):
            if not split_year(short)[1] and not known_as(short) and _words(short) < _words(full):
                longer[short].add(full)
    return [
        replace(mention, statute=min(fuller)) if len(fuller := longer[mention.statute]) == 1 else mention
        for mention in mentions
    ]


def _words(statute: str) -> set[str]:
    return set(statute_key(split_year(statute)[0]).split("-"))


def _homes(tokens: Tokens, mentions: Sequence[StatuteMention]) -> Homes:
    homes: Homes = defaultdict(set)
    for mention in mentions:
        if mention.statute and (known := known_as(split_year(mention.statute)[0])) and known.unit:
            homes[known.unit].add(mention.statute)
        is_named = mention.written and not (mention.is_generic and not mention.year)
        if mention.statute or is_named or _other_owner(tokens, mention)[:1].isupper():
            for provision in mention.provisions:
                homes[_whole(provision)].add(mention.statute)
                homes[unit_of(provision)].add(mention.statute)
    return homes


def _settled(tokens: Tokens, mention: StatuteMention, homes: Homes, year: int | None) -> StatuteMention:
    """A bare "Section 302" is of the one statute with which the judgment cites that section. It may be IPC or BNS."""
    if mention.statute or mention.year or not mention.provisions:
        return mention
    if (mention.written and not mention.is_generic) or _other_owner(tokens, mention):
        return mention
    found = [homes[_whole(provision)] or _by_custom(provision, homes, year) for provision in mention.provisions]
    statutes = set.intersection(*filter(None, found)) if any(found) else set()
    if mention.is_generic:
        statutes = {statute for statute in statutes if not statute or mention.written.lower() in kinds_of(statute)}
    # The numbers of one list are of one statute, so those that have a home speak for the rest if they are the most.
    if len(statutes) != 1 or 2 * sum(map(bool, found)) < len(found):
        return mention
    [statute] = statutes
    known = KNOWN.get(statute or "")
    return mention if known and not all(map(known.may_have, mention.provisions)) else replace(mention, statute=statute)


def _with_the_code(mentions: Sequence[StatuteMention]) -> list[StatuteMention]:
    """Where every "the Code" that could be settled is the same one, so are the others."""
    vague = {mention for mention in mentions if mention.written == "Code" and not mention.year and mention.provisions}
    meant = {mention.statute for mention in vague if mention.statute}
    known = KNOWN.get(min(meant)) if len(meant) == 1 else None
    if not known or known.key == PENAL_CODE:
        return list(mentions)
    return [
        replace(mention, statute=known.key)
        if mention in vague and all(map(known.may_have, mention.provisions))
        else mention
        for mention in mentions
    ]


def _by_custom(provision: str, homes: Homes, year: int | None) -> set[str | None]:
    """An Article is the Constitution's and an Order's Rule the CPC's, unless the judgment cites another with them."""
    unit = unit_of(provision)
    if unit not in _BY_CUSTOM or (unit == "Order" and " Rule " not in provision and not homes[unit]):
        return set()
    return homes[unit] | {None if unit == "Article" and year and year < _REPUBLIC else _BY_CUSTOM[unit]}


def _other_owner(tokens: Tokens, mention: StatuteMention) -> str:
    """The first word of what a bare provision is "of", where that is no statute: "Article 5 of the Treaty"."""
    found = None if mention.written else _OF_SOMETHING.at(tokens, tokens.index(mention.end))
    return tokens.word(found.start("owner")) if found else ""


def _whole(provision: str) -> str:
    return provision.partition("(")[0].partition(" Part ")[0]
