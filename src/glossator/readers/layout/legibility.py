"""Tell a PDF's real text from the noise that a broken font map or a poor OCR pass leaves in its place."""

import re

from glossator.readers.layout import legacy_fonts
from glossator.readers.layout.normal_forms import composed

_UNMAPPED = re.compile("[\0\x03-\x08\x0e-\x1f\x80-\x9f\ue000-\uefff\ufffd]")
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ỹ]{3,}")
_PRONOUNCEABLE = re.compile(r"(?!.*[^aeiouy]{5})(?!.*(?:q[^u]|[jvwx][^aeiouyhlnprstc])).*[aeiouy]")
_STRIPPED_VIETNAMESE = frozenset("cua quy dinh theo trong cac dieu khoan ngay thang nam phap luat chinh cong".split())  # noqa: SIM905


def is_garbled(text: str) -> bool:
    visible = "".join(text.split())
    if len(_UNMAPPED.findall(visible)) > 0.1 * len(visible):
        return True
    text = composed(legacy_fonts.to_unicode([text])[0])
    words = _LATIN_WORD.findall(text)
    if len(words) < 30:
        # Letters mapped to symbols leave few words. Tables of figures and other scripts are alphanumeric.
        return len(visible) > 200 and len(re.findall(r"[!#-'*<->@\[-^`{-~¡-¿]", visible)) > 0.3 * len(visible)
    sound = sum(legacy_fonts.is_syllable(word) or _reads_as_english(word) for word in words)
    # OCR made for English strips Vietnamese of its accents and misreads the letters under them.
    stripped = sum(word.lower() in _STRIPPED_VIETNAMESE for word in words) > 0.1 * len(words)
    return sound < 0.65 * len(words) or (stripped and sum(not word.isascii() for word in words) < 0.3 * len(words))


def _reads_as_english(word: str) -> bool:
    regular_case = word[1:].islower() or word.isupper()
    return word.isascii() and regular_case and bool(_PRONOUNCEABLE.match(word[:40].lower()))
