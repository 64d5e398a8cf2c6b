"""How many references a library resolves: python benchmarks/resolution.py LIBRARY [--list]"""

import sys
from collections import Counter

import glossator

NATIONAL = ("constitution", "code", "law", "ordinance")

if __name__ == "__main__":
    counts, unresolved = Counter(), Counter()
    with glossator.Library(sys.argv[1], create=False) as library:
        for edge in (edge for _, edges in library.edges() for edge in edges):
            for kind in ("all", "to national laws")[: 1 + (edge.target.identity.type in NATIONAL)]:
                counts.update({(kind, "edges", edge.resolved): 1, (kind, "references", edge.resolved): edge.mentions})
                unresolved[edge.target.key] += edge.mentions * (kind != "all" and not edge.resolved)
    if "--list" in sys.argv:
        print(*(f"{count} {key}" for key, count in (+unresolved).most_common()), sep="\n")
    for kind, unit in sorted({key[:2] for key in counts}):
        total = counts[kind, unit, True] + counts[kind, unit, False]
        print(f"{unit}, {kind}: {counts[kind, unit, False] / total:.1%} of {total:,} unresolved")
