"""Check what a text cites. All is well only if every citation is known to be in force."""

from bisect import bisect_left
from dataclasses import replace
from datetime import date

from glossator.answers import Instrument, Status
from glossator.checks import Check, Finding, Verdict
from glossator.document import Document, Reference, Target
from glossator.library.citator import Citator
from glossator.vietnam.front import Provision, cited_in, decide, meaning, name_key

_NEARBY = 150  # characters


def check(citator: Citator, document: Document, on: date) -> Check:
    citations: dict[tuple[object, ...], tuple[Reference, Target, list[tuple[int, int]]]] = {}
    for reference in document.references:
        if reference.type == "internal":
            continue
        for target in reference.targets:
            target = _with_full_name(citator, document, reference, target)
            for provision in target.provisions or [None]:
                same = (target.key or (target.number, name_key(target.name) or reference.text), provision)
                single = replace(target, provisions=(provision,) if provision else ())
                citations.setdefault(same, (reference, single, []))[2].append((reference.start, reference.end))
    findings = []
    for reference, target, spans in citations.values():
        shown = target.number if len(reference.targets) > 1 and target.number else reference.text
        text = " ".join([*target.provisions, shown]) if reference.type != "provision" else reference.text
        answer = _answer(citator, document, target, text, on)
        verdict = _verdict(answer)
        in_part = verdict == "ok" and answer.status == "partly_expired"
        if in_part and (_may_mean_ended_part(document, spans, answer) or _has_no_article_left(citator, answer)):
            verdict = "unsettled"
        findings.append(Finding(text, tuple(spans), verdict, answer))
    verdicts = {finding.verdict for finding in findings}
    stale = citator.stale_legislation  # an earlier version may have missed a repeal
    verdict = "dead" if "dead" in verdicts else "unsettled" if "unsettled" in verdicts or (stale and findings) else "ok"
    return Check(document.source, on, verdict, tuple(findings), stale)


def _with_full_name(citator: Citator, document: Document, reference: Reference, target: Target) -> Target:
    """ "Luật Đầu tư" must not be read out of "Luật Đầu tư công" where the library knows the longer name."""
    if target.number or not (name := name_key(target.name)):
        return target
    following = f"{name_key(document.text[reference.start : reference.start + 200].partition(chr(10))[0])}-"
    longer = [alias for alias in citator.resolver.names_starting(f"{name}-") if following.startswith(f"{alias}-")]
    return replace(target, key=None, name=max(longer, key=len), year=None) if longer else target


def _answer(citator: Citator, document: Document, target: Target, text: str, on: date) -> Status:
    resolution = citator.resolver.resolve(target)
    keys = resolution.keys
    by_name = not target.number and not target.year
    if by_name and len(keys) > 1 and document.identity.enacted:
        keys = tuple(meaning(citator.historian, target, Instrument(document.identity.key or "", document.identity))[0])
    found = [citator.resolver.instrument(key) for key in citator.resolver.known(keys)]
    if len(found) == 1 and (resolution.certain or by_name):
        return citator.status_of(found[0], target.provisions, on, text)
    reason = citator.say("No document in this library is or names it.")
    if len(found) > 1:
        reason = citator.say("It fits several documents; the text gives no number or year that settles which.")
    elif found:
        reason = citator.say(
            "The text does not settle that it is this document: the name differs, or the date or issuer is missing."
        )
    return citator.unresolved(text, on, target.provisions, reason, found)


def _may_mean_ended_part(document: Document, spans: list[tuple[int, int]], answer: Status) -> bool:
    """Whether a provision that has ended is named nearby, in words that tie it to no document."""
    ended = [Provision.parse(cited) for event in answer.history if event.action == "ends" for cited in event.provisions]
    for start, end in spans:
        near = range(max(0, start - _NEARBY), end + _NEARBY)
        first, last = (bisect_left(document.references, at, key=lambda r: r.start) for at in (near.start, near.stop))
        tied = {cited for r in document.references[first:last] for target in r.targets for cited in target.provisions}
        loose = [cited for cited in cited_in(document.text[near.start : near.stop]) if str(cited) not in tied]
        headings = {division.citation for division in document.outline if division.start in near}
        if any(one.overlaps(other) for one in loose if str(one) not in headings for other in ended):
            return True
    return False


def _has_no_article_left(citator: Citator, answer: Status) -> bool:
    assert answer.document
    articles = citator.resolver.outline(answer.document.key).articles
    rulings = (decide(citator.question(answer.document, article, answer.on)) for article in articles)
    return bool(articles) and all(ruling.state == "expired" for ruling in rulings)


def _verdict(answer: Status) -> Verdict:
    if answer.status in ("expired", "suspended"):
        return "dead"
    if answer.status not in ("in_force", "partly_expired"):
        return "unsettled"
    past = [event for event in answer.history if not event.date or event.date <= answer.on]
    if any(event.is_doubtful and event.action in ("ends", "suspends") for event in past):
        return "unsettled"
    if answer.status == "in_force":
        return "ok"
    # A law that lost some articles is still good to cite as a whole, if the library can vouch for the rest.
    mostly_ended = any(
        e.action == "ends" and not (e.provisions or e.partial) and e.verdict != "rejected" and e.standing != "void"
        for e in past
    )
    held = answer.document and answer.document.source
    return "ok" if held and not answer.provisions and not mostly_ended else "unsettled"
