"""The grammar of amending instructions.

An instruction is a run of the elements below, in any order that makes sense, and nothing else. A word that no element
takes leaves the whole instruction unread, since it may be the one that changes the meaning.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from typing import Literal

from glossator.text.rules import Match, Rule
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.clauses import VERB_LIST, verbs_in
from glossator.vietnam.operations.places import Place, PlaceReader

_PHRASE = "<plural>? (<phrase_kinds> ':'?)? '\"' words:(QUOTED+) '\"'"
_SIDE = "<into_place>? <at_once>? (before:<before> | after:<after>)"
_COUNT = "(<few> (<units> | <parts.paragraph>) <new>? &(<into_place> | <before> | <after>))?"  # một khoản mới

_VERBS = rule(f"(<also> ','?)? {VERB_LIST} {_COUNT}")  # Sửa đổi, bổ sung
_PASSIVE_VERBS = rule(f"<passive> {VERB_LIST} <anew>?")  # … được sửa đổi
_WORDS = rule(_PHRASE)  # cụm từ “…”
_NEW_WORDS = rule(f"(<by> | <into>) {_PHRASE}")  # bằng cụm từ “…”
_BESIDE_WORDS = rule(f"{_SIDE} {_PHRASE}")  # vào sau cụm từ “…”
_AT_AN_END = rule("<into_place> (before:<start_of> | after:<end_of>) <of>?")  # vào đầu …
_SOME_OF = rule("<some> <units> ((',' | <and>) <units>)* (<of> | <in>)?")  # một số khoản của Điều 5
_BESIDE_PLACE = rule(_SIDE)  # vào sau khoản 2
_INSIDE_PLACE = rule("<into_place> | <in>")  # vào Điều 5
_NEW_PLACE = rule("<correspondingly>? <by>")  # bằng Phụ lục I ban hành kèm theo Thông tư này
_LOCATION = rule(
    "(<provided_in> | <in> | <rules> &<units>)? <whole>? (<instructions.listed_places> ':')? ':'? <plural>?"
)  # tại …
_IN = rule("<in> <plural>?")
_PLURAL = rule("<plural>")
_SPLIT = rule("<into> <plural>?")  # thành các điều 5, 5a và 5b
_THROUGHOUT = rule("<in> <whole> (<types> | <document>) &(MARK | $)")  # trong toàn bộ Nghị định
_AFTER_SETTING = rule("(',' | ':')? &(<change_verbs> | <plural>? <phrase_kinds>)")  # Tại Điều 5, thay …
_SEPARATOR = rule(
    "',' | ';' | '.' | '/' | ':' | '\"' $ | <and> | <as_follows> | <new>"
    " | (<parts.paragraph> | <rules>) <following> &':'"
    " | <attached_to> &(MARK | $) | <instructions.listed_places>"
)


@dataclass(eq=False)
class Edit:
    """One thing that an instruction says to do, before its provisions are located."""

    verbs: frozenset[str]
    words: str | None = None
    """None if it acts on provisions."""
    new_words: str | None = None
    side: Literal["before", "after"] | None = None
    beside_words: str | None = None
    places: list[Place] = field(default_factory=list)
    beside: Place | None = None
    inside: Place | None = None
    source: Place | None = None
    """The instructing document's own annex, which is the new text."""
    new_heading: range | None = None

    @property
    def is_of_heading(self) -> bool:
        return [place.part for place in self.places] == ["heading"]


class InstructionParser:
    """`verbs` and `begun` are what a lead-in has said, if the statement is one of its items."""

    def __init__(
        self,
        wording: Tokens,
        statement: Statement,
        bystanders: Container[Mention],
        verbs: frozenset[str] = frozenset(),
        begun: Sequence[Edit] = (),
    ) -> None:
        self._wording, self._at, self._stop = wording, statement.start, statement.stop
        self._new_reader = partial(PlaceReader, wording, statement, bystanders)
        self.reader = self._new_reader()
        self._verbs, self._has_new_verb = verbs, False
        self._edits = [replace(edit, places=[]) for edit in begun]
        self._group = list(self._edits)
        """The edits that were listed together last."""
        self._placing: list[Edit] = []
        self._is_active = False
        """A verb has come before its object, so a passive one only says what happened earlier."""
        self.has_setting = False

    def parse(self) -> list[Edit] | None:
        elements: tuple[Callable[[], bool], ...] = (
            self._verb,
            self._words,
            self._new_words,
            self._beside_words,
            self._some_of,
            self._split,
            self._related_place,
            self._places,
            self._document,
            self._throughout,
            lambda: bool(self._take(_SEPARATOR)),
        )
        setting = self._setting()
        self.has_setting = bool(setting)
        while self._at < self._stop:
            if not any(element() for element in elements):
                return None
        if setting and not self._settle_in(setting):
            return None
        return self._edits if self._edits and all(edit.verbs for edit in self._edits) else None

    def _setting(self) -> list[Place]:
        """The places or the document that are named before the verb."""
        reader, opening = self._new_reader(), _IN.at(self._wording, self._at, self._stop)
        if not opening:
            return []
        places, at = reader.places(opening.end()) or ([], opening.end())
        if cited := reader.document(at):
            places, at = places or [reader.whole()], cited
        if not places or not (found := _AFTER_SETTING.at(self._wording, at, self._stop)):
            return []
        self._at = found.end()
        return places

    def _settle_in(self, setting: list[Place]) -> bool:
        """Returns whether it is clear where in the setting each edit lies."""
        named = self.reader.all
        if named and (len(setting) > 1 or any(place.mention for place in named)):
            return False
        for place in named:
            place.mention = setting[0].mention
        named += setting  # as if it came last, which is where `locate` looks
        self._edits = self._edits or [Edit(self._verbs, places=[place]) for place in setting]
        for edit in self._edits:
            edit.places = edit.places or (setting if edit.words else [])
        return True

    def _take(self, element: Rule) -> Match | None:
        if found := element.at(self._wording, self._at, self._stop):
            self._at = found.end()
        return found

    def _quoted(self, found: Match) -> str:
        return self._wording.plain(*found.span("words"))

    def _verb(self) -> bool:
        if self._group and not self._is_active and (found := self._take(_PASSIVE_VERBS)):
            self._verbs = verbs_in(self._wording, *found.span("verbs"))
            for edit in [*self._group, *takewhile(lambda edit: not edit.verbs, self._edits)]:
                edit.verbs = self._verbs
            self._given_provisions()
        elif found := self._take(_VERBS):
            self._verbs, self._has_new_verb = verbs_in(self._wording, *found.span("verbs")), True
            self._is_active = True
        return bool(found)

    @property
    def _has_one_subject(self) -> bool:
        """A provision, and no words."""
        return len(self._edits) == len(self.reader.all) == 1 and not self._edits[0].words

    def _given_provisions(self) -> None:
        """In "Điều 2 được bổ sung khoản 4" the subject only holds what is inserted."""
        if self._verbs != {"insert"} or not self._has_one_subject:
            return
        if read := self.reader.places(_PLURAL.after(self._wording, self._at, self._stop)):
            self.reader.all.append(holder := self.reader.all.pop(0))  # `locate` looks at what follows
            self._edits = [Edit(self._verbs, places=[place], inside=holder) for place in read[0]]
            self._group = list(self._edits)
            self._at = read[1]

    def _split(self) -> bool:
        """A provision becomes several, of which the first keeps its number."""
        found = _SPLIT.at(self._wording, self._at, self._stop) if self._has_one_subject else None
        read = self._new_reader().places(found.end()) if found else None
        if not read or read[0][0].provision != self.reader.all[0].provision:
            return False
        self.reader.all += read[0][1:]
        self._edits += [Edit(frozenset({"insert"}), places=[place]) for place in read[0][1:]]
        self._at = read[1]
        return True

    def _begin(self, edits: list[Edit]) -> None:
        last = self._group[-1] if self._group else None
        is_done = last and (last.new_words or last.side or last.source or bool(last.words) == bool(last.places))
        is_listed = last and not is_done and not self._has_new_verb and bool(last.words) == bool(edits[0].words)
        self._group = self._group if is_listed else []
        self._group += edits
        self._edits += edits
        self._has_new_verb = False

    def _words(self) -> bool:
        if found := self._take(_WORDS):
            self._begin([Edit(self._verbs, self._quoted(found))])
        return bool(found)

    def _trailing(self, lacks: Callable[[Edit], bool]) -> list[Edit]:
        """What is said once at the end holds for all the phrases before it that wait for it."""
        return list(takewhile(lambda edit: bool(edit.words) and lacks(edit), reversed(self._edits)))

    def _new_words(self) -> bool:
        found = _NEW_WORDS.at(self._wording, self._at, self._stop)
        if found and len(self._group) == 1 and not (edit := self._group[0]).words and edit.is_of_heading:
            edit.new_heading, self._at = range(*found.span("words")), found.end()
            return True
        waiting = self._trailing(lambda edit: not edit.new_words and edit.verbs == self._verbs) if found else []
        for edit in waiting:
            assert found
            edit.new_words, self._at = self._quoted(found), found.end()
        return bool(waiting)

    def _beside_words(self) -> bool:
        if not (self._group and self._group[-1].words):
            return False
        if not (found := self._take(_BESIDE_WORDS) or self._take(_AT_AN_END)):
            return False
        if self._group[-1].side:  # "… trước cụm từ A tại khoản 1 và trước cụm từ B tại khoản 2"
            self._group = [replace(edit, places=[]) for edit in self._group]
            self._edits += self._group
        for edit in self._group:
            edit.side = "before" if found["before"] else "after"
            edit.beside_words = self._quoted(found) if "words" in found.re.groupindex else None
        return True

    def _some_of(self) -> bool:
        """Only the new text says which."""
        found = _SOME_OF.at(self._wording, self._at, self._stop) if self._has_new_verb else None
        if not found or not (read := self.reader.places(found.end())) or len(read[0]) > 1:
            return False
        self._begin([Edit(self._verbs, inside=read[0][0])])
        self._at = read[1]
        return True

    def _related_place(self) -> bool:
        """What new provisions stand beside or in, or what they are replaced with."""
        is_bare_verb = self._has_new_verb and self._verbs == {"insert"}  # "Bổ sung vào sau Điều 5 như sau"
        if not is_bare_verb and (self._has_new_verb or not self._group or self._group[-1].words):
            return False
        end = _AT_AN_END.at(self._wording, self._at, self._stop) if is_bare_verb else None
        if end and end["after"] and (read := self.reader.places(end.end())):  # "Bổ sung vào cuối khoản 2 như sau"
            for place in read[0]:
                place.part, place.ordinal = "paragraph", -1
            self._begin([Edit(self._verbs, side="after", places=[place]) for place in read[0]])
            self._at = read[1]
            return True
        for link in (_BESIDE_PLACE, _INSIDE_PLACE, _NEW_PLACE):
            found = link.at(self._wording, self._at, self._stop)
            read = found and self.reader.places(found.end())
            if not found or not read:
                continue
            if is_bare_verb:
                self._begin([Edit(self._verbs)])
            places, self._at = read
            if link is _NEW_PLACE:
                self.reader.leave_to_scope(but=places)
            if link is _NEW_PLACE and len(places) == len(self._group):
                for edit, source in zip(self._group, places, strict=True):
                    edit.source = source
            elif link is _NEW_PLACE and len(places) == 1:
                for edit in self._group:
                    edit.source = places[0]
            elif link is _NEW_PLACE or len(places) > 1:
                self._edits[0].verbs = frozenset()  # which goes with which is not known
            for edit in self._group if link is not _NEW_PLACE else ():
                if link is _INSIDE_PLACE:
                    edit.inside = places[0]
                else:
                    edit.side, edit.beside = "before" if found["before"] else "after", places[0]
            return True
        return False

    def _places(self) -> bool:
        if not (read := self.reader.places(_LOCATION.after(self._wording, self._at, self._stop))):
            return False
        # "Bãi bỏ Điều 5; cụm từ “…” tại Điều 6; Điều 7" goes back to whole provisions.
        lists_provisions = any(not edit.words and edit.verbs == self._verbs for edit in self._edits[:1])
        goes_back = lists_provisions and self._wording.word(self._at - 1) == ";" and not _IN.at(self._wording, self._at)
        places, self._at = read
        if self._edits and self._edits[-1].words and not (self._has_new_verb or goes_back):
            self._placing = self._trailing(lambda edit: not edit.places) or self._placing
            for edit in self._placing:
                edit.places += places
        else:
            self._begin([Edit(self._verbs, places=[place]) for place in places])
        return True

    def _throughout(self) -> bool:
        waiting = self._trailing(lambda edit: not edit.places)
        if not waiting or not self._take(_THROUGHOUT):
            return False
        for edit in waiting:
            edit.places.append(self.reader.whole())
        return True

    def _document(self) -> bool:
        if not self._edits or (stop := self.reader.document(self._at)) is None:
            return False
        for edit in self._trailing(lambda edit: not edit.places):
            edit.places.append(self.reader.whole())
        self._at = stop
        return True
