"""The words that were sought, marked in a hit."""

import re
import unicodedata

from markupsafe import Markup

from glossator.vietnam.front import unaccent

_WORD = re.compile(r"([^\W_]+)")


def highlighted(snippet: str, query: str) -> Markup:
    """A search's snippet with the words of its query marked, whatever their accents."""
    wanted = set(_WORD.findall(unaccent(unicodedata.normalize("NFC", query))))
    pieces = (
        Markup("<mark>{}</mark>").format(piece) if unaccent(piece) in wanted else piece
        for piece in _WORD.split(snippet)
    )
    return Markup().join(pieces)
