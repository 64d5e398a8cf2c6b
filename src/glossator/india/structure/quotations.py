"""Which passages of an opinion are quoted: the best path through them all, on the weights of their signs."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("quotations.toml")
OWN, MARKED, UNMARKED = range(3)
"""The voice of a passage. A quotation that opens with a mark should end with one, so it has a state to itself."""
COLUMNS = ("in_marked", "in_unmarked", "opens", "ends_marked", "ends_unmarked")
_OPENS_UNMARKED = {"after_lead_in", "speaks_of_text", "marginal_note", "mostly_marked", "enclosed", "opens_proviso"}
_MARKS_ABOUT = {"enclosed", "mostly_marked", "before_unpaired_mark", "foreign_number", "next_number"}
_COURTS_OWN = {"own_list", "summary"}
_NEVER = -1e9


def find_quoted(signs: Sequence[set[str]]) -> list[bool]:
    scores = (0.0, _NEVER, _NEVER)
    steps: list[tuple[int, int, int]] = []
    for shown, (in_marked, in_unmarked, opens, ends_marked, ends_unmarked) in zip(signs, _weigh(signs), strict=True):
        own, marked, unmarked = scores
        ways_out = (own, marked + ends_marked, unmarked + ends_unmarked)
        kind = may_open(shown)
        opens_marked = own + opens if kind == MARKED else _NEVER
        opens_unmarked = own + opens if kind == UNMARKED else _NEVER
        steps.append(
            (
                ways_out.index(max(ways_out)),
                OWN if opens_marked > marked else MARKED,
                OWN if opens_unmarked > unmarked else UNMARKED,
            )
        )
        scores = (max(ways_out), max(marked, opens_marked) + in_marked, max(unmarked, opens_unmarked) + in_unmarked)
        if is_courts(shown):
            scores = (scores[OWN], _NEVER, _NEVER)
        elif _is_anothers(shown):
            scores = (_NEVER, scores[MARKED], scores[UNMARKED])
    voice, voices = scores.index(max(scores)), []
    for step in reversed(steps):
        voices.append(voice)
        voice = step[voice]
    return [voice != OWN for voice in reversed(voices)]


def is_courts(signs: set[str]) -> bool:
    """Whatever the weights say, the next paragraph ends a quotation, and so does "A perusal of the above…"."""
    return "own_number" in signs or ("opens_review" in signs and not signs & _MARKS_ABOUT)


def _is_anothers(signs: set[str]) -> bool:
    """Nor do they decide what follows "reads as under:", or stands in marks that open after a lead-in."""
    return (
        bool(signs & {"announced_verbatim", "in_announced_pair"})
        or {"after_lead_in", "starts_with_mark", "leaves_open"} <= signs
    )


def may_open(signs: set[str]) -> int:
    """The kind of quotation that may open at a passage, or OWN if none may.

    One without a mark needs some other sign, and is never the court's own list or its summary of an argument.
    """
    if "leaves_open" in signs or ("mostly_marked" in signs and "closes" not in signs):
        return MARKED
    if {"speaks_of_text", "says_we"} <= signs and not signs & {"after_lead_in", "enclosed"}:
        return OWN  # "We would excerpt the complaint."
    return UNMARKED if signs & _OPENS_UNMARKED and not signs & _COURTS_OWN else OWN


def _weigh(signs: Sequence[set[str]]) -> list[list[float]]:
    """Each passage's score in each column: from its own signs, and from those of the passage before."""
    rows, weights = _weights()
    shown = np.zeros((len(signs), len(rows)))
    for at, names in enumerate(signs):
        shown[at, [rows[name] for name in names if name in rows]] = 1
    scores = shown @ weights[0]
    scores[1:] += shown[:-1] @ weights[1]
    return list(scores.tolist())


@cache
def _weights() -> tuple[dict[str, int], NDArray[np.float64]]:
    tables = tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))
    names = sorted({*tables["passage"], *tables["previous"]})
    nothing = [0.0] * len(COLUMNS)
    weights = [[tables[table].get(name, nothing) for name in names] for table in ("passage", "previous")]
    return {name: row for row, name in enumerate(names)}, np.array(weights)
