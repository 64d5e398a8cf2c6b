"""A sentence as a brief shows it: its words, whole, and where they stand."""

import re
from bisect import bisect_right
from functools import cached_property

from glossator.document import Document, Sentence
from glossator.india.grammar import rule, tokenize

_OPENER = "Whether|What|Is|Was|Are|Has|Have|Does|Did|Can|The|That|This|It|In|On|For|A(?= [a-z])"
"""After one of these, "A." is a label and not an initial."""
_LABEL = re.compile(
    r"(?:(?P<number>\d{1,3})(?:\.\d{1,2}){0,5}(?P<closed>\)\.?|\.)?|(?:[a-z]|[ivx]{1,5}|[IVX]{2,5})\."
    r"|(?:\( ?(?:\d{1,3}|[a-z]|[ivx]{1,5}|[A-Z]{1,4}) ?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)\.?"
    rf"|[A-Z]\.(?= (?:{_OPENER})\b))"
    r"(?:(?: |(?<=[.)]))(?=[A-Z“‘\"(]|whether)| (?=\d))"
    # An item may go on from its lead-in, in small letters. "(a) and (b) of Section 5" is a citation.
    r"|\((?:[a-z]|[ivx]{2,5})\)\.? (?!of |(?:and|or|to) \()(?=[a-z])"
)
_NEXT_LABEL = re.compile(
    r"(?:[;?]|; and|; or|[a-z]{4}\.)(?P<label> (?:(?:[a-z]|[ivx]{2,5}|\d{1,3}[A-Z])[.)]|\((?:[a-z]|[ivx]{2,5})\)))$"
)
_RUN_IN_HEADING = re.compile(
    r"(?P<words>[A-Z][A-Za-z]+(?: (?:of|and|the|in|on|[A-Z][A-Za-z]+)){0,6}) ?:[-– ]{1,3}(?=[A-Z0-9])"
)
_AUTHOR = re.compile(r"[A-Z][A-Z. ]{2,40}, (?:J|CJI?)\. ?\n")
_SAYS_WHOSE = rule(
    "<speech.side> | <speech.capacity> | <speech.counsel> | <history.forum> | <brief.appeal> | <brief.labels_speech>"
)


class Excerpter:
    """Of one judgment."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def words(self, sentence: Sentence) -> str:
        """Nothing is cut but labels and headings, since any other word may be the one that matters."""
        text = self._document.text
        author = _AUTHOR.match(text, sentence.start, sentence.end - 1)
        words = self._unlabelled(
            " ".join(text[author.end() if author else sentence.start : sentence.end].split()), sentence
        )
        if (heading := _RUN_IN_HEADING.match(words)) and self._is_topic(heading["words"]):
            words = self._unlabelled(words[heading.end() :], sentence)
        left = _NEXT_LABEL.search(words)
        return words[: left.start("label")] if left else words

    def place(self, offset: int) -> str:
        document = self._document
        paragraph, page = document.division_at(offset), document.page_at(offset)
        # Separate opinions number their paragraphs afresh, so there the page is needed too.
        places = [paragraph, f"p. {page}" if page and (not paragraph or document.opinions) else None]
        return ", ".join(filter(None, places)) or f"line {bisect_right(self._line_starts, offset)}"

    def _unlabelled(self, words: str, sentence: Sentence) -> str:
        while (label := _LABEL.match(words)) and not self._may_be_quantity(label, sentence):
            words = words[label.end() :]
        return words

    def _may_be_quantity(self, label: re.Match[str], sentence: Sentence) -> bool:
        """As in "4.5 Acres were sold", unless that stands in paragraph 4 or 4.5."""
        if not label["number"] or label["closed"]:
            return False
        paragraph = self._document.division_at(sentence.start) or ""
        return paragraph.partition(".")[0] != f"para {label['number']}"

    def _is_topic(self, heading: str) -> bool:
        """Not a name, a party or a court, which says whom the sentence is about."""
        return self._common_words.issuperset(heading.lower().split()) and not _SAYS_WHOSE.search(tokenize(heading))

    @cached_property
    def _common_words(self) -> frozenset[str]:
        """Those that the judgment somewhere writes without a capital."""
        return frozenset(re.findall(r"\b[a-z]+", self._document.text))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(line_break.end() for line_break in re.finditer("\n", self._document.text))]
