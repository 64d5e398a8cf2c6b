"""Answer for a query or a citation: which document is it, and is it in force?"""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, cached_property

from glossator.answers import INDIAN_TYPES, RUNNING, STALE, Copy, Event, Instrument, State, Status, spelt_out
from glossator.document import Target
from glossator.errors import LibraryError, NotFoundError
from glossator.india.front import provisions_in, start_of_code
from glossator.language import N_, Language, Translator
from glossator.library import codes, copies, corrections, finding, store
from glossator.library.handles import CASE_TYPES, handle
from glossator.library.history import Historian
from glossator.library.resolver import Resolver
from glossator.vietnam import front as vietnam
from glossator.vietnam.front import (
    WHOLE,
    Doctrine,
    Provision,
    Question,
    Ruling,
    Unit,
    cited_in,
    edition_on,
    name_key,
    start_of,
)

# When several provisions are asked about, the first of these that any of them has is the answer.
_WORST_FIRST: tuple[State, ...] = ("unknown", "suspended", "expired", "partly_expired", "not_yet_in_force", "in_force")
NOT_KNOWN = N_("Neither this library nor the built-in catalogue knows it.")


class Citator:
    """Remembers what it has worked out, so it lasts only until the library changes."""

    def __init__(self, connection: sqlite3.Connection, language: Language = "en") -> None:
        self.say = Translator(language)
        self.connection = connection
        self.resolver = Resolver(connection)
        self.historian = Historian(self.resolver, self.say)
        self.doctrine = Doctrine(self.historian)
        self._has_ended = cache(self._is_expired)
        self._disagreeing: dict[str, list[Copy]] = {}

    def resume(self, connection: sqlite3.Connection) -> None:
        """Go on through another connection, which sees the same library."""
        self.connection = self.resolver.connection = self.resolver.cases.connection = connection

    @cached_property
    def as_of(self) -> date | None:
        (newest,) = self.connection.execute("SELECT max(issued) FROM entries WHERE enacted = 1").fetchone()
        return date.fromisoformat(newest) if newest else None

    @cached_property
    def stale(self) -> int:
        return store.count_stale(self.connection)

    @cached_property
    def stale_legislation(self) -> int:
        """The same count, or 0 if only judgments are stale."""
        return self.stale if self.stale and store.count_stale(self.connection, "vn") else 0

    def status(self, query: str, on: date, also: Sequence[str] = ()) -> Status:
        answer = self._status(query, on, also)
        stale = (
            self.stale if answer.document and answer.document.identity.type in INDIAN_TYPES else self.stale_legislation
        )
        if not stale:
            return answer
        return replace(answer, stale=stale, reason=f"{answer.reason} {self.say(STALE, count=stale)}")

    def _status(self, query: str, on: date, also: Sequence[str]) -> Status:
        found, provisions, near, misfit = finding.find(self.resolver, query)
        if len(found) > 1:
            message = (
                "It fits several cases; give the citation or the year."
                if found[0].identity.type in INDIAN_TYPES
                else "It fits several documents; give the number or the year."
            )
            reason = self.say(message)
            return self.unresolved(query, on, provisions, reason, found)
        if near:
            reason = self.say("No document in this library fits “{words}” and the rest of it too.", words=misfit)
            return self.unresolved(query, on, provisions, reason, list(near))
        if not found:
            return self._not_found(query, on, provisions)
        (document,) = found
        if unread := next((cited for cited in also if not _provisions_in(cited, document)), None):
            return Status(query, on, "unknown", self.say("“{words}” names no provision.", words=unread), document)
        provisions += tuple(provision for cited in also for provision in _provisions_in(cited, document))
        if document.identity.type in INDIAN_TYPES:
            return self.status_of(document, provisions, on, query)
        return self.status_as_cited(document, provisions, on, query)

    def status_as_cited(self, document: Instrument, provisions: tuple[str, ...], on: date, query: str) -> Status:
        """A provision that the text lacks has none."""
        answer = self.status_of(document, provisions, on, query)
        if lacking := self.lacking(document, answer.provisions):
            reason = self.say(
                "Its text has no {what}, and nothing in this library inserts one.", what=spelt_out(lacking)
            )
            if (whole := self.status_of(document, (), on, query)).status in ("expired", "suspended"):
                reason += " " + self.say("The document as a whole: {reason}", reason=whole.reason)
            return replace(answer, status="unknown", reason=reason, replaced_by=())
        return answer

    def _not_found(self, query: str, on: date, provisions: tuple[str, ...]) -> Status:
        asked = vietnam.parse_query(query[: finding.LONGEST_QUERY]).target
        name = name_key(asked.name)
        longer = (self.resolver.names_starting(name) or self.resolver.names_with_initials(name)) if name else []
        keys = [key for alias in longer[:20] for key in self.resolver.resolve(Target(None, name=alias)).keys]
        keys = keys or finding.suggestions(self.resolver, query)
        reason = self.say(NOT_KNOWN)
        corrector, key = self.historian.corrector, asked.key or handle(asked) or ""
        left = [corrector.unmatched(one) for one in corrections.near(self.resolver, key) if one.target.key == key]
        reason = " ".join([reason, *self._about_corrections(left)])
        answer = self.unresolved(query, on, provisions, reason, list(map(self.resolver.instrument, keys[:20])))
        return replace(answer, history=tuple(left))

    def edition_on(self, editions: Sequence[Instrument], on: date) -> Instrument:
        keys = [edition.key for edition in editions]
        return self.resolver.instrument(edition_on(self.historian, keys, on, self._has_ended))

    def sure_edition(self, keys: Sequence[str], on: date) -> str | None:
        return vietnam.sure_edition(self.historian, keys, on, self._has_ended)

    def _is_expired(self, key: str, on: date) -> bool:
        return self.doctrine.rule_on(self.question(self.resolver.instrument(key), WHOLE, on)).state == "expired"

    def lacking(self, document: Instrument, provisions: Sequence[str]) -> str | None:
        """The first of the provisions that the document is known not to have."""
        if document.identity.type in INDIAN_TYPES:
            return None
        questions = self.questions(document, provisions)
        return next((str(question.provision) for question in questions if not question.is_about_something()), None)

    def is_misplaced(self, document: Instrument, event: Event) -> bool:
        """A user added it to a provision that the text, which may have come later, does not have."""
        if event.standing != "added" or event.action == "inserts":
            return False
        questions = self.questions(document, event.provisions)
        return not all(question.is_about_something(but_for=event) for question in questions)

    def named(self, query: finding.Query, also: Sequence[str] = ()) -> finding.Named:
        """The one document that a query names, which must have any provisions that it, or the list, names."""
        named = finding.one(self.resolver, query)
        for cited in also:
            if not (read := _provisions_in(cited, named.document)):
                raise LibraryError("“{words}” names no provision.", words=cited)
            named = named._replace(provisions=(*named.provisions, *read))
        self.require(named.document, named.provisions)
        return named

    def require(self, document: Instrument, provisions: Sequence[str], may_be_new: bool = False) -> None:
        """Refuse provisions that are nowhere in a document."""
        if document.identity.type in INDIAN_TYPES:
            return
        if loose := next((cited for cited in provisions if not Provision.parse(cited).is_located), None):
            raise LibraryError("{provision}: name the article that holds it", provision=loose)
        if not may_be_new and (lacking := self.lacking(document, provisions)):
            raise NotFoundError(
                "{document}: has no {provision}, and nothing in the library inserts one",
                document=document.short_label,
                provision=lacking,
            )

    def unresolved(
        self, query: str, on: date, provisions: tuple[str, ...], reason: str, candidates: list[Instrument]
    ) -> Status:
        return Status(
            query, on, "unknown", reason, None, provisions, candidates=tuple(candidates), library_as_of=self.as_of
        )

    def status_of(self, document: Instrument, provisions: tuple[str, ...], on: date, query: str) -> Status:
        if start_of_code(document.key):
            return codes.status(self.resolver, self.say, self.unresolved(query, on, provisions, "", []), document)
        if not all(Provision.parse(cited).is_located for cited in provisions if Provision.parse(cited)):
            return Status(
                query, on, "unknown", self.say("Name the article that holds the clause or point."), document, provisions
            )
        if reason := self.without_status(document):
            return Status(query, on, "unknown", reason, document, provisions, library_as_of=self.as_of)
        questions = self.questions(document, provisions or [""], on)
        rulings = list(map(self.doctrine.rule_on, questions))
        ruling = min(rulings, key=lambda ruling: _WORST_FIRST.index(ruling.state))
        state, reason = ruling.state, ruling.reason
        if len({ruling.state for ruling in rulings}) > 1:
            state = "partly_expired" if state == "expired" else state
            reason = f"{questions[rulings.index(ruling)].provision}: {reason}"
        worded = (question for question, own in zip(questions, rulings, strict=True) if own.has_words)
        amendments = [event for question in worded for event in question.amendments]
        amended_by = {event.by.key: event.by for event in amendments if event.by}
        if amendments:
            reason += " " + self._about_amendments(amendments, bool(provisions))
        if state in (*RUNNING, "not_yet_in_force") and self.as_of and document.source:
            reason += " " + self.say("The newest legislation in this library is of {day}.", day=self.as_of)
        history = [event for event in questions[0].history if any(question.reach(event) for question in questions)]
        listings = self.resolver.listings(document.key)
        catalogue_as_of = self.resolver.catalogue.as_of if _rests_on_catalogue(document, ruling, amendments) else None
        if catalogue_as_of:
            reason += " " + self.say("This draws on the built-in catalogue of {day}.", day=catalogue_as_of)
        enders = {event.by.key: event.by for event in ruling.events if event.by}
        enders = enders or {key: self.resolver.instrument(key) for listing in listings for key in listing.ended_by}
        replaced_by = [by for by in enders.values() if by.key != document.key] if ruling.state == "expired" else []
        start = start_of(self.historian, document.key)
        effective = start.date if start else None if document.source else document.identity.effective
        document = replace(document, identity=replace(document.identity, effective=effective))
        # The copies of another document matter here only if they differ on what it does to this one.
        disputed = dict.fromkeys([document.key, *(event.by.key for event in history if event.by and event.copies)])
        disagreeing = tuple(copy for key in disputed for copy in self._copies_at_odds(key))
        reason = " ".join([reason, *self._about_copies(disagreeing), *self._about_corrections(history)])
        if ids := [event.id for event in history if self.is_misplaced(document, event)]:
            reason += " " + self.say("Your correction {ids} names a provision that its text lacks.", ids=", ".join(ids))
        answer = Status(query, on, state, spelt_out(reason), document, provisions, tuple(history), tuple(replaced_by))
        return replace(
            answer,
            library_as_of=self.as_of,
            disagreeing=disagreeing,
            amended_by=tuple(amended_by.values()),
            listings=tuple(listings),
            contested=any(ruling.is_contested for ruling in rulings),
            catalogue_as_of=catalogue_as_of,
        )

    def _about_amendments(self, events: Sequence[Event], in_detail: bool) -> str:
        """The last that each document did to a provision, or the first day on which it changed the whole."""
        say, latest = self.say, {event.by: event for event in events}
        latest |= {} if in_detail else {event.by: event for event in reversed(events)}
        actors = {
            event.actor(say) if in_detail or not by else by.short_label: event.date for by, event in latest.items()
        }
        listed = (say("{who} on {day}", who=who, day=day) if day else who for who, day in actors.items())
        return say("Amended by {what}.", what=", ".join(listed))

    def _copies_at_odds(self, key: str) -> list[Copy]:
        if key not in self._disagreeing:
            held = copies.of(self.connection, key, self.say) if len(self.resolver.copies(key)) > 1 else []
            is_open = copies.disagree(held) and not any(copy.chosen for copy in held)
            self._disagreeing[key] = held if is_open else []
        return self._disagreeing[key]

    def _about_copies(self, disagreeing: Sequence[Copy]) -> Iterator[str]:
        if names := dict.fromkeys(self.resolver.instrument(copy.key).short_label for copy in disagreeing):
            yield self.say("The copies of {documents} disagree; choose or remove one.", documents=", ".join(names))

    def _about_corrections(self, history: Sequence[Event]) -> Iterator[str]:
        if ids := [event.id for event in history if event.standing == "unmatched"]:
            yield self.say("Your correction {ids} no longer fits anything in this library.", ids=", ".join(ids))

    def without_status(self, document: Instrument) -> str | None:
        """Why the question does not apply to a document."""
        if document.identity.type in INDIAN_TYPES:
            return self.say(
                "Glossator lists how the judgments in this library treated it, and does not say whether it is good law."
            )
        if document.identity.type == "consolidated_text":
            return self.say(
                "A consolidated text has no validity of its own; ask about the documents that it consolidates."
            )
        if document.source and not document.identity.enacted and not self.historian.history(document.key):
            return self.say("The text in this library is not an enacted instrument with its own number and date.")
        return None

    def questions(self, document: Instrument, provisions: Sequence[str], on: date = date.max) -> list[Question]:
        """Without a date, they serve to ask where the provisions lie and what touches them."""
        return [self.question(document, Provision.parse(cited), on) for cited in provisions]

    def question(self, document: Instrument, provision: Provision, on: date) -> Question:
        return self.doctrine.question(document, provision, on)


def _provisions_in(words: str, document: Instrument) -> tuple[str, ...]:
    """A place in an annex is also known by the address that answers give it, which no law would write."""
    if document.identity.type in INDIAN_TYPES:
        return () if document.identity.type in CASE_TYPES else provisions_in(words, document.identity.name)
    address = Provision.parse(words)
    if len(address.steps) > 1 and address.steps[0][0] == Unit.ANNEX and str(address) == words:
        return (words,)
    return tuple(map(str, cited_in(words)))


def _rests_on_catalogue(document: Instrument, ruling: Ruling, amendments: Sequence[Event]) -> bool:
    actors = [event.by for event in (*ruling.events, *amendments) if event.by]
    return any(actor.catalogued for actor in actors) or (document.catalogued and ruling.state == "unknown")
