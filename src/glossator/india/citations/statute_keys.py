"""Which statute each name in a judgment means. A short name joins its statute only where the text settles it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from glossator.india.citations.known_statutes import KnownStatute, known_as, spelling, split_year, with_year
from glossator.india.citations.statute_aliases import Alias, alias_of
from glossator.india.citations.statute_names import Name
from glossator.india.grammar import rule
from glossator.text.tokens import Tokens

Keys = dict[int, str | None]
"""The statute of each name, by the name's first token."""

PENAL_CODE = "Indian Penal Code, 1860"
_ALIKE = 0.85
_CAPITAL = re.compile(r"\b[A-Z]")
_VAGUE = rule("NUMBER? <statute.vague>{1,4} <statute.kind> !<statute.kind>")
_SAID = rule("<statute.said>")


def find_keys(
    tokens: Tokens, names: Sequence[Name], definitions: Sequence[tuple[Name, Name]], year: int | None
) -> Keys:
    meant = {name.start: known for name, short in definitions if (known := _misspelt(name, short))}
    names = [replace(name, known=meant[name.start]) if name.start in meant else name for name in names]
    titled = [name for name in names if name.known or not _is_short(tokens, name)]
    keys: Keys = dict.fromkeys(name.start for name in names)
    keys |= _keys_of_titles(titled, definitions, year)
    aliases: dict[Alias, str | None] = {}
    for name, short in definitions:
        if key := keys[name.start]:  # one with two meanings has none
            aliases[alias_of(short)] = key if aliases.get(alias_of(short), key) == key else None
    defining = {name.start for name, _ in definitions if keys[name.start]}
    full_names = [name for name in titled if name.start in defining or alias_of(name) not in aliases]
    by_initials = _by_initials({key for name in full_names if (key := keys[name.start])})
    for name in names:
        alias = alias_of(name)
        if alias in aliases and name.start not in defining:
            keys[name.start] = aliases[alias] or (keys[name.start] if name.known else None)
        elif not name.known and len(spelt_out := by_initials.get(alias, set())) == 1:
            [keys[name.start]] = spelt_out
    _add_generic(tokens, names, keys, aliases)
    return keys


def kinds_of(statute: str) -> set[str]:
    """The words by which it may be called for short, among others: "code" for the Code of Civil Procedure."""
    words = split_year(statute)[0].lower().split()
    return {words[0], words[-1]}


def _is_short(tokens: Tokens, name: Name) -> bool:
    """As are "the Act", "the Amending Act" and "FEMA"."""
    return " " not in name.written or bool(_VAGUE.at(tokens, name.start, name.stop))


def _misspelt(name: Name, short: Name) -> KnownStatute | None:
    """The known statute, where its short name is given to a title that is all but its own."""
    known = None if name.known else known_as(short.written)
    if not known or name.year not in (None, known.year):
        return None
    return known if SequenceMatcher(None, spelling(name.written), spelling(known.title)).ratio() > _ALIKE else None


def _keys_of_titles(names: Sequence[Name], definitions: Sequence[tuple[Name, Name]], year: int | None) -> Keys:
    """A title without a year is the well-known statute, or the one version that the judgment dates, or just itself."""
    by_title: defaultdict[str, list[Name]] = defaultdict(list)
    for name in names:
        by_title[spelling(name.title)].append(name)
    short_names = {name.start: alias_of(short) for name, short in definitions}
    keys: Keys = {}
    for same in by_title.values():
        spellings = Counter(name.title for name in same)
        title, known = max(spellings, key=lambda form: (not form.isupper(), spellings[form])), same[0].known
        years = {n.start: known.meant_by(n.year) if known else n.year for n in same if n.year}
        dated = set(filter(None, years.values()))
        # A judgment that gives the dated title one short name and the undated another means two statutes.
        of_dated, of_undated = (
            {short_names[n.start] for n in same if n.start in short_names and bool(n.year) == is_dated}
            for is_dated in (True, False)
        )
        if known:
            undated = known.version(year, dated)
        elif len(dated) == 1 and not (of_dated and of_undated - of_dated):
            undated = with_year(title, min(dated))
        elif dated or any(name.is_definite or name.start in short_names for name in same):
            undated = title
        else:
            continue
        keys |= {name.start: with_year(title, years[name.start]) if name.year else undated for name in same}
    return keys


def _by_initials(statutes: set[str]) -> dict[Alias, set[str]]:
    """The "JJ Act" or "JJA" of a judgment that names the Juvenile Justice Act, with its year or without."""
    found: defaultdict[Alias, set[str]] = defaultdict(set)
    for statute in statutes:
        title, year = split_year(statute)
        words, _, kind = title.rpartition(" ")
        for part in {words, words.partition(" (")[0]}:
            initials = "".join(_CAPITAL.findall(part))
            if len(initials) > 1 and not part.isupper():
                for short in (initials, initials + kind[0], f"{initials} {kind}"):
                    found[spelling(short), None].add(statute)
                    found[spelling(short), year].add(statute)
    return found


def _add_generic(tokens: Tokens, names: Sequence[Name], keys: Keys, aliases: dict[Alias, str | None]) -> None:
    """Take "the Act" for the only Act that the judgment names, and "the said Act" for the last."""
    fitting: defaultdict[tuple[str, int | None], set[str | None]] = defaultdict(set)
    for statute in set(filter(None, keys.values())):
        for kind in kinds_of(statute):
            fitting[kind, None].add(statute)
            fitting[kind, split_year(statute)[1]].add(statute)
    for name in names:
        if not keys[name.start] and not name.is_generic:
            fitting[name.written.rpartition(" ")[2].lower(), None].add(None)
    previous: dict[str, str | None] = {}
    for name in names:
        if name.is_generic and alias_of(name) not in aliases:
            kind = name.written.lower()
            if not name.year and _SAID.before(tokens, name.start):
                keys[name.start] = previous.get(kind)
            # Criminal courts say "the Code" for that of procedure without ever naming it.
            elif len(only := fitting[kind, name.year]) == 1 and (name.year or only != {PENAL_CODE}):
                [keys[name.start]] = only
        for kind in kinds_of(keys[name.start] or name.written):
            previous[kind] = keys[name.start]
