"""Analyse one judgment."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from glossator.document import Document, Entity, Sentence, Source
from glossator.india.authorities import find_references
from glossator.india.brief.outcome import find_outcome
from glossator.india.citations.identity import find_body_start, find_heading, read_identity
from glossator.india.grammar import tokenize
from glossator.india.structure.opinions import find_opinions
from glossator.india.structure.paragraphs import Paragraphs
from glossator.india.structure.sentences import split
from glossator.india.structure.voices import attribute
from glossator.models.entities import EntityModel
from glossator.models.roles import RoleModel
from glossator.models.treatment import TreatmentModel

# The entity model learnt from whole preambles, and from sentences one or two at a time. In characters:
_PREAMBLE, _PASSAGE = 4000, 600


def analyze(
    source: Source, role_model: RoleModel, entity_model: EntityModel, treatment_model: TreatmentModel
) -> Document:
    text, body = source.text, source.body
    spans = source.sentences or [Sentence(*span) for span in split(body)]
    body_start = find_body_start(body)
    opinions = find_opinions(text, body_start, len(body))
    tokens, bounds = tokenize(text), [(span.start, span.end) for span in spans]
    paragraphs = [Paragraphs(text, opinion.start, opinion.end, tokens, bounds) for opinion in opinions]
    quotations = [span for part in paragraphs for span in part.quotations]
    # Each opinion has the shape of a whole judgment, from its heading to its order.
    later = [opinion.start for opinion in opinions[1:] if opinion.end - opinion.start > _PREAMBLE]
    groups = groupby(spans, key=lambda span: bisect_right(later, span.start))
    roles = [role for _, group in groups for role in _roles(text, list(group), role_model)]
    sentences = [
        replace(span, role=role, confidence=round(confidence, 3))
        for span, (role, confidence) in zip(spans, roles, strict=True)
    ]
    passages = [
        *_passages(sentences, body_start),
        *((note.start, min(note.end, note.start + _PREAMBLE)) for note in source.footnotes),
    ]
    entities = tuple(
        Entity(start, end, text[start:end], label) for start, end, label in entity_model.predict(text, passages)
    )
    document = Document.of(
        source,
        "in",
        identity=read_identity(body, body_start, entities),
        sentences=tuple(attribute(text, sentences, quotations)),
        entities=entities,
        outline=tuple(paragraph for part in paragraphs for paragraph in part.numbered),
        opinions=tuple(opinions) if len(opinions) > 1 else (),
    )
    document = replace(document, identity=replace(document.identity, outcome=find_outcome(document)))
    return replace(document, references=find_references(document, tokens, body_start, treatment_model))


def _roles(text: str, sentences: Sequence[Sentence], model: RoleModel) -> list[tuple[str, float]]:
    heading = find_heading(text, sentences[0].start)
    preamble = sum(sentence.start < heading + _PASSAGE for sentence in sentences) if heading else None
    return model.predict([text[sentence.start : sentence.end] for sentence in sentences], preamble)


def _passages(sentences: Sequence[Sentence], body_start: int) -> Iterator[tuple[int, int]]:
    start = end = 0
    for sentence in sentences:
        in_preamble = sentence.start < body_start or sentence.role == "PREAMBLE"
        if end > start and sentence.end - start > (_PREAMBLE if in_preamble else _PASSAGE):
            yield start, end
            start = sentence.start
        end = sentence.end
    yield start, end
