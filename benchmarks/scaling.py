"""The cost of an input against that of a tenth of it: python benchmarks/scaling.py"""

import tempfile
from collections.abc import Callable
from pathlib import Path

from measuring import EXAMPLES, measure

DECREE = (EXAMPLES / "laws/decree-2024.txt").read_text(encoding="utf-8")
JUDGMENT = (EXAMPLES / "judgment.txt").read_text(encoding="utf-8")


def line(opening: str, citation: Callable[[int], str], size: int) -> str:
    return opening + "".join(map(citation, range(size // len(citation(500).encode()))))


INPUTS: dict[str, tuple[str, Callable[[int], str]]] = {
    "a decree of 1 MB": ("vn", lambda tenths: DECREE * 45 * tenths),
    "a judgment of 1 MB": ("in", lambda tenths: JUDGMENT * 45 * tenths),
    "a 2 MB line of Vietnamese citations": (
        "vn",
        lambda tenths: line(
            "Bãi bỏ ", lambda i: f"khoản 2 Điều 5 Nghị định số {i % 999 + 1}/{1995 + i % 30}/NĐ-CP, ", 200_000 * tenths
        ),
    ),
    "a 2 MB line of Indian citations": (
        "in",
        lambda tenths: line(
            "See ",
            lambda i: f"Mill v. State, ({1970 + i % 50}) 2 SCC {i % 999 + 1}; Section 302 IPC; ",
            200_000 * tenths,
        ),
    ),
}

with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "input.txt")
    for name, (jurisdiction, make) in INPUTS.items():
        costs = []
        for tenths in (1, 10):
            file.write_text(make(tenths), encoding="utf-8")
            costs.append(measure("analyze", file, "--jurisdiction", jurisdiction, "--format", "jsonl"))
        small, large = costs
        print(
            f"{name}: {large.seconds:.1f} s ({large.seconds / small.seconds:.1f} times a tenth), "
            f"{large.megabytes:.0f} MB ({large.megabytes / small.megabytes:.1f} times)"
        )
