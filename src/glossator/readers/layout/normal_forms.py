"""Unicode's composed form, in time that is linear in the text."""

import re
import unicodedata
from itertools import groupby

_MANY_MARKS = re.compile(r"[^\w\0-\u02ff]{32,}")  # a combining mark is no word character


def composed(text: str) -> str:
    """NFC. `unicodedata` puts a letter's marks in order by insertion, so a long run of them is sorted first."""
    return unicodedata.normalize("NFC", _MANY_MARKS.sub(_in_order, text) if len(text) > 200 else text)


def _in_order(run: re.Match[str]) -> str:
    decomposed = "".join(unicodedata.normalize("NFD", character) for character in run[0])
    groups = groupby(decomposed, key=lambda character: unicodedata.combining(character) > 0)
    return "".join("".join(sorted(group, key=unicodedata.combining)) for _, group in groups)
