"""Score roles against labelled sentences, which need not be the sentences that were classified."""

from collections import Counter
from collections.abc import Sequence

from glossator.india.structure.sentences import split
from glossator.models.roles import RoleModel
from glossator.training.as_read import as_read
from glossator.training.label_studio import LabelledText
from glossator.training.metrics import Judged, Report, Score, by_label

Spans = Sequence[tuple[int, int]]


def covering(text: str, spans: Spans, onto: Spans) -> list[int | None]:
    """For each span of `onto`, which of `spans` covers most of its visible characters."""
    painted: list[int | None] = [None] * len(text)
    for index, (start, end) in enumerate(spans):
        painted[start:end] = [index] * (end - start)
    votes = (Counter(painted[i] for i in range(*span) if not text[i].isspace()) for span in onto)
    return [vote.most_common(1)[0][0] for vote in votes]


def project(text: str, spans: Spans, roles: Sequence[str], onto: Spans) -> list[str]:
    return ["NONE" if index is None else roles[index] for index in covering(text, spans, onto)]


def report(gold: Sequence[str], found: Sequence[str]) -> Report:
    by_role = by_label(set(enumerate(gold)), set(enumerate(found)), lambda item: item[1])
    micro = Score.of(set(enumerate(gold)), set(enumerate(found)))
    macro = Score.mean([score for score in by_role.values() if score.support])
    return {"overall": {"micro": micro, "macro": macro}, "by role": by_role}


def evaluate(model: RoleModel, judgments: Sequence[LabelledText]) -> tuple[Report, list[Judged]]:
    """The model splits each judgment itself, as it does for users."""
    found = []
    for judgment in map(as_read, judgments):
        spans = split(judgment.text)
        roles = model.predict([judgment.text[start:end] for start, end in spans])
        found += [("NONE", 0.0) if i is None else roles[i] for i in covering(judgment.text, spans, judgment.spans)]
    return score([role for judgment in judgments for role in judgment.labels], found)


def score(gold: Sequence[str], found: Sequence[tuple[str, float]]) -> tuple[Report, list[Judged]]:
    judged = [Judged(confidence, role == right) for (role, confidence), right in zip(found, gold, strict=True)]
    return report(gold, [role for role, _ in found]), judged
