"""From headnotes and model-labelled passages to an exported treatment model."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from sklearn.metrics import average_precision_score
from torch import Tensor, nn

from glossator.document import NEGATIVE
from glossator.errors import CorpusError
from glossator.india.grammar import tokenize
from glossator.india.treatment.discussions import form
from glossator.models.calibration import Calibration
from glossator.models.folder import write_manifest
from glossator.models.passage import PADDING, UNKNOWN, batches_by_length
from glossator.models.treatment import OTHER_CASE, THIS_CASE, Features, TreatmentModel
from glossator.training.calibration import fit_calibration
from glossator.training.export import as_graph, export
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.metrics import Judged, calibration_error
from glossator.training.treatment.examples import Example, in_context
from glossator.training.treatment.network import OTHER, DiscussionReader, Encoders, Readers, SentenceEncoder
from glossator.training.treatment.objective import TREATMENTS, Encoded, as_batch, encode, loss_of
from glossator.training.treatment.settings import Settings
from glossator.training.word_vectors import word_vectors

_BATCH_WORDS = 2500


def train(
    examples: Sequence[Example], texts: Sequence[str], output: Path, settings: Settings, device: str, console: Console
) -> TreatmentModel:
    """Write a model to `output`, and return it as it runs in torch. Word vectors are made from `texts`."""
    judgments = sorted({example.judgment for example in examples if example.judgment})
    if len(judgments) < 2:
        raise CorpusError("labelled cases were found in fewer than two judgments, too few to train and validate on")
    run = Run.start(output, settings.seed, device, console, inputs=(settings, examples, texts))
    generator = random.Random(settings.seed)
    aside = set(generator.sample(judgments, max(1, round(settings.held_out * len(judgments)))))
    held_out = [example for example in examples if example.judgment in aside]
    # Editors leave many a verdict unrecorded, so a model's labels tell better how often an answer is right.
    held_out = [example for example in held_out if example.by_model] or held_out
    learnt = [one for one in examples if one.judgment not in aside and any(r.is_courts for r in one.discussion)]
    if hosts := [example for example in learnt if example.judgment and example.by_model == "referred"]:
        learnt += [in_context(one, generator.choice(hosts), generator) for one in learnt if not one.judgment]
    console.print(f"{len(learnt):,} cases to learn from and {len(held_out):,} held out, on {run.device}")

    words, vectors = _vocabulary(texts, settings)
    remarks = [remark for example in learnt for remark in example.discussion]
    cues = sorted({cue for remark in remarks for cue in remark.wording.cues if cue})
    traits = sorted({trait for remark in remarks for trait in remark.traits})
    features = Features(words, cues, traits)
    encoded = [encode(example, features, settings) for example in learnt]
    members = [
        _member(run, f"member {number + 1}", features, vectors.to(run.device), encoded, held_out, settings)
        for number in range(settings.members)
    ]
    encoders, readers = Encoders([one[0] for one in members], vectors), Readers([one[1] for one in members])
    model = TreatmentModel(features, TREATMENTS, as_graph(encoders.to(run.device).eval()), as_graph(readers.eval()))
    sides = _sides(model, held_out)
    negative, positive = map(fit_calibration, sides)

    batch = as_batch(encoded[:2])
    sentences = np.zeros((*batch["traits"].shape[:2], settings.members, settings.hidden), dtype=np.float32)
    export(encoders, {"words": batch["words"]}, {"words": 2}, output / "encoder.onnx", int8=True)
    export(
        readers,
        {"sentences": sentences, "traits": batch["traits"]},
        {"sentences": 2, "traits": 2},
        output / "network.onnx",
    )
    write_manifest(
        output,
        "treatment",
        settings=asdict(settings),
        calibration_errors=list(map(_error, (negative, positive), sides)),
        negative=negative,
        positive=positive,
        treatments=TREATMENTS,
        cues=cues,
        traits=traits,
        words=words,
    )
    return replace(model, negative=negative, positive=positive)


def _vocabulary(texts: Sequence[str], settings: Settings) -> tuple[list[str], Tensor]:
    def forms() -> Iterator[list[str]]:
        for tokens in map(tokenize, texts):
            yield [form(word) for word in tokens.words(0, len(tokens)) if word.strip()]

    counts: Counter[str] = Counter()
    for text in forms():
        counts.update(text)
    words = [THIS_CASE, OTHER_CASE, *(word for word, _ in counts.most_common(settings.words))]
    places = Features(words, (), ()).words
    ids = [np.array([places.get(word, UNKNOWN) for word in text], dtype=np.int64) for text in forms()]
    vectors = torch.as_tensor(word_vectors(ids, len(words) + UNKNOWN + 1, settings.vector_width, settings.seed))
    vectors[UNKNOWN + 1 : OTHER + 1] = 0  # no text has the words that stand for cases
    return words, vectors


def _member(
    run: Run,
    name: str,
    features: Features,
    vectors: Tensor,
    examples: Sequence[Encoded],
    held_out: Sequence[Example],
    settings: Settings,
) -> tuple[SentenceEncoder, DiscussionReader]:
    encoder = SentenceEncoder(len(features.cues), vectors.shape[1], settings)
    reader = DiscussionReader(len(features.traits) + 2, len(TREATMENTS), settings)
    alone = TreatmentModel(features, TREATMENTS, as_graph(Encoders([encoder], vectors)), as_graph(Readers([reader])))

    def batches(generator: random.Random) -> list[Batch]:
        drawn = [one for one in examples for _ in range(int(one.times + generator.random()))] or list(examples)
        generator.shuffle(drawn)
        return [as_batch(drawn[at : at + settings.batch_cases]) for at in range(0, len(drawn), settings.batch_cases)]

    def loss(batch: Mapping[str, Tensor]) -> Tensor:
        words = batch["words"].clone()
        ids, lengths = words[..., 0], (words[..., 0] != PADDING).sum(dim=1).tolist()
        ids.masked_fill_((torch.rand(ids.shape, device=ids.device) < settings.word_dropout) & (ids > OTHER), UNKNOWN)
        sentences = torch.zeros(len(words), settings.hidden, device=words.device)
        with run.mixed_precision():
            for group in batches_by_length(lengths, _BATCH_WORDS):
                sentences[group] = encoder(words[group, : lengths[group[-1]]], vectors)
        return loss_of(reader(sentences[batch["places"]], batch["traits"]), batch)

    def validate() -> float:
        chances, are_negative = zip(*_sides(alone, held_out)[0], strict=True)
        return 100 * float(average_precision_score(are_negative, chances)) if any(are_negative) else 0.0

    schedule = Schedule(
        settings.epochs, settings.learning_rate, settings.weight_decay, settings.averaging, keep_last=True
    )
    fit(run, name, nn.ModuleList([encoder, reader]), schedule, batches, loss, validate)
    return encoder, reader


def _sides(model: TreatmentModel, examples: Sequence[Example]) -> tuple[list[Judged], list[Judged]]:
    """The chance of a negative verdict for each case, and that of a positive one, each with whether it has one."""
    is_negative = np.isin(TREATMENTS, NEGATIVE)
    negative, positive = [], []
    for example, chances in zip(examples, model.predict([one.discussion for one in examples]), strict=True):
        label = example.by_model or example.by_editors
        negative.append(Judged(float(chances[:, is_negative].sum()), label in NEGATIVE))
        positive.append(Judged(float(chances[:, ~is_negative].sum()), label not in (*NEGATIVE, "referred")))
    return negative, positive


def _error(calibration: Calibration, answers: Sequence[Judged]) -> float:
    return round(calibration_error([Judged(calibration(chance), is_right) for chance, is_right in answers]), 2)
