"""For each task: the documents of a corpus that are scored, how a model answers for them, and the scorer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from glossator.analyzer import Analyzer
from glossator.document import Document
from glossator.errors import CorpusError
from glossator.models.entities import EntityModel
from glossator.models.folder import open_manifest
from glossator.models.references import ReferenceModel
from glossator.models.roles import RoleModel
from glossator.training import label_studio
from glossator.training.as_read import analyzed, as_read
from glossator.training.entities import evaluation as entity_scores
from glossator.training.json_lines import read_lines
from glossator.training.matching import Listed
from glossator.training.metrics import Judged, Report
from glossator.training.prediction_files import of_brief
from glossator.training.predictions import Prediction
from glossator.training.references import corpus as tagged
from glossator.training.references import evaluation as reference_scores
from glossator.training.roles import corpus as role_corpus
from glossator.training.roles import evaluation as role_scores
from glossator.training.salience import evaluation as brief_scores
from glossator.training.salience.corpus import read_reported
from glossator.training.treatment import evaluation as treatment_scores
from glossator.training.treatment.corpus import read_rows


@dataclass(frozen=True)
class Trial:
    listed: Sequence[Listed]
    predict: Callable[[], Iterable[Prediction]]
    """Runs the model. Like `score`, it has one prediction for each listed document that is scored."""
    score: Callable[[Sequence[Prediction | None]], tuple[Report, Sequence[Judged]]]


class _Named(msgspec.Struct):
    text: str
    id: Any = None
    headnote: Any = ""


def references(corpus: Path, model: Path, split: str | None) -> Trial:
    with open_manifest(model, "references") as manifest:
        seed = manifest["settings"]["seed"]
    if split not in (None, *tagged.SPLITS):
        raise CorpusError(f"{corpus}: has no split named {split}; there are {', '.join(tagged.SPLITS)}")
    divided = split or (corpus / "train").is_dir() or corpus.suffix == ".zip"
    documents = tagged.read_splits(corpus, seed, [split or "test"])[0] if divided else tagged.read(corpus)
    if not any(document.references for document in documents):
        raise CorpusError(f'{corpus}: has no tagged references such as <L rel="CC"> … </L>')
    return Trial(
        [Listed(f"{corpus}: {one.name}", (one.name,), one.text) for one in documents],
        lambda: reference_scores.predict(ReferenceModel.load(model), documents),
        partial(reference_scores.score, documents),
    )


def roles(corpus: Path, model: Path, split: str | None) -> Trial:
    every = role_corpus.read_every(corpus, split or "dev")
    listed, judgments = _listed(every, role_corpus.usable(every))
    return Trial(
        listed, lambda: role_scores.predict(RoleModel.load(model), judgments), partial(role_scores.score, judgments)
    )


def entities(corpus: Path, model: Path, split: str | None) -> Trial:
    every = label_studio.read_tasks(corpus, split or "dev")
    listed, texts = _listed(every, label_studio.distinct(one for one in every if one.is_submitted))
    return Trial(
        listed,
        lambda: entity_scores.predict(EntityModel.load(model), list(map(as_read, texts))),
        lambda predictions: (entity_scores.score(texts, predictions), ()),
    )


def treatment(corpus: Path, model: Path, split: str | None) -> Trial:
    rows = read_rows(corpus, split or "test")
    named = zip(read_lines(corpus, split or "test", _Named), rows, strict=True)
    listed = [_row(*line, bool(row.cases)) for line, row in named]
    return Trial(
        listed,
        lambda: map(treatment_scores.of_document, _analyzed(Analyzer("in", model), listed)),
        lambda predictions: (treatment_scores.score([row for row in rows if row.cases], predictions), ()),
    )


def salience(corpus: Path, model: Path, split: str | None) -> Trial:
    judgments = read_reported(corpus, split or "test")
    named = read_lines(corpus, split or "test", _Named)
    listed = [_row(place, row, bool(row.text.strip() and row.headnote.strip())) for place, row in named]

    def predict() -> Iterable[Prediction]:
        analyzer = Analyzer("in", model)
        for document in _analyzed(analyzer, listed):
            yield Prediction(text=document.text, summary=of_brief(analyzer.brief(document)).summary)

    return Trial(listed, predict, lambda predictions: (brief_scores.score(judgments, predictions), ()))


def _listed(
    every: Sequence[label_studio.LabelledText], usable: Sequence[label_studio.LabelledText]
) -> tuple[list[Listed], list[label_studio.LabelledText]]:
    """Both in the order of the file."""
    scored = set(map(id, usable))
    listed = [Listed(one.place, (one.id,) if one.id else (), one.text, id(one) in scored) for one in every]
    return listed, [one for one in every if id(one) in scored]


def _row(place: str, row: _Named, is_scored: bool) -> Listed:
    """A row is also known as `analyze` and `brief` name it, by its line."""
    line = f"#{place.rpartition(':')[2]}"
    return Listed(place, (line,) if row.id is None else (str(row.id), line), row.text, is_scored)


def _analyzed(analyzer: Analyzer, listed: Iterable[Listed]) -> Iterable[Document]:
    return (analyzed(analyzer, one.text, one.place) for one in listed if one.is_scored)
