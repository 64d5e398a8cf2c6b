"""How long a whole law on a date takes: python benchmarks/dated_text.py QUERY DATE PATH..."""

import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date
from pathlib import Path

import glossator

RUNS = 9


def main(query: str, on: str, paths: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "library.db")
        subprocess.run([sys.executable, "-m", "glossator", "add", *paths, "--library", file], check=True)

        def in_python() -> None:
            with glossator.Library(file) as library:
                assert library.text(query, date.fromisoformat(on)).text

        def by_command(name: str) -> None:
            options = ["--on", on, "--library", file, "-o", Path(scratch, name)]
            assert subprocess.run([sys.executable, "-m", "glossator", "text", query, *options]).returncode in (0, 3)

        cases = {"Library.text": in_python} | {
            f"the command, to {name}": lambda name=name: by_command(name)
            for name in ("law.json", "law.txt", "law.html", "law.xml", "law.docx")
        }
        for label, case in cases.items():
            seconds = []
            for _ in range(RUNS):
                start = time.perf_counter()
                case()
                seconds.append(time.perf_counter() - start)
            print(f"{label}: {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], list(map(Path, sys.argv[3:])))
