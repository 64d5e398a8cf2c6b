"""Import a data set the size of the national register: python benchmarks/register.py DATA FOLDER [TEXTS]

DATA holds the unpacked corpora `statutes` and `vbpl`. The 170,000 rows repeat the real ones under new serials, with
a million relationships. The texts are a sample: the real ones, renumbered likewise, in markup like that of vbpl.vn.
"""

import html
import json
import multiprocessing
import os
import random
import re
import resource
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from measuring import measure

ROWS, RELATIONSHIPS = 170_000, 1_000_000
LABELS = {"Căn cứ": 84, "Văn bản quy định hết hiệu lực": 5, "Thay thế": 4, "Bãi bỏ": 3, "Sửa đổi, bổ sung": 4}
STYLE = "font-family: 'times new roman', times, serif; font-size: 14px;"
PARAGRAPH = f'<p style="text-align: justify;"><span style="{STYLE}"><em>{{}}</em></span></p>'


class Seconds(NamedTuple):
    elapsed: float
    worked: float


def renumbered(number: str, turn: int) -> str:
    return re.sub(r"\d+", lambda serial: str(int(serial[0]) % 1000 + 1000 * turn), number, count=1) if turn else number


def write_metadata(data: Path, folder: Path) -> None:
    real = pq.read_table(data / "statutes/register.parquet").drop_columns(["law_id", "ten_van_ban"])
    with pq.ParquetWriter(folder / "metadata.parquet", real.schema) as writer:
        for turn, first in enumerate(range(0, ROWS, len(real))):
            rows = real.slice(0, ROWS - first).to_pydict()
            rows["id"] = list(range(first, first + len(rows["id"])))
            rows["so_ky_hieu"] = [renumbered(number, turn) for number in rows["so_ky_hieu"]]
            writer.write_table(pa.table(rows, real.schema))


def write_relationships(folder: Path) -> None:
    generator = random.Random(1)
    columns = {name: generator.choices(range(ROWS), k=RELATIONSHIPS) for name in ("doc_id", "other_doc_id")}
    labels = generator.choices(list(LABELS), list(LABELS.values()), k=RELATIONSHIPS)
    pq.write_table(pa.table({**columns, "relationship": labels}), folder / "relationships.parquet")


def write_content(data: Path, folder: Path, size: int) -> None:
    real = [json.loads(line) for line in (data / "vbpl/documents.jsonl").read_bytes().splitlines()]
    pages, characters = [], 0
    for index in range(size):
        turn, document = index // len(real), real[index % len(real)]
        text = document["text"].replace(document["number"], renumbered(document["number"], turn)) + "\n." * turn
        pages.append("".join(PARAGRAPH.format(html.escape(line)) for line in text.split("\n")))
        characters += len(text)
    # One row group, which is the worst case for memory.
    pq.write_table(pa.table({"id": list(map(str, range(size))), "content_html": pages}), folder / "content.parquet")
    markup = sum(map(len, pages)) // size
    print(f"{size:,} texts of {characters // size:,} characters on average, {markup:,} with their markup", flush=True)


def timed(name: str, library: Path, *options: str) -> Seconds:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    cost = measure("import", "vbpl", library.parent, "--library", library, *options)
    worked = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    size, load = library.stat().st_size / 2**20, os.getloadavg()[0]
    print(
        f"{name}: {cost.seconds:.0f} s, {worked:.0f} s of processor time, peak {cost.megabytes:.0f} MB,"
        f" library {size:,.0f} MB, load {load:.1f}",
        flush=True,
    )
    return Seconds(cost.seconds, worked)


def build(data: Path, folder: Path, size: int) -> None:
    write_metadata(data, folder)
    write_relationships(folder)
    write_content(data, folder, size)


if __name__ == "__main__":
    data, folder, size = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 2045
    folder.mkdir(parents=True)
    # In a process of its own, since a child's peak starts from its parent's.
    builder = multiprocessing.Process(target=build, args=(data, folder, size))
    builder.start()
    builder.join()
    library, twin = folder / "library.db", folder / "twin.db"
    rows = timed(f"{ROWS:,} rows", library, "--metadata-only")
    again = timed("the same again", library, "--metadata-only")
    shutil.copy(library, twin)
    texts = timed("again, with the texts", library)
    timed("again, with nothing to analyse", library)
    # Other load hardly changes processor time, and with one worker that of every process is counted.
    alone = timed("with the texts and one worker", twin, "--workers", "1")
    elapsed = rows.elapsed + (texts.elapsed - again.elapsed) * ROWS / size
    worked = rows.worked + (alone.worked - again.worked) * ROWS / size
    print(f"{ROWS:,} texts would take {elapsed / 60:.0f} minutes, and {worked / 60:.0f} of processor time")
