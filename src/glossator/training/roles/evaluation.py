"""Score roles against labelled sentences, which need not be the sentences that were classified."""

from collections.abc import Sequence

from glossator.india.roles import assign_roles
from glossator.models.roles import RoleModel
from glossator.training.label_studio import LabelledText
from glossator.training.metrics import Judged, Report, Score, by_label
from glossator.training.roles.examples import Example


def report(gold: Sequence[str], found: Sequence[str]) -> Report:
    by_role = by_label(set(enumerate(gold)), set(enumerate(found)), lambda item: item[1])
    micro = Score.of(set(enumerate(gold)), set(enumerate(found)))
    macro = Score.mean([score for score in by_role.values() if score.support])
    return {"overall": {"micro": micro, "macro": macro}, "by role": by_role}


def evaluate(model: RoleModel, judgments: Sequence[LabelledText]) -> tuple[Report, list[Judged]]:
    """Each judgment is read and split as it is for users."""
    examples = map(Example.of, judgments)
    found = [answer for example in examples for answer in example.answers(assign_roles(example.reading, model))]
    return score([role for judgment in judgments for role in judgment.labels], found)


def score(gold: Sequence[str], found: Sequence[tuple[str, float]]) -> tuple[Report, list[Judged]]:
    judged = [Judged(confidence, role == right) for (role, confidence), right in zip(found, gold, strict=True)]
    return report(gold, [role for role, _ in found]), judged
