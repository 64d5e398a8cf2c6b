"""From labelled judgments to an exported role model."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from glossator.errors import CorpusError
from glossator.models.folder import write_manifest
from glossator.models.passage import Indices, pad
from glossator.models.roles import Pretrained, RoleModel, SentenceModel, likeliest, number_terms, padded_pieces
from glossator.models.subwords import load_tokenizer
from glossator.training.calibration import fit_calibration
from glossator.training.export import as_graph, export
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.metrics import Judged, Report
from glossator.training.roles.corpus import model_labelled, read_judgments
from glossator.training.roles.evaluation import score_answers
from glossator.training.roles.examples import Example
from glossator.training.roles.network import Ensemble, RoleNetwork
from glossator.training.roles.pretrained import fine_tune
from glossator.training.roles.sentence_encoder import TermSpace
from glossator.training.roles.settings import Settings


@dataclass(frozen=True)
class _View:
    """A judgment under one way of splitting it into sentences."""

    vectors: NDArray[np.float32]
    roles: Indices
    is_model_labelled: bool


@dataclass(frozen=True)
class _Judgment:
    fold: int
    example: Example
    views: Sequence[_View]
    """With our sentences and then, unless it is model-labelled, with the corpus's: users may bring either."""

    @property
    def is_model_labelled(self) -> bool:
        return self.views[0].is_model_labelled


class _FirstStage:
    """Fits the classifiers that see one sentence at a time."""

    def __init__(self, run: Run, examples: Sequence[Example], settings: Settings) -> None:
        self._run, self._settings = run, settings
        self.roles = sorted({"NONE"}.union(*(example.labels for example in examples)))
        self.marks = sorted({mark for example in examples for marks in example.reading.marks for mark in marks})
        self.space = TermSpace([example.reading.words for example in examples], settings)
        self._sentences = [sentence for example in examples for sentence in example.reading.words]
        self._labels = np.concatenate(list(map(self.numbered, examples)))
        self._folds = np.repeat(np.arange(len(examples)) % settings.folds, [len(e.roles) for e in examples])
        self._tokenizer = settings.encoder and load_tokenizer(settings.encoder)

    def numbered(self, example: Example) -> Indices:
        return np.array([self.roles.index(role) for role in example.roles])

    def fit(self, without_fold: int | None = None, output: Path | None = None) -> SentenceModel:
        rows = self._folds != without_fold
        encoder = self.space.fit_encoder(self._labels, len(self.roles), rows)
        model = SentenceModel(number_terms(self.space.terms), self.marks, as_graph(encoder))
        if output:
            export(encoder, {"terms": np.ones((2, 3, 2), dtype=np.int64)}, {"terms": 2}, output / "encoder.onnx")
        if not self._tokenizer:
            return model
        pieces = Pretrained.pieces(self._tokenizer, [self._sentences[row] for row in np.flatnonzero(rows)])
        name = "encoder" if without_fold is None else f"encoder without fold {without_fold + 1}"
        classifier = fine_tune(self._run, name, pieces, self._labels[rows], len(self.roles), self._settings)
        if output:
            sample = padded_pieces([pieces[0], pieces[0][:-1]])
            export(classifier, sample, dict.fromkeys(sample, 2), output / "pretrained.onnx")
            self._tokenizer.save_pretrained(output / "tokenizer")
        return replace(model, pretrained=Pretrained(self._tokenizer, as_graph(classifier)))


def train(
    corpus: Path, output: Path, settings: Settings, device: str, console: Console, texts: Sequence[str] = ()
) -> RoleModel:
    """Write a model to `output`, and return it as it runs in torch. Validation is by folds of the corpus.

    Those of `texts` for which model labels are built in are learnt from too.
    """
    labelled, extra = read_judgments(corpus, "train"), list(model_labelled(texts))
    if len(labelled) < settings.folds:
        raise CorpusError(
            f"{corpus}: {settings.folds} folds need as many judgments, and it has {len(labelled)}. "
            "In a table, a column named judgment or an empty row parts them"
        )
    run = Run.start(output, settings.seed, device, console, inputs=(settings, labelled, extra))
    random.Random(settings.seed).shuffle(labelled)
    console.print(f"{len(labelled):,} labelled and {len(extra):,} model-labelled judgments, on {run.device}")
    examples = list(map(Example.of, [*labelled, *extra]))
    first = _FirstStage(run, examples, settings)

    # The networks must learn how far to trust the first stage on new text, so its scores come from other folds.
    judgments = []
    for fold in range(settings.folds):
        model = first.fit(without_fold=fold)
        for i in range(fold, len(examples), settings.folds):
            splits = [examples[i], *map(Example.as_given, labelled[i : i + 1])]
            views = [
                _View(model.vectors(one.reading.words, one.reading.marks), first.numbered(one), i >= len(labelled))
                for one in splits
            ]
            judgments.append(_Judgment(fold, examples[i], views))
    members = [
        [_train_member(run, judgments, fold, first.roles, has_crf, settings) for has_crf in (True, False)]
        for fold in range(settings.folds)
    ]
    report, judged = _validate([j for j in judgments if not j.is_model_labelled], members, first.roles)
    scores = {name: round(one.f1, 2) for section in report.values() for name, one in section.items()}
    console.print("cross-validation F1: " + ", ".join(f"{name} {value:.1f}" for name, value in scores.items()))

    sentences, ensemble = first.fit(output=output), Ensemble(list(chain(*members)))
    export(ensemble, {"sentences": judgments[0].views[0].vectors}, {"sentences": 1}, output / "network.onnx")
    calibration = fit_calibration(judged)
    fields = {"settings": asdict(settings), "validation": scores, "calibration": calibration}
    write_manifest(output, "roles", **fields, roles=first.roles, marks=first.marks, terms=first.space.terms)
    return RoleModel(sentences, first.roles, as_graph(ensemble), calibration)


def _train_member(
    run: Run, judgments: Sequence[_Judgment], fold: int, roles: Sequence[str], has_crf: bool, settings: Settings
) -> RoleNetwork:
    network = RoleNetwork(judgments[0].views[0].vectors.shape[1], len(roles), settings, has_crf)
    training = [judgment for judgment in judgments if judgment.fold != fold]
    rates = settings.learning_rate, settings.weight_decay, settings.averaging
    fit(
        run,
        f"fold {fold + 1} of {settings.folds} {'with' if has_crf else 'without'} CRF",
        network,
        Schedule(settings.epochs, *rates),  # one fold is too small to choose an epoch by
        lambda generator: _batches(list(_drawn(training, settings, generator)), settings.batch, generator),
        lambda batch: network.loss(**batch),
    )
    return network


def _validate(
    judgments: Sequence[_Judgment], members: Sequence[Sequence[RoleNetwork]], roles: Sequence[str]
) -> tuple[Report, list[Judged]]:
    """Each judgment by the networks that did not learn from it."""
    graphs, found = [as_graph(Ensemble(networks)) for networks in members], []
    for judgment in judgments:
        emissions, transitions = graphs[judgment.fold]({"sentences": judgment.views[0].vectors})
        guesses = likeliest(emissions, transitions, roles)
        found += judgment.example.answers(judgment.example.reading.with_roles(guesses))
    return score_answers([label for judgment in judgments for label in judgment.example.labels], found)


def _drawn(judgments: Sequence[_Judgment], settings: Settings, generator: random.Random) -> Iterator[_View]:
    for judgment in judgments:
        if not judgment.is_model_labelled:
            yield generator.choices(judgment.views, weights=(3, 1))[0]
        elif generator.random() < settings.model_labelled:
            yield judgment.views[0]


def _batches(views: list[_View], size: int, generator: random.Random) -> list[Batch]:
    views.sort(key=lambda view: len(view.roles) * generator.uniform(0.7, 1.3))
    groups = [views[at : at + size] for at in range(0, len(views), size)]
    generator.shuffle(groups)
    return [
        {
            "sentences": pad([view.vectors for view in group]),
            "roles": pad([view.roles for view in group]),
            "mask": pad([np.ones(len(view.roles), dtype=bool) for view in group]),
            "is_model_labelled": np.array([view.is_model_labelled for view in group]),
        }
        for group in groups
    ]
