"""What the role model knows of a sentence. White space plays no part, so how a file was laid out cannot matter."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_WORD = re.compile(r"[^\W\d_]+|\d+|[\"?:(]")
_NUMBERED = re.compile(r"\(?\d{1,3}[.)]")
_ITEM = re.compile(r"\(?(?:[a-z]|[ivx]{1,5})[.)]\s")
_QUOTES = str.maketrans("“”‘’`", "\"\"'''")
_OPENS_QUOTE = re.compile(r'(?:^|[\s(:-])"(?=\s?[\w(.…])')
_CLOSES_QUOTE = re.compile(r'\S"(?!\w)')
_CUES = [
    re.compile(cue)
    for cue in (
        r"\b(?:v|vs|versus|supra)\b",
        r"\b(?:scc|scr|air|itr|scale|stc|elt)\b",
        r"\b(?:section|article|rule|sub-section|proviso)\b",
        r"\b(?:counsel|advocate|mr|shri|sri|solicitor|pleader)\b",
        r"\b(?:submit|contend|argu|urg|contention|submission)",
        r"\b(?:appellant|petitioner|applicant)",
        r"\b(?:respondent|prosecutor|per contra|other hand)",
        r"\b(?:assessee|accused)",
        r"\b(?:revenue|department|state)\b",
        r"\b(?:we|our|us|i|my)\b",
        r"\b(?:high court|tribunal|trial court|sessions|magistrate)\b",
        r"\b(?:distinguish|not applicable|no application|not help|no assistance|misplaced|overrul)",
        r"\b(?:was|were|had)\b",
        r"\b(?:shall|may)\b",
        r"\bwhether\b",
        r":\W{0,2}$",
    )
]
TRAITS = 13 + len(_CUES)


def terms(sentence: str) -> Counter[str]:
    """Words, pairs of words, and the words that open the sentence."""
    words = [f"#{min(len(word), 4)}" if word.isdigit() else word for word in _WORD.findall(_plain(sentence).lower())]
    opening = [word for word in words[:6] if word.isalpha()]
    return Counter([*words, *map(" ".join, pairwise(words)), *("^" + " ".join(opening[:n]) for n in (1, 2, 3))])


def traits(sentences: Sequence[str]) -> NDArray[np.float32]:
    """One row a sentence: its place in the judgment, its shape, whether it is quoted, and the cues that it holds."""
    rows = []
    total, read = max(1, sum(len(sentence.split()) for sentence in sentences)), 0
    since_quote_opened = None
    for sentence in map(_plain, sentences):
        length = len(sentence.split())
        opened, closed = (
            max((mark.end() for mark in pattern.finditer(sentence)), default=0)
            for pattern in (_OPENS_QUOTE, _CLOSES_QUOTE)
        )
        lowered, size = sentence.lower(), max(1, len(sentence))
        rows.append(
            [
                (read + length / 2) / total,
                np.exp(-read / 300),
                np.exp(-(total - read - length) / 100),
                np.exp(-(total - read - length) / 500),
                np.log1p(length) / 3,
                sum(map(str.isupper, sentence)) / size,
                3 * sum(map(str.isdigit, sentence)) / size,
                bool(_NUMBERED.match(sentence)),
                bool(_ITEM.match(sentence)),
                sentence.startswith('"'),
                opened > closed,
                closed > opened,
                # Closing marks are often lost, so an open quotation fades.
                0 if since_quote_opened is None else 0.9**since_quote_opened,
                *(bool(cue.search(lowered)) for cue in _CUES),
            ]
        )
        read += length
        if opened or closed:
            since_quote_opened = 0 if opened > closed else None
        elif since_quote_opened is not None:
            since_quote_opened += 1
    return np.array(rows, dtype=np.float32).reshape(-1, TRAITS)


def _plain(sentence: str) -> str:
    return " ".join(sentence.translate(_QUOTES).split())
