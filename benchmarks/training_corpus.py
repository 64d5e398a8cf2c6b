"""Write the corpus that the shipped reference model learnt from: training_corpus.py VNLEGALTEXT VBPL.jsonl OUTPUT

It has VNLegalText's train and validation with their corrections, the documents of modern_training.jsonl, whose offsets
are into the `text` of each `row` of VBPL.jsonl, and tagged_contracts.txt. docs/labels.md says how they were labelled.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import corrected
from corpus_text import modern_text

from glossator.training.references import corpus
from glossator.training.references.corpus import Tagged, TaggedDocument

HERE = Path(__file__).parent
VALIDATED = 6  # one modern document in so many
COPIES = 2  # of each modern document and contract, which VNLegalText would otherwise drown


def modern(file: Path) -> Iterator[TaggedDocument]:
    rows = file.read_bytes().splitlines()
    for labels in map(json.loads, (HERE / "modern_training.jsonl").read_bytes().splitlines()):
        text = modern_text(rows, labels["row"], labels["number"])
        references = tuple(Tagged(*one) for one in labels["references"])
        yield TaggedDocument(f"modern-{labels['row']}", text, references)


def contracts() -> Iterator[TaggedDocument]:
    texts = (HERE / "tagged_contracts.txt").read_text(encoding="utf-8").split("\n\n")
    return (corpus.parse(f"contract-{number}", text) for number, text in enumerate(texts))


def nested(document: TaggedDocument) -> TaggedDocument:
    """Tags cannot cross, so a reference that starts within another also ends within it."""
    kept: list[Tagged] = []
    for one in document.references:
        kept.append(one._replace(end=min([one.end, *(outer.end for outer in kept if outer.end > one.start)])))
    return replace(document, references=tuple(kept))


def write(old: Path, file: Path, output: Path) -> None:
    new = list(modern(file))
    added = [one for number, one in enumerate(new) if number % VALIDATED] + list(contracts())
    copies = [replace(one, name=f"{one.name}-{copy}") for one in added for copy in range(COPIES)]
    for split, more in ("train", copies), ("validation", new[::VALIDATED]):
        (output / split).mkdir(parents=True)
        for document in [*corrected.read(old / split), *more]:
            (output / split / f"{document.name}.xml").write_text(corpus.to_markup(nested(document)), encoding="utf-8")


if __name__ == "__main__":
    write(*map(Path, sys.argv[1:]))
