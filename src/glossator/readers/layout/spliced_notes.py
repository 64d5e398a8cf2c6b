"""Footnotes that were run into the sentences: "…was rejected. Both 2 Hereinafter ‘IPC’ 3 Exhibit P-1 appeals…"."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glossator.readers.layout import calls
from glossator.readers.layout.calls import Call, Sign
from glossator.readers.layout.note_forms import REST_OF_REPORT, SHORT_NAME, WHOLE_NOTE, reads_as_note

_LABEL = re.compile(r"""(?<!\S)([1-9]\d{0,2})\s++(?=[A-Z(\[“‘"']|(?:19|20)\d\d\s|ibid|supra|for\s|here)""")
_IN_REPORT = re.compile(r"(?:[(\[]\d{4}[)\]]|\b(?:SCC|SCR|SC|Supp|INSC)\.?)\s*+$")
_GOES_ON = re.compile(r"\s*+[;,:]")
_INITIALS = re.compile(r"\b[A-Z]{2,}\Z")
_PAGE = 3500  # characters; a note is on the page of its call
_SHORT_NOTE, _LONGEST_NOTE = 100, 1500
_MOST_NOTES = 40  # on a page
_MOST_SKIPPED = 3


class SplicedNote(NamedTuple):
    label: int
    start: int
    words: int
    """Where its text starts."""
    end: int
    call: Call | None


def find_spliced_notes(text: str, page_ends: Sequence[int]) -> list[SplicedNote]:
    """A note is taken only if its end is known: by the next note, a page's end, or its own form."""
    labels = [label for label in _LABEL.finditer(text) if not _is_writers_own(text, label)]
    if not labels:
        return []
    found = calls.find_calls(text)
    reader = _Reader(text, labels, found, page_ends)
    notes: list[SplicedNote] = []
    for first in labels:
        done, last = (notes[-1].end, notes[-1].label) if notes else (0, 0)
        step = int(first[1]) - last
        if first.start() < done or not (step == 1 or int(first[1]) in found):
            continue
        foot = list(reader.foot(first))
        floor = max(done, first.start() - _PAGE)
        near = {note.label: _between(found.get(note.label, []), floor, first.start()) for note in foot}
        has_form = bool(foot and WHOLE_NOTE.match(text, foot[0].words, foot[0].end))
        if any(call.sign > Sign.LOOSE for places in near.values() for call in places):
            is_foot = has_form or 0 < step <= _MOST_SKIPPED
        else:
            is_foot = has_form and step == 1 and bool(notes or near[1])
        if is_foot:
            chosen = calls.choose([note.label for note in foot], near, first.start())
            notes += [note._replace(call=chosen.get(note.label)) for note in foot]
    return notes


def _is_writers_own(text: str, label: re.Match[str]) -> bool:
    before = text[max(0, label.start() - calls.NEIGHBOUR) : label.start()]
    if _IN_REPORT.search(before) or REST_OF_REPORT.match(text, label.end()):
        return True
    return calls.takes_number(before) and not SHORT_NAME.match(text, label.end())


def _between(places: Sequence[Call], start: int, stop: int) -> list[Call]:
    return list(places[bisect_left(places, (start,)) : bisect_left(places, (stop,))])


class _Reader:
    def __init__(
        self, text: str, labels: Sequence[re.Match[str]], found: dict[int, list[Call]], page_ends: Sequence[int]
    ) -> None:
        self._text, self._calls, self._page_ends = text, found, page_ends
        self._labels: defaultdict[int, list[re.Match[str]]] = defaultdict(list)
        for label in labels:
            self._labels[int(label[1])].append(label)

    def foot(self, label: re.Match[str]) -> Iterator[SplicedNote]:
        """The notes that follow one another from a label, if it is one."""
        at = bisect_left(self._page_ends, label.end())
        page_end = self._page_ends[at] if at < len(self._page_ends) else None
        for _ in range(_MOST_NOTES):
            number, words = int(label[1]), label.end()
            ends_page = page_end is not None and page_end - words <= _LONGEST_NOTE
            stop = page_end if page_end is not None and ends_page else words + _LONGEST_NOTE
            rivals = self._labels.get(number + 1, [])
            at = bisect_left(rivals, words, key=re.Match.start)
            following = rivals[at] if at < len(rivals) and rivals[at].start() < stop else None
            stop = following.start() if following else stop
            length = self._length(label, self._text[words:stop], following is not None, ends_page)
            if length is None:
                return
            end = words + length
            yield SplicedNote(number, label.start(), words, end, None)
            if not following or self._text[end:stop].strip():
                return
            label = following

    def _length(self, label: re.Match[str], words: str, is_followed: bool, ends_page: bool) -> int | None:
        """How many of the words up to the next note, or to the end of the page, are this note's."""
        whole = WHOLE_NOTE.match(words) or self._spelt_out(label, words)
        length = whole.end() if whole and not _GOES_ON.match(words, whole.end()) else None
        is_short = len(words) - (length or 0) < _SHORT_NOTE
        if is_followed:
            return len(words) if ends_page or (is_short and not length) else length
        # The mark may be that of the next page, if this one's is lost.
        is_last = (is_short and reads_as_note(words.strip())) or (not length and words.rstrip().endswith("."))
        return len(words) if ends_page and is_last else length

    def _spelt_out(self, label: re.Match[str], note: str) -> re.Match[str] | None:
        """The words whose initials call the note: "TIP18", and "18 Test Identification Parade"."""
        for call in _between(self._calls.get(int(label[1]), []), label.start() - _PAGE, label.start())[-1:]:
            if initials := _INITIALS.search(self._text[max(0, call.start - calls.NEIGHBOUR) : call.start]):
                return re.match(r"\s++(?:(?:of|and|for)\s++)?".join(rf"{one}[a-z]++" for one in initials[0]), note)
        return None
