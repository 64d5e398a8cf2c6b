"""VNLegalText as a user would have it: no tags, no joined words, and no space around punctuation."""

import re

from glossator.training.references.corpus import TaggedDocument


def as_typed(document: TaggedDocument) -> str:
    return re.sub(r" +(?=[,.;:)”\n])|(?<=[(“\n]) +", "", document.text).strip()
