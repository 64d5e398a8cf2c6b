"""One document from a cold start: python benchmarks/cold_start.py [FILE...]"""

import sys
from pathlib import Path
from statistics import median

from measuring import EXAMPLES, measure

for file in map(Path, sys.argv[1:] or [EXAMPLES / "laws/decree-2024.txt", EXAMPLES / "judgment.txt"]):
    seconds, megabytes = zip(*(measure("analyze", file) for _ in range(5)), strict=True)
    print(f"{file.name}: {median(seconds):.2f} s, {max(megabytes):.0f} MB")
