"""Judgments that were set again as running text, as by Indian Kanoon, with the court's page ends left in them."""

from collections.abc import Sequence
from itertools import pairwise

from glossator.readers.draft import Draft, Line, Note
from glossator.readers.layout import calls, stamps
from glossator.readers.layout.inline_marks import find_page_marks
from glossator.readers.layout.language import is_english
from glossator.readers.layout.paragraphs import is_unfinished
from glossator.readers.layout.running_text import Cut, RunningText
from glossator.readers.layout.spliced_notes import SplicedNote, find_spliced_notes


def remove_old_pages(draft: Draft, paged: bool = False) -> None:
    """Cut stamps and page marks out of the lines, and move footnotes to the draft's notes.

    `paged` says that the court's own pages were found, and their notes taken.
    """
    running = RunningText(draft.lines)
    text = running.text
    if not is_english(text):
        return
    marks = find_page_marks(text, bare=not (paged or draft.typeset or draft.grids.ended))
    cuts = [Cut(*span) for span in (*marks, *stamps.find_in_text(text))]
    text = _blanked(text, cuts)
    is_own = paged or draft.notes
    notes = [] if is_own else find_spliced_notes(text, [start for start, _ in marks])
    cuts += [Cut(note.start, note.end) for note in notes]
    broken = {index for cut in cuts for index in range(running.line_at(cut.start), running.line_at(cut.end) + 1)}
    running.cut([*cuts, *_take(notes, text, running, draft)])
    _mend(draft.lines, broken)


def _blanked(text: str, cuts: Sequence[Cut]) -> str:
    pieces = []
    done = 0
    for start, end, _ in sorted(cuts):
        pieces += [text[done:start], " " * (end - max(start, done))]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def _take(notes: Sequence[SplicedNote], text: str, running: RunningText, draft: Draft) -> list[Cut]:
    """Keep the notes, and give the cuts that take out their calls."""
    cuts = {}
    subjects = {}
    for note in notes:
        words = text[note.words : note.end]
        anchor = draft.anchor(Note(str(note.label), words, running.lines[running.line_at(note.start)].page))
        if note.call:
            cuts[note.call] = anchor
            subjects[note.label] = calls.names_near(note.call, words, text)
    again = calls.repeated(text, calls.find_calls(text), subjects) if subjects else ()
    return [Cut(call.start, call.end, anchor) for call, anchor in (dict.fromkeys(again, "") | cuts).items()]


def _mend(lines: Sequence[Line], broken: set[int]) -> None:
    """A sentence that a page's end broke into two paragraphs runs on again."""
    filled = [(i, line) for i, line in enumerate(lines) if line.text.strip()] if broken else []
    for (i, line), (j, following) in pairwise(filled):
        if not broken.isdisjoint(range(i, j + 1)) and is_unfinished(line.text):
            line.full, following.set_off = True, False
