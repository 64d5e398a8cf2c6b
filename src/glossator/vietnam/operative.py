"""The effects that a document states in so many words: a verb, what it acts on, how far, and from when."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from itertools import pairwise

from glossator.document import Action, Effect
from glossator.vietnam.amending import Amended, Scopes
from glossator.vietnam.clauses import FROM_WHEN, LASTS_LONGER, Clause, find_clauses, find_exception
from glossator.vietnam.commencement import Commencement
from glossator.vietnam.mentions import Mention
from glossator.vietnam.operands import Extent, Operand, find_operands, left_alone
from glossator.vietnam.outline import Paragraph
from glossator.vietnam.provisions import WHOLE, Provision, Unit
from glossator.vietnam.reading import Reading, Statement
from glossator.vietnam.savings import Endings, SavingClause
from glossator.vietnam.timing import WITH_START, Timing, read_length, read_timing, read_until

_ANNOUNCES_LIST = re.compile(r"(?:sau|sau đây|dưới đây|gồm|cụ thể)\b[^.]*$|:$")
_ABOUT_DOCUMENTS = re.compile(r"văn bản|luật|nghị|thông tư|quyết định|pháp lệnh|quy định|điều|khoản|chỉ thị")
_ONLY_PARTS = re.compile(
    r"một (?:phần|số (?!văn bản|thông tư|nghị|quyết định|luật))"
    r"|các (?:điều|khoản|điểm|chương)\b|nội dung|quy định (?:về|liên quan)"
)
_DOCUMENTS = r"(?:văn bản(?: quy phạm pháp luật)?|luật|pháp lệnh|nghị định|nghị quyết|thông tư|quyết định)"
_WHOLE_DOCUMENTS_TOO = re.compile(
    rf"(?<!của )(?<!tại )(?<!phần )(?:các|những) {_DOCUMENTS}[^;:]{{0,100}}?(?:,| và) "
    r"(?:các |một số )?(?:điều|quy định|nội dung)"
    rf"|(?:điều|khoản|điểm|định|dung)(?:,| và) (?:các )?{_DOCUMENTS} (?:sau|dưới)"
)
_SINGLES_OUT = re.compile(rf"riêng {LASTS_LONGER}")
_SOME_MATTERS = re.compile(r"(?:nội dung|quy định) (?:về|liên quan)")
_WORDS = re.compile(r"cụm từ|\btừ\s?[,\"]")
_LIMITED = re.compile(r"một phần|đối với|(?:trong )?phần |ở ")
_NARROWED = re.compile(
    r"\((?:phần|nội dung|đối với|chỉ|(?:các|những) (?:quy định|nội dung))"
    r"|\b(?:phần|các nội dung) (?:liên quan|quy định về)"
)
_CONDITIONAL = re.compile(r"\b(?:nếu|thì|mà)\b")
_LISTED_IN_ANNEX = re.compile(r"văn bản[^;]*(?:phụ lục|danh mục)")
_INSERTED_AT = re.compile(r"(?:vào )?(?:ngay )?(?:sau|trước|vào) $")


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

    @property
    def verb_comes_last(self) -> bool:
        return self.clause.remainder != self.clause.operands and not self.listing


class OperativeWording:
    """Reads a document's statements in order, since a lead-in governs the paragraphs below it."""

    def __init__(self, reading: Reading, wording: str, scopes: Scopes, commencement: Commencement) -> None:
        self.by_mention: defaultdict[Mention, list[Effect]] = defaultdict(list)
        self.settled: set[Mention] = set()
        """Mentions that the wording acts on, or names in an exception."""
        self.bystanders: set[Mention] = set()
        """Mentions that it clearly leaves alone."""
        self.annex_lists_endings = False
        self._last_endings: tuple[Paragraph | None, Endings] = None, Endings([])
        self._reading, self._wording, self._scopes, self._commencement = reading, wording, scopes, commencement
        self._listings: dict[Paragraph, _Listing] = {}
        self._excepting: dict[Paragraph, Endings] = {}
        self._has_items = {paragraph.parent for paragraph in reading.paragraphs if not paragraph.quoted}
        # The operands of a clause, and the items of a list, share the words that state their time.
        self._timing_at = cache(partial(read_timing, reading.spellings, issued=reading.header.identity.issued))
        self._until_in = cache(partial(read_until, reading.spellings))
        self._length_in = cache(partial(read_length, reading.spellings))

    def read(self, statement: Statement) -> Iterator[Effect]:
        paragraph, whole = statement.paragraph, range(statement.start, statement.end)
        self.bystanders.update(left_alone(self._wording, statement))
        if paragraph.attached:
            return
        endings = next((self._excepting[p] for p in paragraph.ancestors() if p in self._excepting), None)
        listing = next((self._listings[p] for p in paragraph.ancestors() if p in self._listings), None)
        last_paragraph, last_endings = self._last_endings
        if last_paragraph is paragraph and not statement.mentions and _SINGLES_OUT.match(self._wording, whole.start):
            endings = last_endings
        if endings is not None:  # an item under "… hết hiệu lực, trừ:", or "Riêng Điều 5 …" after an ending
            self.settled.update(statement.mentions)
            if statement.loose or not statement.internal:
                yield from endings.saved_by(SavingClause(self._reading, self._wording, statement, whole, is_item=True))
        elif clauses := list(find_clauses(self._wording, statement)):
            for clause in clauses:
                yield from self._of_clause(statement, clause)
        elif listing and statement.start == paragraph.body and not paragraph.quoted:
            exception = find_exception(self._wording, whole.start, whole.stop)
            yield from self._of_clause(statement, replace(listing.clause, operands=whole, exception=exception), listing)

    def _of_clause(self, statement: Statement, clause: Clause, listing: _Listing | None = None) -> Iterator[Effect]:
        wording, paragraph, start = self._wording, statement.paragraph, clause.operands.start
        found = find_operands(wording, statement, start, clause.operands.stop, clause.exception, bool(listing))
        operands = found.acted_on
        self.bystanders.update(found.bystanders)
        self.settled.update(statement.mentions_in(clause.exception))
        leads_in = paragraph in self._has_items and (_is_heading(paragraph) or wording[statement.end - 1] != ".")
        announces = leads_in and not (clause.exception and clause.exception.stop >= statement.end - 1)
        if not paragraph.quoted:
            self._scopes.open(paragraph, operands, start)
            if announces and not listing and all(operand.extent != Extent.EXACT for operand in operands):
                self._open_listing(statement, clause)
        if clause.action == "ends" and not operands:
            self.annex_lists_endings |= bool(_LISTED_IN_ANNEX.search(wording, start, min(statement.end, start + 500)))

        effects = []
        saving = SavingClause(self._reading, wording, statement, clause.exception) if clause.exception else None
        for operand, when in zip(operands, self._own_times(clause, operands), strict=True):
            timed = clause if when is None else replace(clause, when=when)
            if not (effect := self._effect(_Setting(statement, timed, listing, announces), operand)):
                continue
            effects.append(effect)
            if operand.mention:
                self.by_mention[operand.mention].append(effect)
            yield from filter(None, [effect, saving.of(effect, ends_one=len(operands) == 1) if saving else None])
            for amender in operand.amended_by:
                amended = replace(effect.target, provisions=())
                yield Effect(statement.start, statement.end, "amends", amended, reported_of=amender.target)
        if clause.action == "ends":
            self._last_endings = paragraph, Endings(effects)
        if clause.exception and leads_in and not announces:
            self._excepting[paragraph] = Endings(effects)

    def _own_times(self, clause: Clause, operands: Sequence[Operand]) -> Iterator[int | None]:
        """Where each operand has a date of its own, as in "A từ ngày …; B từ ngày …"."""
        starts = sorted(operand.mention.start for operand in operands if operand.mention)
        end = clause.exception.start if clause.exception.start in clause.operands else clause.operands.stop
        issued = self._reading.header.identity.issued
        for mention in (operand.mention for operand in operands):
            limit = min([end, *starts[(later := bisect_right(starts, mention.start)) : later + 1]]) if mention else 0
            phrase = FROM_WHEN.search(self._wording, mention.start, min(limit, mention.end + 600)) if mention else None
            day = self._timing_at(phrase.start()).day if phrase else None
            yield phrase.start() if phrase and day and issued and day >= issued else None

    def _open_listing(self, statement: Statement, clause: Clause) -> None:
        lead_in = self._wording[statement.start : min(statement.end, statement.start + 2000)]
        announces_list = _ANNOUNCES_LIST.search(lead_in) or _is_heading(statement.paragraph)
        if announces_list and not clause.mixed and _ABOUT_DOCUMENTS.search(lead_in):
            extent = Extent.MATTERS if _SOME_MATTERS.search(lead_in) else Extent.EXACT
            extent = Extent.WORDS if _WORDS.search(lead_in) else extent
            parts_only = bool(_ONLY_PARTS.search(lead_in)) and not _WHOLE_DOCUMENTS_TOO.search(lead_in)
            self._listings[statement.paragraph] = _Listing(clause, statement, extent, parts_only)

    def _effect(self, setting: _Setting, operand: Operand) -> Effect | None:
        statement, clause, listing = setting.statement, setting.clause, setting.listing
        context = self._scopes.around(statement.paragraph)
        mention, extent = operand.mention or context.mention, _extent(operand, listing)
        if not mention or (extent == Extent.OTHER and not _amends_loosely(clause.action, operand)):
            return None
        self.settled.add(mention)

        action = "amends" if extent == Extent.WORDS and clause.action in ("ends", "inserts") else clause.action
        provisions, complete = _locate(operand, mention, context)
        if action == "inserts" and (inserted := self._inserted(statement, provisions, context)):
            provisions, complete, extent = inserted, True, Extent.EXACT
        partial = extent != Extent.EXACT or not complete or self._is_narrowed(setting, bool(provisions))
        if clause.replaces and partial and not clause.by_itself:
            action = "amends"
        leaves_it_to_items = partial or listing or self._wording[statement.end - 1] == ":"
        if action in ("ends", "suspends") and setting.announces and not provisions and leaves_it_to_items:
            return None

        timing, spellings = self._timing(clause, action), self._reading.spellings
        day = self._commencement.of(statement.paragraph.provision) if timing.with_start else timing.day
        lasts, exception = action in ("suspends", "continues"), clause.exception[:1000]
        return Effect(
            statement.start,
            statement.end,
            action,
            replace(mention.target, provisions=tuple(map(str, provisions))),
            str(statement.paragraph.provision) or None,
            explicit=operand.certain and not self._is_conditional(setting),
            partial=partial,
            replaces=clause.replaces and action == "ends",
            takes_effect=day,
            with_start=timing.with_start,
            until=self._last_day(clause.remainder, day) if lasts else None,
            exception=spellings.text[exception.start : exception.stop] or None,
            on_behalf_of=self._scopes.quoted_for(statement.paragraph),
            lead_in=(listing.statement.start, listing.statement.end) if listing else None,
        )

    def _last_day(self, span: range, first_day: date | None) -> date | None:
        length = self._length_in(span.start, span.stop)
        return length.last_day(first_day) if length and first_day else self._until_in(span.start, span.stop)

    def _is_narrowed(self, setting: _Setting, names_provisions: bool) -> bool:
        operands, remainder = setting.clause.operands, setting.clause.remainder
        return bool(
            (setting.listing and setting.listing.parts_only and not names_provisions)
            or (setting.verb_comes_last and _LIMITED.match(self._wording, remainder.start))
            or _NARROWED.search(self._wording, operands.start, min(operands.stop, operands.start + 2000))
        )

    def _is_conditional(self, setting: _Setting) -> bool:
        subject = setting.clause.operands[-1000:]
        remainder = setting.clause.remainder
        has_several_dates = "lần lượt" in self._wording[subject.start : min(remainder.stop, subject.stop + 100)]
        has_condition = setting.verb_comes_last and _CONDITIONAL.search(self._wording, subject.start, subject.stop)
        return has_several_dates or bool(has_condition)

    def _inserted(self, statement: Statement, cited: list[Provision], context: Amended) -> list[Provision]:
        """Of "Bổ sung khoản 3 vào sau khoản 2 Điều 7", khoản 3 Điều 7: khoản 2 is left alone."""
        runs = [*statement.loose[:20], *(run for mention in statement.mentions[:20] for run in mention.runs[:20])]
        for new, neighbour in pairwise(sorted(runs, key=lambda run: run.start)[:20]):
            place = neighbour.provisions[0].seen_from(context.within)
            is_next_to = _INSERTED_AT.search(self._wording, max(new.end, neighbour.start - 20), neighbour.start)
            if is_next_to and (not cited or place in cited):
                return list(filter(None, (provision.seen_from(place or WHOLE) for provision in new.provisions)))
        return []

    def _timing(self, clause: Clause, action: Action) -> Timing:
        if clause.when is None:
            return WITH_START
        issued = self._reading.header.identity.issued
        timing = self._timing_at(clause.when)
        # After the operands, a date may be the end of the last one's title; it then lies in the past.
        in_title = clause.when in clause.operands and timing.day and issued and timing.day < issued
        return WITH_START if in_title or (action == "amends" and not timing.day) else timing


def _is_heading(paragraph: Paragraph) -> bool:
    return paragraph.unit is not None and paragraph.unit <= Unit.ARTICLE


def _extent(operand: Operand, listing: _Listing | None) -> Extent:
    if listing and listing.extent != Extent.EXACT:
        return listing.extent
    return Extent.MATTERS if listing and operand.extent == Extent.OTHER and operand.provisions else operand.extent


def _amends_loosely(action: Action, operand: Operand) -> bool:
    """In "Bổ sung hồ sơ theo Điều 5 Luật X" the verb is an everyday one; only the model can tell it from amending."""
    span = operand.mention.extracted if operand.mention else None
    is_labelled = span is not None and span.label.relation == "amends"
    return action in ("amends", "inserts", "corrects") and (is_labelled or not operand.mention)


def _locate(operand: Operand, mention: Mention, context: Amended) -> tuple[list[Provision], bool]:
    """An operand's provisions in full, and whether that is all of them."""
    if not operand.mention and context.attachment:
        return [], not operand.provisions
    place = context.within if context.mention and mention.target.key == context.mention.target.key else WHOLE
    located = [provision.seen_from(place) for provision in operand.provisions]
    return list(filter(None, located)), all(located)
