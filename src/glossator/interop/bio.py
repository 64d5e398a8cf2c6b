"""A document as tokens with BIO tags."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple, get_args

from glossator.document import Document
from glossator.stages import require, require_document

Layer = Literal["references", "relations", "entities", "roles"]
_TOKEN = re.compile(r"\w+|\S")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    tag: str


class Labelled(NamedTuple):
    start: int
    end: int
    label: str


def to_bio(document: Document, layer: Layer = "references") -> list[list[Token]]:
    """The whole text, a sequence of tokens for each sentence. Sentences that a span joins are one sequence.

    A token is a run of letters and digits, or one other sign, and is cut wherever a span starts or ends.

    Args:
        layer: "references" by their type, "relations" for the same spans by their relation, "entities" or "roles".
    """
    require_document(document)
    text, spans = document.text, outermost(_labelled(document, layer))
    edges = sorted({edge for sentence in document.sentences for edge in (sentence.start, sentence.end)})
    sequences: list[list[Token]] = []
    tokens = (token for stretch in _stretches(spans, len(text)) for token in _tokens(text, stretch))
    for _, group in groupby(tokens, key=lambda token: bisect_right(edges, token.start)):
        sentence = list(group)
        if sentence[0].tag.startswith("I-"):
            sequences[-1] += sentence
        else:
            sequences.append(sentence)
    return sequences


def outermost(spans: Iterable[Labelled]) -> list[Labelled]:
    """Of spans that overlap, the one that starts first is kept, or of two that start together the longer."""
    kept: list[Labelled] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.start < span.end and (not kept or kept[-1].end <= span.start):
            kept.append(span)
    return kept


def _labelled(document: Document, layer: Layer) -> list[Labelled]:
    if layer not in get_args(Layer):
        raise ValueError(f"there is no layer {layer!r}; there are {', '.join(get_args(Layer))}")
    if layer == "references":
        return [Labelled(one.start, one.end, one.type) for one in document.references]
    if layer == "relations":
        require(document, "treatment")
        return [Labelled(one.start, one.end, one.relation) for one in document.references]
    if document.jurisdiction != "in":
        raise ValueError(f"{document.source}: only a judgment has {layer}")
    require(document, layer)
    if layer == "entities":
        return [Labelled(one.start, one.end, one.label) for one in document.entities]
    return [Labelled(one.start, one.end, one.role) for one in document.sentences if one.role]


def _stretches(spans: list[Labelled], length: int) -> Iterator[Labelled]:
    """The spans, and without a label what lies between them."""
    for span, following in pairwise([Labelled(0, 0, ""), *spans, Labelled(length, length, "")]):
        yield span
        yield Labelled(span.end, following.start, "")


def _tokens(text: str, stretch: Labelled) -> Iterator[Token]:
    for place, match in enumerate(_TOKEN.finditer(text, stretch.start, stretch.end)):
        yield Token(match[0], *match.span(), f"{'I' if place else 'B'}-{stretch.label}" if stretch.label else "O")
