"""From InLegalNER, and any unlabelled judgments, to an exported entity model."""

import copy
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from torch import Tensor

from glossator.errors import CorpusError
from glossator.models.entities import EntityModel
from glossator.models.folder import write_manifest
from glossator.training.as_read import as_read
from glossator.training.entities.evaluation import evaluate
from glossator.training.entities.examples import SHAPE_IN_CAPITALS, example
from glossator.training.entities.network import Context, Tagger
from glossator.training.entities.pretraining import pretrain
from glossator.training.entities.settings import Settings
from glossator.training.entities.tagging import Teaching, teach
from glossator.training.entities.unlabelled import Unlabelled
from glossator.training.entities.vocabulary import ID, Vocabulary, Words
from glossator.training.export import as_graph, export
from glossator.training.label_studio import LabelledText, read_split
from glossator.training.loop import Run
from glossator.training.word_vectors import word_vectors


def train(
    corpus: Path, output: Path, settings: Settings, device: str, console: Console, unlabelled: Sequence[str] = ()
) -> EntityModel:
    """Write a model to `output`, and return it as it runs in torch. Validation is a part of the training set."""
    texts, validation = (list(map(as_read, part)) for part in hold_out(read_split(corpus, "train"), settings))
    if not texts:
        raise CorpusError(f"{corpus}: one judgment is too few to train and validate on")
    run = Run.start(output, settings.seed, device, console, inputs=(settings, texts, validation, unlabelled))
    labels = sorted({label for text in (*texts, *validation) for label in text.labels})
    console.print(f"{len(texts):,} labelled and {len(unlabelled):,} other texts, {len(labels)} labels, on {run.device}")

    vocabulary = Vocabulary.of([*(text.text for text in texts), *unlabelled], settings.words)
    words = np.concatenate([vocabulary.encode(text.text) for text in texts])
    others = Unlabelled.of(unlabelled, vocabulary)
    company = word_vectors([words[:, ID], others.words[:, ID]], len(vocabulary), settings.vector_width, settings.seed)
    vectors = torch.as_tensor(vocabulary.described(company))
    course = Course(run, settings, vocabulary, vectors, labels, texts, validation)
    tagger, score = course.with_unlabelled(words, others) if others.sentences else course.with_labels_alone()
    course.write(tagger, score, output)
    return course.model(tagger)


def hold_out(texts: Sequence[LabelledText], settings: Settings) -> tuple[list[LabelledText], list[LabelledText]]:
    """The texts to train on and to validate on. Those of one judgment share their names, and so stay together."""
    judgments = sorted({text.judgment or text.key for text in texts})
    random.Random(settings.seed).shuffle(judgments)
    held_out = set(judgments[: max(1, round(settings.validation * len(judgments)))])
    return (
        [text for text in texts if (text.judgment or text.key) not in held_out],
        [text for text in texts if (text.judgment or text.key) in held_out],
    )


@dataclass(frozen=True)
class Course:
    """The stages of training, and what they share. Each course gives a tagger and its score on validation."""

    run: Run
    settings: Settings
    vocabulary: Vocabulary
    vectors: Tensor
    labels: Sequence[str]
    texts: Sequence[LabelledText]
    validation: Sequence[LabelledText]

    def with_labels_alone(self) -> tuple[Tagger, float]:
        tagger = self._untaught(1)
        return tagger, self._teach("tagger", tagger, self.settings)

    def with_unlabelled(self, labelled: Words, others: Unlabelled) -> tuple[Tagger, float]:
        """Each student goes on from the last tagger, and is taught by all before it. A fresh one errs differently."""
        settings = self.settings
        context = Context(self.vectors, settings)
        pretrain(self.run, context, self.vocabulary, labelled, others.words, settings)
        teacher, fresh = self._untaught(1), self._untaught(2)
        teacher.context.load_state_dict(context.state_dict())
        self._teach("teacher 1", teacher, settings)
        self._teach("teacher 2", fresh, replace(settings, epochs=settings.fresh_epochs))

        draw = partial(others.draw, settings.taught_sentences)
        gentler = replace(settings, learning_rate=settings.student_rate)
        first = copy.deepcopy(teacher)
        first_score = self._teach("student 1", first, gentler, Teaching([teacher], draw))
        last = copy.deepcopy(first)
        course = replace(self, texts=[*self.texts, *self.validation]) if settings.learn_validation else self
        last_score = course._teach("student 2", last, gentler, Teaching([teacher, fresh, first], draw))
        return last, first_score if settings.learn_validation else last_score

    def model(self, tagger: Tagger) -> EntityModel:
        return EntityModel(self.vocabulary.lexicon, self.labels, as_graph(tagger), self.settings.least_chance)

    def write(self, tagger: Tagger, score: float, output: Path) -> None:
        sample = np.ones((2, 3, SHAPE_IN_CAPITALS), dtype=np.int64)
        export(tagger, {"words": sample}, {"words": 2}, output / "network.onnx", int8=True)
        write_manifest(
            output,
            "entities",
            settings=asdict(self.settings),
            validation=score,
            labels=self.labels,
            least_chance=self.settings.least_chance,
            words=list(self.vocabulary.lexicon.ids),
        )

    def _untaught(self, number: int) -> Tagger:
        torch.manual_seed(self.settings.seed + number)
        return Tagger(Context(self.vectors, self.settings), len(self.labels), self.settings)

    def _teach(self, name: str, tagger: Tagger, settings: Settings, teaching: Teaching | None = None) -> float:
        examples = [example(text, self.vocabulary.lexicon, self.labels) for text in self.texts]

        def validate() -> float:
            return evaluate(self.model(tagger), self.validation)["overall"]["micro"].f1

        return teach(self.run, name, tagger, examples, validate, settings, teaching)
