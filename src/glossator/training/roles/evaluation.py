"""Score roles against labelled sentences, which need not be the sentences that were classified."""

from collections import Counter
from collections.abc import Sequence

from glossator.india.sentences import split
from glossator.models.roles import RoleModel
from glossator.training.label_studio import LabelledText
from glossator.training.metrics import Report, Score, by_label

Spans = Sequence[tuple[int, int]]


def project(text: str, spans: Spans, roles: Sequence[str], onto: Spans) -> list[str]:
    """For each span of `onto`, the role that covers most of its visible characters."""
    painted = ["NONE"] * len(text)
    for (start, end), role in zip(spans, roles, strict=True):
        painted[start:end] = [role] * (end - start)
    votes = (Counter(painted[i] for i in range(*span) if not text[i].isspace()) for span in onto)
    return [vote.most_common(1)[0][0] for vote in votes]


def report(gold: Sequence[str], found: Sequence[str]) -> Report:
    by_role = by_label(set(enumerate(gold)), set(enumerate(found)), lambda item: item[1])
    micro = Score.of(set(enumerate(gold)), set(enumerate(found)))
    macro = Score.mean([score for score in by_role.values() if score.support])
    return {"overall": {"micro": micro, "macro": macro}, "by role": by_role}


def evaluate(model: RoleModel, judgments: Sequence[LabelledText]) -> Report:
    """The model splits each judgment itself, as it does for users."""
    found = []
    for judgment in judgments:
        spans = split(judgment.text)
        roles = [role for role, _ in model.predict([judgment.text[start:end] for start, end in spans])]
        found += project(judgment.text, spans, roles, onto=judgment.spans)
    return report([role for judgment in judgments for role in judgment.labels], found)
