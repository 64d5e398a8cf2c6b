"""One spelling for the many ways in which the same words are typed."""

import re
import unicodedata

# Eth stands in for Đ, Cyrillic letters slip into numbers, and word segmenters join syllables with "_".
_LOOKALIKES = dict(zip("ðсртнвкмаеох_“”„‟‘’–—‑−", 'đcpthbkmaeox """"\'\'----', strict=True))
_LOOKALIKE = re.compile(f"[{re.escape(''.join(_LOOKALIKES))}]")
_TONES = "\u0300\u0301\u0303\u0309\u0323"
_TONE_MOVED = {
    unicodedata.normalize("NFC", first + second + tone): unicodedata.normalize("NFC", first + tone + second)
    for first, second in ("oa", "oe", "uy")
    for tone in _TONES
}
_LATE_TONE = re.compile(rf"(?:{'|'.join(_TONE_MOVED)})(?<!q..)(?![^\W\d])")
_ACCENTED = [*map(chr, range(0xE0, 0x1B1)), *map(chr, range(0x1EA0, 0x1EFA))]
_BASE_LETTERS = {letter: unicodedata.normalize("NFD", letter)[0] for letter in _ACCENTED} | {"đ": "d"}
# By code point. With a dict, `str.translate` would raise and catch an error for each letter that stays.
_BARE = [_BASE_LETTERS.get(letter, letter) for letter in map(chr, range(0x1EFA))]


def fold(text: str) -> str:
    """Lower case, with one tone placement (hoà → hòa) and no look-alikes. Every offset stays where it was."""
    if text.isascii():
        return text.lower().replace("_", " ")
    lowered = text.replace("İ", "i").lower()  # İ is the one letter whose lower case is longer
    plain = _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], lowered)
    return _LATE_TONE.sub(lambda found: _TONE_MOVED[found[0]], plain)


def with_early_tones(text: str) -> str:
    """One tone placement (hoà → hòa), with the case of each letter kept."""

    def moved(found: re.Match[str]) -> str:
        letters = zip(found[0], _TONE_MOVED[found[0].lower()], strict=True)
        return "".join(new.upper() if old.isupper() else new for old, new in letters)

    return re.sub(_LATE_TONE.pattern, moved, text, flags=re.IGNORECASE)


def unaccent(text: str) -> str:
    """Folded NFC text as it is typed on a keyboard without Vietnamese letters. Every offset stays where it was."""
    return fold(text).translate(_BARE)
