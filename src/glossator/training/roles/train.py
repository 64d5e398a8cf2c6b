"""From BUILD to an exported role model."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from glossator.errors import CorpusError
from glossator.india.structure.sentences import split
from glossator.models.folder import write_manifest
from glossator.models.passage import Indices, pad
from glossator.models.roles import RoleModel, encode, marginals, number_terms
from glossator.models.sentence_features import traits
from glossator.training.as_read import as_read
from glossator.training.calibration import fit_calibration
from glossator.training.export import as_graph, export
from glossator.training.label_studio import LabelledText, read_split, with_labels
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.roles.evaluation import covering, project, score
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
    judgments = list(map(as_read, with_labels(read_split(corpus, "train", ROLES))))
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
    owners = [covering(j.text, own.spans, j.spans) for j, (own, _) in zip(judgments, views, strict=True)]

    def answers(fold: int, networks: Sequence[RoleNetwork]) -> tuple[list[str], list[tuple[str, float]]]:
        """The role of each labelled sentence of a fold, and what these networks make of it."""
        graph, found = as_graph(Ensemble(networks)), []
        for i in range(fold, len(judgments), settings.folds):
            rows = marginals(*graph({"sentences": views[i][0].vectors})).mean(axis=0)
            found += [("NONE", 0.0) if at is None else (roles[rows[at].argmax()], rows[at].max()) for at in owners[i]]
        return [role for judgment in judgments[fold :: settings.folds] for role in judgment.labels], found

    def train_member(fold: int, has_crf: bool) -> RoleNetwork:
        network = RoleNetwork(views[0][0].vectors.shape[1], len(roles), settings, has_crf)
        training = [pair for i, pair in enumerate(views) if i % settings.folds != fold]
        rates = settings.learning_rate, settings.weight_decay, settings.averaging
        fit(
            run,
            f"fold {fold + 1} of {settings.folds} {'with' if has_crf else 'without'} CRF",
            network,
            Schedule(settings.epochs, *rates, keep_last=True),  # one fold is too small to choose an epoch by
            lambda generator: _batches(training, settings.batch, generator),
            lambda batch: network.loss(batch["sentences"], batch["roles"], batch["mask"]),
            lambda: score(*answers(fold, [network]))[0]["overall"]["micro"].f1,
        )
        return network

    pairs = [[train_member(fold, has_crf) for has_crf in (True, False)] for fold in range(settings.folds)]
    gold, found = zip(*map(answers, range(settings.folds), pairs), strict=True)
    report, judged = score(list(chain(*gold)), list(chain(*found)))
    scores = {name: one.f1 for name, one in report["overall"].items()}
    console.print(f"cross-validation: micro F1 {scores['micro']:.2f}, macro F1 {scores['macro']:.2f}")

    encoder, ensemble = space.fit_encoder(labels, len(roles), folds >= 0), Ensemble(list(chain(*pairs)))
    export(encoder, {"terms": np.ones((2, 3, 2), dtype=np.int64)}, {"terms": 2}, output / "encoder.onnx")
    export(ensemble, {"sentences": views[0][0].vectors}, {"sentences": 1}, output / "network.onnx")
    calibration = fit_calibration(judged)
    fields = {"settings": asdict(settings), "validation": scores, "calibration": calibration}
    write_manifest(output, "roles", **fields, roles=roles, terms=space.terms)
    return RoleModel(known, roles, as_graph(encoder), as_graph(ensemble), calibration)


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
