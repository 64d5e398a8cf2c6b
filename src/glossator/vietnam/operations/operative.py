"""Clauses that end, suspend, postpone or continue a document, and those that change it in words that were not read."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial

from msgspec import structs

from glossator.document import Action, Continue, Operation, Postpone, Repeal, Suspend, Unparsed
from glossator.text.tokens import bounds
from glossator.vietnam.citations.dates import day_at
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Statement, starting_in
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.clauses import FROM_WHEN, LASTS_LONGER, Clause, exception_words, find_exception
from glossator.vietnam.operations.findings import Findings
from glossator.vietnam.operations.operands import Extent, Operand, find_operands
from glossator.vietnam.operations.savings import Endings, SavingClause
from glossator.vietnam.operations.scopes import Scope
from glossator.vietnam.operations.timing import WITH_START, Timing, read_length, read_timing, read_until
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit
from glossator.vietnam.structure.tree import Node

_ANNOUNCES_LIST = rule("<lists.announcing> (~'.'){0,120} | ':'")
_ABOUT_DOCUMENTS = rule("<lists.documents> | <rules> | <units.article> | <units.clause>")
_ONLY_PARTS = rule("<in_part> | <some> !<lists.documents> | <plural> <units> | <lists.some_matters>")
_DOCUMENTS_AND_PARTS = rule(
    "<plural> <lists.documents> (~(';' | ':')){0,22}? (',' | <and>) (<plural> | <some>)? (<units.article> | <rules>)"
    " | (<units> | <rules>) (',' | <and>) <plural>? <lists.documents> <following>"
)
_OF_DOCUMENTS = rule("<of> | <in> | <units.part>")
_SINGLES_OUT = rule(f"<singles_out> {LASTS_LONGER}")
_SOME_MATTERS = rule("<rules> (<about> | <concerning>)")
_WORDS = rule("<lists.words>")
_LIMITED = rule("<lists.limited>")
_NARROWED = rule("<lists.narrowed>")
_CONDITIONAL = rule("<if> | <then> | <which>")
_RESPECTIVELY = rule("<respectively>")
_LISTED_IN_ANNEX = rule("<document> (~';'){0,110}? (<units.annex> | <list>)")
ANNEXED = rule("<units.annex> | <annexed> | <attachments> (~';'){0,90}? <attached_to>")
_NEXT_ITEM = rule("';' <and>?")
_CAPTION = rule("'(' <attached_to>")
_FINAL_HEADING = rule("<structure.final_headings>")
_NEW_START = rule("(<to> | <time.moved_to>) &<day>")
_MOST_OPEN_SAVINGS = 50


@dataclass(frozen=True, slots=True)
class _Listing:
    """A lead-in whose verb acts on each item below it."""

    clause: Clause
    statement: Statement
    extent: Extent
    parts_only: bool


@dataclass(frozen=True, slots=True)
class _Setting:
    """A clause where it stands."""

    statement: Statement
    clause: Clause
    listing: _Listing | None
    announces: bool
    """The paragraphs below it give the details."""
    is_narrowed: bool
    is_conditional: bool


class OperativeWording:
    """Reads a document's statements in order, since a lead-in governs the paragraphs below it."""

    def __init__(self, findings: Findings, lead_ins: Container[Node | None]) -> None:
        self._findings, self._lead_ins = findings, lead_ins
        self._wording = wording = findings.reading.wording
        self.announcing: set[Node] = set()
        """Lead-ins whose items change a text."""
        self._last_endings: tuple[Node | None, Endings] = None, Endings([])
        self._listings: dict[Node, _Listing] = {}
        self._excepting: dict[Node, Endings] = {}
        self._open_savings: dict[Node, list[int]] = {}
        """By lead-in: where among the operations those savings are that leave it to its items to say what is kept."""
        # The operands of a clause, and the items of a list, share the words that state their time.
        self._timing_at = cache(partial(read_timing, wording, own=findings.reading.header.identity))
        self._annexed_in = cache(partial(ANNEXED.search, wording))
        self._until_in, self._length_in = cache(partial(read_until, wording)), cache(partial(read_length, wording))

    def read_exception(self, statement: Statement) -> bool:
        """An item under "… hết hiệu lực, trừ:", or "Riêng Điều 5 …" after an ending. Returns whether it is one."""
        node, (last_node, endings) = statement.node, self._last_endings
        is_of_last = last_node is node and all(map(endings.ends_whole, statement.mentions))
        if not (is_of_last and _SINGLES_OUT.at(self._wording, statement.start)):
            governor = (
                next((one for one in node.governors() if one in self._excepting), None) if self._excepting else None
            )
            if not governor:
                return False
            endings = self._excepting[governor]
            self._extend_savings(governor, statement)
        self._findings.settled.update(statement.mentions)
        if statement.loose or not statement.internal:
            saving = SavingClause(self._wording, statement, statement.span, is_item=True)
            self._findings.operations += endings.saved_by(saving)
        return True

    def _extend_savings(self, lead_in: Node, item: Statement) -> None:
        """So that their evidence is the whole list, whatever is understood of it."""
        operations, (_, end) = self._findings.operations, self._wording.offsets(item.start, item.stop)
        for at in self._open_savings[lead_in]:
            operations[at] = structs.replace(operations[at], end=end)

    def read(self, statement: Statement, clauses: Sequence[Clause], amenders: Container[Mention]) -> None:
        node = statement.node
        may_be_item = self._listings and statement.start == node.body and not node.quoted
        listing = self._listing_of(node) if may_be_item else None
        if listing and all(map(self._is_exceptions_own, clauses)):
            exception = find_exception(self._wording, statement.start, statement.stop)
            clause = replace(listing.clause, operands=statement.span, exception=exception)
            self._read_clause(statement, clause, amenders, listing)
            return
        for clause in clauses:
            self._read_clause(statement, clause, amenders)

    def _is_exceptions_own(self, clause: Clause) -> bool:
        """In an item such as "X, trừ Điều 3 tiếp tục có hiệu lực", the verb says nothing of X."""
        runs_to_verb = clause.exception and clause.exception.stop == clause.operands.stop < clause.remainder.start
        return bool(runs_to_verb) and self._wording.word(clause.exception.stop - 1) != ","

    def _listing_of(self, node: Node) -> _Listing | None:
        """An amending chapter's own transitional article is none of its items."""
        for one in (node, *node.governors()):
            if one is not node and one in self._listings:
                return self._listings[one]
            if one.is_heading and _FINAL_HEADING.at(self._wording, one.body):
                break
        return None

    def _read_clause(
        self, statement: Statement, clause: Clause, amenders: Container[Mention], listing: _Listing | None = None
    ) -> None:
        wording, findings, node = self._wording, self._findings, statement.node
        found = find_operands(wording, statement, clause.operands, amenders, clause.exception, bool(listing))
        operands = found.acted_on
        findings.bystanders.update(found.bystanders)
        for excepted in starting_in(statement.mentions, clause.exception):
            # In "Bãi bỏ A, trừ Điều 3; B", the list may go on after the exception.
            may_go_on = clause.action == "ends" and _NEXT_ITEM.before(wording, excepted.start) and not excepted.runs
            (findings.listed_as_ended if may_go_on else findings.settled).add(excepted)
        leads_in = node in self._lead_ins and (
            node.unit is None or node.is_heading or wording.word(statement.stop - 1) != "."
        )
        announces = leads_in and not (clause.exception and clause.exception.stop >= statement.stop - 1)
        if not node.quoted:
            findings.scopes.open(statement, operands, clause.operands.start)
            if announces and not listing and all(operand.extent != Extent.EXACT for operand in operands):
                self._open_listing(statement, clause)
            if announces and clause.changes_text and (not operands or any(map(_may_amend, operands))):
                self.announcing.add(node)
        if clause.action == "ends" and not operands:
            findings.annex_lists_endings |= bool(_LISTED_IN_ANNEX.search(wording, *bounds(clause.operands)))

        setting = _Setting(statement, clause, listing, announces, *self._qualifications(clause, listing))
        saving = SavingClause(wording, statement, clause.exception) if clause.exception else None
        made, first = [], len(findings.operations)
        for operand, when in zip(operands, self._own_times(clause, operands), strict=True):
            timed = setting if when is None else replace(setting, clause=replace(clause, when=when))
            if operation := self._record(timed, operand):
                made.append(operation)
                findings.operations += filter(
                    None, [saving.of(operation, ends_one=len(operands) == 1)] if saving else []
                )
        if clause.action == "ends":
            self._last_endings = node, Endings(made)
        if clause.exception and leads_in and not announces:
            self._excepting[node] = Endings(made)
            added = enumerate(findings.operations[first:], first)
            savings = [at for at, one in added if isinstance(one, Continue) and one.partial]
            self._open_savings[node] = savings[:_MOST_OPEN_SAVINGS]

    def _record(self, setting: _Setting, operand: Operand) -> Operation | None:
        findings, extent = self._findings, _extent(operand, setting.listing)
        scope = findings.scopes.around(setting.statement.node)
        mention, is_loose = operand.mention or scope.mention, extent == Extent.OTHER
        is_listed = operand.mention and setting.listing and setting.clause.action == "ends"
        if is_loose and is_listed and mention and not _CAPTION.at(self._wording, setting.statement.start):
            findings.listed_as_ended.add(mention)
        if not mention or (is_loose and not setting.clause.changes_text):
            return None
        operation = self._operation(setting, operand, extent, mention, scope)
        if is_loose and operand.mention:
            findings.loose |= {mention: operation} if operation and not setting.announces else {}
            return None
        findings.settled.add(mention)
        if operation and operand.mention:
            findings.by_mention[mention].append(operation)
        if operation and setting.announces and isinstance(operation, Unparsed):
            self.announcing.add(setting.statement.node)
        elif operation:
            findings.operations.append(operation)
        return operation

    def _operation(
        self, setting: _Setting, operand: Operand, extent: Extent, mention: Mention, scope: Scope
    ) -> Operation | None:
        statement, clause, listing = setting.statement, setting.clause, setting.listing
        action = "amends" if extent == Extent.WORDS and clause.action in ("ends", "inserts") else clause.action
        provisions, complete = _locate(operand, mention, scope)
        only_parts = listing and listing.parts_only and not provisions
        partial = bool(extent != Extent.EXACT or not complete or setting.is_narrowed or only_parts)
        if clause.replaces and partial and not clause.by_itself:
            action = "amends"
        last_mark = self._wording.word(statement.stop - 1)
        is_sentence = clause.by_itself and clause.remainder == clause.operands and last_mark == "."  # and no heading
        leaves_it_to_items = (partial and not is_sentence) or listing or last_mark == ":"
        if action in ("ends", "suspends") and setting.announces and not provisions and leaves_it_to_items:
            return None

        common = self._findings.common(statement, mention.target, provisions, self._timing(clause, action))
        common["explicit"], common["partial"] = operand.certain and not setting.is_conditional, partial
        common["exception"] = exception_words(self._wording, clause.exception)
        common["lead_in"] = self._wording.offsets(*bounds(listing.statement.span)) if listing else None
        if partial and not provisions and self._lies_in_annex(setting, operand, scope):
            common["part"] = "annex"
        match action:
            case "ends":
                return Repeal(**common, replaces=clause.replaces)
            case "suspends":
                return Suspend(**common, until=self._last_day(clause.remainder, common["takes_effect"]))
            case "continues":
                return Continue(**common, until=self._last_day(clause.remainder, common["takes_effect"]))
            case "starts":
                return Postpone(**common)
        return Unparsed(**common, action=action)

    def _lies_in_annex(self, setting: _Setting, operand: Operand, scope: Scope) -> bool:
        if not operand.mention and (scope.attachment or (scope.within and scope.within.steps[0][0] == Unit.ANNEX)):
            return True
        annexed = self._annexed_in(*bounds(setting.clause.operands))
        return bool(annexed and (not operand.mention or annexed.end() <= operand.mention.start))

    def _qualifications(self, clause: Clause, listing: _Listing | None) -> tuple[bool, bool]:
        """Whether words narrow the clause, and whether they make it conditional."""
        wording, subject = self._wording, bounds(clause.operands)
        verb_comes_last = clause.remainder != clause.operands and not listing
        is_narrowed = (verb_comes_last and _LIMITED.at(wording, clause.remainder.start)) or _NARROWED.search(
            wording, *subject
        )
        has_several_dates = _RESPECTIVELY.search(wording, *subject) or _RESPECTIVELY.at(wording, clause.remainder.start)
        return bool(is_narrowed), bool(
            has_several_dates or (verb_comes_last and _CONDITIONAL.search(wording, *subject))
        )

    def _own_times(self, clause: Clause, operands: Sequence[Operand]) -> Iterator[int | None]:
        """Where each operand has a date of its own, as in "A từ ngày …; B từ ngày …"."""
        stop = clause.exception.start if clause.exception.start in clause.operands else clause.operands.stop
        starts = [*sorted(operand.mention.start for operand in operands if operand.mention), stop]
        issued = self._findings.reading.header.identity.issued
        for mention in (operand.mention for operand in operands):
            limit = min([stop, *starts[bisect_right(starts, mention.start) :][:1]]) if mention else 0
            phrase = mention and FROM_WHEN.search(self._wording, mention.start, limit)
            day = self._timing_at(phrase.start()).day if phrase else None
            yield phrase.start() if phrase and day and issued and day >= issued else None

    def _open_listing(self, statement: Statement, clause: Clause) -> None:
        wording, span = self._wording, bounds(statement.span)
        announces_list = statement.node.is_heading or _ANNOUNCES_LIST.before(wording, statement.stop, statement.start)
        if announces_list and not clause.mixed and _ABOUT_DOCUMENTS.search(wording, *span):
            extent = Extent.MATTERS if _SOME_MATTERS.search(wording, *span) else Extent.EXACT
            extent = Extent.WORDS if _WORDS.search(wording, *span) else extent
            both = (found for found in _DOCUMENTS_AND_PARTS.all(wording, *span))
            has_both = any(not _OF_DOCUMENTS.before(wording, found.start()) for found in both)
            parts_only = bool(_ONLY_PARTS.search(wording, *span)) and not has_both
            self._listings[statement.node] = _Listing(clause, statement, extent, parts_only)

    def _last_day(self, span: range, first_day: date | None) -> date | None:
        length = self._length_in(span.start, span.stop)
        return length.last_day(first_day) if length and first_day else self._until_in(span.start, span.stop)

    def _timing(self, clause: Clause, action: Action) -> Timing:
        if action == "starts":
            moved = _NEW_START.search(self._wording, *bounds(clause.remainder))
            return Timing(moved and day_at(self._wording, moved.end()))
        if clause.when is None:
            return WITH_START
        issued = self._findings.reading.header.identity.issued
        timing = self._timing_at(clause.when)
        # After the operands, a date may be the end of the last one's title; it then lies in the past.
        in_title = clause.when in clause.operands and timing.day and issued and timing.day < issued
        return WITH_START if in_title or (action == "amends" and not timing.day) else timing


def _may_amend(operand: Operand) -> bool:
    return not operand.mention or operand.extent != Extent.OTHER


def _extent(operand: Operand, listing: _Listing | None) -> Extent:
    if listing and listing.clause.changes_text and operand.extent == Extent.OTHER and not operand.provisions:
        return Extent.OTHER  # a chapter that amends in its own words also cites other documents
    if listing and listing.extent != Extent.EXACT:
        return listing.extent
    return Extent.MATTERS if listing and operand.extent == Extent.OTHER and operand.provisions else operand.extent


def _locate(operand: Operand, mention: Mention, scope: Scope) -> tuple[list[Provision], bool]:
    """An operand's provisions in full, and whether that is all of them."""
    if not operand.mention and scope.attachment:
        return [], not operand.provisions
    place = scope.within if scope.mention and mention.target.key == scope.mention.target.key else WHOLE
    located = [provision.seen_from(place) for provision in operand.provisions]
    return [provision.under(place) for provision in located if provision], all(located)
