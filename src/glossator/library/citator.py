"""Answer for a query or a citation: which document is it, and is it in force?"""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from glossator.document import Target, from_json
from glossator.india import queries as india
from glossator.language import Language, Translator
from glossator.library import store
from glossator.library.catalogue import Catalogue
from glossator.library.handles import CASE_TYPES, aliases
from glossator.library.history import Historian
from glossator.library.records import Instrument, State, Status
from glossator.library.validity import Question, Ruling
from glossator.vietnam import queries as vietnam
from glossator.vietnam.keys import name_key, rank
from glossator.vietnam.provisions import Provision, cited_in

# When several provisions are asked about, the first of these that any of them has is the answer.
_WORST_FIRST: tuple[State, ...] = ("unknown", "suspended", "expired", "partly_expired", "not_yet_in_force", "in_force")


class Citator:
    """Remembers what it has worked out, so it lasts for one transaction."""

    def __init__(self, connection: sqlite3.Connection, language: Language = "en") -> None:
        self.say = Translator(language)
        self.connection = connection
        self.catalogue = Catalogue(connection)
        self.historian = Historian(self.catalogue, self.say)
        self._outlines: dict[str, dict[Provision, range]] = {}

    @cached_property
    def as_of(self) -> date | None:
        (newest,) = self.connection.execute("SELECT max(issued) FROM entries WHERE enacted = 1").fetchone()
        return date.fromisoformat(newest) if newest else None

    def find(self, query: str) -> tuple[list[Instrument], tuple[str, ...]]:
        """The documents that a query fits, and the provisions that it names."""
        # The key of a document that the library holds fits exactly, even if a resolution has the same number.
        if self.catalogue.entry(query) or ("@" in query and "/" in query and self.known((query,))):
            return [self.catalogue.instrument(query)], ()
        for target in (*india.parse_query(query), vietnam.parse_query(query)):
            keys = self.known(self.catalogue.resolve(target).keys)
            if target.number and not target.key and not keys:
                keys = self._by_short_number(target)
            if keys:
                break
        return [self.catalogue.instrument(key) for key in keys], target.provisions

    def known(self, keys: Sequence[str]) -> list[str]:
        query = "SELECT 1 FROM aliases WHERE key = ?1 UNION ALL SELECT 1 FROM citations WHERE handle = ?1 LIMIT 1"
        return [key for key in keys if self.connection.execute(query, [key]).fetchone()]

    def _by_short_number(self, target: Target) -> list[str]:
        """ "Thông tư 39/2016" and "Nghị định 136" fit every number that starts so."""
        numbers = self.catalogue.names_starting(f"{aliases(target)[0]}/")
        return [key for number in numbers for key in self.catalogue.resolve(replace(target, number=number)).keys]

    def status(self, query: str, on: date, also: Sequence[str] = ()) -> Status:
        found, provisions = self.find(query)
        provisions += tuple(str(provision) for cited in also for provision in cited_in(cited))
        if len(found) == 1:
            return self.status_of(found[0], provisions, on, query)
        if found:
            reason = self.say("It fits several documents; give the number or the year.")
            return self.unresolved(query, on, provisions, reason, found)
        name = name_key(vietnam.parse_query(query).name)
        longer = (self.catalogue.names_starting(name) or self.catalogue.names_with_initials(name)) if name else []
        keys = [key for alias in longer[:20] for key in self.catalogue.resolve(Target(None, name=alias)).keys]
        reason = self.say("No document in this library is or names it.")
        return self.unresolved(query, on, provisions, reason, list(map(self.catalogue.instrument, keys[:20])))

    def unresolved(
        self, query: str, on: date, provisions: tuple[str, ...], reason: str, candidates: list[Instrument]
    ) -> Status:
        return Status(
            query, on, "unknown", reason, None, provisions, candidates=tuple(candidates), library_as_of=self.as_of
        )

    def status_of(self, document: Instrument, provisions: tuple[str, ...], on: date, query: str) -> Status:
        if not all(Provision.parse(cited).is_located for cited in provisions if Provision.parse(cited)):
            return Status(query, on, "unknown", self.say("Name the article that holds the clause or point."), document)
        if reason := self._without_status(document):
            return Status(query, on, "unknown", reason, document, provisions, library_as_of=self.as_of)
        questions = [self.question(document, Provision.parse(cited), on) for cited in provisions or [""]]
        rulings = [self._with_parent(question, question.decide()) for question in questions]
        ruling = min(rulings, key=lambda ruling: _WORST_FIRST.index(ruling.state))
        state, reason = ruling.state, ruling.reason
        if len({ruling.state for ruling in rulings}) > 1:
            state = "partly_expired" if state == "expired" else state
            reason = f"{questions[rulings.index(ruling)].provision}: {reason}"
        if state in ("in_force", "partly_expired", "not_yet_in_force") and self.as_of:
            reason += " " + self.say("The newest legislation in this library is of {day}.", day=self.as_of)
        history = [event for event in questions[0].history if any(question.reach(event) for question in questions)]
        enders = {event.by.key: event.by for event in ruling.events if event.action == "ends" and event.by}
        replaced_by = [by for by in enders.values() if by.key != document.key] if ruling.state == "expired" else []
        start = self.historian.start(document.key)
        document = replace(document, identity=replace(document.identity, effective=start.date if start else None))
        return Status(
            query, on, state, reason, document, provisions, tuple(history), tuple(replaced_by), (), self.as_of
        )

    def _without_status(self, document: Instrument) -> str | None:
        """Why the question does not apply to a document."""
        if document.identity.type in (*CASE_TYPES, "statute"):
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

    def question(self, document: Instrument, provision: Provision, on: date) -> Question:
        outline = self._outline(document.key) if provision else {}
        history, start = self.historian.history(document.key), self.historian.start(document.key, provision)
        return Question(document, provision, on, history, start, outline, self.say)

    def _outline(self, key: str) -> dict[Provision, range]:
        if key not in self._outlines:
            entry = self.catalogue.entry(key)
            spans = store.load_outline(self.connection, entry) if entry else []
            self._outlines[key] = {Provision.parse(cited): range(start, end) for cited, start, end in reversed(spans)}
        return self._outlines[key]

    def _with_parent(self, question: Question, ruling: Ruling) -> Ruling:
        """Whether a guiding document ends with the law that it guides has changed over time, so it is not assumed."""
        entry, own = self.catalogue.entry(question.document.key), question.document.identity
        kept = any(event.action == "continues" for event in [*ruling.events, *question.touching("continues")])
        if ruling.state not in ("in_force", "partly_expired") or entry is None or kept:
            return ruling
        rows = self.connection.execute("SELECT target FROM citations WHERE entry = ? AND relation = 'guides'", [entry])
        for (values,) in rows.fetchall():
            keys, _ = self.historian.meaning(from_json(Target, json.loads(values)), question.document)
            parent = self.catalogue.instrument(keys[0]) if len(keys) == 1 else None
            if parent and rank(parent.identity.type, parent.identity.number) < rank(own.type, own.number):
                fate = self.question(parent, Provision(), question.on).decide()
                ended = fate.events[0].date if fate.state == "expired" else None
                if ended and (not own.issued or own.issued < ended):
                    message = (
                        "It guides {parent}, which ended on {day}, and nothing in this library says whether it ended"
                        " too."
                    )
                    return Ruling("unknown", self.say(message, parent=parent.label, day=ended))
        return ruling
