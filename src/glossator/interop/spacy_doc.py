"""A document as a spaCy `Doc`, with the same text and so the same offsets."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from glossator.document import Document, Jurisdiction, Reference, as_json
from glossator.errors import needs_extra
from glossator.interop.bio import Labelled, outermost
from glossator.stages import require_document

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


class _Token(NamedTuple):
    start: int
    end: int
    has_space: bool = False


def to_spacy(document: Document, nlp: "Language | None" = None) -> "Doc":
    """Sentences, references, provisions and entities are span groups, each with its records in `attrs["records"]`.

    Args:
        nlp: Gives the vocabulary and the tokens, which are cut again wherever a span starts or ends. Its components
            do not run. By default a blank pipeline.
    """
    with needs_extra("spacy", "Making a Doc"):
        from spacy.language import Language
        from spacy.tokens import Doc, Span, SpanGroup

    require_document(document)
    if not isinstance(nlp, Language | None):
        raise TypeError(f"nlp must be a spaCy pipeline, as spacy.load gives it, and not a {type(nlp).__name__}")
    nlp, text, groups = nlp or _blank(document.jurisdiction), document.text, _groups(document)
    tokens = _tokens(text, nlp, [record for group in groups.values() for record, _ in group])
    starts = [token.start for token in tokens]
    doc = Doc(
        nlp.vocab,
        words=[text[token.start : token.end] for token in tokens],
        spaces=[token.has_space for token in tokens],
        sent_starts=list(_sentence_starts(document, tokens)),
        user_data={"source": document.source, "skipped": document.skipped},
    )

    def span(start: int, end: int, label: str, key: str = "") -> Span:
        return Span(doc, bisect_left(starts, start), bisect_left(starts, end), label, kb_id=key)

    for name, group in groups.items():
        spans = [span(record.start, record.end, label, _key(record)) for record, label in group]
        attrs = {"records": as_json([record for record, _ in group])}
        doc.spans[name] = SpanGroup(doc, name=name, attrs=attrs, spans=spans)
    if (name := "entities" if document.jurisdiction == "in" else "references") in groups:
        found = outermost(Labelled(record.start, record.end, label) for record, label in groups[name])
        doc.set_ents([span(*one) for one in found])
    return doc


def _groups(document: Document) -> dict[str, list[tuple[Any, str]]]:
    """Each record with its label. A stage that did not run has no group, where an empty one would say "none"."""
    groups: dict[str, list[tuple[Any, str]]] = {
        "sentences": [(one, one.role or "") for one in document.sentences],
        "references": [(one, one.type) for one in document.references],
        "provisions": [(one, one.kind) for one in document.outline],
    }
    if document.jurisdiction == "in" and "entities" not in document.skipped:
        groups["entities"] = [(one, one.label) for one in document.entities]
    return groups


def _key(record: object) -> str:
    return record.targets[0].key or "" if isinstance(record, Reference) and len(record.targets) == 1 else ""


@cache
def _blank(jurisdiction: Jurisdiction) -> "Language":
    import spacy

    if jurisdiction == "in":
        return spacy.blank("en")
    # Without pyvi, spaCy's Vietnamese splits only at spaces. Its rules for any language also split off punctuation.
    nlp = spacy.blank("vi", config={"nlp": {"tokenizer": {"use_pyvi": False}}})
    nlp.tokenizer = spacy.blank("xx").tokenizer
    return nlp


def _tokens(text: str, nlp: "Language", spans: Sequence[Any]) -> list[_Token]:
    theirs = nlp.tokenizer(text)
    if theirs.text != text:
        raise ValueError("this pipeline's tokenizer changes the text, so no offset would hold")
    starts, ends = {span.start for span in spans}, {span.end for span in spans}
    cuts = {0, len(text), *starts, *ends, *(edge for one in theirs for edge in (one.idx, one.idx + len(one)))}
    tokens: list[_Token] = []
    for start, end in pairwise(sorted(cuts)):
        # A space belongs to the token before it, unless a span would then lose it.
        is_plain_space = text[start:end] == " " and start not in starts and end not in ends
        if is_plain_space and tokens and not tokens[-1].has_space:
            tokens[-1] = tokens[-1]._replace(has_space=True)
        else:
            tokens.append(_Token(start, end))
    return tokens


def _sentence_starts(document: Document, tokens: Sequence[_Token]) -> Iterator[bool]:
    """spaCy's sentences leave no gaps: white space joins the one before, and other words between two make their own."""
    starts, ends = {one.start for one in document.sentences}, {one.end for one in document.sentences}
    has_ended = False
    for token in tokens:
        is_word = not document.text[token.start : token.end].isspace()
        opens = token.start == 0 or token.start in starts or (has_ended and is_word)
        yield opens
        has_ended = token.end in ends or (has_ended and not opens)
