"""Fit the weights of `india/structure/quotations.toml`, a conditional random field over an opinion's passages.

    python scripts/quotations.py JUDGMENTS HEADNOTES/train.jsonl

It learns from those of the judgments whose quotations are in `training/roles/labels.jsonl`.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from glossator.india.grammar import tokenize
from glossator.india.structure.extent import find_body_start
from glossator.india.structure.opinions import find_opinions
from glossator.india.structure.paragraphs import read_opinion
from glossator.india.structure.quotations import COLUMNS, MARKED, OWN, UNMARKED, WEIGHTS, is_courts, may_open
from glossator.india.structure.sentences import split
from glossator.training.as_read import moved, read
from glossator.training.roles.corpus import with_model_labels
from glossator.training.treatment.corpus import read_texts

Paragraph = list[tuple[set[str], set[str], int]]
"""For each passage: its signs, those of the one before, and its voice."""
L1, L2 = 1.0, 0.5
NO_MARKS = dict.fromkeys(map(ord, '“”"‘'), " ")
# The columns that count in a step from one voice to another.
STEPS = np.zeros((3, 3, len(COLUMNS)))
STEPS[:, MARKED, 0] = STEPS[:, UNMARKED, 1] = 1
STEPS[OWN, [MARKED, UNMARKED], 2] = 1
STEPS[MARKED, OWN, 3] = STEPS[UNMARKED, OWN, 4] = 1


def paragraphs(text: str, quoted: Sequence[Sequence[int]]) -> Iterator[Paragraph]:
    """Some passages are surely the court's, so those from one to the next can be learnt from apart."""
    tokens, sentences = tokenize(text), split(text)
    for opinion in find_opinions(text, find_body_start(text), len(text)):
        passages, signs = read_opinion(tokens, sentences, opinion.start, opinion.end)
        voice, paragraph = OWN, []
        for passage, shown, before in zip(passages, signs, [set(), *signs], strict=False):
            is_quoted = any(start <= (passage.start + passage.end) // 2 < end for start, end in quoted)
            voice = (voice or may_open(shown)) if is_quoted else OWN
            if is_courts(shown):
                if not is_quoted:  # else that sign misled, which is not to be learnt
                    yield [*paragraph, (shown, before, OWN)]
                voice, paragraph = OWN, []
            elif voice or not is_quoted:  # else the quotation opened where none may
                paragraph.append((shown, before, voice))
        if paragraph:
            yield paragraph


def fit(examples: list[Paragraph]) -> dict[str, dict[str, list[float]]]:
    examples = sorted(examples, key=len, reverse=True)
    # The first passages of all the paragraphs, then the second, and so on: one step of each chain is taken at once.
    counts = [sum(len(one) > at for one in examples) for at in range(len(examples[0]))]
    places = [(one, at) for at, count in enumerate(counts) for one in examples[:count]]
    edges = np.cumsum([0, *counts])
    names = sorted({name for one, at in places for name in one[at][0]})
    shown = np.array([[name in signs for signs in one[at][:2] for name in names] for one, at in places], np.float32)
    truth = np.array([STEPS[one[at - 1][2] if at else OWN, one[at][2]] for one, at in places])
    allowed = np.array([_allowed(one[at][0]) for one, at in places])

    def loss(halves: np.ndarray) -> tuple[float, np.ndarray]:
        """A weight is the difference of two that are not negative, which makes the L1 penalty smooth."""
        weights = np.subtract(*halves.reshape(2, -1, len(COLUMNS)))
        scores = (shown @ weights.astype(np.float32)).astype(float)
        log_sum, expected = _forward_backward(np.exp(np.inner(scores, STEPS)) * allowed, edges)
        slope = shown.T @ (np.tensordot(expected, STEPS) - truth).astype(np.float32) + L2 * weights
        value = log_sum - (scores * truth).sum() + L2 / 2 * (weights**2).sum() + L1 * halves.sum()
        return value, np.concatenate([slope.ravel(), -slope.ravel()]) + L1

    # The passage before bears only on whether a quotation opens or ends.
    free = np.ones((2, 2, len(names), len(COLUMNS)), bool)
    free[:, 1, :, :2] = free[:, 1, names.index("always")] = False
    bounds = [(0, None if is_free else 0) for is_free in free.ravel()]
    best = minimize(loss, np.zeros(free.size), jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 250})
    tables = np.subtract(*best.x.reshape(free.shape)).round(1) + 0.0
    return {
        title: {name: row.tolist() for name, row in zip(names, table, strict=True) if row.any()}
        for title, table in zip(("passage", "previous"), tables, strict=True)
    }


def _allowed(signs: set[str]) -> np.ndarray:
    allowed = np.ones((3, 3))
    allowed[MARKED, UNMARKED] = allowed[UNMARKED, MARKED] = 0
    allowed[OWN] = [voice in (OWN, may_open(signs)) for voice in range(3)]
    allowed[:, OWN + 1 :] *= not is_courts(signs)
    return allowed


def _forward_backward(steps: np.ndarray, edges: np.ndarray) -> tuple[float, np.ndarray]:
    """The log of the weight of all paths, and the probability of each step."""
    before, after, totals = np.zeros((len(steps), 3)), np.ones((len(steps), 3)), np.ones(len(steps))
    before[: edges[1], OWN] = 1
    spans = list(zip(edges[:-1], edges[1:], [*np.diff(edges)[1:], 0], strict=True))
    for start, stop, going_on in spans:
        reached = np.einsum("ni,nij->nj", before[start:stop], steps[start:stop])
        totals[start:stop] = reached.sum(1)
        before[stop : stop + going_on] = (reached / totals[start:stop, None])[:going_on]
    steps = steps / totals[:, None, None]
    for start, stop, going_on in reversed(spans):
        following = slice(stop, stop + going_on)
        after[start : start + going_on] = np.einsum("nij,nj->ni", steps[following], after[following])
    return np.log(totals).sum(), before[:, :, None] * steps * after[:, None, :]


def write(tables: dict[str, dict[str, list[float]]]) -> None:
    lines = ["# Written by scripts/quotations.py. The signs are those of signs.py.", f"# {', '.join(COLUMNS)}"]
    for title, table in tables.items():
        lines += ["", f"[{title}]", *(f"{name} = {row}" for name, row in table.items())]
    WEIGHTS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def as_read(text: str, quoted: tuple[tuple[int, int], ...]) -> tuple[str, Sequence[tuple[int, int]]]:
    body = read(text).body
    return body, moved(quoted, text, body)


if __name__ == "__main__":
    labelled = with_model_labels(read_texts(map(Path, sys.argv[1:])))
    judgments = [as_read(text, labels.quoted) for text, labels in labelled]
    # Few judgments quote without marks, so some are learnt from again with theirs taken out.
    judgments += [(text.translate(NO_MARKS), quoted) for text, quoted in judgments[::5]]
    write(fit([paragraph for text, quoted in judgments for paragraph in paragraphs(text, quoted)]))
