"""Whether two ways of writing a case's name are of the same parties."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from glossator.india.citations.sides import COMMON, Party, Word, parties

Words = Sequence[Word]
_MOST_WORDS = 12
_LONG_NAME = 15  # letters


@lru_cache(maxsize=1 << 16)
def same_parties(one: str, other: str) -> bool:
    """A short name fits either side, if it has two words. Sides are never swapped, since that is another appeal."""
    ours, theirs = sorted((parties(one), parties(other)), key=len)
    if not ours:
        return False
    if len(ours) < len(theirs):
        return len(ours[0].words) > 1 and any(_same_party(ours[0], side) for side in theirs if not side.is_government)
    # "Rajesh" may be "Rajesh Kumar" if the other side is someone in particular, but many a Rajesh meets the State.
    is_particular = len(ours) == 2 and not any(side.is_government for side in (*ours, *theirs))
    fit = [_same_party(a, b, fewest=1 if is_particular else 2) for a, b in zip(ours, theirs, strict=True)]
    return all(fit) or (is_particular and any(fit) and _is_slip(ours[fit.index(False)], theirs[fit.index(False)]))


@lru_cache(maxsize=1 << 16)
def are_strangers(one: str, other: str) -> bool:
    """They have no party in common, however badly either was copied."""
    ours, theirs = ([side for side in parties(name) if not side.is_government] for name in (one, other))
    if not ours or not theirs:
        return bool(ours or theirs) and not same_parties(one, other)
    if any(_same_party(a, b, fewest=1) for a, b in product(ours, theirs)):
        return False
    telling = [[word for side in sides for word in side.words if _tells(word)] for sides in (ours, theirs)]
    if not all(telling):  # "Singh v. State" may be the end of a longer name
        return not is_called(one, other) and not is_called(other, one)
    return not any(alike(a, b) for a, b in product(*telling))


def share_a_party(one: str, other: str) -> bool:
    sides = product(parties(one), parties(other))
    return any(not a.is_government and _same_party(a, b) for a, b in sides)


def is_called(name: str, asked: str) -> bool:
    """A lawyer may give only some words of a party, and only one of the parties."""
    own, given = parties(name), parties(asked)
    if len(given) == 1:
        return not given[0].is_government and any(_holds(side, given[0]) for side in own)
    return len(own) == len(given) == 2 and all(map(_holds, own, given))


def alike(one: Word, other: Word) -> bool:
    """Rajendra is Rajinder, but Ramesh is not Rajesh."""
    a, b = sorted((one.sound, other.sound), key=len)
    if a == b or b in (f"{a}a", f"{a}s"):
        return True
    if len(a) < 5 or len(b) - len(a) > 2 or one.is_initials or other.is_initials:
        return False
    from rapidfuzz.distance import OSA, Indel

    if one.consonants == other.consonants:
        return OSA.distance(a, b) <= (1 if len(b) < 7 else 2)
    return len(a) >= 7 and Indel.distance(a, b) <= 1 + (len(a) >= 10)


def resemblance(name: str, asked: str) -> float:
    """From 0 to 1, to order suggestions: how well each word that was asked is met in the name."""
    from rapidfuzz.distance import Indel

    own, given = ([word.sound for side in parties(one) for word in _sought(side)] for one in (name, asked))
    scores = [max((Indel.normalized_similarity(word, other) for other in own), default=0.0) for word in given]
    return sum(scores) / len(scores) if scores else 0.0


def openings(name: str) -> set[str]:
    """The first consonants of each party. Names are compared only if they share one of these."""
    sides = [side for side in parties(name) if not side.is_government] or parties(name)
    sounds = ("".join(word.sound for word in words if not word.is_initials) for side in sides for words in side.names)
    return {Word(sound, sound).consonants[:4] for sound in sounds if sound}


def stems(name: str) -> set[str]:
    """The first consonants of each word, by which a part of a name is looked up."""
    return {word.consonants[:4] for side in parties(name) for word in _sought(side)}


def _sought(side: Party) -> list[Word]:
    return [] if side.is_government else [word for word in side.words if not word.is_initials] or side.words


def _tells(word: Word) -> bool:
    return not word.is_initials and word.sound not in COMMON


def _same_party(one: Party, other: Party, fewest: int = 2) -> bool:
    """One name may stop short of the other, after the `fewest` words."""
    if not one.names or not other.names:
        return one.is_government and other.is_government
    for ours, theirs in product(one.names, other.names):
        for i, j in _ways(ours[:_MOST_WORDS], theirs[:_MOST_WORDS]):
            ended = [words for words, at in ((ours, i), (theirs, j)) if at == len(words[:_MOST_WORDS])]
            is_enough = one.is_government or any(sum(not w.is_initials for w in words) >= fewest for words in ended)
            if len(ended) == 2 or (ended and is_enough):
                return True
    return False


def _is_slip(one: Party, other: Party) -> bool:
    """One letter of a long name is wrong."""
    from rapidfuzz.distance import OSA

    ours, theirs = ("".join(word.sound for word in side.words if not word.is_initials) for side in (one, other))
    return min(len(ours), len(theirs)) >= _LONG_NAME and OSA.distance(ours, theirs) == 1


def _holds(side: Party, asked: Party) -> bool:
    if _same_party(side, asked):
        return True
    wanted = asked.names[0][:_MOST_WORDS] if asked.names else ()
    # Without its initials, "K. Babu" would be held by "M. Babu".
    starts = (
        words[at : at + _MOST_WORDS]
        for words in side.names
        for at in range(len(words))
        if not (at and words[at - 1].is_initials and wanted and wanted[0].is_initials)
    )
    return bool(wanted) and any(j == len(wanted) for words in starts for _, j in _ways(words, wanted))


def _ways(ours: Words, theirs: Words) -> Iterator[tuple[int, int]]:
    """Each pair of places up to which two names can be read as one, with at least a word in common."""
    waiting, seen = [(0, 0, False)], set()
    while waiting:
        i, j, has_met = waiting.pop()
        if has_met:
            yield i, j
        steps = [*_steps(ours[i:], theirs[j:]), *((b, a) for a, b in _steps(theirs[j:], ours[i:]))]
        for a, b in steps:
            is_word = bool(a and b) and not (ours[i].is_initials and theirs[j].is_initials and ours[i + 1 :])
            if (state := (i + a, j + b, has_met or is_word)) not in seen:
                seen.add(state)
                waiting.append(state)


def _steps(ours: Words, theirs: Words) -> Iterator[tuple[int, int]]:
    """How many words of each may stand for one another."""
    if ours and ours[0].is_initials and not (theirs and theirs[0].is_initials):
        yield 1, 0
    if not ours or not theirs:
        return
    first = ours[0]
    if first.written == theirs[0].written or (not first.is_initials and alike(first, theirs[0])):
        yield 1, 1
    if len(theirs) > 1 and alike(first, Word("", theirs[0].sound + theirs[1].sound)) and len(first.sound) > 4:
        yield 1, 2  # Birdhichand, and Birdhi Chand
    letters = ""
    for count, word in enumerate(theirs[:6], start=1):  # "U.P.", "CIT"
        letters += word.written if word.is_initials else word.written[0]
        if count > 1 and first.written in (letters, f"{letters}c", f"{letters}l"):  # Corporation, Limited
            yield 1, count
