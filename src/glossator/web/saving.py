"""A page as a file, which is read where there is no server."""

import re
import unicodedata
from datetime import date
from urllib.parse import quote

from markupsafe import Markup

# The markup is our own, and every < > and " of a document's text is escaped, so these find only tags.
_FORM = re.compile(r"<form\b.*?</form>", re.DOTALL)
_SERVER_LINK = re.compile(r'(<a\b[^>]*?)\shref="(?!#|https?://)[^"]*"')
_NAME_LENGTH = 60  # at three bytes a letter, within every file system's limit


def detached(html: str) -> Markup:
    """Without its forms, and with only the words of its links to the server."""
    return Markup(_SERVER_LINK.sub(r"\1", _FORM.sub("", html)))


def disposition(name: str, on: date, suffix: str = ".html") -> str:
    """The header that makes a browser save the page, as "12-2022-NĐ-CP-2024-07-01.html"."""
    words = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", name)))
    if len(words) > _NAME_LENGTH:
        words = words[: _NAME_LENGTH + 1].rsplit("-", 1)[0]
    file_name = f"{words or 'Glossator'}-{on}{suffix}"
    return f"attachment; filename*=UTF-8''{quote(file_name)}"
