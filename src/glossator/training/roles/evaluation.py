"""Score roles against labelled sentences, which need not be the sentences that were classified."""

from collections.abc import Iterator, Sequence

from glossator.india.roles import Reading, assign_roles
from glossator.models.roles import RoleModel
from glossator.training.as_read import moved, read
from glossator.training.label_studio import LabelledText
from glossator.training.metrics import Judged, Report, Score, by_label
from glossator.training.predictions import Prediction, Span
from glossator.training.roles.examples import covering

Answer = tuple[str | None, float | None]
"""A role, unless its whole judgment was missed, and the confidence in it."""


def report(gold: Sequence[str], found: Sequence[str | None]) -> Report:
    right, answered = set(enumerate(gold)), {(at, role) for at, role in enumerate(found) if role}
    by_role = by_label(right, answered, lambda item: item[1])
    macro = Score.mean([score for score in by_role.values() if score.support])
    return {"overall": {"micro": Score.of(right, answered), "macro": macro}, "by role": by_role}


def predict(model: RoleModel, judgments: Sequence[LabelledText]) -> Iterator[Prediction]:
    """Each judgment is read and split as it is for users."""
    for source in (read(judgment.text) for judgment in judgments):
        sentences = assign_roles(Reading.of(source), model)
        yield Prediction(
            text=source.text,
            sentences=tuple(Span(one.start, one.end, one.role, confidence=one.confidence) for one in sentences),
            footnotes=tuple(Span(note.start, note.end) for note in source.footnotes),
        )


def score(judgments: Sequence[LabelledText], predictions: Sequence[Prediction | None]) -> tuple[Report, list[Judged]]:
    found = [answer for pair in zip(judgments, predictions, strict=True) for answer in _answers(*pair)]
    return score_answers([role for judgment in judgments for role in judgment.labels], found)


def score_answers(gold: Sequence[str], found: Sequence[Answer]) -> tuple[Report, list[Judged]]:
    answered = [(sure, role == right) for (role, sure), right in zip(found, gold, strict=True) if role]
    judged = [Judged(sure, is_right) for sure, is_right in answered if sure is not None]
    return report(gold, [role for role, _ in found]), judged if len(judged) == len(answered) else []


def _answers(judgment: LabelledText, prediction: Prediction | None) -> list[Answer]:
    """Each labelled span takes the role of the sentence that covers most of it, or NONE if it is out of the body."""
    if prediction is None:
        return [(None, None)] * len(judgment.spans)
    body = prediction.text[: prediction.footnotes[0].start] if prediction.footnotes else prediction.text
    sentences = prediction.sentences or ()
    ours = [(one.start, one.end) for one in sentences]
    theirs = judgment.spans if body == judgment.text else moved(judgment.spans, judgment.text, body)
    same = {span: at for at, span in enumerate(ours)}  # labelled spans may overlap
    owners = (same.get(span, most) for span, most in zip(theirs, covering(body, ours, theirs), strict=True))
    return [("NONE", 0.0) if at is None else (sentences[at].role, sentences[at].confidence) for at in owners]
