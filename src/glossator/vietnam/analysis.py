"""Analyse one Vietnamese document."""

from glossator.document import Document, Reference, Sentence, Source
from glossator.models.references import ReferenceModel
from glossator.vietnam import sentences
from glossator.vietnam.extraction import extract


def analyze(source: Source, model: ReferenceModel) -> Document:
    text = source.text
    references = tuple(
        Reference(start, end, text[start:end], label.type, label.relation, round(confidence, 3), label.partial)
        for start, end, label, confidence in extract(text, model)
    )
    spans = source.sentences or tuple(Sentence(*span) for span in sentences.split(text))
    return Document.of(source, "vn", sentences=spans, references=references)
