"""Turn an amending instruction and its new text into operations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from glossator.document import (
    ChangeHeading,
    DeleteWords,
    InsertProvision,
    InsertWords,
    Operation,
    Repeal,
    ReplaceProvision,
    ReplaceWords,
    Unparsed,
)
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.findings import Common, Findings
from glossator.vietnam.operations.instructions import Edit
from glossator.vietnam.operations.new_text import NewText
from glossator.vietnam.operations.places import Place, locate
from glossator.vietnam.operations.scopes import Scope
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit

_REPLACING = {"amend", "replace", "swap", "insert"}
_REMOVING = {"repeal", "delete"}
_KEEPS_THE_REST = rule(
    "'('? <plural> (points:<units.point> | <units.clause>) (~'.'){0,12}? <others> (~'.'){0,12}? <unchanged>"
)


class Unreadable(Exception):  # noqa: N818 (it is no error: the instruction becomes an `Unparsed`)
    pass


class Lowering:
    """Of one instruction, whose `places` are all that it names, in order."""

    def __init__(
        self, findings: Findings, statement: Statement, places: list[Place], lead_in: Statement | None
    ) -> None:
        self._findings, self._statement, self._places, self._lead_in = findings, statement, places, lead_in
        self._tokens = findings.reading.tokens
        self._scope = findings.scopes.around(statement.node)
        self._runs_with_headings = {place.run for place in places if place.part == "heading" and place.run}
        self._new_text = NewText(self._tokens, statement.node.quotation)

    def operations(self, edits: Sequence[Edit]) -> list[tuple[Mention, Operation]]:
        """Each with the mention of its target. Raises `Unreadable`."""
        edits = [whole for edit in edits for whole in self._with_places(edit)]
        if not locate(self._places, self._scope):
            raise Unreadable
        # A whole provision takes its lines before a heading or a paragraph can claim them.
        by_turn = sorted(edits, key=lambda edit: {None: 0, "heading": 1}.get(edit.places[0].part, 2))
        made = {id(edit): list(self._of_words(edit) if edit.words else self._of_provision(edit)) for edit in by_turn}
        found = [pair for edit in edits for pair in made[id(edit)]]
        if self._keeps_the_rest(edits):
            raise Unreadable
        if not self._new_text.is_spent:
            found += self._left_over()
        return found

    @property
    def scope(self) -> Scope:
        """For its new text."""
        named = [place for place in self._places if place.mention]
        mentions = tuple({place.mention.target: place.mention for place in named if place.mention}.values())
        return Scope(mentions, Provision.around([place.provision or WHOLE for place in named]))

    def _keeps_the_rest(self, edits: Sequence[Edit]) -> bool:
        """ "Các khoản khác giữ nguyên" follows new text for what was named as a whole article."""
        node = self._statement.node
        after = node.children[-1] if node.quotation and node.children else None
        kept = after and after.kind == "paragraph" and _KEEPS_THE_REST.at(self._tokens, after.body, after.stop)
        if not kept:
            return False
        named = (place.provision for edit in edits for place in edit.places if not (edit.words or place.part))
        return any(one and one.unit < (Unit.POINT if kept["points"] else Unit.CLAUSE) for one in named)

    def _with_places(self, edit: Edit) -> Iterator[Edit]:
        """With none named, words change throughout the scope, and new provisions are those that are quoted."""
        if self._is_only_holder(edit):
            edit.places[0].part = edit.places[0].ordinal = None
            edit = replace(edit, places=[], side=None, inside=edit.places[0])
        if edit.places:
            yield edit
            return
        related = edit.beside or edit.inside
        at = self._places.index(related) if related else len(self._places)
        implied = [self._scope.within] if edit.words else self._new_text.top
        outer = edit.inside.provision if edit.inside else None
        if not implied or (outer and any(cited.unit <= outer.unit for cited in implied)):
            raise Unreadable
        self._places[at:at] = places = [Place(cited, mention=related.mention if related else None) for cited in implied]
        yield from (replace(edit, places=[place]) for place in places)

    def _is_only_holder(self, edit: Edit) -> bool:
        """As Điều 3 is in "Bổ sung Điều 3 như sau: “4. …”", where the new text has some of its later clauses."""
        top, (place, *others) = self._new_text.top, self._places or [Place(None)]
        is_part = place.part and not (place.ordinal == -1 and edit.side == "after")  # "vào cuối Điều 3" names none
        if others or edit.places != [place] or edit.words or edit.beside or is_part:
            return False
        unit = place.provision.unit if place.provision else Unit.ANNEX
        return unit >= Unit.ARTICLE and self._new_text.starts_late and all(cited.unit == unit + 1 for cited in top)

    def _common(self, places: Sequence[Place]) -> tuple[Mention, Common]:
        place, lead_in = places[0], self._lead_in
        if not place.mention or place.own:
            raise Unreadable
        common = self._findings.common(self._statement, place.mention.target, (p.provision or WHOLE for p in places))
        common["part"], common["ordinal"], common["partial"] = place.part, place.ordinal, bool(place.part)
        common["item"] = place.item
        common["lead_in"] = self._tokens.offsets(lead_in.start, lead_in.stop) if lead_in else None
        return place.mention, common

    def _of_words(self, edit: Edit) -> Iterator[tuple[Mention, Operation]]:
        old, new, side, beside = edit.words or "", edit.new_words, edit.side, edit.beside_words
        for _, alike in groupby(edit.places, key=lambda place: (place.mention, place.part, place.ordinal, place.item)):
            mention, common = self._common(list(alike))
            common["partial"] = True
            if new and edit.verbs <= _REPLACING and (beside or not side):
                yield mention, ReplaceWords(**common, old=old, new=new, side=side, beside=beside)
            elif not new and edit.verbs <= _REMOVING and (beside or not side):
                yield mention, DeleteWords(**common, old=old, side=side, beside=beside)
            elif not new and edit.verbs == {"insert"} and side:
                yield mention, InsertWords(**common, new=old, side=side, beside=beside)
            else:
                raise Unreadable

    def _of_provision(self, edit: Edit) -> Iterator[tuple[Mention, Operation]]:
        (place,) = edit.places
        inserts = edit.verbs == {"insert"} or bool(edit.beside)
        if place.own and inserts:  # "Bổ sung Phụ lục IIa ban hành kèm theo Thông tư này"
            mention = (edit.beside and edit.beside.mention) or self._scope.mention
            edit, place = replace(edit, source=place), replace(place, own=False, mention=mention)
        mention, common = self._common([place])
        provision = place.provision or WHOLE
        if not (provision or place.item) or (provision.is_range and not edit.verbs <= _REMOVING):
            raise Unreadable
        if edit.verbs <= _REMOVING and self._may_mean_heading(place):
            raise Unreadable
        if edit.verbs <= _REMOVING:
            yield mention, Repeal(**common)
        elif not edit.verbs <= _REPLACING or (place.part == "heading" and edit.beside):
            raise Unreadable
        elif place.part == "heading":
            heading = edit.new_heading or self._new_text.heading(provision)
            yield mention, ChangeHeading(**common, wording=self._offsets(heading))
        else:
            lines = self._wording(edit, place, inserts, common)
            if not inserts:
                yield mention, ReplaceProvision(**common, wording=lines)
            else:
                holder = edit.inside.provision if edit.inside and provision and provision.unit == Unit.ARTICLE else None
                beside = str(edit.beside.provision) if edit.beside else str(holder) if holder else None
                yield mention, InsertProvision(**common, wording=lines, side=edit.side, beside=beside)

    def _may_mean_heading(self, place: Place) -> bool:
        """As Mục 2 may in "Bãi bỏ tên Mục 1, Mục 2"."""
        return not place.part and place.run in self._runs_with_headings

    def _wording(self, edit: Edit, place: Place, inserts: bool, common: Common) -> tuple[int, ...]:
        provision = place.provision or WHOLE
        is_annexed = place.item or provision.unit == Unit.ANNEX
        if is_annexed and not self._statement.node.quotation:
            return self._own_annex(edit.source or place)
        if place.item:
            return self._offsets(self._new_text.everything())
        if place.part:
            return self._offsets(self._new_text.paragraphs(provision))
        if lines := self._new_text.of(provision):
            return self._offsets(lines)
        if not inserts:
            common["part"] = "body"
        return self._offsets(self._new_text.without_number(provision))

    def _own_annex(self, source: Place) -> tuple[int, ...]:
        """Many copies have no annexes, and that takes nothing from what the instruction says."""
        annexes = [node for node in self._findings.reading.root.children if node.unit == Unit.ANNEX]
        named = [node for node in annexes if node.provision == source.provision and source.own and not source.item]
        return self._offsets(range(named[0].start, named[0].end)) if len(named) == 1 else ()

    def _offsets(self, lines: range | None) -> tuple[int, int]:
        if not lines:
            raise Unreadable
        return self._tokens.offsets(lines.start, lines.stop)

    def _left_over(self) -> Iterator[tuple[Mention, Operation]]:
        """The quotation has more than the instruction names, so the articles that hold those places may change more."""
        articles = {(place.mention, (place.provision or WHOLE).article) for place in self._places if place.mention}
        for mention, article in sorted(articles, key=lambda pair: (pair[0].start, pair[1])):
            common = self._findings.common(self._statement, mention.target, [article])
            common["partial"] = True
            yield mention, Unparsed(**common)
