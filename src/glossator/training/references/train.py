"""From VNLegalText to an exported reference model."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from torch import nn

from glossator.models.folder import read_manifest, write_manifest
from glossator.models.references import ReferenceModel, collate
from glossator.training.calibration import fit_calibration
from glossator.training.export import as_graph, export
from glossator.training.loop import Run
from glossator.training.references.corpus import read_splits
from glossator.training.references.dataset import Dataset
from glossator.training.references.distillation import distillation_loss, lessons, load_teachers
from glossator.training.references.enhancer import train_enhancer
from glossator.training.references.evaluation import evaluate
from glossator.training.references.network import JointNetwork
from glossator.training.references.settings import Settings

_FREE_AXES = {"words": 2, "queries": 2, "pieces": 3, "piece_mask": 3, "alignment": 2}


class Joint(NamedTuple):
    model: ReferenceModel
    enhancer: nn.Module
    network: nn.Module
    validation: float


def train_joint(
    run: Run, data: Dataset, teachers: Sequence[ReferenceModel] = (), unlabelled: Sequence[str] = ()
) -> Joint:
    """The enhancer on its own, then the joint model on the enhancer's queries."""
    settings = data.settings
    network = JointNetwork(data.new_encoder(), data.labels, settings)
    enhancer = train_enhancer(run, data)
    graphs = as_graph(enhancer), as_graph(network)
    model = ReferenceModel(data.vocabulary, data.labels, settings.queries, settings.window, *graphs, data.subwords)
    loss = partial(distillation_loss, network, settings.distillation) if teachers else network.loss
    examples = lessons(teachers, model, data, unlabelled) if teachers else data.examples
    return Joint(model, enhancer, network, data.fit(run, "joint model", network, loss, model, examples))


def train(
    corpus: Path,
    output: Path,
    settings: Settings,
    device: str,
    console: Console,
    teachers: Sequence[Path] = (),
    unlabelled: Sequence[str] = (),
) -> ReferenceModel:
    """Write a model to `output`, and return it as it runs in torch."""
    documents, validation = read_splits(corpus, settings.seed, ("train", "validation"))
    inputs = settings, documents, validation, [read_manifest(teacher) for teacher in teachers], unlabelled
    run = Run.start(output, settings.seed, device, console, inputs)
    data = Dataset(documents, validation, settings)
    console.print(f"{data.summary}; on {run.device}")
    model, enhancer, network, score = train_joint(run, data, load_teachers(teachers, data), unlabelled)

    _, judged = evaluate(model, validation)
    model = replace(model, calibration=fit_calibration(judged))

    example = collate(model.encode([passage for passage, _ in data.examples[:2]]))
    export(enhancer, {"words": example["words"]}, _FREE_AXES, output / "enhancer.onnx")
    export(network, example, _FREE_AXES, output / "network.onnx", int8=not settings.encoder)
    if data.subwords:
        data.subwords.tokenizer.save_pretrained(output / "tokenizer")
    fields = {
        "settings": asdict(settings),
        "validation": score,
        "calibration": model.calibration,
        "labels": data.labels,
    }
    write_manifest(output, "references", **fields, vocabulary=data.vocabulary.forms)
    return model
