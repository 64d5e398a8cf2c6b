"""Predictions as Glossator writes them, as BUILD takes them, or in the form of the task's own corpus."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from glossator.briefs import Brief
from glossator.document import TYPE_WORDS, Treatment
from glossator.errors import CorpusError
from glossator.readers.formats.label_studio import Fields, regions, submitted
from glossator.training import label_studio
from glossator.training.json_lines import converted, read_values
from glossator.training.predictions import Prediction, Span, Task, check_label
from glossator.training.references import corpus as tagged
from glossator.training.references.workflow.correction import to_tagged
from glossator.training.roles.corpus import TABLES, read_table
from glossator.training.treatment.corpus import Row
from glossator.writers.wording import ROLES

Placed = tuple[str, Prediction]
_JSON = (".json", ".jsonl", ".ndjson")
_ANSWERS = {
    "references": "references",
    "roles": "sentences",
    "entities": "entities",
    "treatment": "references",
    "salience": "summary",
}


def read_predictions(task: Task, path: Path) -> Iterator[Placed]:
    """A file, or the files of a folder."""
    if not path.exists():
        raise CorpusError(f"{path}: there is no such file")
    kinds = (*_JSON, *{"references": (".xml",), "roles": TABLES}.get(task, ()))
    files = sorted(file for file in path.rglob("*") if file.suffix.lower() in kinds) if path.is_dir() else [path]
    for file in files:
        if task == "references" and file.suffix.lower() in (".xml", ".zip"):
            for document in tagged.read(file):
                yield str(file), Prediction(document.name, document.text, references=_spans(document.references))
        elif task == "roles" and file.suffix.lower() in TABLES:
            for one in read_table(file):
                sentences = tuple(Span(*span, role=role) for span, role in zip(one.spans, one.labels, strict=True))
                yield one.place, Prediction(text=one.text, sentences=sentences)
        else:
            values = enumerate(read_values(file), start=1)
            yield from from_values(task, [(f"{file}:{line}: prediction {n}", value) for n, (line, value) in values])


def from_values(task: Task, values: Sequence[tuple[str, Any]]) -> Iterator[Placed]:
    """From JSON's objects, each with its place."""
    # Where tasks have a field for predictions, their annotations are people's, and are never taken for them.
    exported = [(place, value) for place, value in values if _has_field_for_predictions(value)]
    if exported and not any(value["predictions"] for _, value in exported):
        raise CorpusError(
            f'{exported[0][0]}: "predictions" is empty in every task, and annotations are not scored in their place;'
            ' to score the annotations, remove "predictions" from the tasks'
        )
    for place, value in values:
        if not isinstance(value, dict):
            raise CorpusError(f"{place}: is not an object with a document's text and labels")
        if not isinstance(value.get("data"), dict):
            yield place, _checked(task, place, _of_object(task, place, value))
            continue
        with label_studio.naming(place):
            for annotation in (_predicted(place, value) if exported else submitted(value))[:1]:
                yield place, _checked(task, place, _of_task(task, place, value, annotation))


def _has_field_for_predictions(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("data"), dict) and "predictions" in value


def _predicted(place: str, task: Fields) -> list[Fields]:
    given = task.get("predictions") or []
    if not isinstance(given, list):
        raise CorpusError(f'{place}: its "predictions" is not a list')
    if not all(isinstance(one, dict) and "result" in one for one in given):
        raise CorpusError(
            f'{place}: its "predictions" holds only ids, with no "result" to score;'
            " export from Label Studio with the predictions in full"
        )
    return given


def _of_task(task: Task, place: str, fields: Fields, annotation: Fields) -> Prediction:
    text = label_studio.text_of(fields)
    marked, bare = regions(annotation, text), Prediction(fields["data"].get("name") or fields.get("id"), text)
    labelled = [(one.start, one.end, next(iter(one.labels or one.choices), None)) for one in marked]
    match task:
        case "references":
            return replace(bare, references=_spans(to_tagged(place, text, region) for region in marked))
        case "roles":
            return replace(bare, sentences=tuple(Span(start, end, role=role) for start, end, role in labelled))
        case "entities":
            return replace(bare, entities=tuple(Span(start, end, label=label) for start, end, label in labelled))
    return bare


def _of_object(task: Task, place: str, fields: Fields) -> Prediction:
    if task == "salience" and "sections" in fields:
        return of_brief(converted(place, fields, Brief))
    prediction = converted(place, fields, Prediction)
    if prediction.id is None and isinstance(fields.get("record"), dict):
        prediction = replace(prediction, id=fields["record"].get("id"))
    if task == "salience" and prediction.summary is None and isinstance(fields.get("headnote"), str):
        return replace(prediction, summary=fields["headnote"])
    if task == "treatment" and prediction.references is None and "cases" in fields:
        cases = enumerate(converted(place, {"text": "", "cases": fields["cases"]}, Row).cases)
        spans = (Span(at, at + 1, type="case", treatment=one.treatment, targets=n) for n, one in cases for at in one.at)
        return replace(prediction, references=tuple(spans))
    return prediction


def of_brief(brief: Brief) -> Prediction:
    """A brief lacks its judgment's text, and is known by its source, which for a row ends with its number."""
    extracts = tuple(extract.text for section in brief.sections for extract in section.extracts)
    return Prediction(brief.source[max(0, brief.source.rfind("#")) :], summary=" ".join(extracts), extracts=extracts)


def _spans(references: Iterable[tagged.Tagged]) -> tuple[Span, ...]:
    return tuple(Span(one.start, one.end, type=one.type, relation=one.relation) for one in references)


def _checked(task: Task, place: str, prediction: Prediction) -> Prediction:
    """A slip in a label's name would pass for a poor system."""
    if getattr(prediction, _ANSWERS[task]) is None:
        raise CorpusError(f'{place}: has no "{_ANSWERS[task]}", so it is no prediction of {task}')
    for span in getattr(prediction, _ANSWERS[task]) if task != "salience" else ():
        if span.confidence is not None and not 0 <= span.confidence <= 1:
            raise CorpusError(f"{place}: the confidence {span.confidence} is not between 0 and 1")
        if task == "roles":
            check_label(place, "role", span.role, ROLES)
        elif task == "entities" and span.label is None:
            raise CorpusError(f"{place}: a span has no label")
        elif task == "treatment" and span.treatment is not None:
            check_label(place, "treatment", span.treatment, ("referred", *get_args(Treatment)))
        elif task == "references" and span.type in tagged.TYPES:
            check_label(place, "relation", span.relation, tagged.PUBLISHED_COUNTS["relation"])
        elif task == "references" and span.type not in (*TYPE_WORDS, "internal", "provision"):
            check_label(place, "type", span.type, tagged.TYPES)
    return prediction
