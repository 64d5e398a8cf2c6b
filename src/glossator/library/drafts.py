"""Check what a draft cites of Indian law: its cases, the criminal codes, and what cannot be verified."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from operator import attrgetter

from glossator.answers import Status, event_id
from glossator.checks import FLAGS, Check, Finding, Flag, worst
from glossator.india.front import Cited, Codes, Draft, Ruling, start_of_code
from glossator.library import store, waivers
from glossator.library.citator import Citator
from glossator.library.precedents import Precedents

_LONGEST_SHOWN = 200  # characters of a citation


def check(citator: Citator, name: str, source: str, draft: Draft, on: date) -> Check:
    checker = _Checker(citator, source, draft, on)
    findings = sorted([*checker.cases(), *checker.codes(), *checker.others()], key=attrgetter("spans"))
    # An earlier version may have missed an overruling.
    stale = citator.stale if citator.stale and store.count_stale(citator.connection, "in") else 0
    is_unsure = stale and any(one.kind == "case" for one in draft.citations)
    verdicts = [finding.verdict for finding in findings if finding.waiver is None]
    query = "SELECT count(*), max(issued) FROM entries WHERE preferred AND jurisdiction = 'in'"
    judgments, newest = citator.connection.execute(query).fetchone()
    return Check(
        name,
        on,
        worst([*verdicts, "unsettled" if is_unsure else "ok"]),
        tuple(findings),
        stale,
        jurisdictions=("in",),
        judgments=judgments,
        judgments_as_of=newest and date.fromisoformat(newest),
    )


class _Checker:
    def __init__(self, citator: Citator, source: str, draft: Draft, on: date) -> None:
        self._citator, self._say, self._source, self._draft, self._on = citator, citator.say, source, draft, on

    def cases(self) -> Iterator[Finding]:
        precedents = Precedents(self._citator, self._on)
        groups: dict[object, list[Cited]] = {}
        for cited in (one for one in self._draft.citations if one.kind == "case"):
            groups.setdefault((cited.target.name, cited.target.citations), []).append(cited)
        # Two ways of writing one case are one finding, unless something is wrong with one of them.
        joined: dict[object, tuple[Flag, Status, list[Cited]]] = {}
        for written, group in groups.items():
            flag, answer = precedents.look_up(group[0].target)
            case = answer.document.key if answer.document else next(iter(group[0].target.citations), written)
            joined.setdefault((case, flag, answer.reason), (flag, answer, []))[2].extend(group)
        for flag, answer, group in joined.values():
            first = group[0].target
            text = ", ".join(filter(None, [first.name, " : ".join(first.citations)]))
            treated = sorted(edge.source.key for edge in answer.treatment if edge.verdict != "distinguished")
            yield self._finding(text, flag, answer, group, [text, treated, _paragraphs(group)])

    def codes(self) -> Iterator[Finding]:
        codes = Codes(self._draft, self._on, self._say)
        groups: dict[tuple[str, str, Ruling], list[Cited]] = {}
        for cited in self._statutes(of_codes=True):
            code = cited.target.key or ""
            for provision in cited.target.provisions or [""]:
                groups.setdefault((code, provision, codes.rule_on(code, provision, cited)), []).append(cited)
        of_sections = {(code, ruling.flag) for code, provision, ruling in groups if provision}
        for (code, provision, ruling), group in groups.items():
            flag, provisions = ruling.flag, (provision,) if provision else ()
            if not provision and (code, flag) in of_sections:
                continue  # its sections say the same
            answer = Status("", self._on, ruling.state, ruling.reason, provisions=provisions)
            text = codes.name(code, provision)
            finding = self._finding(text, flag, answer, group, [text, _paragraphs(group)])
            yield replace(finding, counterparts=ruling.counterparts)

    def others(self) -> Iterator[Finding]:
        """One finding for each statute, so that one waiver does for it until the draft cites another provision."""
        groups: dict[str, list[Cited]] = {}
        for cited in self._statutes(of_codes=False):
            groups.setdefault(cited.target.key or cited.target.name or "", []).append(cited)
        reason = self._say("Glossator does not know whether it is in force, or how it has been amended.")
        for name, group in groups.items():
            provisions = tuple(dict.fromkeys(provision for cited in group for provision in cited.target.provisions))
            answer = Status("", self._on, "unknown", reason, provisions=provisions)
            yield self._finding(name, "not_verified", answer, group, [name, sorted(provisions)])
        groups = {}
        for cited in (one for one in self._draft.citations if one.kind == "unread"):
            groups.setdefault(cited.text, []).append(cited)
        for text, group in groups.items():
            message = "These words look like a citation, and could not be read as one."
            if group[0].target.provisions:
                message = "The draft does not settle which statute this is of."
            answer = Status("", self._on, "unknown", self._say(message))
            yield self._finding(text, "unread", answer, group, [text, _paragraphs(group)])

    def _statutes(self, of_codes: bool) -> list[Cited]:
        statutes = (one for one in self._draft.citations if one.kind == "statute")
        return [one for one in statutes if bool(start_of_code(one.target.key or "")) == of_codes]

    def _finding(self, text: str, flag: Flag, answer: Status, group: Sequence[Cited], subject: object) -> Finding:
        """A waiver of it lasts for as long as its `subject` and its flag do."""
        text = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
        places = tuple(sorted((cited.place for cited in group), key=attrgetter("start")))
        verdict, finding = FLAGS[flag][0], f"f{event_id(self._source, flag, subject)}"
        return Finding(
            text,
            tuple((place.start, place.end) for place in places),
            verdict,
            replace(answer, query=text),
            finding,
            answer.reason,
            places,
            waiver=waivers.note_on(self._citator.connection, finding) if verdict != "ok" else None,
            flag=flag,
        )


def _paragraphs(group: Sequence[Cited]) -> list[str]:
    return sorted({cited.paragraph for cited in group})
