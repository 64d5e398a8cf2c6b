"""The cost of exporting a library, and whether its rows agree with `text` and `status`.

python benchmarks/export.py LIBRARY [--rows N] [--skip-costs ROWS.jsonl]
"""

import argparse
import random
import sys
import tempfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import msgspec
from measuring import measure

import glossator
from glossator.provisions import ProvisionRow

RUNS = {"all.jsonl": (), "all.parquet": (), "dated.jsonl": ("--on", "2025-07-01"), "graph.graphml": ()}


def sample(file: Path, count: int, chance: random.Random) -> list[ProvisionRow]:
    """Half of any articles, and half of those that something has touched, where a fault is likelier."""
    with file.open("rb") as lines:
        rows = (msgspec.json.decode(line, type=ProvisionRow) for line in lines)
        articles = [row for row in rows if row.kind == "article"]
    touched = [row for row in articles if row.changes or row.status not in ("in_force", "not_yet_in_force")]
    chosen = [row for group in (articles, touched) for row in chance.sample(group, min(count // 2, len(group)))]
    return sorted(chosen, key=lambda row: (row.key, row.valid_from or date.min))


def disagreements(library: glossator.Library, row: ProvisionRow, chance: random.Random) -> Iterator[str]:
    """On its first day, its last, and one between."""
    first, last = row.valid_from or date(1940, 1, 1), row.valid_to or date(2100, 1, 1)
    for day in (first, last, date.fromordinal(chance.randint(first.toordinal(), last.toordinal()))):
        text = library.text(row.key, day, provisions=[row.provision or ""])  # which asks `status`
        for name in ("text", "status", "complete"):
            if getattr(text, name) != getattr(row, name):
                yield f"{row.id} on {day}: its {name} differs"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--rows", type=int, default=600, help="how many to check")
    parser.add_argument("--skip-costs", type=Path, metavar="ROWS.jsonl", help="check this export, and make none")
    given, chance = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        for name, options in {} if given.skip_costs else RUNS.items():
            cost = measure("export", "--library", given.library, "-o", (file := Path(scratch, name)), *options)
            print(f"{name}: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB of memory, {file.stat().st_size:,} bytes")
        rows = sample(given.skip_costs or Path(scratch, "all.jsonl"), given.rows, chance)
    with glossator.Library(given.library, create=False) as library, library.transaction():
        found = [line for row in rows for line in disagreements(library, row, chance)]
    print(*found, f"{len(rows)} rows on three days each: {len(found)} disagreements", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
