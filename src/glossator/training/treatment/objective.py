"""What each label allows, and the loss: minus the log of the chance of any verdict that it allows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, stack

from glossator.document import NEGATIVE, Treatment
from glossator.models.passage import Indices, pad
from glossator.models.treatment import Features
from glossator.training.loop import Batch
from glossator.training.treatment.examples import Example
from glossator.training.treatment.network import NEVER, case_scores
from glossator.training.treatment.settings import Settings

TREATMENTS: tuple[str, ...] = get_args(Treatment)
_LABELS = ("referred", *TREATMENTS)
_NOT_NEGATIVE = [label for label in _LABELS if label not in NEGATIVE]


class Encoded(NamedTuple):
    words: list[Indices]
    traits: NDArray[np.float32]
    evidence: NDArray[np.bool_]
    """The remarks from which a model's label may come."""
    allowed: NDArray[np.bool_]
    """For a model's label and then the editors': the label itself, and then every label of its side."""
    weights: NDArray[np.float32]
    times: float
    """How often an epoch sees it."""


def encode(example: Example, features: Features, settings: Settings) -> Encoded:
    is_courts = np.array([remark.is_courts for remark in example.discussion])
    evidence = is_courts & example.evidence
    trust = settings.trust if example.by_model and example.by_editors else float(bool(example.by_model))
    # Editors write "referred" for most of the cases that a court followed.
    editors = _NOT_NEGATIVE if example.by_editors == "referred" else [example.by_editors or "referred"]
    is_remarkable = example.by_model or example.by_editors in NEGATIVE
    return Encoded(
        [features.of_wording(remark.wording) for remark in example.discussion],
        features.of_discussion(example.discussion),
        evidence if evidence.any() else is_courts,
        np.array([*_allowed([example.by_model or "referred"]), *_allowed(editors)]),
        np.repeat([trust / 2, (1 - trust) / 2], 2).astype(np.float32),
        settings.written if not example.judgment else 1.0 if is_remarkable else settings.unremarkable,
    )


def _allowed(labels: Sequence[str]) -> Iterator[NDArray[np.bool_]]:
    """Labellers agree that a case was put aside more often than on the word for it."""
    yield np.isin(_LABELS, labels)
    yield np.isin(_LABELS, NEGATIVE if labels[0] in NEGATIVE else labels)


def as_batch(examples: Sequence[Encoded]) -> Batch:
    """`places` gives each remark's row of `words`."""
    counts = [len(example.words) for example in examples]
    return {
        "words": pad([words for example in examples for words in example.words]),
        "places": pad(np.split(np.arange(sum(counts)), np.cumsum(counts)[:-1])),
        "traits": pad([example.traits for example in examples]),
        "evidence": pad([example.evidence for example in examples]),
        "allowed": np.stack([example.allowed for example in examples]),
        "weights": np.stack([example.weights for example in examples]),
    }


def loss_of(scores: Tensor, batch: Mapping[str, Tensor]) -> Tensor:
    by_any = case_scores(scores)
    by_evidence = case_scores(scores.masked_fill(~batch["evidence"][..., None], NEVER))
    allowed = stack([by_evidence, by_evidence, by_any, by_any], dim=1).masked_fill(~batch["allowed"], NEVER)
    return (batch["weights"] * (by_any.logsumexp(dim=1, keepdim=True) - allowed.logsumexp(dim=2))).sum(dim=1).mean()
