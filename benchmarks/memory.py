"""Peak memory for 100 to 10,000 documents: python benchmarks/memory.py vn|in FOLDER (of text files, repeated)"""

import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from measuring import measure

jurisdiction, folder = sys.argv[1:]
files = sorted(Path(folder).glob("*.txt"))
for count in (100, 1_000, 10_000):
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "archive.jsonl")
        with archive.open("w", encoding="utf-8") as rows:
            for file in islice(cycle(files), count):
                print(json.dumps({"text": file.read_text(encoding="utf-8")}, ensure_ascii=False), file=rows)
        output = Path(scratch, "results.parquet")
        seconds, megabytes = measure("analyze", archive, "--jurisdiction", jurisdiction, "-o", output)
        print(f"{count:,} documents, {archive.stat().st_size / 1e6:.0f} MB: {seconds:.0f} s, {megabytes:.0f} MB")
