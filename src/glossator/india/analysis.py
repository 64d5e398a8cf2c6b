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
    source: Source,
    role_model: RoleModel | None,
    entity_model: EntityModel | None,
    treatment_model: TreatmentModel | None,
) -> Document:
    """A stage without its model is left out."""
    reading = Reading.of(source)
    body_start, opinions = reading.body_start, reading.opinions
    sentences = assign_roles(reading, role_model) if role_model else tuple(reading.sentences)
    entities = find_entities(source, sentences, body_start, entity_model) if entity_model else ()
    document = Document.of(
        source,
        "in",
        identity=read_identity(source.body, body_start, entities, opinions),
        sentences=sentences,
        entities=entities,
        outline=reading.paragraphs,
        opinions=tuple(opinions) if len(opinions) > 1 else (),
    )
    if role_model:
        document = replace(document, identity=replace(document.identity, outcome=find_outcome(document)))
    return replace(document, references=find_references(document, reading.tokens, body_start, treatment_model))
