"""Whether two ways of writing a party's name mean one party: "R.C. Kapur" and "Ram Chand Kapoor"."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache

from glossator.india.citations.case_names import telling_words
from glossator.india.grammar import LEXICON

_HONORIFICS = re.compile(r"(?i)(?:(?:m/s|messrs|the|smt|shri|sri|sh|dr|prof|rev|mrs?|ms|mst|justice|in re)\b[.: ]*)*")
_INITIALS = re.compile(r"(?:[A-Z]\b[. ]*|[A-Z]{2,3}\b[. ]+(?=[A-Z][a-z]))*")
_SOUNDS = {"ee": "i", "oo": "u", "y": "i", "w": "v", "z": "j", "a": "", "e": "", "h": ""}
_SOUND = re.compile(rf"(?<=.)(?:{'|'.join(_SOUNDS)})|w")
_DOUBLED = re.compile(r"(.)\1+")
# "Ramesh Kumar" is not "Rajesh Kumar": only a long name can be told from another in spite of a slip.
_SHORTEST_VARIANT, _SHORTEST_WITH_A_SLIP, _LIKENESS = 4, 9, 0.92
_MOST_WORDS = 12


@dataclass(frozen=True)
class Party:
    words: tuple[str, ...]
    initials: str = ""

    @cached_property
    def sound(self) -> str:
        """The same for the usual ways of putting an Indian name into English letters, and of spacing it."""
        return "".join(map(_sound, self.words))

    @cached_property
    def parts(self) -> dict[str, range]:
        """The sound of each run of its words, by which it may be called for short."""
        sounds = list(map(_sound, self.words))
        runs = (range(start, stop) for stop in range(len(sounds), 0, -1) for start in reversed(range(stop)))
        return {"".join(sounds[run.start : run.stop]): run for run in runs}

    @cached_property
    def is_distinctive(self) -> bool:
        """It could stand for a case, as "State of Bihar" and "Singh" could not."""
        own = [word for word in self.words if word not in _listed("common")]
        return bool(own) and not (len(self.words) == 1 and (len(own[0]) < 3 or own[0] in _listed("surname")))

    @property
    def is_institution(self) -> bool:
        return not _listed("common").isdisjoint(self.words)

    def is_part_of(self, whole: "Party") -> bool:
        run = whole.parts.get(self.sound)
        if run is None or (len(self.sound) < _SHORTEST_VARIANT and whole.words[run.start : run.stop] != self.words):
            return False
        before = whole.initials + "".join(word[0] for word in whole.words[: run.start])
        written = (whole.initials, *whole.words[: run.start])
        return self.initials in before or self.initials.startswith(before) or self.initials in written

    def is_same(self, other: "Party") -> bool:
        if self.sound == other.sound:
            return self.is_part_of(other)
        mine, theirs = ((party.initials, *party.words) if party.initials else party.words for party in (self, other))
        return _abbreviates(mine, theirs) or _abbreviates(theirs, mine) or is_slip(self.sound, other.sound)

    def fits(self, other: "Party") -> bool:
        return self.is_part_of(other) or other.is_part_of(self) or self.is_same(other)


@lru_cache(maxsize=2**12)
def read_party(name: str) -> Party:
    name = _HONORIFICS.sub("", name, count=1)
    rest = _INITIALS.sub("", name, count=1)
    initials = re.sub(r"\W", "", name.removesuffix(rest)).lower()
    words = [full for word in telling_words(rest) for full in _spelt_out().get(word, [word])][:_MOST_WORDS]
    return Party(tuple(words), initials) if words else Party((initials,) if initials else ())


def read_parties(name: str) -> tuple[Party, ...]:
    return tuple(map(read_party, name.split(" v. ", maxsplit=1)))


def are_same_parties(one: tuple[Party, ...], other: tuple[Party, ...]) -> bool:
    """Each side fits, and something more than "Singh v. State" is common to the two names."""
    if len(one) != len(other) or not all(map(Party.fits, one, other)):
        return False
    shorter = [min(pair, key=lambda party: len(party.sound)) for pair in zip(one, other, strict=True)]
    return (
        all(map(Party.is_same, one, other))
        or all(party.is_distinctive for party in shorter)
        or any(
            short.is_distinctive and (a.is_same(b) or (len(short.words) > 1 and a.words[0] == b.words[0]))
            for short, a, b in zip(shorter, one, other, strict=True)
        )
    )


def is_slip(one: str, other: str) -> bool:
    if min(len(one), len(other)) < _SHORTEST_WITH_A_SLIP or one[0] != other[0] or abs(len(one) - len(other)) > 2:
        return False
    return SequenceMatcher(None, one, other).ratio() >= _LIKENESS


def _abbreviates(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Each word is there, or is the initials of some: "State of U.P.", "CIT"."""
    at = 0
    for word in short:
        if at < len(long) and _sound(word) == _sound(long[at]):
            at += 1
        elif word == "".join(spelt[0] for spelt in long[at : at + len(word)]):
            at += len(word)
        else:
            return False
    return at == len(long)


@lru_cache(maxsize=2**14)
def _sound(word: str) -> str:
    singular = word.removesuffix("s") if len(word) > _SHORTEST_VARIANT else word
    return _DOUBLED.sub(r"\1", _SOUND.sub(lambda found: _SOUNDS[found[0]], singular))


@cache
def _listed(entry: str) -> frozenset[str]:
    return frozenset(LEXICON.phrases(f"case.{entry}"))


@cache
def _spelt_out() -> dict[str, list[str]]:
    return {short: full.split("_") for full, shorts in LEXICON.entries("case.spelt_out").items() for short in shorts}
