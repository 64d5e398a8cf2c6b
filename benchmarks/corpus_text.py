"""VNLegalText as a user would have it: no tags, no joined words, and no space around punctuation."""

import re
import unicodedata
from itertools import accumulate

from glossator.training.references.corpus import TaggedDocument


def as_typed(document: TaggedDocument) -> str:
    return re.sub(r" +(?=[,.;:)”\n])|(?<=[(“\n]) +", "", document.text).strip()


def visible(text: str) -> list[int]:
    """For each offset, how many visible characters come before it. An accent is part of its letter."""
    return [0, *accumulate(one.isprintable() and one != " " and not unicodedata.combining(one) for one in text)]
