"""The cases and statutes of a judgment as references, each with its treatment."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from glossator.document import Document, Reference, Sentence, Target
from glossator.india.citations.cases import find_cases
from glossator.india.citations.coreference import CaseMention
from glossator.india.citations.statutes import find_statutes
from glossator.india.grammar import tokenize
from glossator.india.structure.opinions import opinion_at
from glossator.india.treatment.wording import MOST_CASES_IN_A_SENTENCE, PUTS_ASIDE, Treatment, treat_case, treat_statute


def find_references(document: Document, body_start: int) -> tuple[Reference, ...]:
    year = document.identity.issued.year if document.identity.issued else None
    references = list(_cases(document, body_start))
    # A court describes at length what a case held before it overrules or distinguishes it; that is no reliance.
    rejected = {r.targets for r in references if r.relation in ("overruled", "not_relied_on")}
    references = [
        replace(r, relation="refers") if r.relation == "relied_on" and r.targets in rejected else r for r in references
    ]
    for mention in find_statutes(document.text, body_start, year):
        sentence = document.sentences[_sentence_index(document, mention.start)]
        references.append(_reference(document, mention.start, mention.end, mention.target, treat_statute(sentence)))
    return tuple(sorted(references, key=lambda reference: reference.start))


def _cases(document: Document, body_start: int) -> Iterator[Reference]:
    by_sentence: defaultdict[int, list[CaseMention]] = defaultdict(list)
    for mention in find_cases(document, tokenize(document.text), body_start):
        by_sentence[_sentence_index(document, mention.start)].append(mention)
    for index, mentions in by_sentence.items():
        sentence, following = document.sentences[index], next(iter(document.sentences[index + 1 : index + 2]), None)
        in_body = [mention for mention in mentions if mention.start < sentence.end][:MOST_CASES_IN_A_SENTENCE]
        spans = [(mention.start, mention.end) for mention in in_body]
        treatments = {
            mention.case.root: _treat(document, sentence, following, spans, i) for i, mention in enumerate(in_body)
        }
        # A case that only a footnote names is cited in support of the sentence that calls the note.
        of_footnote = _of_footnote(document.text, sentence)
        for mention in mentions:
            treatment = treatments.get(mention.case.root, of_footnote)
            reference = _reference(document, mention.start, mention.end, mention.case.target, treatment)
            reference = replace(reference, pinpoint=mention.pinpoint)
            if treatment.by_this_court:
                reference = replace(reference, by=document.identity.court or "this court")
            elif treatment.by_case_at is not None:
                reference = _overruled_by(reference, in_body[treatment.by_case_at].case.target)
            yield reference


def _overruled_by(reference: Reference, later: Target) -> Reference:
    year = reference.targets[0].year
    if later == reference.targets[0] or (year and later.year and later.year < year):
        return replace(reference, relation="refers")
    return replace(reference, by=", ".join(filter(None, [later.name, later.key])))


def _treat(
    document: Document, sentence: Sentence, following: Sentence | None, spans: Sequence[tuple[int, int]], index: int
) -> Treatment:
    treatment = treat_case(document.text, sentence, following, spans, index)
    opinion = opinion_at(document.opinions, sentence.start)
    if treatment.by_this_court and opinion and opinion.kind != "court":
        return replace(treatment, relation="not_relied_on", by_this_court=False)  # one judge alone overrules nothing
    return treatment


def _of_footnote(text: str, caller: Sentence) -> Treatment:
    supports = caller.role in ("ANALYSIS", "RATIO", "PRE_RELIED", "STA") and not caller.quoted
    supports = supports and not PUTS_ASIDE.search(text, caller.start, caller.end)
    relation = f"argued_by_{caller.argued_by}" if caller.argued_by else "relied_on" if supports else "refers"
    return Treatment(relation, caller.confidence or 0.0, (caller.start, caller.end))


def _sentence_index(document: Document, offset: int) -> int:
    """The sentence at an offset or, for one in a footnote, the sentence that calls the note."""
    notes = document.footnotes
    if notes and offset >= notes[0].start:
        anchor = notes[bisect_right(notes, offset, key=lambda note: note.start) - 1].anchor
        offset = anchor - 1 if anchor else 0
    return max(0, bisect_right(document.sentences, offset, key=lambda sentence: sentence.start) - 1)


def _reference(document: Document, start: int, end: int, target: Target, treatment: Treatment) -> Reference:
    return Reference(
        start,
        end,
        document.text[start:end],
        target.type or "case",
        treatment.relation,
        treatment.confidence,
        targets=(target,),
        provision=document.division_at(treatment.evidence[0]),
        evidence=treatment.evidence,
    )
