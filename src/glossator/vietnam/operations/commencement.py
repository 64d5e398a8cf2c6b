"""When a document and its single provisions start."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from glossator.text.tokens import bounds
from glossator.vietnam.citations.heads import read_head
from glossator.vietnam.citations.keys import NAMED_TYPES, name_key
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.runs import Run
from glossator.vietnam.citations.statements import Reading, Statement, starting_in
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.timing import Timing, read_timing
from glossator.vietnam.structure.provisions import Provision, Unit

_IN_FORCE = rule("(<in_force> | <starts.has_force>) <kinds_of_force>* <starts.and_applies>? (',' | ':')?")
_APPLIES = rule("<passive>? <applies> &<time.since>")
_CHANGE_VERB = rule("<change_verbs>")
_STILL = rule("<starts.before_no_start>")
_DOCUMENT_AS_SUBJECT = rule(
    "<starts.run_in_heading>? subject:(this:<this_document> | <types.circular> | <types.decree> | <types.decision>)"
    " (<already>? <passive> (~';'){0,45}? <adopts> (~';'){0,18}? (<and> | ','))?"
    " (<verbs.replace> (~';'){0,135}? (<and> | ','))? (<time.begins> | <will>)?"
)
PROVISIONS_AS_SUBJECT = rule("(<plural> | <singles_out>)? (<rules> | <units>)")
_CONDITION = rule("<time.moment> <this_document>")
_TIMED = rule("<time.from> | <after> NUMBER | <together_with> | <time.when>")
_TIME_FIRST = rule("<time.since> (~','){1,12} ','")
_NEXT_SUBJECT = rule("(';' | ',') &<singles_out>")
_SOME_MATTERS = rule("<starts.some_matters>")
_ONLY_JOINS = rule("(',' | ';' | <and>)* <plural>? <provided_in>?")
_EXCEPTS_PROVISIONS = rule("<except> <plural>? <provided_in>? &<units>")
_SINCE = rule("<time.since>")
_SUBJECT_STARTS = rule("<header.of_a_body>? <will>? <in_force> <carried_out>?")
_MOST_ITEMS, _MOST_STARTS = 200, 20


@dataclass(frozen=True, slots=True)
class Start:
    statement: Statement
    provisions: tuple[Provision, ...]
    """Empty for the whole document, or if it is `partial`, for provisions that the text does not name."""
    timing: Timing
    partial: bool = False
    type: str | None = None
    """What its sentence calls the document."""

    def may_be_of(self, kind: str | None) -> bool:
        """A law does not call itself a decision, but a circular may miscall itself a decree."""
        return not kind or not self.type or (kind in NAMED_TYPES) == (self.type in NAMED_TYPES)


class Commencement:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        body = (index for index in reading.where(_IN_FORCE) if not reading.statements[index].node.attached)
        self._clauses = [(index, *clause) for index in body for clause in self._clauses_of(reading.statements[index])]
        whole, kind = list(self._of_documents()), reading.header.identity.type
        self.main = next((start for start in whole if not start.statement.node.quoted and start.may_be_of(kind)), None)
        self.starts = [start for start in whole if start is self.main or start.statement.node.quoted]
        """Quoted ones too: those move the start of the amended document."""
        self.starts += self._of_provisions()
        self.starts += [*self._applied_later(), *self._of_exceptions()]
        own = [start for start in self.starts if not start.statement.node.quoted and not start.partial]
        self._apart = {provision: start.timing for start in reversed(own) for provision in start.provisions}

    def of(self, provision: Provision) -> Timing:
        """When one of the document's own provisions starts."""
        enclosing = (Provision(provision.steps[:depth]) for depth in range(len(provision.steps), 0, -1))
        return next(filter(None, map(self._apart.get, enclosing)), self.main.timing if self.main else Timing())

    def _clauses_of(self, statement: Statement) -> Iterator[tuple[range, int]]:
        """The subject of each "có hiệu lực", and where its time would be stated."""
        wording, start = self._reading.wording, statement.start
        for verb in list(_IN_FORCE.all(wording, start, statement.stop))[:_MOST_STARTS]:
            if not _STILL.before(wording, verb.start()) and not _CONDITION.before(wording, verb.start()):
                yield range(start, verb.start()), verb.end()
                start = verb.end()

    def _timing(self, at: int) -> Timing:
        return read_timing(self._reading.wording, at, self._reading.header.identity)

    def _of_documents(self) -> Iterator[Start]:
        """Those that say "this" come first."""
        statements, wording = self._reading.statements, self._reading.wording
        for says_this in (True, False):
            for index, subject, when in self._clauses:
                found, statement = _DOCUMENT_AS_SUBJECT.fills(wording, subject.start, subject.stop), statements[index]
                if found and subject.start == statement.start and bool(found["this"]) == says_this:
                    head = read_head(wording, found.start("subject"))
                    yield Start(statement, (), self._timing(when), type=head.type if head else None)

    def _of_provisions(self) -> Iterator[Start]:
        wording = self._reading.wording
        for index, subject, when in self._clauses:
            statement = self._reading.statements[index]
            is_opening = subject.start == statement.start
            if is_opening and (fronted := _TIME_FIRST.at(wording, *bounds(subject))):
                subject, when = range(fronted.end(), subject.stop), subject.start
            timing = self._timing(when)
            if not (timing.day or _TIMED.at(wording, when)) or _DOCUMENT_AS_SUBJECT.fills(wording, *bounds(subject)):
                continue
            in_final_article = bool(self.main) and self._is_beside_main(statement)
            if is_opening and not (in_final_article or PROVISIONS_AS_SUBJECT.at(wording, subject.start)):
                continue
            named = list(own_provisions(self._reading, index, subject))
            yield from self._starts_of(statement, timing, named)
            is_of_another = any(m.start == subject.start for m in starting_in(statement.mentions, subject))
            differs = self.main and timing.day and timing.day != self.main.timing.day
            if not named and in_final_article and differs and not is_of_another:
                yield Start(statement, (), timing, partial=True)

    def _applied_later(self) -> Iterator[Start]:
        """ "Riêng Điều 4 được áp dụng từ ngày …". An earlier day only says which past cases it reaches."""
        reading, wording = self._reading, self._reading.wording
        if not (self.main and self.main.timing.day):
            return
        for index in reading.where(_APPLIES):
            statement = reading.statements[index]
            verb = _APPLIES.search(wording, *bounds(statement.span))
            if not (verb and self._is_beside_main(statement)):
                continue
            singled = _NEXT_SUBJECT.search(wording, statement.start, verb.start())
            subject, timing = (
                range(singled.end() if singled else statement.start, verb.start()),
                self._timing(verb.end()),
            )
            is_of_provisions = singled or PROVISIONS_AS_SUBJECT.at(wording, subject.start)
            is_later = timing.day and timing.day > self.main.timing.day
            if is_of_provisions and is_later and not _IN_FORCE.search(wording, *bounds(subject)):
                yield from self._starts_of(statement, timing, list(own_provisions(reading, index, subject)))

    def _starts_of(
        self, statement: Statement, timing: Timing, named: Sequence[tuple[Provision, bool]]
    ) -> Iterator[Start]:
        """An amending law may name its target's provisions as if they were its own."""
        is_changed = any(_CHANGE_VERB.before(self._reading.wording, run.start) for run in statement.loose)
        is_own = all(provision in self._own or provision.unit < Unit.ARTICLE for provision, _ in named)
        if named and not statement.node.quoted and (is_changed or not is_own):
            yield Start(statement, (), timing, partial=True)
        for partial in (False, True):
            if provisions := tuple(provision for provision, is_partial in named if is_partial == partial):
                yield Start(statement, provisions, timing, partial)

    @cached_property
    def _own(self) -> set[Provision]:
        return {statement.node.provision for statement in self._reading.statements}

    def _is_beside_main(self, statement: Statement) -> bool:
        assert self.main
        node = statement.node
        return not node.quoted and node.provision.article == self.main.statement.node.provision.article

    def _of_exceptions(self) -> Iterator[Start]:
        """ "trừ quy định tại Điều 4 của Luật này", where only Điều 4 itself says from when."""
        if not self.main:
            return
        wording, statement = self._reading.wording, self.main.statement
        timed = {provision for start in self.starts for provision in start.provisions}
        excepted = {found.end() for found in _EXCEPTS_PROVISIONS.all(wording, statement.start, statement.stop)}
        for run in (run for run in statement.internal if run.start in excepted):
            located = (cited.seen_from(statement.node.provision) for cited in run.provisions[:_MOST_STARTS])
            for provision in filter(None, located):
                if provision not in timed and provision.article != statement.node.provision.article:
                    inside = (one for one in self._reading.statements if one.node.provision in provision)
                    days = {
                        self._timing(t.start()).day for one in inside for t in _SINCE.all(wording, *bounds(one.span))
                    }
                    if len(days := days - {None}) == 1:
                        yield Start(statement, (provision,), Timing(days.pop()))


def own_provisions(reading: Reading, index: int, subject: range) -> Iterator[tuple[Provision, bool]]:
    """The provisions of this document that are the subject of a statement, or are listed below it.

    With each comes whether only some matters in it are meant.
    """
    wording, statement = reading.wording, reading.statements[index]
    runs = _own_runs(reading, statement, subject)
    is_partial = False
    places = [(statement, subject, runs)]
    if not runs and wording.word(statement.stop - 1) == ":":
        is_partial = bool(_SOME_MATTERS.search(wording, *bounds(subject)))
        places = [(item, item.span, _own_runs(reading, item, item.span)) for item in _items(reading, index)]
    for place, span, runs in places:
        at, partial, closed = span.start, is_partial, True
        for run in runs:
            # In "quy định về X tại Điều 2 của Luật này và Điều 4", the words "của Luật này" close the matter.
            if closed or not _ONLY_JOINS.fills(wording, at, run.start):
                partial = is_partial or bool(_SOME_MATTERS.search(wording, at, run.start))
            at, closed = run.stop, run in place.internal
            located = (provision.seen_from(statement.node.provision) for provision in run.provisions)
            yield from ((provision, partial) for provision in located if provision)


def _own_runs(reading: Reading, statement: Statement, span: range) -> Sequence[Run]:
    """A law may cite itself by its name. Provisions without a document are its own unless another's are cited."""
    own = reading.header.identity
    cited = [mention for mention in starting_in(statement.mentions, span) if mention.runs]
    itself = [
        mention for mention in cited if own.name and not mention.number and name_key(mention.name) == name_key(own.name)
    ]
    runs = [*starting_in(statement.internal, span), *(run for mention in itself for run in mention.runs)]
    runs += starting_in(statement.loose, span) if cited == itself else ()
    return sorted(runs, key=lambda run: run.start)


def find_postponements(reading: Reading) -> Iterator[tuple[Statement, Mention, Timing]]:
    """Sentences that give another document a start that is still to come."""
    issued = reading.header.identity.issued
    for statement in reading.statements:
        for subject in statement.mentions[:1] if issued and not statement.node.quoted else ():
            verb = _SUBJECT_STARTS.at(reading.wording, subject.stop, statement.stop)
            day = read_timing(reading.wording, verb.end()).day if verb else None
            if subject.start == statement.start and subject.number and day and issued and day > issued:
                yield statement, subject, Timing(day)


def _items(reading: Reading, lead_in: int) -> Iterator[Statement]:
    node = reading.statements[lead_in].node
    following = reading.statements[lead_in + 1 : lead_in + _MOST_ITEMS]
    return takewhile(lambda statement: node in statement.node.governors(), following)
