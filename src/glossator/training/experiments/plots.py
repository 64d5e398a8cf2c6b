"""The plots of an experiment, as PNG files."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

Point = tuple[float, tuple[float, float] | None, float | None]
"""Our value, its interval, and the paper's value."""


def scores(points: Mapping[str, Point], label: str, path: Path) -> None:
    figure = Figure((8, 1.2 + 0.28 * len(points)), layout="constrained")
    axes = figure.subplots()
    values, intervals, published = zip(*points.values(), strict=True)
    places = range(len(points))
    for place, interval in enumerate(intervals):
        if interval:
            axes.hlines(place, *interval)
    axes.plot(values, places, "o", label="here")
    axes.plot([np.nan if value is None else value for value in published], places, "x", label="paper")
    axes.set_yticks(places, list(points), parse_math=False)
    axes.set(xlabel=label, ylim=(len(points) - 0.5, -0.5))
    figure.legend(loc="outside upper right", ncols=2)
    figure.savefig(path)


def distribution(counts: Mapping[str, Mapping[str, int]], label: str, path: Path) -> None:
    """One panel for each row of the table."""
    figure = Figure((5 * len(counts), 4.5), layout="constrained")
    keys = list(dict.fromkeys(key for row in counts.values() for key in row))
    for axes, (name, row) in zip(figure.subplots(1, len(counts), squeeze=False)[0], counts.items(), strict=True):
        axes.bar_label(axes.barh(keys, [row.get(key, 0) for key in keys]), padding=2)
        axes.set(title=name, ylabel=label, xmargin=0.15)
        axes.invert_yaxis()
    figure.savefig(path)


def confusion(matrix: Mapping[str, Mapping[str, int]], title: str, path: Path) -> None:
    labels = sorted({*matrix, *(label for row in matrix.values() for label in row)})
    counts = np.array([[matrix.get(gold, {}).get(found, 0) for found in labels] for gold in labels])
    shares = counts / np.maximum(1, counts.sum(1, keepdims=True))
    figure = Figure((8, 7.5), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for gold, found in np.argwhere(counts):
        colour = "white" if shares[gold, found] > 0.5 else "black"
        axes.text(found, gold, str(counts[gold, found]), ha="center", va="center", color=colour, size=8)
    axes.set_xticks(range(len(labels)), labels, rotation=90)
    axes.set_yticks(range(len(labels)), labels)
    axes.set(title=title, xlabel="found", ylabel="gold")
    figure.savefig(path)
