"""`glossator train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from glossator.cli.streams import complain
from glossator.document import Failure
from glossator.errors import GlossatorError, needs_extra
from glossator.training.changes import AnySettings, changed, parse

if TYPE_CHECKING:
    from rich.console import Console


train = typer.Typer(no_args_is_help=True, help="Train a model that --model loads. Needs the [train] extra.")

Corpus = Annotated[Path, typer.Argument(exists=True, help="The corpus as published, or a folder of splits.")]
Folder = Annotated[Path, typer.Option("--output", "-o", help="The model's folder. The same command resumes a run.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="Default: the preset's.")]
Seed = Annotated[int, typer.Option(min=0, help="Seeds the weights, the batches and any split of the corpus.")]
Device = Annotated[Literal["auto", "cpu", "cuda"], typer.Option(help="auto uses a GPU when there is one.")]
Changes = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change any other setting.")]
Encoder = Annotated[str | None, typer.Option(help="A Hugging Face encoder, by name or folder.")]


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
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return changed(settings, given | parse(changes or ()))
    except GlossatorError as error:
        raise typer.BadParameter(str(error), param_hint="--set") from None


def console() -> "Console":
    from rich.console import Console

    return Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
