"""Train and score any of Nguyen et al.'s systems, all on the same passages and with the same budget."""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

from torch import nn

from glossator.models.references import Extractor
from glossator.training.experiments.outcome import Counts, Outcome
from glossator.training.loop import Run
from glossator.training.references.baselines.base import Baseline
from glossator.training.references.baselines.casrel import CasRel
from glossator.training.references.baselines.jointer import JointER
from glossator.training.references.baselines.rules import RuleLabeller
from glossator.training.references.baselines.spert import SpERT
from glossator.training.references.baselines.spn import SPN
from glossator.training.references.corpus import TaggedDocument, read_splits
from glossator.training.references.dataset import Dataset
from glossator.training.references.enhancer import start_counts, train_enhancer
from glossator.training.references.evaluation import Match, gold_and_found
from glossator.training.references.settings import Settings
from glossator.training.references.train import train_joint
from glossator.vietnam.grammar import tokenize
from glossator.vietnam.structure.sentences import breaks

BASELINES: dict[str, Callable[[Dataset], Baseline]] = {"casrel": CasRel, "spert": SpERT, "jointer": JointER, "spn": SPN}
_BUSIEST = 5  # Table 6's last subset has sentences with at least this many references


@dataclass(frozen=True)
class TrialSettings(Settings):
    system: Literal["joint", "casrel", "spert", "jointer", "spn", "rules", "enhancer"] = "joint"
    """"enhancer" is the input enhancer alone, scored on the starts that it finds."""
    documents: int = 0
    """How many training documents to draw at random, with a fifth as many for validation; 0 takes all."""
    test: bool = True
    """A search for settings must not see the test split."""


class ReferenceTrials:
    defaults = TrialSettings()

    def __init__(self, corpus: Path, _cache_folder: Path) -> None:
        self._splits = cache(partial(read_splits, corpus))

    def data(self, settings: TrialSettings) -> tuple[list[TaggedDocument], ...]:
        training, validation, test = self._splits(settings.seed)
        if settings.documents:
            training, validation = (
                random.Random(settings.seed).sample(documents, min(count, len(documents)))
                for documents, count in ((training, settings.documents), (validation, max(4, settings.documents // 5)))
            )
        return training, validation, test if settings.test else []

    def run(self, run: Run, settings: TrialSettings) -> Outcome:
        training, validation, test = self.data(settings)
        if settings.system == "rules":
            return Outcome("no training", _score(RuleLabeller(), validation, test), {"parameters": 0, "seconds": 0})
        data = Dataset(training, validation, settings)
        run.console.print(data.summary)
        if settings.system == "enhancer":
            enhancer = train_enhancer(run, data)
            setting = f"{len(training):,} documents, {settings.enhancer_epochs} epochs"
            return Outcome(setting, {"validation": start_counts(enhancer, data)})
        model, networks = _train(run, data, settings.system)
        facts = {
            "parameters": sum(weights.numel() for network in networks for weights in network.parameters()),
            "seconds": round(sum(run.seconds.values())),
            "epochs": len(list(run.scores.values())[-1]),
        }
        encoder = settings.encoder if settings.encoder and settings.system != "jointer" else "compact BiLSTM"
        length = "until validation stops improving" if settings.patience else f"{settings.epochs} epochs"
        setting = f"{encoder}, {len(training):,} documents, {length}"
        return Outcome(setting, _score(model, validation, test), dict(facts))


def _train(run: Run, data: Dataset, system: str) -> tuple[Extractor, list[nn.Module]]:
    if system == "joint":
        joint = train_joint(run, data)
        return joint.model, [joint.enhancer, joint.network]
    baseline = BASELINES[system](data)
    data.fit(run, system, baseline, baseline.loss, baseline)
    return baseline, [baseline]


def _score(model: Extractor, validation: Sequence[TaggedDocument], test: Sequence[TaggedDocument]) -> dict[str, Counts]:
    counts = {"validation": _by_document(*gold_and_found(model, validation), len(validation))}
    if not test:
        return counts
    gold, found = gold_and_found(model, test)
    counts["joint"] = _by_document(gold, found, len(test))
    counts["references"] = _by_document({match[:4] for match in gold}, {match[:4] for match in found}, len(test))
    starts = [_sentence_starts(document.text) for document in test]

    def sentence(match: Match) -> tuple[int, int]:
        return match[0], bisect_right(starts[match[0]], match[1])

    load = Counter(map(sentence, gold))
    for size in range(1, _BUSIEST + 1):
        subsets = [{m for m in matches if min(load[sentence(m)], _BUSIEST) == size} for matches in (gold, found)]
        counts[f"{size}{'+' * (size == _BUSIEST)} a sentence"] = _by_document(subsets[0], subsets[1], len(test))
    return counts


def _by_document(gold: Set[tuple[Any, ...]], found: Set[tuple[Any, ...]], documents: int) -> Counts:
    right, given, wanted = (Counter(match[0] for match in matches) for matches in (gold & found, found, gold))
    return [(right[i], given[i], wanted[i]) for i in range(documents)]


def _sentence_starts(text: str) -> list[int]:
    tokens = tokenize(text)
    return sorted(tokens.starts[at] for at in (*(line.start for line in tokens.lines()), *breaks(tokens)))
