"""Table 2: frozen vectors, reduced by a linear layer or an autoencoder, under a classifier (section 3.2.1)."""

import random
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from torch import nn
from xgboost import XGBClassifier

from glossator.models.passage import Indices
from glossator.training.loop import Batch, Run, Schedule, fit
from glossator.training.roles.baswani.embeddings import Embeddings, Floats
from glossator.training.roles.baswani.sentences import Sentences
from glossator.training.roles.baswani.settings import Settings

CLASSIFIERS: dict[str, Callable[[int], Any]] = {
    "lr": lambda seed: LogisticRegression(C=0.05, max_iter=300),
    "svm": lambda seed: SVC(),
    "mlp": lambda seed: MLPClassifier((256,), alpha=1.0, max_iter=30, random_state=seed),
    "rf": lambda seed: RandomForestClassifier(100, max_samples=0.5, n_jobs=torch.get_num_threads(), random_state=seed),
    "xgboost": lambda seed: XGBClassifier(
        n_estimators=60, max_depth=4, max_bin=32, colsample_bytree=0.3, random_state=seed
    ),
}
_BATCH = 128


def classify(run: Run, sentences: Sentences, embeddings: Embeddings, settings: Settings) -> Indices:
    """The role of every sentence."""
    known = sentences.rows("train")
    vectors = _reduce(run, embeddings.frozen(), sentences, settings)
    vectors = StandardScaler().fit(vectors[known]).transform(vectors)
    roles, targets = np.unique(sentences.roles[known], return_inverse=True)  # XGBoost wants 0, 1, 2, … with no gap
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # the iterations are the budget
        classifier = CLASSIFIERS[settings.system](settings.seed).fit(vectors[known], targets)
    return np.asarray(roles[classifier.predict(vectors)])


def _reduce(run: Run, vectors: Floats, sentences: Sentences, settings: Settings) -> Floats:
    """The paper fine-tunes nothing here, so its linear layer is taken to be an untrained one: a random projection."""
    known, width = sentences.rows("train"), vectors.shape[1]
    centred = vectors - vectors[known].mean(0)
    inputs = torch.as_tensor(centred / centred[known].std(), dtype=torch.float32, device=run.device)
    encoder: nn.Module = nn.Linear(width, settings.dimension).to(run.device)
    if settings.reduction == "autoencoder":
        encoder = nn.Sequential(encoder, nn.Tanh())
        autoencoder = nn.Sequential(encoder, nn.Linear(settings.dimension, width))

        def error(rows: Any) -> torch.Tensor:
            return nn.functional.mse_loss(autoencoder(inputs[rows]), inputs[rows])

        def batches(generator: random.Random) -> list[Batch]:
            order = np.array(generator.sample(list(known), len(known)))
            return [{"rows": order[at : at + _BATCH]} for at in range(0, len(order), _BATCH)]

        def explained() -> float:
            return 100 * (1 - error(sentences.rows("validation")).item())

        schedule = Schedule(settings.autoencoder_epochs, learning_rate=2e-3)
        fit(run, "autoencoder", autoencoder, schedule, batches, lambda batch: error(batch["rows"]), explained)
    return np.asarray(encoder(inputs).detach().cpu().numpy())
