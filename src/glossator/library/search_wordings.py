"""The words of a law or an article on the date of a search. Only what may have changed is replayed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache

import msgspec

from glossator.answers import Event, State, Status
from glossator.document import Division
from glossator.hits import Hit
from glossator.library import dating, store
from glossator.library.citator import Citator
from glossator.texts import TextNode
from glossator.vietnam.front import WHOLE, Provision, Question, Unit, changes_text

_TEXTS_KEPT = 32


class _Enacted(msgspec.Struct):
    text: str
    outline: tuple[Division, ...] = ()


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    heading: str | None
    places: Sequence[tuple[str, int, int]]
    """Each provision with its span in `text`, before those that it holds."""
    origin: int | None
    """Where it starts in the stored text. None if an amendment has changed it."""
    complete: bool = True
    changed: bool = False

    def shown_in(self, hit: Hit, offset: int) -> Hit:
        return replace(
            hit,
            start=None if self.origin is None else self.origin + offset,
            heading=self.heading,
            pinpoint=next((citation for citation, start, end in reversed(self.places) if start <= offset < end), None),
            complete=self.complete,
            changed=self.changed,
        )


class Wordings:
    """In each method, a citation of "" is the whole document."""

    def __init__(self, citator: Citator, on: date) -> None:
        self._citator, self._on = citator, on
        self._changes, self.status = cache(self._changes_by_then), cache(self._status)
        self.may_have_changed, self.state_of_all = cache(self._may_have_changed), cache(self._state_of_all)
        self._stored, self.of = lru_cache(_TEXTS_KEPT)(self._load), lru_cache(_TEXTS_KEPT)(self._of)

    def _status(self, key: str, citation: str) -> Status:
        citator, cited = self._citator, (citation,) if citation else ()
        status = citator.status_of(citator.resolver.instrument(key), cited, self._on, f"{citation} {key}".strip())
        return replace(status, stale=citator.stale_legislation)

    def _question(self, key: str, provision: Provision = WHOLE) -> Question:
        return self._citator.question(self._citator.resolver.instrument(key), provision, self._on)

    def _state_of_all(self, key: str) -> State | None:
        """The status of each of a law's articles, if the law has ended or nothing has yet happened to a part of it."""
        state, question = self.status(key, "").status, self._question(key)
        in_part = (event for event in question.history if event.provisions or event.partial)
        is_even = all(event.action != "starts" and question.has_happened(event) is False for event in in_part)
        return state if state == "expired" or (is_even and state != "in_force") else None

    def _changes_by_then(self, key: str) -> list[Event]:
        question = self._question(key)
        return [
            event for event in question.history if changes_text(event) and question.has_happened(event) is not False
        ]

    def _may_have_changed(self, key: str, citation: str) -> bool:
        if not (changes := self._changes(key)):
            return False
        provision = Provision.parse(citation)
        if (
            not provision or provision.steps[0][0] == Unit.ANNEX
        ):  # an instruction may cite an annex's article without it
            return True
        question = self._question(key, provision)
        return not question.outline.span(provision) or any(map(question.reach, changes))

    def _of(self, key: str, citation: str) -> list[Wording]:
        """Empty if there is no such provision on the date, and several if several have its number."""
        status = self.status(key, citation)
        if not self.may_have_changed(key, citation):
            enacted = list(self._as_enacted(key, citation))
            breaks = self._citator.doctrine.breaks(key, [Provision.parse(citation)])
            return [replace(one, complete=dating.is_complete(status, len(enacted), (), breaks)) for one in enacted]
        dated = dating.of_status(self._citator, status)
        living = [node for node in dated.nodes if not node.repealed]
        wordings = map(_as_amended, living) if dated.changes else self._as_enacted(key, citation)
        changed = bool(dated.changes or dated.unapplied)
        return [replace(one, complete=dated.complete, changed=changed) for one in wordings]

    def _load(self, key: str) -> _Enacted:
        return store.load_as(self._citator.connection, self._citator.resolver.copies(key)[0].entry, _Enacted)

    def _as_enacted(self, key: str, citation: str) -> Iterator[Wording]:
        text, outline = (stored := self._stored(key)).text, stored.outline
        if not citation:
            yield Wording(text, None, [(one.citation, one.start, one.end) for one in outline], 0)
        for own in (one for one in outline if one.citation == citation):
            inside = (one for one in outline if own.start <= one.start < own.end)
            places = [(one.citation, one.start - own.start, one.end - own.start) for one in inside]
            yield Wording(text[own.start : own.end], own.heading, places, own.start)


def _as_amended(top: TextNode) -> Wording:
    """Without what is repealed, since "(được bãi bỏ)" is no word of the law's."""
    lines: list[str] = []
    places: list[tuple[str, int, int]] = []

    def write(node: TextNode, start: int) -> int:
        if node.repealed:
            return start
        place, end = len(places), start
        if node.line:
            lines.append(node.line)
            end += len(node.line) + 1
        for child in node.children:
            end = write(child, end)
        if node.citation:
            places.insert(place, (node.citation, start, end))
        return end

    write(top, 0)
    heading = "".join(words.text for words in top.words) if top.kind == "article" else None
    return Wording("\n".join(lines), heading or None, places, None)
