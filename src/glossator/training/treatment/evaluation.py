"""Score the verdicts of a whole analysis against labelled cases. A case that was not found has none."""

from collections.abc import Sequence

from glossator.analyzer import Analyzer
from glossator.document import NEGATIVE
from glossator.training.metrics import Report, Score, by_label
from glossator.training.treatment.corpus import Locator, Row, references_to


def evaluate(analyzer: Analyzer, rows: Sequence[Row]) -> Report:
    pairs: list[tuple[str, str | None]] = []
    for row in (row for row in rows if row.cases):
        document = analyzer(row.text)
        locate = Locator(row.text, document.text)
        for case in row.cases:
            references = references_to(document, list(locate(case.at)))
            verdict = next((reference.treatment for reference in references if reference.treatment), "referred")
            pairs.append((case.treatment, verdict if references else None))
    gold = {(place, label) for place, (label, _) in enumerate(pairs)}
    found = {(place, label) for place, (_, label) in enumerate(pairs) if label}
    overall = {
        "negative": Score.of(*({place for place, label in side if label in NEGATIVE} for side in (gold, found))),
        "cases": Score.of(*({place for place, _ in side} for side in (gold, found))),
    }
    return {"overall": overall, "by treatment": by_label(gold, found, lambda item: item[1])}
