"""Analyse one judgment."""

from dataclasses import replace

from glossator.document import Document, Source
from glossator.india.authorities import find_references
from glossator.india.brief.outcome import find_outcome
from glossator.india.entities import find_entities
from glossator.india.roles import Reading, assign_roles
from glossator.india.title.identity import read_identity
from glossator.models.entities import EntityModel
from glossator.models.roles import RoleModel
from glossator.models.treatment import TreatmentModel


def analyze(
    source: Source, role_model: RoleModel, entity_model: EntityModel, treatment_model: TreatmentModel
) -> Document:
    reading = Reading.of(source)
    sentences, body_start, opinions = assign_roles(reading, role_model), reading.body_start, reading.opinions
    entities = find_entities(source, sentences, body_start, entity_model)
    document = Document.of(
        source,
        "in",
        identity=read_identity(source.body, body_start, entities, opinions),
        sentences=sentences,
        entities=entities,
        outline=reading.paragraphs,
        opinions=tuple(opinions) if len(opinions) > 1 else (),
    )
    document = replace(document, identity=replace(document.identity, outcome=find_outcome(document)))
    return replace(document, references=find_references(document, reading.tokens, body_start, treatment_model))
