"""VNLegalText with the model-labelled corrections of reviewed_labels.jsonl. Offsets are into a document's `text`."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from glossator.training.references import corpus
from glossator.training.references.corpus import Tagged, TaggedDocument

Answer = tuple[int, str, str] | None
"""The end, type and relation of the reference that starts at a place, if one does."""


class Review(NamedTuple):
    split: str
    document: str
    start: int
    is_sampled: bool
    """Drawn at random from the places where the label and every system agree."""
    label: Answer = None


def reviews(split: str) -> list[Review]:
    lines = Path(__file__).with_name("reviewed_labels.jsonl").read_bytes().splitlines()
    return [review for line in lines if (review := Review(**json.loads(line))).split == split]


def read(folder: Path) -> Iterator[TaggedDocument]:
    """`folder` is named after its split."""
    by_document: dict[str, dict[int, Answer]] = defaultdict(dict)
    for review in reviews(folder.name):
        by_document[review.document][review.start] = review.label
    for document in corpus.read(folder):
        labels = by_document[document.name]
        kept = [one for one in document.references if one.start not in labels]
        partly_ended = {one.start for one in document.references if one.partial}
        new = [
            Tagged(start, *label, partial=start in partly_ended and (label[2], True) in corpus.RELATIONS)
            for start, label in labels.items()
            if label
        ]
        yield replace(document, references=tuple(sorted(kept + new)))
