"""Analyse one judgment."""

from dataclasses import replace

from glossator.document import Document, Sentence, Source
from glossator.india.sentences import split
from glossator.models.roles import RoleModel


def analyze(source: Source, role_model: RoleModel) -> Document:
    spans = source.sentences or [Sentence(*span) for span in split(source.body)]
    roles = role_model.predict([source.text[span.start : span.end] for span in spans])
    sentences = tuple(
        replace(span, role=role, confidence=round(confidence, 3))
        for span, (role, confidence) in zip(spans, roles, strict=True)
    )
    return Document.of(source, "in", sentences=sentences)
