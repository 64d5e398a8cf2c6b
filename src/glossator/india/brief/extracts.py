"""A sentence as a brief shows it: its words, whole, and where they stand."""

import re
from bisect import bisect_right
from functools import cached_property

from glossator.document import Document, Sentence

_LABEL = re.compile(
    r"(?:(?P<number>\d{1,3})(?:\.\d{1,2}){0,5}(?P<closed>[.)])?|\(\d{1,2}\)|\(?(?:[a-z]|[ivx]{1,5})[.)]|\([A-Z]{1,4}\)"
    r"|[A-Z]\.(?= Whether))"
    r"(?:(?: |(?<=[.)]))(?=[A-Z“\"(]|whether)| (?=\d))"
)


class Excerpter:
    """Of one judgment."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def words(self, sentence: Sentence) -> str:
        """Nothing is cut but the number of its paragraph or item, since any other word may be the one that matters."""
        words = " ".join(self._document.text[sentence.start : sentence.end].split())
        while (label := _LABEL.match(words)) and not self._may_be_quantity(label, sentence):
            words = words[label.end() :]
        return words

    def place(self, offset: int) -> str:
        document = self._document
        paragraph, page = document.division_at(offset), document.page_at(offset)
        # Separate opinions number their paragraphs afresh, so there the page is needed too.
        places = [paragraph, f"p. {page}" if page and (not paragraph or document.opinions) else None]
        return ", ".join(filter(None, places)) or f"line {bisect_right(self._line_starts, offset)}"

    def _may_be_quantity(self, label: re.Match[str], sentence: Sentence) -> bool:
        """As in "4.5 Acres were sold", unless that stands in paragraph 4."""
        is_bare = bool(label["number"]) and not label["closed"]
        return is_bare and self._document.division_at(sentence.start) != f"para {label['number']}"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(line_break.end() for line_break in re.finditer("\n", self._document.text))]
