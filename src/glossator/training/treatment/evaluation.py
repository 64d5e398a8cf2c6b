"""Score the verdicts of a whole analysis against labelled cases. A case that was not found has none."""

from collections.abc import Iterator, Sequence

from glossator.document import NEGATIVE, Document, as_json
from glossator.training.metrics import Report, Score, by_label
from glossator.training.predictions import Prediction, Span
from glossator.training.treatment.corpus import Locator, Row


def of_document(document: Document) -> Prediction:
    cases = (one for one in document.references if one.type == "case")
    spans = (
        Span(one.start, one.end, type="case", treatment=one.treatment, targets=as_json(one.targets)) for one in cases
    )
    return Prediction(text=document.text, references=tuple(spans))


def score(rows: Sequence[Row], predictions: Sequence[Prediction | None]) -> Report:
    verdicts = (verdict for pair in zip(rows, predictions, strict=True) for verdict in _verdicts(*pair))
    gold = set(enumerate[str](case.treatment for row in rows for case in row.cases))
    found = {(place, verdict) for place, verdict in enumerate(verdicts) if verdict}
    overall = {
        "negative": Score.of(*({place for place, label in side if label in NEGATIVE} for side in (gold, found))),
        "cases": Score.of(*({place for place, _ in side} for side in (gold, found))),
    }
    return {"overall": overall, "by treatment": by_label(gold, found, lambda item: item[1])}


def _verdicts(row: Row, prediction: Prediction | None) -> Iterator[str | None]:
    """For each labelled case. Its verdict may stand on any reference to it."""
    if prediction is None:
        yield from [None] * len(row.cases)
        return
    cited = [one for one in prediction.references or () if one.type in ("case", None)]
    locate = Locator(row.text, prediction.text)
    for case in row.cases:
        offsets = case.at if prediction.text == row.text else locate(case.at)
        here = next((one for offset in offsets for one in cited if one.start <= offset < one.end), None)
        same = [
            one for one in cited if here and (one is here or (here.targets is not None and one.targets == here.targets))
        ]
        yield next((one.treatment for one in same if one.treatment), "referred") if here else None
