"""Whether a file that has changed still holds the same document. In doubt it does not, and both texts are kept."""

import re
import sqlite3

from glossator.document import Document, Identity
from glossator.library import store
from glossator.library.passages import share_of_words

_SHARED_WITH_KEY, _SHARED_WITHOUT_KEY = 0.2, 0.6
_HEADING = ("type", "name", "issuer", "parties", "number", "issued")
_WORD = re.compile(r"\w+")


def is_new_version(connection: sqlite3.Connection, old_entry: int, new_entry: int) -> bool:
    (keyed,) = connection.execute("SELECT key FROM entries WHERE id = ?", [old_entry]).fetchone()
    (key,) = connection.execute("SELECT key FROM entries WHERE id = ?", [new_entry]).fetchone()
    if keyed != key and not keyed.startswith("text:"):
        return False
    old, new = store.load(connection, old_entry), store.load(connection, new_entry)
    if keyed == key:  # two orders of one day in one case share a key
        return share_of_words(old.text, new.text) >= _SHARED_WITH_KEY
    if _contradict(old.identity, new.identity) or share_of_words(old.text, new.text) < _SHARED_WITHOUT_KEY:
        return False
    # Contracts from one template differ only in their names and figures.
    is_numbered = new.identity.key or (old.identity.number and new.identity.number)
    return bool(is_numbered) or _names_and_figures(old) <= _names_and_figures(new)


def _contradict(old: Identity, new: Identity) -> bool:
    pairs = ((getattr(old, fact), getattr(new, fact)) for fact in _HEADING)
    return any(str(one).casefold() != str(other).casefold() for one, other in pairs if one and other)


def _names_and_figures(document: Document) -> set[str]:
    return {word for word in _WORD.findall(document.text) if not word[0].islower()}
