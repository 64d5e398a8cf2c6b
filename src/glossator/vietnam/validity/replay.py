"""A document's text on a date: its operations carried out in order of effect, and those that could not be."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from glossator.answers import COUNTING, Event
from glossator.document import ChangeHeading, InsertProvision, Repeal, ReplaceProvision, Unparsed
from glossator.vietnam.structure.provisions import ATTACHMENT, Provision, Unit
from glossator.vietnam.validity.draft import Draft, draft_of, drafts_of_wording
from glossator.vietnam.validity.editing import Editor, Refused
from glossator.vietnam.validity.holdings import Contents, Holdings
from glossator.vietnam.validity.moment import Moment
from glossator.vietnam.validity.rewording import Rewording, origin_of
from glossator.vietnam.validity.steps import Step
from glossator.vietnam.validity.unsure import a_year_later, lies_in_range, may_end, other_days


@dataclass(frozen=True, slots=True)
class Outcome:
    step: Step
    holders: tuple[Draft, ...]
    """The node that it changed or names, and all that held that node."""
    reason: str | None = None
    """Why it was not applied."""


class Replay:
    def __init__(self, holdings: Holdings, key: str, contents: Contents, steps: Sequence[Step], on: date) -> None:
        self._holdings, self._say, self._history = holdings, holdings.say, holdings.history(key)
        self._last = self._last_day()
        self._on = Moment(min(on, self._last))
        self.editor = Editor(draft_of(key, contents), holdings.say)
        self.outcomes: list[Outcome] = []
        for step in filter(self._may_have_happened, steps):
            self._take(step)

    def holds_on(self, day: date) -> bool:
        """A replay for that day would give the same."""
        return self._on.is_like(min(day, self._last))

    def doubts_on(self, provision: Provision) -> list[int]:
        """The steps that were not applied and may touch a provision, as it now stands or in its absence."""
        found: set[int] = set()
        for node in (nodes := self.editor.find(provision)) or [self.editor.nearest(provision)]:
            inside = node.walk() if nodes else ()
            found.update(index for inner in inside for index in inner.doubts if self._still_bears(index, inner))
            for outer in (*([] if nodes else [node]), *node.ancestors()):
                named = (index for index in outer.doubts if self._may_mean(self.outcomes[index].step, outer, provision))
                found.update(index for index in named if self._still_bears(index, node))
        return sorted(found)

    def writer_of(self, provision: Provision) -> Event | None:
        """What first gave the text a provision that it was enacted without."""
        step = self.editor.added.get(provision)
        return None if step is None else self.outcomes[step].step.event

    def repeal_of(self, provision: Provision) -> Event | None:
        nodes = self.editor.find(provision)
        is_repealed = len(nodes) == 1 and nodes[0].repealed and not self.doubts_on(provision)
        return self.outcomes[nodes[0].written_at].step.event if is_repealed else None

    def has_outlived(self, provision: Provision, repeal: Event) -> bool:
        """All that a repeal took from a provision has been worded anew since."""
        done = [
            (index, outcome)
            for index, outcome in enumerate(self.outcomes)
            if outcome.step.event is repeal and outcome.step.provision.overlaps(provision)
        ]
        nodes = self.editor.find(provision)
        return bool(done and nodes) and all(
            not self._still_bears(index, outcome.holders[0]) and not _is_repealed(outcome.holders[0])
            for index, outcome in done
        )

    def unread_rewriting(self, provision: Provision) -> Event | None:
        """New wording for what holds a provision, which was not applied."""
        steps = (self.outcomes[index].step for index in self.doubts_on(provision))
        whole = (step for step in steps if step.event.action == "amends" and not step.event.partial and step.provision)
        above = (step for step in whole if step.provision != provision and provision in step.provision)
        worded = (step.event for step in above if step.operation or (step.event.by and step.event.by.catalogued))
        return next((event for event in worded if event.standing in COUNTING), None)

    def unread_ending(self, provision: Provision) -> Event | None:
        steps = (self.outcomes[index].step for index in self.doubts_on(provision))
        unread = (step.event for step in steps if isinstance(step.operation, Unparsed))
        return next((event for event in unread if may_end(event, provision)), None)

    def _still_bears(self, index: int, node: Draft) -> bool:
        """New wording for the whole of a provision settles all that came before."""
        return all(index >= outer.written_at for outer in (node, *node.ancestors()))

    def _may_mean(self, step: Step, holder: Draft, asked: Provision) -> bool:
        """A step that names a provision which the text lacks is noted on what would hold it."""
        if step.operation and step.operation.part == "annex":
            return not asked or asked.steps[0][0] == Unit.ANNEX
        if step.operation and step.operation.part in ("heading", "preamble"):
            return False
        if not step.provision or holder in self.editor.find(step.provision) or step.provision.overlaps(asked):
            return True
        named = step.provision
        if Unit.ANNEX in (named.steps[0][0], asked.steps[0][0]):
            return _unattached(named).overlaps(_unattached(asked))
        # Which articles a chapter holds, or which chapter would hold an article, is not known without it.
        return asked.unit < Unit.ARTICLE or (
            named.unit < Unit.ARTICLE and not isinstance(step.operation, InsertProvision)
        )

    def _last_day(self) -> date:
        """A document that has ended keeps the words that it had."""
        counting = [event for event in self._history if event.standing in COUNTING]
        ends = [e.date for e in counting if e.action == "ends" and e.date and not (e.provisions or e.partial)]
        return min(ends) - timedelta(1) if ends and all(e.action != "continues" for e in counting) else date.max

    def _may_have_happened(self, step: Step) -> bool:
        event = step.event
        if event.date:
            return self._on.has_reached(event.date) or any(map(self._on.has_reached, other_days(self._holdings, event)))
        issued = self._holdings.first_issued(event.by.key) if event.by else None
        return not issued or self._on.has_reached(issued)

    def _take(self, step: Step) -> None:
        index, later = len(self.outcomes), self._changes_to_instruction(step)
        endings = (one for one in later if one.action == "ends" and one.standing in COUNTING and not one.partial)
        if any(_precedes(ending, step) for ending in endings):
            return  # it was repealed before it took effect
        if step.is_repeal and any(step.provision in kept for kept in self._savings(step)):
            return
        self.editor.leftover = None
        try:
            self._check(step, later)
            node = self._apply(step, index)
        except Refused as refusal:
            self._doubt(step, self.editor.nearest(step.provision), str(refusal))
            return
        self.outcomes.append(Outcome(step, (node, *node.ancestors())))
        if self.editor.leftover:
            self._doubt(step, node, self.editor.leftover)
        for skipped in self.editor.lettered_after(step.provision) if step.is_repeal else ():
            if lies_in_range(step.event, skipped.address) and not skipped.repealed:
                reason = self._say("its range passes over {provision}, which was kept", provision=skipped.address)
                self._doubt(Step(step.event, skipped.address, step.operation), skipped, reason)
        for event in later:
            message = "it changes or ends {who}, which changed this text"
            self._doubt(Step(event, step.provision), node, self._say(message, who=step.event.actor(self._say)))

    def _doubt(self, step: Step, node: Draft, reason: str) -> None:
        node.doubts.append(len(self.outcomes))
        self.outcomes.append(Outcome(step, (node, *node.ancestors()), reason))

    def _changes_to_instruction(self, step: Step) -> list[Event]:
        actor, acting = step.event.by, Provision.parse(step.event.acting_provision or "")
        if not actor or step.event.standing == "reported" or step.is_repeal:
            return []
        return [
            event
            for event in self._holdings.history(actor.key)
            if event.action in ("amends", "corrects", "ends", "suspends")
            and (event.standing in COUNTING or event.is_doubtful)
            and (event.by != actor or event.action == "ends")
            and (not event.date or self._on.has_reached(event.date))
            and _reaches(event, acting)
        ]

    def _savings(self, step: Step) -> list[Provision]:
        """What is kept in force against a repeal."""
        issued = step.event.by.identity.issued if step.event.by else None
        return [
            Provision.parse(cited)
            for saving in self._history
            if saving.action == "continues"
            and saving.standing in COUNTING
            and not saving.partial
            and self._on.is_within(saving.until)
            and not (issued and saving.by and saving.by.identity.issued and saving.by.identity.issued < issued)
            for cited in saving.provisions
        ]

    def _check(self, step: Step, later: Sequence[Event]) -> None:
        say, event = self._say, step.event
        if event.standing == "reported":
            is_held = event.by and event.by.source
            why = say("no instruction was found in it" if is_held else "the library does not hold it")
            raise Refused(say("it amends this document, {as_reported}, and {why}", as_reported=event.note, why=why))
        if event.is_doubtful:
            raise Refused(event.note or say("the wording does not settle it"))
        if event.by and event.by.catalogued:
            raise Refused(say("the built-in catalogue has this change, and the library does not hold its text"))
        if not step.day or not (event.date or self._on.has_reached(step.day)):
            raise Refused(say("no text gives the day on which it takes effect; add its start as an event"))
        if len({self._on.has_reached(day) for day in (step.day, *other_days(self._holdings, event))}) > 1:
            if a_year_later(event):
                raise Refused(say("its day is long before its document's issue, and the year may be a misprint"))
            raise Refused(say("parts of its document start on another day, and it may be among them"))
        if earlier := next((one for one in later if _precedes(one, step)), None):
            raise Refused(say("{who} changed it before it took effect", who=earlier.actor(say)))
        if step.operation and step.operation.item:
            raise Refused(say("changes within an annex, or to one without a number, are not made"))
        if step.is_repeal and (event.partial or self._has_exception(step)):
            raise Refused(say("it ends only some matters, and does not give their words"))

    def _has_exception(self, step: Step) -> bool:
        """The words of a saving may go on to a list, which those of its repeal do not have."""
        ending, savings = step.event, (e for e in self._history if e.action == "continues")
        its_own = (e for e in savings if e.quote == ending.quote or e.is_exception_to(ending) or _spares(e, step))
        return any(e.partial and self._on.is_within(e.until) for e in its_own)

    def _apply(self, step: Step, index: int) -> Draft:
        editor, operation, provision = self.editor, step.operation, step.provision
        if step.is_repeal or isinstance(operation, Repeal):
            return editor.repeal(provision, operation, self._savings(step), index)
        actor = step.event.by.key if step.event.by else ""
        if isinstance(operation, Rewording):
            origin = origin_of(operation, actor, step.source.text) if step.source else None
            return editor.reword(provision, operation, origin, index)
        if not isinstance(operation, ReplaceProvision | InsertProvision | ChangeHeading) or not step.source:
            raise Refused(self._say("it could not be read" if operation else "the library does not have its words"))
        if not operation.wording:
            raise Refused(self._say("its new text is in an annex that was not found"))
        new = drafts_of_wording(actor, step.source, operation.wording)
        match operation:
            case ReplaceProvision():
                return editor.replace(provision, operation, new, index)
            case InsertProvision():
                return editor.insert(provision, operation, new, index)
        return editor.change_heading(provision, operation, new, index)


def _unattached(provision: Provision) -> Provision:
    """An instruction may not make clear whether an article is the document's or that of its attached regulation."""
    return Provision(provision.steps[1:]) if provision in ATTACHMENT and provision != ATTACHMENT else provision


def _is_repealed(node: Draft) -> bool:
    """By the last that was done to it or to what holds it."""
    return max((node, *node.ancestors()), key=lambda outer: outer.written_at).repealed


def _spares(saving: Event, repeal: Step) -> bool:
    """Another sentence of the repealing document names what is repealed."""
    cited = map(Provision.parse, saving.provisions)
    return saving.by == repeal.event.by and any(provision.overlaps(repeal.provision) for provision in cited)


def _precedes(event: Event, step: Step) -> bool:
    return bool(event.date and step.day and event.date <= step.day)


def _reaches(event: Event, acting: Provision) -> bool:
    if not event.provisions:
        return event.action in ("ends", "suspends") and not event.partial
    return any(acting.overlaps(Provision.parse(cited)) for cited in event.provisions)
