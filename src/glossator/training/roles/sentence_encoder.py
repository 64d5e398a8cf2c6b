"""Each sentence alone: a linear classifier's score for each role, and its topics, both from TF-IDF."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils.extmath import randomized_svd
from torch import Tensor, nn

from glossator.models.sentence_features import terms
from glossator.training.roles.settings import Settings

Floats = NDArray[np.floating]


class SentenceEncoder(nn.Module):
    """The fitted weights as a network, for export. Row 0 of each table pads."""

    def __init__(self, idf: Floats, role_scores: Floats, role_bias: Floats, topics: Floats) -> None:
        super().__init__()
        self.idf, self.role_scores, self.topics = (
            nn.Embedding(len(table) + 1, table.shape[1], _weight=torch.tensor(np.pad(table, [(1, 0), (0, 0)])).float())
            for table in (idf[:, None], role_scores, topics)
        )
        self.role_bias = nn.Buffer(torch.tensor(role_bias, dtype=torch.float32))

    def forward(self, bags: Tensor) -> Tensor:
        ids, counts = bags[..., 0], bags[..., 1:]
        weights = nn.functional.normalize((1 + counts.clamp(min=1).float().log()) * self.idf(ids), dim=1)
        topics = self.topics(ids * (ids < self.topics.num_embeddings))
        return torch.cat([(weights * self.role_scores(ids)).sum(1) + self.role_bias, (weights * topics).sum(1)], dim=1)


class TermSpace:
    """The TF-IDF of a corpus, from which encoders are fitted."""

    def __init__(self, judgments: Sequence[Sequence[str]], settings: Settings) -> None:
        self.settings = settings
        bags = [[Counter(terms(sentence)) for sentence in judgment] for judgment in judgments]
        spread = Counter(term for judgment in bags for term in set().union(*judgment))
        self.terms = sorted((t for t in spread if spread[t] >= settings.least_judgments), key=lambda t: (-spread[t], t))
        vectorizer = DictVectorizer(sort=False).fit([dict.fromkeys(self.terms, 1)])
        counts = csr_matrix(vectorizer.transform(bag for judgment in bags for bag in judgment))
        counts.indices, counts.indptr = counts.indices.astype(np.int32), counts.indptr.astype(np.int32)  # for liblinear
        counts.data = 1 + np.log(counts.data)
        self.idf = 1 + np.log((1 + counts.shape[0]) / (1 + counts.getnnz(axis=0)))
        self.matrix = normalize(counts.multiply(self.idf).tocsr())

        common = self.matrix[:, : settings.topic_terms]
        _, sizes, axes = randomized_svd(common, min(settings.topics, *common.shape), random_state=settings.seed)
        self.topics = axes.T * 0.5 * np.sqrt(common.shape[0]) / np.maximum(sizes, 1e-3)  # all of one spread

    def fit_encoder(self, roles: NDArray[np.int64], role_count: int, rows: NDArray[np.bool_]) -> SentenceEncoder:
        """An encoder whose classifier has seen only the sentences in `rows`."""
        scores, bias = np.zeros((len(self.terms), role_count)), np.full(role_count, -1.0)
        matrix = self.matrix[rows]
        for role in np.unique(roles[rows]):
            is_role = roles[rows] == role
            if not is_role.all():
                # The square root goes halfway to balanced classes.
                weight = {False: 1.0, True: min(4.0, float((1 / is_role.mean() - 1) ** 0.5))}
                svm = LinearSVC(C=self.settings.regularisation, class_weight=weight, random_state=self.settings.seed)
                svm.fit(matrix, is_role)
                scores[:, role], bias[role] = svm.coef_[0], svm.intercept_[0]
        return SentenceEncoder(self.idf, 2 * scores, 2 * bias + 1, self.topics)
