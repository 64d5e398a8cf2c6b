"""`glossator evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from glossator.cli.streams import complain
from glossator.cli.training import Corpus
from glossator.writers.wording import printable

if TYPE_CHECKING:
    from glossator.training.predictions import Task
    from glossator.training.scoring import Evaluation

evaluate = typer.Typer(
    no_args_is_help=True, help="Print the precision, recall and F1 of a model, or of a file of predictions."
)

Model = Annotated[Path | None, typer.Option(metavar="DIR", help="Default: the shipped model.")]
Predictions = Annotated[
    Path | None, typer.Option(exists=True, metavar="FILE", help="Score these, from any system, and run no model.")
]
Saved = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the model's answers here, as JSON Lines.")]
Split = Annotated[
    Literal["train", "validation", "dev", "test"] | None,
    typer.Option(help="Of a folder, or VNLegalText's zip file. Default: dev for roles and entities, else test."),
]
Format = Annotated[Literal["text", "json"], typer.Option("--format", "-f")]

_TASKS: "dict[Task, str]" = {
    "references": "References and their relations, on VNLegalText.",
    "roles": "Rhetorical roles, on a BUILD file, a table of sentence and role, or a folder's dev files.",
    "entities": "Named entities, on an InLegalNER file or a folder's DEV files.",
    "treatment": "The treatment of cited cases, on a JSON Lines file or a folder's test.jsonl.",
    "salience": "Briefs against headnotes, on a JSON Lines file or a folder's test.jsonl.",
}
_MISSING_NAMED = 5


def _add_command(task: "Task", description: str) -> None:
    @evaluate.command(task, help=description)
    def command(
        corpus: Corpus,
        model: Model = None,
        predictions: Predictions = None,
        save_predictions: Saved = None,
        split: Split = None,
        form: Format = "text",
    ) -> None:
        from glossator.training import scoring

        if predictions and (model or save_predictions):
            raise typer.BadParameter(
                "runs no model, so it takes no --model or --save-predictions", param_hint="--predictions"
            )
        result = scoring.evaluate(
            task, corpus, predictions, model=model, split=split, save_predictions=save_predictions
        )
        if form == "json":
            print(json.dumps(result.to_dict(), indent=2))
        else:
            _print_table(result)
        if result.missing:
            named = "; ".join(result.missing[:_MISSING_NAMED]) + "; …" * (len(result.missing) > _MISSING_NAMED)
            complain(f"documents without a prediction, whose labels count as missed ({len(result.missing):,}): {named}")


for _task, _description in _TASKS.items():
    _add_command(_task, _description)


def _print_table(result: "Evaluation") -> None:
    for section, rows in result.scores.items():
        print(f"{section:<20}{'precision':>10}{'recall':>10}{'F1':>10}{'gold':>10}")
        for label, score in rows.items():
            print(
                f"  {printable(label):<18}{score.precision:>10.2f}{score.recall:>10.2f}"
                f"{score.f1:>10.2f}{score.support:>10}"
            )
        print()
    if result.calibration_error is not None:
        print(f"calibration error: {result.calibration_error:.2f} points")
