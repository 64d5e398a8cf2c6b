"""The parties in a case's name, without what varies from one judgment to another: "& Ors", "M/s", "(Dead)", stops."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from glossator.india.citations.abbreviations import load

_DATA = load("sides")
_IDLE = frozenset(_DATA["idle"].split())
_SPELT_OUT = {short: word for word, shorts in _DATA["words"].items() for short in shorts}
_GOVERNMENTS = {
    other.replace(" ", ""): name for name, others in _DATA["governments"].items() for other in [name, *others]
}
_TAIL = re.compile(rf"(?<=\S) (?:{'|'.join(_DATA['tails'])})\b.*")
_BRACKETS = re.compile(r"\([^()]*\)?")
_STATE = re.compile(r"(?:the )?(?:(?:state|government|govt|union territory|u ?t)(?: of\b| (?=\()|$) ?)+")
# "V." is also an initial, so it parts the sides only if nothing else does.
_VERSUS = [re.compile(rf"(?<=[\s,.)])-?(?:{words})(?:\.|-?\s)") for words in ("(?i:versus|vs|v/s|vrs)|v", "V(?=.{3})")]
_IN_RE = re.compile(r"(?i)^\W*(?:in )?re\b|\bin re\W*$")
_SOUNDS = [
    ("ee", "i"),
    ("oo", "u"),
    ("x", "ks"),
    ("ph", "f"),
    ("w", "b"),
    ("v", "b"),
    ("y", "i"),
    ("q", "k"),
    ("z", "j"),
]
_LONGEST_NAME = 300


@dataclass(frozen=True, slots=True)
class Word:
    written: str
    sound: str
    """The same for the usual ways of putting an Indian name into English letters: Vinod and Binod, Syam and Shyam."""
    is_initials: bool = False

    @property
    def consonants(self) -> str:
        return self.sound[:1] + re.sub("[aeiou]", "", self.sound[1:])


@dataclass(frozen=True, slots=True)
class Party:
    names: tuple[tuple[Word, ...], ...]
    """Several for "Karan @ Fatiya", and none for "the State"."""
    is_government: bool = False

    @property
    def words(self) -> list[Word]:
        return [word for name in self.names for word in name]


@lru_cache(maxsize=1 << 15)
def parties(name: str) -> tuple[Party, ...]:
    """Both sides, or one for a short name and for "In re"."""
    name = name[:_LONGEST_NAME]
    sides = next((sides for versus in _VERSUS if len(sides := versus.split(name, maxsplit=1)) == 2), [name])
    return tuple(party for party in map(_party, sides) if party.names or party.is_government)


def is_full_name(name: str | None) -> bool:
    return bool(name and len(parties(name)) == (1 if _IN_RE.search(name) and len(parties(name)) < 2 else 2))


def plain_name(name: str) -> str:
    """The same for names that are spelt alike."""
    sides = ("-".join(word.written for word in party.words) or "state" for party in parties(name))
    return "-v-".join(sides)


def words_of(text: str) -> tuple[Word, ...]:
    """Its telling words. Initials count as one, however they are spaced."""
    return tuple(_words(_folded(text)))


def sound_of(written: str) -> str:
    for letters, sound in _SOUNDS:
        written = written.replace(letters, sound)
    written = re.sub(r"(?<=[^aeiou])h", "", written)
    written = re.sub(r"(?<=nd)ra?$", "er", written)  # Rajendra and Rajender
    return re.sub(r"([a-z])\1+", r"\1", written)


def _folded(text: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    bare = re.sub(r"['’]s\b|\bm/s\b|\(\s?[sp]\.?\s?\)|['’]", "", bare).replace("&", " and ")
    return " ".join(re.findall(r"[^\W_]+|[(@]|\)", bare))


def _party(written: str) -> Party:
    folded = _TAIL.sub("", _folded(written))
    if state := _STATE.match(folded):
        place = folded[state.end() :]
        place = _STATE.sub("", place.removeprefix("( "), count=1) if place.startswith("(") else place
        words = tuple(_words(_BRACKETS.sub("", place)))
        return Party((_government(words) or words,) if words else (), is_government=True)
    names = (tuple(_words(name)) for name in re.split(r"@|\balias\b", _BRACKETS.sub("", folded)))
    named = tuple(filter(None, names))
    if named and (government := _government(tuple(word for word in named[0] if word.written != "state"))):
        return Party((government,), is_government=True)
    return Party(named)


def _government(words: tuple[Word, ...]) -> tuple[Word, ...] | None:
    """Its usual name. The Union may be followed by a ministry."""
    for named in (words, words[:2] if words and words[0].written == "union" else ()):
        if usual := _GOVERNMENTS.get("".join(word.written for word in named)):
            return tuple(_words(usual))
    return None


def _words(folded: str) -> Iterator[Word]:
    written = (_SPELT_OUT.get(word, word) for word in re.findall(r"[^\W_]+", folded) if word not in _IDLE)
    for are_initials, run in groupby(written, key=lambda word: len(word) == 1 and word.isalpha()):
        if are_initials:
            letters = "".join(run)
            yield Word(letters, letters, is_initials=True)
        else:
            yield from (Word(word, sound_of(word)) for word in run)


COMMON = frozenset(map(sound_of, _DATA["common"].split()))
