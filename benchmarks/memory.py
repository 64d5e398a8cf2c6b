"""Peak memory for 100 and 10,000 documents: python benchmarks/memory.py FOLDER (its text files are repeated)"""

import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from measuring import measure

files = sorted(Path(sys.argv[1]).glob("*.txt"))
for count in (100, 10_000):
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "archive.jsonl")
        with archive.open("w", encoding="utf-8") as rows:
            for file in islice(cycle(files), count):
                print(json.dumps({"text": file.read_text(encoding="utf-8")}, ensure_ascii=False), file=rows)
        seconds, megabytes = measure("analyze", archive, "-o", Path(scratch, "results.parquet"))
        print(f"{count:,} documents, {archive.stat().st_size / 1e6:.0f} MB: {seconds:.0f} s, {megabytes:.0f} MB")
