"""BUILD's own sentences in one list: those for training, then for validation, then those of dev."""

from collections.abc import Mapping, Sequence

import numpy as np

from glossator.models.passage import Indices
from glossator.training.label_studio import LabelledText


class Sentences:
    def __init__(self, splits: Mapping[str, Sequence[LabelledText]]) -> None:
        self.names = sorted({role for split in splits.values() for judgment in split for role in judgment.labels})
        self.texts: list[str] = []
        self.judgments: dict[str, list[range]] = {name: [] for name in splits}
        """For each split, the rows of each of its judgments."""
        roles: list[int] = []
        for name, split in splits.items():
            for judgment in split:
                self.judgments[name].append(range(len(roles), len(roles) + len(judgment.labels)))
                self.texts += (" ".join(judgment.text[start:end].split()) for start, end in judgment.spans)
                roles += map(self.names.index, judgment.labels)
        self.roles: Indices = np.array(roles)

    def rows(self, split: str) -> Indices:
        return np.concatenate(self.judgments[split])
