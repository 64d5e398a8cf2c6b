"""From BUILD to an exported role model."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from glossator.errors import CorpusError
from glossator.india.sentences import split
from glossator.models.folder import write_manifest
from glossator.models.passage import Indices, pad
from glossator.models.roles import RoleModel, encode, marginals, number_terms
from glossator.models.sentence_features import traits
from glossator.training.export import as_graph, export
from glossator.training.label_studio import LabelledText, read_split, with_labels
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.roles.evaluation import project, report
from glossator.training.roles.network import Ensemble, RoleNetwork
from glossator.training.roles.sentence_encoder import SentenceEncoder, TermSpace
from glossator.training.roles.settings import Settings
from glossator.writers.wording import ROLES


@dataclass(frozen=True)
class _View:
    """A judgment under one way of splitting it into sentences."""

    spans: Sequence[tuple[int, int]]
    vectors: NDArray[np.float32]
    roles: Indices


def train(corpus: Path, output: Path, settings: Settings, device: str, console: Console) -> RoleModel:
    """Write a model to `output`, and return it as it runs in torch. Validation is by folds of the training set."""
    judgments = with_labels(read_split(corpus, "train", ROLES))
    if len(judgments) < settings.folds:
        raise CorpusError(f"{corpus}: {len(judgments)} judgments are too few for {settings.folds} folds")
    run = Run.start(output, settings.seed, device, console, inputs=(settings, judgments))
    random.Random(settings.seed).shuffle(judgments)
    roles = sorted({"NONE"}.union(*(judgment.labels for judgment in judgments)))
    labels = np.array([roles.index(role) for judgment in judgments for role in judgment.labels])
    folds = np.repeat(np.arange(len(judgments)) % settings.folds, [len(judgment.labels) for judgment in judgments])
    console.print(f"{len(judgments):,} judgments, {len(labels):,} sentences, {len(roles)} roles, on {run.device}")

    space = TermSpace([[j.text[start:end] for start, end in j.spans] for j in judgments], settings)
    known = number_terms(space.terms)

    def view(judgment: LabelledText, spans: Sequence[tuple[int, int]], encoder: SentenceEncoder) -> _View:
        sentences = [judgment.text[start:end] for start, end in spans]
        vectors = np.hstack([encode(sentences, known, as_graph(encoder)), traits(sentences)])
        gold = project(judgment.text, judgment.spans, judgment.labels, onto=spans)
        return _View(spans, vectors, np.array([roles.index(role) for role in gold]))

    # The networks must learn how far to trust the classifier on new text, so its scores come from other folds.
    encoders = [space.fit_encoder(labels, len(roles), folds != fold) for fold in range(settings.folds)]
    views = [
        [view(judgment, spans, encoders[i % settings.folds]) for spans in (split(judgment.text), judgment.spans)]
        for i, judgment in enumerate(judgments)
    ]
    weights = np.bincount(labels, minlength=len(roles)).clip(min=1) ** -settings.rare_role_boost

    def found_in(fold: int, network: RoleNetwork) -> tuple[list[str], list[str]]:
        gold: list[str] = []
        found: list[str] = []
        graph = as_graph(Ensemble([network]))
        for judgment, (own, _) in zip(judgments[fold :: settings.folds], views[fold :: settings.folds], strict=True):
            chosen = (marginals(*graph({"sentences": own.vectors}))[0] * weights).argmax(axis=1)
            gold += judgment.labels
            found += project(judgment.text, own.spans, [roles[i] for i in chosen], onto=judgment.spans)
        return gold, found

    def train_member(fold: int) -> RoleNetwork:
        network = RoleNetwork(views[0][0].vectors.shape[1], len(roles), settings)
        training = [pair for i, pair in enumerate(views) if i % settings.folds != fold]
        fit(
            run,
            f"network {fold + 1} of {settings.folds}",
            network,
            Schedule(settings.epochs, settings.learning_rate, settings.weight_decay, settings.averaging),
            lambda generator: _batches(training, settings.batch, generator),
            lambda batch: network.loss(batch["sentences"], batch["roles"], batch["mask"]),
            lambda: report(*found_in(fold, network))["overall"]["micro"].f1,
        )
        return network

    members = [train_member(fold) for fold in range(settings.folds)]
    held_out = [pair for fold, member in enumerate(members) for pair in zip(*found_in(fold, member), strict=True)]
    scores = {name: score.f1 for name, score in report(*zip(*held_out, strict=True))["overall"].items()}
    console.print(f"cross-validation: micro F1 {scores['micro']:.2f}, macro F1 {scores['macro']:.2f}")

    encoder, ensemble = space.fit_encoder(labels, len(roles), folds >= 0), Ensemble(members)
    export(encoder, {"terms": np.ones((2, 3, 2), dtype=np.int64)}, {"terms": 2}, output / "encoder.onnx")
    export(ensemble, {"sentences": views[0][0].vectors}, {"sentences": 1}, output / "network.onnx")
    write_manifest(
        output,
        "roles",
        settings=asdict(settings),
        validation=scores,
        roles=roles,
        role_weights=weights.tolist(),
        terms=space.terms,
    )
    return RoleModel(known, roles, weights.tolist(), as_graph(encoder), as_graph(ensemble))


def _batches(judgments: Sequence[Sequence[_View]], size: int, generator: random.Random) -> list[Batch]:
    """Each judgment once, with our sentences or with the corpus's: users may bring either."""
    views = [generator.choices(pair, weights=(2, 1))[0] for pair in judgments]
    views.sort(key=lambda view: len(view.roles) * generator.uniform(0.7, 1.3))
    groups = [views[at : at + size] for at in range(0, len(views), size)]
    generator.shuffle(groups)
    return [
        {
            "sentences": pad([view.vectors for view in group]),
            "roles": pad([view.roles for view in group]),
            "mask": pad([np.ones(len(view.roles), dtype=bool) for view in group]),
        }
        for group in groups
    ]
