"""Section 4.3: Cohen's kappa between two labellings, and the disagreements that a third person has to settle."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sklearn.metrics import cohen_kappa_score

from glossator.errors import CorpusError
from glossator.training.references.corpus import Tagged, TaggedDocument, log

_TOKEN = re.compile(r"\w+|\S")
Labels = dict[tuple[int, int], Tagged]
"""By first and last token, since the two may differ in white space."""


@dataclass(frozen=True)
class Disagreement:
    document: str
    line: int
    text: str
    first: str | None
    second: str | None


@dataclass(frozen=True)
class Agreement:
    references: float | None
    """Over all tokens, each with the types of the references that begin at it or hold it. None if undefined."""
    relations: float | None
    """Over the spans that both marked."""
    disagreements: tuple[Disagreement, ...]


def compare(first: Sequence[TaggedDocument], second: Sequence[TaggedDocument]) -> Agreement:
    others = {document.name: document for document in second}
    if len(first) == len(second) == 1:
        others = {first[0].name: second[0]}
    for name in sorted(others.keys() ^ {document.name for document in first}):
        log.warning("%r: only one of the two has it; left out", name)
    first = [document for document in first if document.name in others]
    if not first:
        raise CorpusError("the two have no file name in common")
    tokens: list[tuple[str, str]] = []
    relations: list[tuple[str, str]] = []
    disagreements: list[Disagreement] = []
    for one in first:
        other = others[one.name]
        words = _TOKEN.findall(one.text)
        if words != _TOKEN.findall(other.text):
            raise CorpusError(f"{one.name}: the two texts differ, so their labels cannot be compared")
        ours, theirs = _labels(one), _labels(other)
        tokens += zip(_tags(ours, len(words)), _tags(theirs, len(words)), strict=True)
        relations += ((ours[span].relation, theirs[span].relation) for span in ours.keys() & theirs.keys())
        disagreements += _differences((one, ours), (other, theirs))
    return Agreement(_kappa(tokens), _kappa(relations), tuple(disagreements))


def _labels(document: TaggedDocument) -> Labels:
    starts = [token.start() for token in _TOKEN.finditer(document.text)]
    return {(bisect_right(starts, r.start) - 1, bisect_right(starts, r.end - 1) - 1): r for r in document.references}


def _tags(labels: Labels, length: int) -> list[str]:
    tags = [""] * length
    for (first, last), tagged in sorted(labels.items()):
        for at in range(first, last + 1):
            tags[at] += f"{'B' if at == first else 'I'}-{tagged.type} "
    return tags


def _differences(*sides: tuple[TaggedDocument, Labels]) -> Iterator[Disagreement]:
    for span in sorted({span for _, labels in sides for span in labels}):
        first, second = (_describe(labels.get(span)) for _, labels in sides)
        if first != second:
            document, tagged = next((document, labels[span]) for document, labels in sides if span in labels)
            line = document.text.count("\n", 0, tagged.start) + 1
            yield Disagreement(document.name, line, document.text[tagged.start : tagged.end], first, second)


def _describe(tagged: Tagged | None) -> str | None:
    return f"{tagged.type}/{tagged.relation}" + " in part" * tagged.partial if tagged else None


def _kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    if len({label for pair in pairs for label in pair}) < 2:
        return None
    return float(cohen_kappa_score(*zip(*pairs, strict=True)))
