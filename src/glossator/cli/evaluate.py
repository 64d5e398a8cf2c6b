"""`glossator evaluate`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from glossator.cli.training import Corpus
from glossator.document import as_json
from glossator.training.metrics import Judged, Report, calibration_error
from glossator.writers.wording import printable

evaluate = typer.Typer(no_args_is_help=True, help="Print a model's precision, recall and F1 on a labelled corpus.")

Model = Annotated[Path | None, typer.Option(metavar="DIR", help="Default: the shipped model.")]
Format = Annotated[Literal["text", "json"], typer.Option("--format", "-f")]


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
