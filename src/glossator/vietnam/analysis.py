"""Analyse one Vietnamese document."""

from dataclasses import replace

from glossator.document import Document, Sentence, Source
from glossator.models.references import ReferenceModel
from glossator.vietnam.effects import Effects
from glossator.vietnam.extraction import extract
from glossator.vietnam.outline import divisions
from glossator.vietnam.reading import Reading
from glossator.vietnam.references import find_references
from glossator.vietnam.spelling import Spellings


def analyze(source: Source, model: ReferenceModel) -> Document:
    spellings = Spellings(source.text)
    reading = Reading(spellings, len(source.body), extract(spellings, model))
    effects = Effects(reading)
    sentences = tuple(
        Sentence(s.paragraph.start if s.start == s.paragraph.body else s.start, s.end) for s in reading.statements
    )
    return Document.of(
        source,
        "vn",
        identity=replace(reading.header.identity, effective=effects.effective),
        sentences=source.sentences or sentences,
        references=find_references(reading, effects),
        effects=effects.all,
        outline=divisions(source.text, reading.paragraphs),
    )
