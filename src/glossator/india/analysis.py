"""Analyse one judgment."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from glossator.document import Document, Sentence, Source
from glossator.india.authorities import find_references
from glossator.india.brief.outcome import find_outcome
from glossator.india.entities import find_entities
from glossator.india.grammar import tokenize
from glossator.india.structure.extent import find_body_start, find_heading
from glossator.india.structure.opinions import find_opinions
from glossator.india.structure.paragraphs import Paragraphs
from glossator.india.structure.sentences import split
from glossator.india.structure.voices import attribute
from glossator.india.title.identity import read_identity
from glossator.models.entities import EntityModel
from glossator.models.roles import RoleModel
from glossator.models.treatment import TreatmentModel

# In characters: an opinion long enough to have a shape of its own, and how far a preamble runs on past its heading.
_OPINION, _BELOW_HEADING = 4000, 600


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
    later = [opinion.start for opinion in opinions[1:] if opinion.end - opinion.start > _OPINION]
    groups = groupby(spans, key=lambda span: bisect_right(later, span.start))
    roles = [role for _, group in groups for role in _roles(text, list(group), role_model)]
    sentences = [
        replace(span, role=role, confidence=round(confidence, 3))
        for span, (role, confidence) in zip(spans, roles, strict=True)
    ]
    entities = find_entities(source, sentences, body_start, entity_model)
    document = Document.of(
        source,
        "in",
        identity=read_identity(body, body_start, entities, opinions),
        sentences=tuple(attribute(text, sentences, quotations)),
        entities=entities,
        outline=tuple(paragraph for part in paragraphs for paragraph in part.numbered),
        opinions=tuple(opinions) if len(opinions) > 1 else (),
    )
    document = replace(document, identity=replace(document.identity, outcome=find_outcome(document)))
    return replace(document, references=find_references(document, tokens, body_start, treatment_model))


def _roles(text: str, sentences: Sequence[Sentence], model: RoleModel) -> list[tuple[str, float]]:
    heading = find_heading(text, sentences[0].start)
    preamble = sum(sentence.start < heading + _BELOW_HEADING for sentence in sentences) if heading else None
    return model.predict([text[sentence.start : sentence.end] for sentence in sentences], preamble)
