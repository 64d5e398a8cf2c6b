"""Which of the cases named in a judgment a short name means."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from glossator.india.citations.coreference import MOST_CANDIDATES, Case, Mention
from glossator.india.citations.parties import Party, is_slip


class _Entry(NamedTuple):
    party: Party
    side: int
    mention: Mention


class Register:
    """The cases that a judgment names, to be looked up by a part of a party's name."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._by_sound: defaultdict[str, dict[tuple[Party, Case], _Entry]] = defaultdict(dict)
        self._by_opening: defaultdict[str, list[str]] = defaultdict(list)
        for mention in mentions:
            self.add(mention)

    def add(self, mention: Mention) -> None:
        for side, party in enumerate(mention.parties):
            for sound in party.parts:
                if sound not in self._by_sound:
                    self._by_opening[sound[:3]].append(sound)
                self._by_sound[sound].setdefault((party, mention.case.root), _Entry(party, side, mention))

    def knows(self, short: Party) -> bool:
        return short.sound in self._by_sound

    def find(self, short: Party, at: int, *, loosely: bool = False) -> Mention | None:
        """The first mention of the one case that a short name fits. `loosely` allows a slip, or a word left out."""
        entries = [entry for entry in self._entries(short.sound) if short.is_part_of(entry.party)]
        if not entries and loosely and short.words:
            entries = self._near(short)
        for is_better in (
            lambda entry: entry.mention.start < at,
            lambda entry: len(short.words) > 1 and entry.party.sound == short.sound,
            lambda entry: bool(short.initials) and short.initials in (entry.party.initials, *entry.party.words),
            lambda entry: entry.side == 0 and entry.party.sound == short.sound,
        ):
            entries = list(filter(is_better, entries)) or entries
        cited = [entry for entry in entries if entry.mention.case.root.citations]
        # The others are often that same case, spelt another way and given no citation.
        if cited and all(entry.side == cited[0].side and entry.party.fits(cited[0].party) for entry in entries):
            entries = cited
        return entries[0].mention if len({entry.mention.case.root for entry in entries}) == 1 else None

    def _entries(self, sound: str) -> list[_Entry]:
        entries = self._by_sound.get(sound, {})
        return list(entries.values()) if len(entries) <= MOST_CANDIDATES else []

    def _near(self, short: Party) -> list[_Entry]:
        alike = islice(self._by_opening.get(short.sound[:3], ()), MOST_CANDIDATES * 4)
        slips = [
            entry
            for sound in alike
            if sound != short.sound and is_slip(short.sound, sound)
            for entry in self._entries(sound)
        ]
        words = [Party((word,)).sound for word in short.words]
        return slips or [
            entry
            for entry in self._entries(words[0])
            if len(words) > 1 and (all(word in entry.party.parts for word in words) or short.is_same(entry.party))
        ]


def join_short_names(mentions: Sequence[Mention], register: Register) -> None:
    """Those that came with a citation. Each is then a name by which its case may be called."""
    for mention in mentions:
        if mention.short and mention.name:
            full = None if mention.case.root.titled else register.find(mention.parties[0], mention.start, loosely=True)
            if full and full.case.admits(mention.case):
                full.case.absorb(mention.case)
            register.add(mention)
