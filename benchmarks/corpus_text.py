"""The texts that references are labelled in, and the terms in which an analysis is compared with the labels."""

import json
import re
import sys
import unicodedata
from collections.abc import Sequence
from itertools import accumulate

from glossator.training.references.corpus import PUBLISHED_COUNTS, TaggedDocument


def as_typed(document: TaggedDocument) -> str:
    """VNLegalText as a user would have it: no tags, no joined words, and no space around punctuation."""
    return re.sub(r" +(?=[,.;:)”\n])|(?<=[(“\n]) +", "", document.text).strip()


def visible(text: str) -> list[int]:
    """For each offset, how many visible characters come before it. An accent is part of its letter."""
    return [0, *accumulate(one.isprintable() and one != " " and not unicodedata.combining(one) for one in text)]


def modern_text(rows: Sequence[bytes], row: int, number: str) -> str:
    """Of a row of VBPL.jsonl, which must be the document that was labelled."""
    document = json.loads(rows[row - 1])
    if document["number"] != number:
        sys.exit(f"row {row} is not {number}")
    return document["text"]


def as_labelled(relation: str) -> str:
    """The corpus gives `refers` for the relations that it lacks."""
    return relation if relation in PUBLISHED_COUNTS["relation"] else "refers"
