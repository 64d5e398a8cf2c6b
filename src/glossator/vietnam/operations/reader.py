"""Read a document's statements in order, and give each to the grammar that knows it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import groupby
from operator import attrgetter

from glossator.document import Commence, Continue, Operation, Postpone, Repeal, Report, Target
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Reading, Statement, starting_in
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.amendments import Lowering, Unreadable
from glossator.vietnam.operations.clauses import VERB, Clause, exception_words, find_clauses, find_exception, verbs_in
from glossator.vietnam.operations.commencement import Commencement, find_postponements
from glossator.vietnam.operations.findings import Findings
from glossator.vietnam.operations.instructions import Edit, InstructionParser
from glossator.vietnam.operations.lapses import Lapse, find_lapse, find_provision_lapses
from glossator.vietnam.operations.operands import find_operands, given_as_purpose, said_to_last
from glossator.vietnam.operations.operative import OperativeWording
from glossator.vietnam.operations.places import Place
from glossator.vietnam.operations.reports import amenders
from glossator.vietnam.operations.reprieves import find_reprieves
from glossator.vietnam.operations.restated import without_restated_repeals
from glossator.vietnam.operations.scopes import Scope, Scopes
from glossator.vietnam.operations.timing import Timing
from glossator.vietnam.operations.unread import CUES, unread
from glossator.vietnam.structure.lines import instructs
from glossator.vietnam.structure.tree import Node

_GUIDES = rule("<this_document> <verbs_of_detail> ((',' | <and>) <verbs_of_detail>)* <carried_out>?")
_TO_GUIDED = rule("(',' | ';' | <and> | <about> | <plural> | <some> | <units> | <following> | <of> | <in>)*")
_LISTS_PROVISIONS = rule("<plural> <units> (','? <units>)* <following> <of>")
_CHANGE_VERB = rule("<change_verbs>")
_SETTING = rule("<in> (<units> | <heads>)")


def find_operations(reading: Reading) -> Findings:
    findings = Findings(reading, Scopes(reading), Commencement(reading))
    reader = _Reader(findings)
    # Most paragraphs have neither a verb nor a citation, and stand under no lead-in that has a verb.
    operative = {reading.statements[index].node for index in reading.where(CUES)}
    telling = {statement.node for statement in reading.statements if statement.mentions}
    for node, group in groupby(reading.statements, key=attrgetter("node")):
        if node.governor in operative:
            operative.add(node)
        if (node in operative or node in telling) and node.start >= reading.header.stop and not node.attached:
            reader.read(node, list(group))
    findings.operations = [*without_restated_repeals(findings.operations), *_starts_and_lapses(findings)]
    return findings


class _Reader:
    def __init__(self, findings: Findings) -> None:
        self._findings, self._wording = findings, findings.reading.wording
        nodes = (statement.node for statement in reversed(findings.reading.statements))
        self._first_items = {node.governor: node for node in nodes if not node.quoted}
        self._operative = OperativeWording(findings, self._first_items)
        self._lead_ins: dict[Node | None, tuple[Statement, list[Edit]]] = {}

    def read(self, node: Node, statements: list[Statement]) -> None:
        """The sentences of one paragraph."""
        wording, findings = self._wording, self._findings
        statements = [statement for statement in statements if statement.start < statement.stop]
        may_be_one = (
            len(statements) > 1 and (node.quotation or node.is_heading) and VERB.at(wording, statements[0].start)
        )
        if may_be_one and not any(VERB.at(wording, later.start) for later in statements[1:]):
            statements = [_joined(statements)]  # a wrapped heading, or "Sửa đổi Điều 3. Giải thích từ ngữ như sau:"
        for statement in statements:
            aside = self._note_mentions(statement) if statement.mentions else set()
            if self._operative.read_exception(statement):
                continue
            clauses, count = list(find_clauses(wording, statement)), len(findings.operations)
            is_item = node.governor in self._operative.announcing
            is_operative = clauses or _SETTING.at(wording, statement.start)
            may_instruct = is_item or (is_operative and _CHANGE_VERB.search(wording, statement.start, statement.stop))
            if may_instruct and not node.quoted and self._read_instruction(statement, clauses, aside):
                continue
            self._operative.read(statement, clauses, aside)
            if not node.quoted and node not in self._first_items:
                findings.operations += unread(findings, statement, is_item, findings.operations[count:])

    def _note_mentions(self, statement: Statement) -> set[Mention]:
        """Returns those that cannot be operands: what is said to have amended another, or to be the purpose."""
        wording, findings = self._wording, self._findings
        reported = amenders(wording, statement)
        purposes = [one for one in given_as_purpose(wording, statement) if self._is_out_of_scope(one, statement)]
        findings.bystanders.update(reported, purposes, said_to_last(wording, statement))
        for amender, amended in reported.items():
            if amended := amended or findings.scopes.around(statement.node).mention:
                common = findings.common(statement, amended.target, timing=Timing())
                findings.operations.append(Report(**common, by=amender.target))
        at = guides.end() if (guides := _GUIDES.at(wording, statement.start, statement.stop)) else statement.stop
        for start, stop, item in starting_in(statement.citations, range(at, statement.stop)):
            if not _TO_GUIDED.fills(wording, at, start):
                break
            findings.guided.update([item] if isinstance(item, Mention) else [])
            at = stop
        last = statement.mentions[-1]
        if statement.node in self._first_items and _LISTS_PROVISIONS.before(wording, last.start, statement.start):
            findings.scopes.set(statement.node, Scope((last,)))
        return {*reported, *purposes}

    def _is_out_of_scope(self, mention: Mention, statement: Statement) -> bool:
        """Other documents are being amended here."""
        amended = self._findings.scopes.around(statement.node).mentions
        return bool(amended) and all(one.target.key != mention.target.key for one in amended)

    def _read_instruction(self, statement: Statement, clauses: Sequence[Clause], aside: Container[Mention]) -> bool:
        """Returns whether it was read, as an amending instruction."""
        wording, findings, node = self._wording, self._findings, statement.node
        found = find_operands(wording, statement, clauses[0].operands if clauses else statement.span, aside)
        lead_in, begun = (None, []) if clauses else self._lead_ins.get(node.governor, (None, []))
        verbs = verbs_in(wording, lead_in.start, lead_in.stop) if lead_in else frozenset()
        parser = InstructionParser(wording, statement, {*found.bystanders}, verbs, begun)
        edits, first_item = parser.parse() or [], self._first_items.get(node)
        if first_item and not node.quotation:
            self._lead_ins[node] = statement, [edit for edit in edits if edit.words and not edit.places]
            is_whole = all(edit.words and edit.places for edit in edits)
            if not is_whole or (node.is_heading and instructs(wording, first_item.body, first_item.stop)):
                return False
        # A repeal in a list, or of a named document, may have a time or an exception.
        only_repeals = all(not edit.words and edit.verbs == {"repeal"} and not _has_part(edit) for edit in edits)
        if not edits or (only_repeals and (statement.mentions or lead_in) and not parser.has_setting):
            return False
        lowering = Lowering(findings, statement, parser.reader.all, lead_in)
        try:
            made = lowering.operations(edits)
        except Unreadable:
            return False
        targets = {mention for mention, _ in made}
        if any(one.mention and one.certain and one.mention not in targets for one in found.acted_on):
            return False  # what was taken for a title names a further target
        findings.bystanders.update(found.bystanders)
        findings.scopes.set(node, lowering.scope)
        self._record(statement, made, parser.reader.all)
        return True

    def _record(self, statement: Statement, made: list[tuple[Mention, Operation]], places: list[Place]) -> None:
        findings = self._findings
        for mention, operation in made:
            findings.operations.append(operation)
            findings.settled.add(mention)
            if mention.start in statement.span:
                findings.by_mention[mention].append(operation)
        for run, cited in groupby(places, key=attrgetter("run")):
            if run and (located := list(cited))[0].mention:
                provisions = tuple(str(place.provision) for place in located)
                findings.by_run[run.start] = replace(located[0].mention.target, provisions=provisions)


def _has_part(edit: Edit) -> bool:
    return any(place.part for place in edit.places)


def _joined(statements: Sequence[Statement]) -> Statement:
    whole = Statement(statements[0].start, statements[-1].stop, statements[0].node)
    for statement in statements:
        whole.mentions += statement.mentions
        whole.runs += statement.runs
        whole.internal += statement.internal
        whole.loose += statement.loose
    return whole


def _starts_and_lapses(findings: Findings) -> Iterator[Operation]:
    reading, commencement = findings.reading, findings.commencement
    own = reading.header.identity
    itself = Target(own.key, (), own.type, own.number, own.name, issued=own.issued, place=own.place)
    for start in commencement.starts:
        amended = findings.scopes.quoted_for(start.statement.node)
        if amended and not start.may_be_of(amended.type):
            continue
        common = findings.common(start.statement, amended or itself, start.provisions, start.timing)
        common["partial"], common["on_behalf_of"] = start.partial, None
        yield Postpone(**common) if amended else Commence(**common)
    for statement, mention, timing in find_postponements(reading):
        yield Postpone(**findings.common(statement, mention.target, timing=timing))
    whole = find_lapse(reading, commencement.main) if commencement.main else None
    for lapse in filter(None, [whole, *find_provision_lapses(reading)]):
        yield from _lapse_with_reprieves(findings, lapse, itself)


def _lapse_with_reprieves(findings: Findings, lapse: Lapse, itself: Target) -> Iterator[Operation]:
    reading, statement = findings.reading, findings.reading.statements[lapse.index]
    timing = Timing(lapse.last_day and lapse.last_day + timedelta(1))
    common = findings.common(statement, itself, lapse.provisions, timing)
    exception = find_exception(reading.wording, statement.start, statement.stop)
    common["explicit"], common["exception"] = lapse.explicit, exception_words(reading.wording, exception)
    yield Repeal(**common)
    for reprieve in find_reprieves(reading, lapse, exception):
        common = findings.common(reprieve.statement, itself, reprieve.provisions, timing)
        common["explicit"], common["partial"] = lapse.explicit, reprieve.partial
        yield Continue(**common, until=reprieve.until)
