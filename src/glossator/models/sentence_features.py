"""What the role model knows of a sentence. White space plays no part, so how a file was laid out cannot matter."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_WORD = re.compile(r"[a-z]++[^\W\d_]*+|[^\W\d_]+|\d+|[\"?:(]")
_NUMBERED = re.compile(r"\(?\d{1,3}[.)]")
_ITEM = re.compile(r"\(?(?:[a-z]|[ivx]{1,5})[.)]\s")
_QUOTES = list(zip("“”‘’`", "\"\"'''", strict=True))
_OPENS_QUOTE = re.compile(r'(?:^|[\s(:-])"(?=\s?[\w(.…])')
_CLOSES_QUOTE = re.compile(r'\S"(?!\w)')
_CUES = (  # whole words, but for the stems that end in "*"
    "v|vs|versus|supra",
    "scc|scr|air|itr|scale|stc|elt",
    "section|article|rule|sub-section|proviso",
    "counsel|advocate|mr|shri|sri|solicitor|pleader",
    "submit*|contend*|argu*|urg*|contention*|submission*",
    "appellant*|petitioner*|applicant*",
    "respondent*|prosecutor*|per contra*|other hand*",
    "assessee*|accused*",
    "revenue|department|state",
    "we|our|us|i|my",
    "high court|tribunal|trial court|sessions|magistrate",
    "distinguish*|not applicable*|no application*|not help*|no assistance*|misplaced*|overrul*",
    "was|were|had",
    "shall|may",
    "whether",
)
_LEADS_IN = re.compile(r":\W{0,2}$")
TRAITS = 14 + len(_CUES)


def terms(sentence: str) -> list[str]:
    """Words, pairs of words, and the words that open the sentence."""
    words = [f"#{min(len(word), 4)}" if word.isdigit() else word for word in _WORD.findall(_plain(sentence).lower())]
    opening = [word for word in words[:6] if word.isalpha()]
    return [*words, *map(" ".join, pairwise(words)), *("^" + " ".join(opening[:n]) for n in (1, 2, 3))]


def traits(sentences: Sequence[str]) -> NDArray[np.float32]:
    """One row a sentence: its place in the judgment, its shape, whether it is quoted, and the cues that it holds."""
    plain = list(map(_plain, sentences))
    if not plain:
        return np.empty((0, TRAITS), dtype=np.float32)
    lengths = np.array([sentence.count(" ") + bool(sentence) for sentence in plain])
    total, read = max(1, lengths.sum()), lengths.cumsum() - lengths
    sizes = np.maximum(1, list(map(len, plain)))
    columns = [
        (read + lengths / 2) / total,
        np.exp(-read / 300),
        np.exp(-(total - read - lengths) / 100),
        np.exp(-(total - read - lengths) / 500),
        np.log1p(lengths) / 3,
        _counts(str.isupper, plain) / sizes,
        3 * _counts(str.isdigit, plain) / sizes,
        [bool(_NUMBERED.match(sentence)) for sentence in plain],
        [bool(_ITEM.match(sentence)) for sentence in plain],
        list(_quoting(plain)),
        _cues([sentence.lower() for sentence in plain]),
        [bool(_LEADS_IN.search(sentence[-3:])) for sentence in plain],
    ]
    return np.column_stack(columns).astype(np.float32)


def _counts(holds: Callable[[str], bool], sentences: Sequence[str]) -> NDArray[np.int64]:
    """Of the characters in each sentence that pass a test."""
    codes = np.frombuffer("".join(sentences).encode("utf-32-le", "surrogatepass"), dtype="<u4")
    passes = np.bincount(codes) > 0
    passes[passes] = [holds(chr(code)) for code in np.flatnonzero(passes).tolist()]
    ends = np.cumsum([0, *map(len, sentences)])
    return np.diff(np.flatnonzero(passes[codes]).searchsorted(ends))


def _quoting(sentences: Sequence[str]) -> Iterator[tuple[bool, bool, bool, float]]:
    """Whether each starts with a quotation mark, leaves one open or closes one, and how lately one was opened."""
    since_opened = None
    for sentence in sentences:
        opened = closed = 0
        if '"' in sentence:
            opened, closed = (
                max((mark.end() for mark in pattern.finditer(sentence)), default=0)
                for pattern in (_OPENS_QUOTE, _CLOSES_QUOTE)
            )
        # Closing marks are often lost, so an open quotation fades.
        fading = 0 if since_opened is None else 0.9**since_opened
        yield sentence.startswith('"'), opened > closed, closed > opened, fading
        if opened or closed:
            since_opened = 0 if opened > closed else None
        elif since_opened is not None:
            since_opened += 1


def _cues(sentences: Sequence[str]) -> NDArray[np.bool_]:
    """A pattern that starts with its letters is found many times faster than a choice, or one that starts at `\\b`."""
    text, ends = "\n".join(sentences), np.cumsum([len(sentence) + 1 for sentence in sentences])
    held = np.zeros((len(sentences), len(_CUES)), dtype=np.bool_)
    for column, cue in enumerate(_CUES):
        for phrase in cue.split("|"):
            letters, ending = (phrase[:-1], "") if phrase.endswith("*") else (phrase, r"\b")
            starts = [found.start() for found in re.finditer(rf"{letters}{ending}(?<!\w{letters})", text)]
            held[ends.searchsorted(starts, side="right"), column] = True
    return held


def _plain(sentence: str) -> str:
    for curly, straight in _QUOTES:  # `str.translate` is slow outside ASCII
        sentence = sentence.replace(curly, straight)
    return " ".join(sentence.split())
