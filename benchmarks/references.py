"""References from the whole analysis, old and modern: python benchmarks/references.py VNLEGALTEXT/test VBPL.jsonl

modern_references.jsonl holds model-labelled references, which docs/labels.md describes. Its offsets are into the `text`
of each `row` of VBPL.jsonl. No row whose number leaves 1 when divided by 3 is trained on.
"""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import corrected
from corpus_text import as_labelled, as_typed, modern_text, visible

import glossator
from glossator.text.spelling import unaccent
from glossator.training.metrics import Judged, Score, by_label, calibration_error
from glossator.training.references import corpus

analyze = cache(glossator.analyze)  # the test split is scored against two sets of labels


class Labelled(NamedTuple):
    """Offsets count visible characters only, so that white space cannot shift them."""

    text: str
    scored: list[range]
    references: list[tuple[int, int, str, str]]


def old(documents: Iterable[corpus.TaggedDocument]) -> Iterator[Labelled]:
    for document in documents:
        at = visible(document.text)
        references = [(at[r.start], at[r.end], r.type, r.relation) for r in document.references]
        yield Labelled(as_typed(document), [range(at[document.title_end], at[-1])], references)


def modern(file: Path) -> Iterator[Labelled]:
    rows, by_row = file.read_bytes().splitlines(), defaultdict(list)
    for paragraph in map(json.loads, Path(__file__).with_name("modern_references.jsonl").read_bytes().splitlines()):
        by_row[paragraph["row"]].append(paragraph)
    for row, paragraphs in by_row.items():
        text = modern_text(rows, row, paragraphs[0]["number"])
        at = visible(text)
        references = [(at[start], at[end], *label) for p in paragraphs for start, end, *label in p["references"]]
        yield Labelled(text, [range(at[p["start"]], at[p["end"]]) for p in paragraphs], references)


def scanned(document: Labelled) -> Labelled:
    """A tenth of its lower-case words lose their accents."""
    generator = random.Random(document.text)

    def misread(word: re.Match[str]) -> str:
        bare = unaccent(word[0])
        return bare if word[0].islower() and len(bare) == len(word[0]) and generator.random() < 0.1 else word[0]

    return document._replace(text=re.sub(r"[^\W\d_]+", misread, document.text))


def compare(documents: Iterable[Labelled]) -> tuple[set[tuple], dict[tuple, float]]:
    gold, found = set(), {}
    for i, (text, scored, references) in enumerate(documents):
        document = analyze(text, "vn")
        at = visible(document.text)
        if at[-1] != visible(text)[-1]:
            print(f"document {i} is left out: reading changed its letters", file=sys.stderr)
            continue
        gold |= {(i, *reference) for reference in references if any(reference[0] in part for part in scored)}
        for r in document.references:
            if r.type in corpus.TYPES and any(at[r.start] in part for part in scored):
                found[i, at[r.start], at[r.end], r.type, as_labelled(r.relation)] = r.confidence
    return gold, found


def report(name: str, gold: set[tuple], found: dict[tuple, float]) -> None:
    spans = Score.of({item[:4] for item in gold}, {item[:4] for item in found})
    error = calibration_error([Judged(confidence, item in gold) for item, confidence in found.items()])
    print(f"{name}: {len(gold):,} references, F1 {spans.f1:.2f}, joint F1 {Score.of(gold, set(found)).f1:.2f}")
    print(f"  calibration error {error:.2f} points. By relation, with any end:")
    starts = ({(*item[:2], *item[3:]) for item in items} for items in (gold, found))
    for relation, score in by_label(*starts, lambda item: item[-1]).items():
        print(f"  {relation:<12}{score.f1:>7.1f} of {score.support:,}")


if __name__ == "__main__":
    report("VNLegalText", *compare(old(corpus.read(Path(sys.argv[1])))))
    report("With corrected labels", *compare(old(corrected.read(Path(sys.argv[1])))))
    report("Modern", *compare(modern(Path(sys.argv[2]))))
    report("Modern, as if scanned", *compare(map(scanned, modern(Path(sys.argv[2])))))
