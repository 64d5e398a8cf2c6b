"""Teach a small, fast joint model what an ensemble of larger ones believes (Hinton et al., 2015)."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from glossator.errors import ModelError
from glossator.models.folder import read_manifest
from glossator.models.passage import Indices, Passage, batches_by_length
from glossator.models.references import NO_REFERENCE, ReferenceModel, collate, decode
from glossator.training.references.dataset import Dataset, Example
from glossator.training.references.network import JointNetwork
from glossator.training.references.settings import Settings
from glossator.vietnam.citations.passages import windows
from glossator.vietnam.grammar import tokenize

Beliefs = tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]]
"""For each query, the probabilities of its first word, its last word and its label."""
_BATCH_WORDS = 2048
_REJECTED = 0.03


def load_teachers(folders: Sequence[Path], data: Dataset) -> list[ReferenceModel]:
    """A teacher must answer the student's own queries, in the student's own labels."""
    teachers = list(map(ReferenceModel.load, folders))
    for folder, teacher in zip(folders, teachers, strict=True):
        for settings in (Settings(**read_manifest(folder)["settings"]), data.settings):
            if not settings.anchored or settings.enhancer == "none":
                raise ModelError(f"{folder}: a teacher and its student both need an enhancer and anchored queries")
        if teacher.labels != data.labels or teacher.window < data.settings.window:
            raise ModelError(f"{folder}: a teacher needs this corpus's labels, and a window as long as its student's")
    return teachers


def lessons(
    teachers: Sequence[ReferenceModel], student: ReferenceModel, data: Dataset, unlabelled: Sequence[str]
) -> list[Example]:
    """Each example with the teachers' beliefs. Where labels are missing or they reject them, their own stand in."""
    extra = (window.passage for text in unlabelled for window in windows(tokenize(text), student.window))
    distinct = {student.vocabulary.encode(passage).tobytes(): passage for passage in extra}
    passages = [*(example[0] for example in data.examples), *distinct.values()]
    queries = [inputs["queries"] for inputs in student.encode(passages)]
    taught: dict[int, Example] = {}
    for i, beliefs in _mean_beliefs(teachers, passages, queries):
        if i < len(data.examples) and not _is_rejected(data.examples[i][1], beliefs):
            gold = data.examples[i][1]
        else:
            rows = [(p.first, p.last, data.labels.index(p.label) + 1) for p in decode(*beliefs, data.labels)]
            gold = np.array(rows, dtype=np.int64).reshape(-1, 3)
        taught[i] = (passages[i], gold, *beliefs)
    return [taught[i] for i in range(len(passages))]


def _is_rejected(gold: Indices, beliefs: Beliefs) -> bool:
    start, end, label = beliefs
    chances = start[:, gold[:, 0]] * end[:, gold[:, 1]] * label[:, gold[:, 2]]  # query, gold reference
    return bool((chances.max(axis=0) < _REJECTED).any())


def _mean_beliefs(
    teachers: Sequence[ReferenceModel], passages: Sequence[Passage], queries: Sequence[Indices]
) -> Iterator[tuple[int, Beliefs]]:
    for batch in batches_by_length([len(passage) for passage in passages], _BATCH_WORDS):
        outputs = []
        for teacher in teachers:
            inputs = collate(teacher.encode([passages[i] for i in batch]))
            outputs.append(teacher.network(inputs | collate([{"queries": queries[i]} for i in batch])))
        start, end, label = (np.exp(head).mean(axis=0) for head in zip(*outputs, strict=True))
        for row, i in enumerate(batch):
            count, length = len(queries[i]), len(passages[i])
            yield i, (start[row, :count, :length].copy(), end[row, :count, :length].copy(), label[row, :count].copy())


def distillation_loss(
    network: JointNetwork, share: float, inputs: Sequence[Tensor], gold: Tensor, *beliefs: Tensor
) -> Tensor:
    """`share` of the loss is the cross-entropy with the teachers, who are also a guard against wrong labels."""
    start, end, label = outputs = network(*inputs)
    to_start, to_end, to_label = (-(belief * output).sum(-1) for belief, output in zip(beliefs, outputs, strict=True))
    is_reference = 1 - beliefs[2][..., NO_REFERENCE]  # the pointers of any other query were never trained
    taught: Tensor = (is_reference * (to_start + to_end) + to_label).sum() / len(gold)
    return share * taught + (1 - share) * network.set_loss(start, end, label, inputs[1], gold)
