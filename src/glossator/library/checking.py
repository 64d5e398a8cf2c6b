"""Check what a text cites. All is well only if every citation was read, and is known to be in force."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, partial
from operator import attrgetter

from glossator.answers import RUNNING, Instrument, Status, event_id
from glossator.checks import Aside, Check, Finding, Verdict, worst
from glossator.library import consequences, drafts, register, waivers
from glossator.library.citator import Citator
from glossator.library.contracts import Reading
from glossator.library.identifying import Identifier, Meant
from glossator.library.suspecting import suspicions
from glossator.vietnam.front import Citation, Contract, Provision, decide, vouches

_LONGEST_SHOWN = 200  # characters of a citation


def check(citator: Citator, name: str, source: str, reading: Reading, on: date) -> Check:
    """`source` tells the text from others with the same sentences, so that a waiver is its alone."""
    vietnamese = _check_contract(citator, name, source, reading, on)
    if reading.draft is None:
        return vietnamese
    indian = drafts.check(citator, name, source, reading.draft, on)
    if not (vietnamese.findings or vietnamese.not_legislation):
        return replace(indian, dated=reading.dated)
    return replace(
        vietnamese,
        verdict=worst([vietnamese.verdict, indian.verdict]),
        findings=tuple(sorted((*vietnamese.findings, *indian.findings), key=attrgetter("spans"))),
        stale=max(vietnamese.stale, indian.stale),
        jurisdictions=("vn", "in"),
        judgments=indian.judgments,
        judgments_as_of=indian.judgments_as_of,
    )


def _check_contract(citator: Citator, name: str, source: str, contract: Contract, on: date) -> Check:
    checker = _Checker(citator, source, contract, on)
    findings = tuple(checker.finding(provision, group) for (_, provision), group in checker.groups().items())
    stale = citator.stale_legislation  # an earlier version may have missed a repeal
    verdicts = [finding.verdict for finding in findings if finding.waiver is None]
    papers: dict[str, list[Citation]] = {}
    for citation in (one for one in contract.citations if one.kind == "paper"):
        papers.setdefault(citation.target.number or citation.text, []).append(citation)
    return Check(
        name,
        on,
        worst([*verdicts, "unsettled" if stale and findings else "ok"]),
        findings,
        stale,
        contract.dated,
        tuple(Aside(group[0].text, tuple(one.place for one in group)) for group in papers.values()),
        citator.resolver.catalogue.as_of,
        max(filter(None, [citator.as_of, register.as_of(citator.connection)]), default=None),
        reworded=sum(bool(finding.rewritings) for finding in findings),
        may_be_reworded=sum(bool(finding.may_be_amended_by) for finding in findings),
    )


class _Checker:
    def __init__(self, citator: Citator, source: str, contract: Contract, on: date) -> None:
        self._citator, self._say, self._source, self._contract, self._on = citator, citator.say, source, contract, on
        self._identify = Identifier(citator, on, contract)
        self._suspicions = cache(partial(suspicions, citator, on=on))

    def groups(self) -> dict[tuple[object, str], list[tuple[Citation, Meant]]]:
        """The citations of one provision of one document, unless there is a doubt about how some were written."""
        groups: dict[tuple[object, str], list[tuple[Citation, Meant]]] = {}
        for citation in (one for one in self._contract.citations if one.kind != "paper"):
            meant, target = self._identify(citation), citation.target
            what: object = citation.kind if citation.kind == "other_language" else citation.text.casefold()
            if meant.document:
                what = meant.document.key, meant.is_doubtful and meant.remark
            elif citation.kind == "legislation":
                what = target.key or (target.number, target.name, target.year), meant.remark
            for provision in target.provisions or [""]:
                groups.setdefault((what, provision), []).append((citation, meant))
        return groups

    def finding(self, provision: str, group: Sequence[tuple[Citation, Meant]]) -> Finding:
        citator, citations, (first, meant) = self._citator, [citation for citation, _ in group], group[0]
        provisions = (provision,) if provision else ()
        text = first.text if first.text.startswith(provision) else f"{provision} {first.text}"
        text = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
        if meant.document:
            answer = replace(self._status(meant.document, provision, text), candidates=meant.candidates)
            remarks = list(dict.fromkeys(one.remark for _, one in group if one.remark))
        else:
            answer, remarks = citator.unresolved(text, self._on, provisions, meant.remark, list(meant.candidates)), []
        verdict, doubts = _verdict(answer), list[str]()
        if verdict != "dead" and answer.document:
            suspected = self._suspicions(answer.document)
            doubts = [*self._doubts(answer, citations), *(words for words, _ in suspected)]
            answer = replace(answer, candidates=(*answer.candidates, *(later for _, later in suspected)))
            verdict = "unsettled" if doubts or meant.is_doubtful else verdict
        ahead = [
            self._say("{who} amends it from {day}.", who=event.actor(self._say), day=event.date)
            for event in (consequences.coming(answer) if verdict != "dead" else ())
        ]
        rewritings, amenders = consequences.rewording(citator, answer, self._contract.dated)
        finding = self._id(answer, verdict, citations, is_plain=bool(meant.document) and not meant.is_doubtful)
        return Finding(
            text,
            tuple((citation.place.start, citation.place.end) for citation in citations),
            verdict,
            answer,
            finding,
            " ".join([*remarks, *doubts, answer.reason, *self._about_amenders(amenders), *ahead]),
            tuple(citation.place for citation in citations),
            consequences.dead_provisions(citator, answer),
            consequences.instead(citator, answer),
            rewritings,
            waivers.note_on(citator.connection, finding) if verdict != "ok" else None,
            may_be_amended_by=amenders,
        )

    def _about_amenders(self, amenders: Sequence[Instrument]) -> Iterator[str]:
        say = self._say
        if lacking := ", ".join(one.short_label for one in amenders if not one.source):
            yield say("It may have been amended by {documents}, which this library does not hold.", documents=lacking)
        if held := ", ".join(one.short_label for one in amenders if one.source):
            yield say("It may have been amended by {documents}, whose changes were not all applied.", documents=held)

    def _id(self, answer: Status, verdict: Verdict, citations: Sequence[Citation], is_plain: bool) -> str:
        """The same in either language, and for a watched contract. No spreadsheet reads it as a number."""
        written = "" if is_plain or citations[0].kind == "other_language" else citations[0].text
        paragraphs = sorted({citation.paragraph for citation in citations})
        subject = (answer.document and answer.document.key, answer.provisions, written)
        return f"f{event_id(self._source, subject, verdict, answer.status, paragraphs)}"

    def _status(self, document: Instrument, provision: str, text: str) -> Status:
        """A provision that a dead article or law does not have is no less dead."""
        answer = self._citator.status_as_cited(document, (provision,) if provision else (), self._on, text)
        is_kept = any(event.action == "continues" for event in answer.history)
        steps = Provision.parse(provision).steps if answer.status == "unknown" and not is_kept else ()
        for outer in (str(Provision(steps[:depth])) for depth in reversed(range(len(steps)))):
            around = self._citator.status_of(document, (outer,) if outer else (), self._on, text)
            if around.status == "expired":
                return replace(around, provisions=answer.provisions)
        return answer

    def _ended_nearby(self, document: Instrument, citations: Sequence[Citation]) -> Provision | None:
        nearby = dict.fromkeys(Provision.parse(cited) for citation in citations for cited in citation.nearby)
        questions = (self._citator.question(document, one, self._on) for one in nearby if one.is_located)
        return next((one.provision for one in questions if decide(one).state in ("expired", "partly_expired")), None)

    def _doubts(self, answer: Status, citations: Sequence[Citation]) -> list[str]:
        """About a document that is running, and has lost or may have lost a part."""
        say, citator, document = self._say, self._citator, answer.document
        if not document or answer.status not in RUNNING:
            return []
        past = [event for event in answer.history if not event.date or event.date <= answer.on]
        if unsure := next((e for e in past if e.is_doubtful and e.action in ("ends", "suspends")), None):
            return [say("{who} may end or suspend {what}.", who=unsure.actor(say), what=unsure.extent(say))]
        if named := self._ended_nearby(document, citations):
            message = "The text names {provision} near it, which in this document has ended, in whole or in part."
            return [say(message, provision=named)]
        if answer.status == "in_force" or answer.provisions:
            return []
        if not (document.source or vouches(answer.listings, answer.on)):
            return [say("This library does not hold its text, so it cannot vouch for the rest.")]
        articles = citator.resolver.outline(document.key).articles
        rulings = (decide(citator.question(document, article, answer.on)) for article in articles)
        is_empty = bool(articles) and all(ruling.state == "expired" for ruling in rulings)
        return [say("All of its articles have ended.")] * is_empty


def _verdict(answer: Status) -> Verdict:
    if answer.status in ("expired", "suspended"):
        return "dead"
    if answer.status != "partly_expired":
        return "ok" if answer.status == "in_force" else "unsettled"
    # A law that lost some articles is still good to cite as a whole. One that ended but for a few is not.
    return "unsettled" if answer.provisions else "dead" if consequences.endings(answer) else "ok"
