"""Whether a name that a user typed is that of a court or a judge, as a judgment's heading writes it."""

import re

_WORD = re.compile(r"[^\W\d_]+")
_HONOUR = re.compile(r"(?i)\bhon['’.]?(?:oura)?ble\b")
_SEAT = re.compile(r"(?i)\b(?:at|bench)\b")
_SAYS_NOTHING = frozenset(["the", "of", "at", "for", "in", "and", "judicature", "state", "bench", "india", "new"])
_SAME_AS = {
    "sc": "supreme court",
    "hc": "high court",
    "mumbai": "bombay",
    "chennai": "madras",
    "kolkata": "calcutta",
    "guwahati": "gauhati",
    "odisha": "orissa",
    "bengaluru": "bangalore",
}
_TITLES = frozenset(["the", "chief", "justice", "dr", "mr", "mrs", "ms", "smt", "shri"])
_OFFICE = re.compile(r"(?i)[ ,](?:j|c\.?j\.?i?)\.? *$")
_VOWEL = re.compile("[aeiou]")


def is_court(asked: str, court: str) -> bool:
    """ "Delhi HC" is the "High Court of Delhi at New Delhi", and "High Court" is any of them."""
    wanted, own = _court_words(asked), _court_words(court)
    if len(wanted) == 1 and wanted[0] == "".join(word[0] for word in own):  # "ITAT"
        return True
    # A heading that names no seat cannot be held to one.
    is_elsewhere_too = not _SEAT.search(court) and set(_court_words(_SEAT.split(asked)[0])) == set(own)
    return bool(wanted) and (set(wanted) <= set(own) or is_elsewhere_too)


def _court_words(name: str) -> list[str]:
    words = _WORD.findall(_HONOUR.sub("", name).replace(".", "").lower())
    return [part for word in words if word not in _SAYS_NOTHING for part in _SAME_AS.get(word, word).split()]


def is_judge(asked: str, judge: str) -> bool:
    """The surnames are the same, and so are the given names or their initials, as far as both have them."""
    wanted, own = _name_parts(asked), _name_parts(judge)
    if not (wanted and own):
        return False
    given_names_agree = all(_may_be_same(one, other) for one, other in zip(wanted[:-1], own[:-1], strict=False))
    # "Ravi Kumar" is also written "Ravikumar", and a judge may be known by the end of a long name.
    endings = ("".join(own[place:]) for place, part in enumerate(own) if len(part) > 1 or not place)
    return (wanted[-1] == own[-1] and given_names_agree) or "".join(wanted) in endings


def _may_be_same(one: str, other: str) -> bool:
    return one in (other, other[0]) or other == one[0]


def _name_parts(name: str) -> list[str]:
    """Each initial is a part of its own, even in "DY Chandrachud"."""
    words = [word for word in _WORD.findall(_OFFICE.sub("", _HONOUR.sub("", name)).lower()) if word not in _TITLES]
    given = (list(word) if len(word) <= 2 or not _VOWEL.search(word) else [word] for word in words[:-1])
    return [*(part for parts in given for part in parts), *words[-1:]]
