"""Train and score any of Baswani et al.'s systems on BUILD's own sentences, or describe a split (Table 1)."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from glossator.errors import CorpusError
from glossator.training.experiments.outcome import Outcome
from glossator.training.label_studio import LabelledText, distinct, log, read_all, with_labels
from glossator.training.loop import Run
from glossator.training.roles.baswani import fine_tuning, frozen
from glossator.training.roles.baswani.embeddings import Embeddings
from glossator.training.roles.baswani.sentences import Sentences
from glossator.training.roles.baswani.settings import Settings
from glossator.writers.wording import ROLES

_LENGTHS = (16, 32, 64, 128, 256, 512)


class RoleTrials:
    defaults = Settings()

    def __init__(self, corpus: Path, cache: Path) -> None:
        if not corpus.is_dir():
            raise CorpusError(f"{corpus}: give the folder that holds BUILD's train.json and dev.json")
        self._cache = cache
        self._published = {split: read_all(corpus, split, ROLES) for split in ("train", "dev")}
        self._splits = {split: with_labels(distinct(texts)) for split, texts in self._published.items()}
        known = {judgment.key for judgment in self._splits["train"]}
        for judgment in self._splits["dev"]:
            if judgment.key in known:
                log.warning("%s: is also in train, which inflates the scores", judgment.place)

    def data(self, settings: Settings) -> dict[str, list[LabelledText]]:
        if settings.system in self._published:
            return self._published
        judgments = self._splits["train"]
        drawn = random.Random(settings.seed).sample(judgments, len(judgments))[: settings.judgments or None]
        if len(drawn) < 2:
            raise CorpusError("training and validation need a judgment each")
        held_out = max(1, len(drawn) // 10)
        return {"train": drawn[held_out:], "validation": drawn[:held_out], "dev": self._splits["dev"]}

    def run(self, run: Run, settings: Settings) -> Outcome:
        if settings.system in self._published:
            return _describe(self._published[settings.system], self._splits[settings.system])
        sentences = Sentences(self.data(settings))
        embeddings = Embeddings(sentences.texts, len(sentences.rows("train")), settings, run, self._cache)
        is_frozen = settings.system in frozen.CLASSIFIERS
        found = (frozen.classify if is_frozen else fine_tuning.classify)(run, sentences, embeddings, settings)
        is_right = found == sentences.roles
        counts = {
            split: [(int(is_right[rows].sum()), len(rows), len(rows)) for rows in judgments]
            for split, judgments in sentences.judgments.items()
        }
        confusion: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for row in sentences.rows("dev"):
            confusion[sentences.names[sentences.roles[row]]][sentences.names[found[row]]] += 1
        encoders = [settings.encoder, *[settings.roberta] * settings.embedding.endswith("roberta")]
        training = f"{settings.dimension} dimensions" if is_frozen else f"{settings.epochs} epochs"
        setting = f"{' + '.join(encoders)}, {len(sentences.judgments['train'])} judgments, {training}"
        return Outcome(setting, counts, confusion={gold: dict(row) for gold, row in confusion.items()})


def _describe(published: Sequence[LabelledText], kept: Sequence[LabelledText]) -> Outcome:
    lengths = [len(judgment.text[start:end].split()) for judgment in kept for start, end in judgment.spans]
    roles = Counter(role for judgment in kept for role in judgment.labels)
    facts = {
        "documents": len(published),
        "duplicate documents": len(published) - len({judgment.key for judgment in published}),
        "duplicate sentences": sum(len(judgment.labels) for judgment in published) - len(lengths),
        "sentences": len(lengths),
        "roles": len(roles),
        "fewest words": min(lengths),
        "most words": max(lengths),
        "mean words": mean(lengths),
    }
    bands = Counter(next((f"up to {top}" for top in _LENGTHS if words <= top), "more") for words in sorted(lengths))
    categories = Counter(judgment.category or "none given" for judgment in kept)
    distributions = {"category": dict(categories), "role": dict(roles.most_common()), "words": dict(bands)}
    return Outcome("words are split at white space", facts=dict(facts), distributions=distributions)
