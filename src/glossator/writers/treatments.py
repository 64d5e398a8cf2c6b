"""The judgments that cite a case, by what they did to it."""

from collections.abc import Iterable
from dataclasses import dataclass

from glossator.answers import Edge
from glossator.language import N_
from glossator.writers.wording import RELATIONS, TREATMENTS

CITED = {"refers": N_("Referred to"), "none": N_("Only mentioned")}
"""What `RELATIONS` says of the citing judgment, said of the case."""


@dataclass(frozen=True, slots=True)
class Treated:
    """All the judgments that gave one verdict."""

    verdict: str
    edges: tuple[Edge, ...]

    @property
    def name(self) -> str:
        return (RELATIONS | CITED | TREATMENTS).get(self.verdict, self.verdict)

    @property
    def is_negative(self) -> bool:
        return self.edges[0].is_negative


def by_verdict(edges: Iterable[Edge]) -> list[Treated]:
    """In the order of the edges, which the library gives with the gravest first."""
    groups: dict[str, list[Edge]] = {}
    for edge in edges:
        groups.setdefault(edge.verdict, []).append(edge)
    return [Treated(verdict, tuple(group)) for verdict, group in groups.items()]
