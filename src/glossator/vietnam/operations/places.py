"""The places that an instruction names: provisions or their parts, and the documents that hold them."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import cast

from glossator.document import Part
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.runs import Run, find_runs
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.grammar import LEXICON, rule
from glossator.vietnam.operations.reports import AS_AMENDED
from glossator.vietnam.operations.scopes import Scope
from glossator.vietnam.structure.labels import UNIT, read_ordinal, unit_named
from glossator.vietnam.structure.provisions import ATTACHMENT, THIS, WHOLE, Provision, Unit

_NUMBERED_THROUGHOUT = (Unit.ANNEX, Unit.PART, Unit.CHAPTER, Unit.ARTICLE)
_PART = LEXICON.table("parts")
_ORDINAL = rule("<ordinal_sign>? number:(!YEAR NUMBER) | last:<end_of> <together_with>? | same:<this>")
_OF = rule("(<of> | <in>)? <plural>?")
_TO_DOCUMENT = rule(
    "','? (<of> | <in> | <provided_in>)? <whole>? (attachment:((<attachments> | <list>) (~(';' | '\"')){0,60}?))?"
    " (<passive>? <attached_to>)? (<of> | <in>)? &<heads>"
)
_SEMICOLON = rule("';'")
_OWN_DOCUMENT = rule("<this_document>")
_REMARK = rule(f"'(' {AS_AMENDED} (~('(' | ')'))*+ ')' | '(' (~('(' | ')' | <except> | <units> | QUOTED))*+ ')'")
_AS_AMENDED = rule(
    f"','? {AS_AMENDED} !((',' <change_verbs>)? <anew>? (<as_follows> | <into>) | <plural>? <few>? <units>)"
)
_BY_DOCUMENT = rule("<by_agent> (<units> | <heads>)")
_OPENS_NAME = rule("('-' | '.' | <about>) &WORD")
_OPENS_ANNEX_NAME = rule("'-' | '.' | !(<annexed> | <and> | <into_place>) &WORD | &<list>")
_PHRASE = "<plural>? <phrase_kinds>? ':'? '\"'"
_VERBS = "<change_verbs> ((',' | <and>)? <change_verbs>)?"
_NEXT_ELEMENT = (
    f"<as_follows> | ':' | (<by> | <into>) ({_PHRASE} | <units> | <annexed>) | <into_place> (<before> | <after>)"
    f" | <passive> {_VERBS} <anew>? &(<as_follows> | <into> | <by> | ':' | <plural>? <units>)"
    f" | (',' | ';' | '.' | <and>) ({_VERBS} ({_PHRASE} | <plural>? (<units> | <annexed>) | <parts>) | {_PHRASE})"
)
_NEXT_PLACE = "(',' | ';' | <and>){1,4} <in>? <plural>? place:&(<units> | <parts> | <annexed>)"
_ENDS_NAME = rule(f"{_NEXT_ELEMENT} | ';' | {_NEXT_PLACE} | <passive>? <attached_to> | (<of> | <in>) <heads> | $")
_ENDS_TITLE = rule(f"{_NEXT_ELEMENT} | {_NEXT_PLACE} | $")
_OF_REGULATION = rule(f"<of> <attachments> (~(<units> NUMBER | QUOTED)){{0,30}}? &({_NEXT_ELEMENT} | ';' | '.' | $)")
_ANNEX = rule("<units.annex>")
_AFTER_ITEMS = (
    f"{_NEXT_ELEMENT} | ';' | '.' $ | $ | <correspondingly> | (',' | <and>) <in>? (<units.article> | <units.annex>)"
    " | <passive>? <attached_to> | (<of> | <in>) <heads>"
)
_ITEMS = rule(
    "item:((<rules> | <units.part> | <whole>){0,2} <plural>? (<annexed> | <units.annex>)"
    " (~(<units.article> NUMBER | <change_verbs> <phrase_kinds>))*?)"
    f" ((<citations.within> | <in>)? &<units.annex> | &({_AFTER_ITEMS}))"
)
_QUALIFIES = rule("(',' | '(' | ';') <except> | <time.since> | '\"'")


@dataclass(eq=False)
class Place:
    provision: Provision | None
    """As cited. None for a part that is named alone, such as "tên điều"; it is then that of its neighbour."""
    part: Part | None = None
    ordinal: int | None = None
    item: str | None = None
    unit: Unit | None = None
    """Of the provision whose part is named alone."""
    run: Run | None = None
    mention: Mention | None = None
    attached: bool = False
    """It lies in a regulation or a list that is attached to the document."""
    own: bool = False
    """It lies in the instructing document."""


class PlaceReader:
    def __init__(self, wording: Tokens, statement: Statement, bystanders: Container[Mention]) -> None:
        self._wording, self._stop = wording, statement.stop
        self._runs = {
            piece.start: (piece, run) for run in statement.runs for piece in _between_semicolons(wording, run)
        }
        self._mentions = {mention.start: mention for mention in statement.mentions}
        self._not_places = {run.start for m in statement.mentions if m in bystanders for run in m.runs}
        self.all: list[Place] = []
        self._waiting = 0
        """The first place that no document has followed."""
        self._last_document = Place(WHOLE)

    def places(self, at: int) -> tuple[list[Place], int] | None:
        """Those of one phrase, and the token after it."""
        if items := self._items(at):
            return items
        first = Place(None)
        if part := _PART.at(self._wording, at, self._stop):
            first.part, at = cast(Part, part.lastgroup), part.end()
            if first.part == "preamble":
                self.all.append(preamble := Place(WHOLE, "preamble"))
                return [preamble], at
            at = self._read_which(first, at)
        run, whole = self._runs.get(_OF.after(self._wording, at, self._stop) if part else at, (None, None))
        if not run and not (part and (first.ordinal or first.part in ("heading", "opening") or first.provision)):
            return None
        found = [Place(provision, run=whole) for provision in run.provisions] if run else [first]
        for place in found[: self._count_with_part(run)] if run else ():
            place.part, place.ordinal = first.part, first.ordinal
        self.all += found
        return found, self._past_description(run.stop, run.provisions[-1]) if run else at

    def _items(self, at: int) -> tuple[list[Place], int] | None:
        """Forms, tables or rows of an annex, whose labels are of any shape: "Mẫu số 02a tại Phụ lục I"."""
        wording = self._wording
        if at in self._runs or not (found := _ITEMS.at(wording, at, self._stop)):
            return None
        if any(start in self._mentions for start in range(at, found.end("item"))):
            return None  # the words are those of some title
        place, stop = Place(WHOLE, "annex", item=wording.plain(at, found.end("item"))), found.end()
        run, _ = self._runs.get(stop, (None, None))
        if run and all(cited.steps[0][0] == Unit.ANNEX for cited in run.provisions):
            places = [replace(place, provision=Provision(cited.steps[:1])) for cited in run.provisions]
            stop = self._past_description(run.stop, ATTACHMENT)
        else:
            annex = _ANNEX.at(wording, stop, self._stop)
            places, stop = [place], self._past_description(annex.end(), ATTACHMENT) if annex else found.end("item")
        self.all += places
        return places, stop

    def _read_which(self, place: Place, at: int) -> int:
        """Which paragraph it is, or which unit's heading."""
        wording = self._wording
        if place.part not in ("paragraph", "bullet"):
            at = _OF.after(wording, at, self._stop) if UNIT.at(wording, _OF.after(wording, at), self._stop) else at
            unit = UNIT.at(wording, at, self._stop) if at not in self._runs else None
            place.unit = unit and unit_named(unit.lastgroup)
            return unit.end() if unit else at
        if spelt := read_ordinal(wording, at, self._stop):
            place.ordinal, at = spelt
        elif found := _ORDINAL.at(wording, at, self._stop):
            at = found.end()
            if found["same"] and self.all:
                place.provision, place.ordinal = self.all[-1].provision, self.all[-1].ordinal
            elif found["last"] or (found["number"] and len(wording.word(at - 1)) <= 2):
                place.ordinal = -1 if found["last"] else int(wording.word(at - 1))
        return at

    def _count_with_part(self, run: Run) -> int:
        """In "tên các Điều 5, 6 và khoản 2 Điều 7" the part is that of the provisions under the first unit word."""
        words = [word.start() for word in UNIT.all(self._wording, run.start, run.stop)]
        first = find_runs(self._wording, run.start, words[1] if len(words) > 1 else run.stop)
        return sum(len(alone.provisions) for alone in first)

    def _past_description(self, at: int, provision: Provision) -> int:
        """A heading after its number, or a remark on who amended it before."""
        wording = self._wording
        opening = _OPENS_ANNEX_NAME if provision.steps[0][0] == Unit.ANNEX else _OPENS_NAME
        at = _REMARK.after(wording, at, self._stop)
        if amended := _AS_AMENDED.at(wording, at, self._stop):
            return self._past_title(amended.end() if _BY_DOCUMENT.at(wording, amended.end()) else at)
        if not opening.at(wording, at, self._stop):
            return at
        end = _ENDS_NAME.search(wording, at, self._stop)
        assert end  # the rule ends with $
        is_name = opening.at(wording, at, end.start()) and not _QUALIFIES.search(wording, at, end.start())
        cites = any(start in self._runs or start in self._mentions for start in range(at, end.start()))
        return _REMARK.after(wording, end.start(), self._stop) if is_name and not cites else at

    def document(self, at: int) -> int | None:
        """Give the places so far the document that is cited at a token. Returns the token after its title."""
        link = _TO_DOCUMENT.at(self._wording, at, self._stop)
        if not link and (regulation := _OF_REGULATION.at(self._wording, at, self._stop)):
            for place in self.all[self._waiting :]:
                place.attached = True
            return regulation.end()
        own = link and _OWN_DOCUMENT.at(self._wording, link.end(), self._stop)
        mention = link and self._mentions.get(link.end())
        if not link or not (own or mention):
            return None
        self._last_document = Place(WHOLE, mention=mention or None, attached=bool(link["attachment"]), own=bool(own))
        for place in self.all[self._waiting :]:
            place.mention, place.attached, place.own = mention or None, bool(link["attachment"]), bool(own)
        self._waiting = len(self.all)
        return own.end() if own else self._past_title(mention.stop) if mention else None

    def leave_to_scope(self, but: Sequence[Place]) -> None:
        """The next document is that of these places alone."""
        self._waiting = len(self.all) - len(but)

    def whole(self) -> Place:
        """The document that was read last."""
        self.all.append(place := replace(self._last_document))
        self._waiting = len(self.all)
        return place

    def _past_title(self, start: int) -> int:
        """A title may hold anything, so it lasts until the instruction clearly goes on, or is qualified."""
        for end in _ENDS_TITLE.all(self._wording, start, self._stop):
            is_place = end["place"] is not None
            if not is_place or (end.end() not in self._not_places and self._starts_place(end.end())):
                qualifier = _QUALIFIES.search(self._wording, start, end.start())
                return qualifier.start() if qualifier else end.start()
        return self._stop

    def _starts_place(self, at: int) -> bool:
        return at in self._runs or not UNIT.at(self._wording, at, self._stop)


def _between_semicolons(wording: Tokens, run: Run) -> Iterator[Run]:
    """A semicolon may end the places of one thing, and start the next."""
    edges = [run.start - 1, *(mark.start() for mark in _SEMICOLON.all(wording, run.start, run.stop)), run.stop]
    for before, stop in pairwise(edges):
        yield from find_runs(wording, before + 1, stop)


def locate(places: Sequence[Place], scope: Scope) -> bool:
    """Complete each place from those after it in the sentence, then from the scope. Returns whether all could be."""
    following: Place | None = None
    for place in reversed(places):
        beside = following.provision if following and following.mention is place.mention else None
        if place.provision is None:
            place.provision = (_owner(place, beside) or None) if beside else None
        elif beside and place.provision and place.provision.steps[0][0] not in _NUMBERED_THROUGHOUT:
            place.provision = place.provision.under(beside)
        following = place if place.provision else following
    previous = None
    for place in places:
        place.mention = place.mention or (None if place.own else previous.mention if previous else scope.mention)
        is_in_scope = scope.mention and place.mention and place.mention.target.key == scope.mention.target.key
        outer = scope.within if is_in_scope else WHOLE
        if place.attached or (is_in_scope and scope.attachment):
            outer = outer.under(ATTACHMENT) if outer else ATTACHMENT
        place.provision = _located(place, outer, previous)
        previous = place
    return all(place.provision is not None and (place.mention or place.own) for place in places)


def _owner(place: Place, neighbour: Provision) -> Provision:
    """Of "tên điều" in "tên điều và khoản 1 Điều 5", or of "đoạn mở đầu" in "đoạn mở đầu và điểm a khoản 1"."""
    if place.unit is None and place.part != "heading":
        return Provision(neighbour.steps[:-1] or neighbour.steps) if neighbour.unit > Unit.ARTICLE else neighbour
    return Provision(tuple(step for step in neighbour.steps if step[0] <= (place.unit or Unit.ARTICLE)))


def _located(place: Place, outer: Provision, previous: Place | None) -> Provision | None:
    cited = place.provision
    if place.item and not cited:
        return outer if outer and outer.steps[0][0] == Unit.ANNEX else WHOLE
    if cited is None:
        return (outer.article if place.part == "heading" else outer) or None
    if not cited:
        return outer if place.attached else cited
    if any(label == THIS for _, label in cited.steps):  # that of the lead-in, or the one just named
        earlier = previous.provision if previous else None
        return (cited.seen_from(earlier) if earlier else None) or cited.seen_from(outer)
    located = cited.under(outer)
    return located if located.is_located else None
