"""`glossator train` and `glossator evaluate`."""

import json
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from glossator.cli.streams import complain
from glossator.document import Failure, as_json
from glossator.errors import needs_extra
from glossator.training.metrics import Judged, Report, calibration_error
from glossator.writers.wording import printable

if TYPE_CHECKING:
    from _typeshed import DataclassInstance
    from rich.console import Console

AnySettings = TypeVar("AnySettings", bound="DataclassInstance")

train = typer.Typer(no_args_is_help=True, help="Train a model that --model loads. Needs the [train] extra.")
evaluate = typer.Typer(no_args_is_help=True, help="Print a model's precision, recall and F1 on a labelled corpus.")

Corpus = Annotated[Path, typer.Argument(exists=True, help="The corpus as published, or a folder of splits.")]
Folder = Annotated[Path, typer.Option("--output", "-o", help="The model's folder. The same command resumes a run.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="Default: the preset's.")]
Seed = Annotated[int, typer.Option(min=0, help="Seeds the weights, the batches and any split of the corpus.")]
Device = Annotated[Literal["auto", "cpu", "cuda"], typer.Option(help="auto uses a GPU when there is one.")]
Changes = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change any other setting.")]
Encoder = Annotated[str | None, typer.Option(help="A Hugging Face encoder, by name or folder.")]
Model = Annotated[Path | None, typer.Option(metavar="DIR", help="Default: the shipped model.")]
Format = Annotated[Literal["text", "json"], typer.Option("--format", "-f")]


@train.command("references")
def train_references(
    corpus: Corpus,
    output: Folder,
    preset: Annotated[
        Literal["compact", "student", "pretrained", "paper"] | None,
        typer.Option(help="Default: compact; pretrained with --encoder; student with --teacher."),
    ] = None,
    encoder: Encoder = None,
    teachers: Annotated[
        list[Path] | None, typer.Option("--teacher", metavar="DIR", help="A model to learn from; once for each.")
    ] = None,
    unlabelled: Annotated[
        list[Path] | None, typer.Option(exists=True, help="Legislation that the teachers label for the student.")
    ] = None,
    epochs: Epochs = None,
    seed: Seed = 1,
    device: Device = "auto",
    changes: Changes = None,
) -> None:
    """References and their relations, from VNLegalText."""
    from glossator.training.references.settings import PRESETS

    if unlabelled and not teachers:
        raise typer.BadParameter("needs a --teacher to label it", param_hint="--unlabelled")
    chosen = PRESETS[preset or ("pretrained" if encoder else "student" if teachers else "compact")]
    settings = _changed(chosen, changes, encoder=encoder, epochs=epochs, seed=seed)
    with needs_extra("train", "Training"):
        from glossator.training.references.train import train
    train(corpus, output, settings, device, console(), teachers or (), _texts(unlabelled))
    console().print(f"Wrote {output}")


@train.command("roles")
def train_roles(
    corpus: Corpus,
    output: Folder,
    encoder: Encoder = None,
    judgments: Annotated[
        list[Path] | None,
        typer.Option(exists=True, help="Judgments for the built-in model labels: .txt files, or rows of headnotes."),
    ] = None,
    epochs: Epochs = None,
    seed: Seed = 1,
    device: Device = "auto",
    changes: Changes = None,
) -> None:
    """Rhetorical roles, from BUILD's train.json or from tables of sentence and role."""
    from glossator.training.roles.settings import WITH_ENCODER, Settings
    from glossator.training.treatment.corpus import read_texts

    settings = _changed(WITH_ENCODER if encoder else Settings(), changes, encoder=encoder, epochs=epochs, seed=seed)
    with needs_extra("train", "Training"):
        from glossator.training.roles.train import train
    train(corpus, output, settings, device, console(), read_texts(judgments or ()))
    console().print(f"Wrote {output}")


@train.command("entities")
def train_entities(
    corpus: Corpus,
    output: Folder,
    unlabelled: Annotated[
        list[Path] | None, typer.Option(exists=True, help="Judgments to pre-train and self-train on.")
    ] = None,
    epochs: Epochs = None,
    seed: Seed = 1,
    device: Device = "auto",
    changes: Changes = None,
) -> None:
    """Named entities, from InLegalNER's TRAIN files."""
    from glossator.training.entities.settings import Settings

    settings = _changed(Settings(), changes, epochs=epochs, seed=seed)
    with needs_extra("train", "Training"):
        from glossator.training.entities.train import train
    train(corpus, output, settings, device, console(), _texts(unlabelled))
    console().print(f"Wrote {output}")


@train.command("treatment")
def train_treatment(
    corpus: Corpus,
    output: Folder,
    judgments: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="More judgments, as .txt files in UTF-8.")
    ] = None,
    epochs: Epochs = None,
    seed: Seed = 1,
    device: Device = "auto",
    changes: Changes = None,
) -> None:
    """The treatment of cited cases, from a JSON Lines file or a folder's train.jsonl."""
    from glossator.training.treatment.corpus import read_folder, read_rows
    from glossator.training.treatment.examples import gather
    from glossator.training.treatment.settings import Settings

    settings = _changed(Settings(), changes, epochs=epochs, seed=seed)
    with needs_extra("train", "Training"):
        from glossator.training.treatment.train import train
    rows = [*read_rows(corpus, "train"), *(read_folder(judgments) if judgments else ())]
    console().print(f"Reading {len(rows):,} judgments")
    train(gather(rows, seed), [row.text for row in rows], output, settings, device, console())
    console().print(f"Wrote {output}")


@train.command("salience")
def train_salience(
    corpus: Corpus,
    output: Folder,
    epochs: Epochs = None,
    seed: Seed = 1,
    device: Device = "auto",
    changes: Changes = None,
) -> None:
    """Which sentences a brief takes, from a JSON Lines file of texts and headnotes, or a folder's train.jsonl."""
    from glossator.training.salience.corpus import read_reported
    from glossator.training.salience.settings import Settings

    settings = _changed(Settings(), changes, epochs=epochs, seed=seed)
    with needs_extra("train", "Training"):
        from glossator.training.salience.train import train
    train(read_reported(corpus, "train"), output, settings, device, console())
    console().print(f"Wrote {output}")


@evaluate.command("references")
def evaluate_references(
    corpus: Corpus,
    model: Model = None,
    split: Annotated[
        Literal["train", "validation", "test"] | None,
        typer.Option(help="Default: test for a folder of splits or the published zip file, else every document."),
    ] = None,
    form: Format = "text",
) -> None:
    """References and their relations, on VNLegalText."""
    from glossator.models.folder import SHIPPED, read_manifest
    from glossator.models.references import ReferenceModel
    from glossator.training.references.corpus import read, read_splits
    from glossator.training.references.evaluation import evaluate

    folder = model or SHIPPED / "references"
    seed = read_manifest(folder, "references")["settings"]["seed"]
    divided = split or (corpus / "train").is_dir() or corpus.suffix == ".zip"
    documents = read_splits(corpus, seed, [split or "test"])[0] if divided else read(corpus)
    report, judged = evaluate(ReferenceModel.load(folder), documents)
    _print_report(report, form, judged)


@evaluate.command("roles")
def evaluate_roles(corpus: Corpus, model: Model = None, form: Format = "text") -> None:
    """Rhetorical roles, on a BUILD file, a table of sentence and role, or a folder's dev files."""
    from glossator.models.folder import SHIPPED
    from glossator.models.roles import RoleModel
    from glossator.training.roles.corpus import read_judgments
    from glossator.training.roles.evaluation import evaluate

    report, judged = evaluate(RoleModel.load(model or SHIPPED / "roles"), read_judgments(corpus, "dev"))
    _print_report(report, form, judged)


@evaluate.command("entities")
def evaluate_entities(corpus: Corpus, model: Model = None, form: Format = "text") -> None:
    """Named entities, on an InLegalNER file or a folder's DEV files."""
    from glossator.models.entities import EntityModel
    from glossator.models.folder import SHIPPED
    from glossator.training.as_read import as_read
    from glossator.training.entities.evaluation import evaluate
    from glossator.training.label_studio import read_split

    texts = list(map(as_read, read_split(corpus, "dev")))
    _print_report(evaluate(EntityModel.load(model or SHIPPED / "entities"), texts), form)


@evaluate.command("treatment")
def evaluate_treatment(corpus: Corpus, model: Model = None, form: Format = "text") -> None:
    """The treatment of cited cases, on a JSON Lines file or a folder's test.jsonl."""
    from glossator.analyzer import Analyzer
    from glossator.models.folder import read_manifest
    from glossator.training.treatment.corpus import read_rows
    from glossator.training.treatment.evaluation import evaluate

    if model:
        read_manifest(model, "treatment")
    _print_report(evaluate(Analyzer("in", model or ()), read_rows(corpus, "test")), form)


@evaluate.command("salience")
def evaluate_salience(corpus: Corpus, model: Model = None, form: Format = "text") -> None:
    """Briefs against headnotes, on a JSON Lines file or a folder's test.jsonl."""
    from glossator.analyzer import Analyzer
    from glossator.models.folder import read_manifest
    from glossator.training.salience.corpus import read_reported
    from glossator.training.salience.evaluation import evaluate

    if model:
        read_manifest(model, "salience")
    _print_report(evaluate(Analyzer("in", model or ()), read_reported(corpus, "test")), form)


def _texts(paths: list[Path] | None) -> list[str]:
    """The texts that can be read. The others are named and left out."""
    from glossator.readers import Reader, find_files

    reader, texts = Reader(), []
    for source in (source for file in find_files(paths or ()) for source in reader.read_file(file)):
        if isinstance(source, Failure):
            complain(f"{source}; left out")
        else:
            texts.append(source.text)
    return texts


def _changed(settings: AnySettings, changes: list[str] | None, **options: object) -> AnySettings:
    values: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    kinds = {field.name: field.type for field in fields(settings) if field.type in (int, float, bool)}
    for name, _, text in (change.partition("=") for change in changes or ()):
        if name not in kinds:
            raise typer.BadParameter(f"no setting {name!r}; there are {', '.join(kinds)}", param_hint="--set")
        try:
            values[name] = json.loads(text.lower())
        except ValueError:
            values[name] = None
        if type(values[name]) not in ((int, float) if kinds[name] is float else (kinds[name],)) or values[name] < 0:
            raise typer.BadParameter(f"{text!r} does not suit {name}, which is {getattr(settings, name)} by default")
    return replace(settings, **values)


def console() -> "Console":
    from rich.console import Console

    return Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def _print_report(report: Report, form: str, judged: Sequence[Judged] = ()) -> None:
    if form == "json":
        calibration = {"calibration_error": calibration_error(judged)} if judged else {}
        print(json.dumps(as_json(report) | calibration, indent=2))
        return
    for section, rows in report.items():
        print(f"{section:<20}{'precision':>10}{'recall':>10}{'F1':>10}{'gold':>10}")
        for label, score in rows.items():
            print(
                f"  {printable(label):<18}{score.precision:>10.2f}{score.recall:>10.2f}"
                f"{score.f1:>10.2f}{score.support:>10}"
            )
        print()
    if judged:
        print(f"calibration error: {calibration_error(judged):.2f} points")
