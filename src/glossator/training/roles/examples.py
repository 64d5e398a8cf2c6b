"""A labelled judgment as the model meets it in use: cleaned by the reader, split by us, and with its voices marked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from glossator.document import Sentence, Source
from glossator.india.roles import Reading
from glossator.training.as_read import Spans, moved, read
from glossator.training.label_studio import LabelledText


@dataclass(frozen=True)
class Example:
    reading: Reading
    roles: Sequence[str]
    """Of each sentence of the reading."""
    labels: Sequence[str]
    """Of each labelled span."""
    owners: Sequence[int | None]
    """For each labelled span, the sentence that covers most of it. None if the reader took it out of the body."""

    @classmethod
    def of(cls, judgment: LabelledText) -> Self:
        source = read(judgment.text)
        reading, body = Reading.of(source), source.body
        ours, theirs = [(s.start, s.end) for s in reading.sentences], moved(judgment.spans, judgment.text, body)
        roles = ["NONE" if at is None else judgment.labels[at] for at in covering(body, theirs, ours)]
        return cls(reading, roles, judgment.labels, covering(body, ours, theirs))

    @classmethod
    def as_given(cls, judgment: LabelledText) -> Self:
        """With the corpus's own sentences, as when a user brings a text that is already split."""
        source = Source("", judgment.text, sentences=tuple(Sentence(*span) for span in judgment.spans))
        return cls(Reading.of(source), judgment.labels, judgment.labels, range(len(judgment.labels)))

    def answers(self, sentences: Sequence[Sentence]) -> list[tuple[str, float]]:
        """The role and the confidence that each labelled span takes from these sentences."""
        found = [(sentence.role or "NONE", sentence.confidence or 0.0) for sentence in sentences]
        return [("NONE", 0.0) if at is None else found[at] for at in self.owners]


def covering(text: str, spans: Spans, onto: Spans) -> list[int | None]:
    """For each span of `onto`, which of `spans` covers most of its visible characters."""
    painted: list[int | None] = [None] * len(text)
    for index, (start, end) in enumerate(spans):
        painted[start:end] = [index] * (end - start)
    votes = (Counter(painted[i] for i in range(*span) if not text[i].isspace()) for span in onto)
    return [vote.most_common(1)[0][0] if vote else None for vote in votes]
