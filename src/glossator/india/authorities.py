"""The cases and statutes of a judgment as references, each with what the court did with it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from glossator.document import UNNAMED_CASE, Document, Reference, Sentence, Target
from glossator.india.citations.cases import find_cases
from glossator.india.citations.statutes import statutes_in
from glossator.india.treatment.statements import Mention, call_of
from glossator.india.treatment.verdicts import RELATIONS, Verdict, treat
from glossator.models.treatment import TreatmentModel
from glossator.text.tokens import Tokens

_APPLYING = ("STA", "RATIO", "ANALYSIS", "RPC")


def find_references(
    document: Document, tokens: Tokens, body_start: int, model: TreatmentModel | None
) -> tuple[Reference, ...]:
    """Without the model, nothing is said of what the court did: "refers" then has no confidence at all."""
    cases, statutes = _cases(document, tokens, body_start, model), _statutes(document, tokens, body_start)
    if model:
        references = [*cases, *(_if_applied(document, statute) for statute in statutes)]
    else:
        references = [replace(one, confidence=0.0) if one.relation == "refers" else one for one in (*cases, *statutes)]
    return tuple(sorted(references, key=attrgetter("start")))


def _statutes(document: Document, tokens: Tokens, body_start: int) -> Iterator[Reference]:
    year = document.identity.issued.year if document.identity.issued else None
    for mention in statutes_in(tokens, body_start, year):
        yield _reference(document, mention.start, mention.end, mention.target)


def _if_applied(document: Document, statute: Reference) -> Reference:
    sentence = _sentence_at(document, statute.start)
    is_applied = sentence.role in _APPLYING and not (sentence.quoted or sentence.argued_by)
    return replace(statute, relation="relied_on") if is_applied else statute


def _cases(document: Document, tokens: Tokens, body_start: int, model: TreatmentModel | None) -> list[Reference]:
    found = find_cases(document, tokens, body_start)
    places = {case: place for place, case in enumerate(dict.fromkeys(mention.case.root for mention in found))}
    cases = [case.target for case in places]
    mentions = [Mention(mention.start, mention.end, places[mention.case.root]) for mention in found]
    references = []
    of_case: list[list[int]] = [[] for _ in cases]
    for place, (mention, cited) in enumerate(zip(mentions, found, strict=True)):
        reference = _reference(document, mention.start, mention.end, cases[mention.case])
        references.append(replace(reference, pinpoint=cited.pinpoint))
        of_case[mention.case].append(place)
    if not model:
        return references
    for own, verdict in zip(of_case, treat(document, tokens, mentions, cases, model), strict=True):
        for place in own:
            if references[place].relation == "refers":
                references[place] = replace(references[place], confidence=verdict.confidence)
        if verdict.evidence:
            place = _bearer(document, references, own, verdict.evidence[1])
            references[place] = _with_verdict(document, references[place], verdict)
    return references


def _bearer(document: Document, references: Sequence[Reference], own: Sequence[int], evidence_end: int) -> int:
    """The verdict stands on the case's last mention up to the evidence, or else on its first."""
    called = sorted((call_of(document, references[place].start), place) for place in own)
    return called[max(0, bisect_right(called, (evidence_end, -1)) - 1)][1]


def _with_verdict(document: Document, reference: Reference, verdict: Verdict) -> Reference:
    assert verdict.treatment
    assert verdict.evidence
    by = None
    if later := verdict.by_case:
        by = ", ".join(filter(None, [later.name, later.key])) or UNNAMED_CASE
    elif verdict.treatment in ("overruled", "reversed"):
        by = document.identity.court or "this court"
    return replace(
        reference,
        relation=RELATIONS[verdict.treatment],
        treatment=verdict.treatment,
        confidence=verdict.confidence,
        partial=verdict.partial,
        evidence=verdict.evidence,
        provision=document.division_at(verdict.evidence[0]),
        by=by,
        by_case=later,
    )


def _sentence_at(document: Document, offset: int) -> Sentence:
    """For an offset in a footnote, the sentence that calls the note."""
    sentences = document.sentences
    return sentences[max(0, bisect_right(sentences, call_of(document, offset), key=attrgetter("start")) - 1)]


def _reference(document: Document, start: int, end: int, target: Target) -> Reference:
    sentence = _sentence_at(document, start)
    return Reference(
        start,
        end,
        document.text[start:end],
        target.type or "case",
        f"argued_by_{sentence.argued_by}" if sentence.argued_by else "refers",
        sentence.confidence or 0.0,
        targets=(target,),
        provision=document.division_at(sentence.start),
        evidence=(sentence.start, sentence.end),
    )
