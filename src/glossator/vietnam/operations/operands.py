"""Which of the documents in a clause its verb acts on.

"Nghị định X hướng dẫn Luật Y hết hiệu lực" ends X alone, and so does "X, đã được sửa đổi theo Y, hết hiệu lực".
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import pairwise

from glossator.text.tokens import QUOTED, Tokens
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.runs import Run
from glossator.vietnam.citations.statements import Statement, starting_in
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.clauses import THE_DOCUMENTS
from glossator.vietnam.operations.reports import SEPARATOR
from glossator.vietnam.structure.labels import serial
from glossator.vietnam.structure.provisions import Provision

_NOTHING = rule(
    f"({THE_DOCUMENTS} ':' | ',' | ':' | '(' | '|' | '-' | NUMBER | <operands.say_nothing>"
    " | <provided_in> | <units> &<from> | <units> (','? <and>? <units>)* <following>? ':')*+"
)
_WORDS = rule("','* <operands.how_many>? (<phrase_kinds> | <parts> | '\"') !<units>  | ','* <plural>? <parts>")
_MATTERS = rule("','* <and>? (<plural> | <whole>)? (<some> | <in_part> | <operands.matters> | <annexed> | <units>)")
# "… từ ngày Luật X hết hiệu lực", "các quy định trái với Luật X": X is a yardstick, and nothing is done to it.
_YARDSTICK = rule("<operands.yardsticks>")
_ATTACHED_TO = rule("<attached_to>")
_OTHER_DOCUMENTS = rule("<operands.other_documents>")
_SEMICOLON, _PLURAL = rule("';'"), rule("<plural>")
_ONLY_SEPARATOR = rule("(',' | ')')* <and_or>? (<by_agent> | <plural> | <number_sign>)*")
_IN_TITLE = rule("(<change_verbs> | <verbs_of_detail> | <operands.in_a_title>) (~';'){0,27}")
_AMENDING_TITLE = rule("(~(';' | <force>)){0,18}? <verbs.amend>")
_ATTACHED = rule("<attachments> | <attached_to>")
_ANOTHER_SUBJECT = rule("(',' | <and>) WORD{1,12}? <provided_in>")
_NOT_ENDED = rule("<operands.not_done> (<verbs.replace> | <verbs.repeal>)")
_LIVES_ON = rule("','? <operands.still_applies>")
_PURPOSE = rule("<operands.purposes> (~(',' | ';' | ':' | <and>)){0,30}")
# "X và các Thông tư sửa đổi, bổ sung (Y, Z)"
_OPENS_LIST = rule(
    "(',' | <and>) <plural> <lists.documents> (~(';' | '(')){0,16}? ('(' <including>? | <including> | ':') ':'?"
)
_IF_CHANGED = rule(
    "(<cases> | <if>) (~';'){1,120}? <passive> <change_verbs> ((',' | <and_or>)? <change_verbs>)* (~';'){0,12}? <then>"
)
_ITS_RULES = rule("<provided_in>")
_LIMITED_AT_ONCE = rule("<header.of_a_body>? ','? <which>? (<operands.limits> | <operands.scopes>)")
_LIMITED_LATER = rule("<about> | (~';'){0,90}? <operands.limits>")


class Extent(IntEnum):
    EXACT = auto()
    """The document, or the provisions listed."""
    MATTERS = auto()
    """Some of what they say: "các quy định về phí tại …"."""
    WORDS = auto()
    """Some of their words: "cụm từ … tại …"."""
    OTHER = auto()
    """Something else, such as a licence granted under them."""


@dataclass(slots=True)
class Operand:
    mention: Mention | None
    """None where a heading or the title names the document."""
    provisions: list[Provision]
    extent: Extent
    certain: bool = True


@dataclass(slots=True)
class Operands:
    acted_on: list[Operand] = field(default_factory=list)
    bystanders: list[Mention] = field(default_factory=list)
    """Mentions that the wording clearly leaves alone."""


def find_operands(
    wording: Tokens,
    statement: Statement,
    span: range,
    amenders: Container[Mention],
    skip: range = range(0),
    one_subject: bool = False,
) -> Operands:
    """An item of a list usually has `one_subject`."""
    reader, at = _Reader(wording, span.stop, one_subject), span.start
    for start, stop, item in starting_in(statement.citations, span):
        if start in skip or wording.symbols[start] == QUOTED:
            continue
        if isinstance(item, Run):
            if start >= at:
                reader.read_run(range(at, start), item)
        elif start < at:  # inside another's name
            reader.found.bystanders.append(item)
        elif item in amenders:
            reader.read_amender(item)
        else:
            reader.read_mention(range(at, start), item)
        at = max(at, stop)
    reader.found.acted_on += reader.pending
    return reader.found


class _Reader:
    def __init__(self, wording: Tokens, stop: int, one_subject: bool) -> None:
        self._wording, self._stop, self._one_subject = wording, stop, one_subject
        self.found = Operands()
        self.pending: list[Operand] = []
        """Provisions that wait for their document."""
        self._subject: Operand | None = None
        self._previous: Mention | None = None
        self._titled = False  # the subject's title names documents of its own rank, so it amends them

    def read_run(self, gap: range, run: Run) -> None:
        is_fresh, extent = self._opening(gap)
        if is_fresh or self.pending or SEPARATOR.before(self._wording, gap.stop, gap.start):
            if extent == Extent.EXACT and _LIMITED_AT_ONCE.at(self._wording, run.stop, self._stop):
                extent = Extent.MATTERS
            self.pending.append(Operand(None, list(run.provisions), extent))

    def read_amender(self, mention: Mention) -> None:
        """It is only said to have amended the subject. Its own title may follow."""
        self.found.bystanders.append(mention)
        self._titled |= bool(_AMENDING_TITLE.at(self._wording, mention.stop, self._stop))

    def read_mention(self, gap: range, mention: Mention) -> None:
        wording, subject, previous = self._wording, self._subject, self._previous
        (is_fresh, extent), self._previous = self._opening(gap), mention
        shares_runs = mention.head and not mention.runs and _PLURAL.before(wording, mention.head.start)
        runs = mention.head.runs if mention.head and shares_runs else mention.runs  # "Điều 3 các Thông tư số A và số B"
        provisions = [provision for run in runs for provision in run.provisions]
        # "Điều 2 of X, which amends A; B; C": the semicolons may be those of X's title.
        certain = not (self._titled and subject and subject.provisions and not provisions)
        if self._one_subject and self._titled and subject and subject.mention and not provisions:
            certain &= _order(mention) > _order(subject.mention)
        if subject and not is_fresh and _OPENS_LIST.before(wording, gap.stop, gap.start):
            is_fresh, extent = not self._titled and previous is subject.mention, Extent.EXACT
        if subject and previous and not is_fresh and not self.pending:
            if provisions and not self._is_in_title(gap) and _ANOTHER_SUBJECT.before(wording, gap.stop, gap.start):
                extent = Extent.MATTERS  # "X và mức trợ cấp quy định tại Điều 5 của Y"
            elif (stands_alone := self._stands_alone(gap, mention, previous, subject)) is None:
                return self._pass_over(gap, mention, subject)
            else:
                certain = stands_alone
                extent = subject.extent if provisions or subject.extent != Extent.EXACT else extent
        if self.pending and not is_fresh and not provisions and _ATTACHED.search(wording, gap.start, gap.stop):
            self.pending, extent = [], Extent.WORDS if extent == Extent.WORDS else Extent.MATTERS  # of an attachment
        elif self.pending and not provisions and (is_fresh or _ONLY_SEPARATOR.fills(wording, gap.start, gap.stop)):
            certain = False  # "Điều 5 và Thông tư X": of X, or of the document that is being amended?
        elif self.pending and not is_fresh and not SEPARATOR.before(wording, gap.stop, gap.start) and provisions:
            extent = max(extent, Extent.MATTERS)  # "khoản 4 và sắp xếp lại các khoản Điều 7"
            for waiting in self.pending if len(provisions) == 1 else ():
                waiting.provisions = [cited.seen_from(provisions[0]) or cited for cited in waiting.provisions]
        if extent == Extent.EXACT and self._is_limited(gap, mention):
            extent = Extent.MATTERS
        return self._add(Operand(mention, provisions, extent, certain))

    def _add(self, operand: Operand) -> None:
        for waiting in self.pending:
            waiting.mention = operand.mention
        self.found.acted_on += self.pending
        if operand.provisions or not self.pending or not operand.certain:
            self.found.acted_on.append(operand)
        self._subject = operand if operand.certain or not self._subject else self._subject
        self.pending, self._titled = [], self._titled and not operand.certain

    def _pass_over(self, gap: range, mention: Mention, subject: Operand) -> None:
        """Unless it is clearly a part of the subject's title, the model's label decides."""
        if SEPARATOR.before(self._wording, gap.stop, gap.start) or _IN_TITLE.before(self._wording, gap.stop, gap.start):
            self._titled |= bool(subject.mention and mention.rank >= subject.mention.rank)
            self.found.bystanders.append(mention)

    def _is_in_title(self, gap: range) -> bool:
        """The words before it are those with which a title names what its document amends or details."""
        other = _ANOTHER_SUBJECT.before(self._wording, gap.stop, gap.start)
        return bool(other and _IN_TITLE.search(self._wording, other.start(), gap.stop))

    def _opening(self, gap: range) -> tuple[bool, Extent]:
        """Whether a new subject starts in the gap, and the extent of what follows."""
        semicolons = [mark.end() for mark in _SEMICOLON.all(self._wording, gap.start, gap.stop)]
        if semicolons or not (self._subject or self.pending):
            return True, _extent(self._wording, range(max([gap.start, *semicolons]), gap.stop))
        return False, self.pending[-1].extent if self.pending else Extent.EXACT

    def _stands_alone(self, gap: range, mention: Mention, previous: Mention, subject: Operand) -> bool | None:
        """True for the next item of the list, None for a part of the last one's title, False where it may be either."""
        if not SEPARATOR.before(self._wording, gap.stop, gap.start):
            return None
        if previous is subject.mention or subject.mention is None:
            return True
        if mention.rank < subject.mention.rank:
            return None  # a title names what its document is made under
        if not self._titled or _order(mention) > _order(subject.mention):
            return True  # a title cannot name a later document
        return None if self._one_subject or (subject.provisions and not mention.runs) else False

    def _is_limited(self, gap: range, mention: Mention) -> bool:
        """As in "các quy định tại X trái với Nghị định này". Further from the number, such words may be X's title."""
        wording = self._wording
        some_rules = not mention.runs and _ITS_RULES.before(wording, gap.stop, gap.start)
        limit = _LIMITED_AT_ONCE.at(wording, mention.stop, self._stop)
        return bool(limit or (some_rules and _LIMITED_LATER.at(wording, mention.stop, self._stop)))


def _extent(wording: Tokens, lead: range) -> Extent:
    if _NOTHING.fills(wording, lead.start, lead.stop):
        return Extent.EXACT
    is_yardstick = _YARDSTICK.before(wording, lead.stop, lead.start) and not _ATTACHED_TO.before(wording, lead.stop)
    if is_yardstick or _OTHER_DOCUMENTS.search(wording, lead.start, lead.stop):
        return Extent.OTHER
    if _WORDS.at(wording, lead.start, lead.stop):
        return Extent.WORDS
    return Extent.MATTERS if _MATTERS.at(wording, lead.start, lead.stop) else Extent.OTHER


def said_to_last(wording: Tokens, statement: Statement) -> Iterator[Mention]:
    """The documents that a sentence says are not ended, are applied, or only might be changed."""
    supposed = _IF_CHANGED.at(wording, statement.start, statement.stop)
    yield from starting_in(statement.mentions, range(*supposed.span())) if supposed else ()
    for start, stop, item in statement.citations:
        lasts = _NOT_ENDED.before(wording, start, statement.start) or _LIVES_ON.at(wording, stop, statement.stop)
        if lasts and isinstance(item, Mention):
            yield item


def given_as_purpose(wording: Tokens, statement: Statement) -> Iterator[Mention]:
    """As in "Sửa đổi Điều 9 để thực thi Điều 2 Nghị quyết X", which changes nothing in X."""
    for earlier, (start, _, item) in pairwise(statement.citations):
        if isinstance(item, Mention) and _PURPOSE.before(wording, start, earlier.stop):
            yield item


def _order(mention: Mention) -> tuple[int, int]:
    return mention.target.year or 0, serial(mention.number.serial if mention.number else "")
