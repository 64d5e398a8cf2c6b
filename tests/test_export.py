"""Writing a library's rows and its graph to files."""

import json
import sys
from datetime import date

import msgspec
import networkx
import pyarrow.parquet
import pytest

import glossator
from glossator.errors import GlossatorError, NotFoundError


def test_json_lines_and_parquet_have_the_same_rows_and_an_empty_export_the_same_schema(examples, tmp_path):
    for name in ("rows.jsonl", "rows.parquet"):
        examples.export(tmp_path / name)
    with glossator.Library(tmp_path / "empty.db") as empty:
        empty.export(tmp_path / "none.parquet", "provisions")
    rows = [row.to_dict() for row in examples.provisions()]
    table = pyarrow.parquet.read_table(tmp_path / "rows.parquet")
    assert list(map(json.loads, (tmp_path / "rows.jsonl").read_bytes().splitlines())) == rows
    assert json.loads(msgspec.json.encode(table.to_pylist())) == rows
    assert pyarrow.parquet.read_schema(tmp_path / "none.parquet") == table.schema
    assert (table.column_names, table.schema.field("valid_to").type) == (list(rows[0]), pyarrow.date32())


def test_the_command_writes_a_date_to_standard_output(examples, run):
    done = run("export", "--library", examples.path, "-f", "provisions", "--on", "31/12/2024", "-o", "-")
    rows = [row.to_dict() for row in examples.provisions(on=date(2024, 12, 31))]
    assert (done.returncode, list(map(json.loads, done.stdout.splitlines()))) == (0, rows)
    graph = networkx.parse_graphml(run("export", "--library", examples.path, "-o", "-").stdout)
    assert {row["key"] for row in rows} <= set(graph)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("rows.csv", {"format": "provisions"}, "end the name with .jsonl or .parquet"),
        ("rows.pq", {"format": "provisions"}, "end the name with .jsonl or .parquet"),
        ("graph.graphml", {"on": date(2024, 1, 1)}, "only the format provisions takes a date"),
        ("graph.jsonl", {"format": "graphml"}, "cannot write graphml as .jsonl"),
        ("rows.jsonl", {"format": "rows"}, "no format is called rows"),
        ("rows.parquet", {}, r"the \[parquet\] extra"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(library, tmp_path, monkeypatch, name, options, cause):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "glossator.writers.parquet", raising=False)
    monkeypatch.delattr("glossator.writers.parquet", raising=False)
    (folder := tmp_path / "out").mkdir()
    with pytest.raises(GlossatorError, match=cause):
        library.export(folder / name, **options)
    assert not list(folder.iterdir())


def test_an_export_that_fails_leaves_the_earlier_file(examples, tmp_path):
    (file := tmp_path / "rows.parquet").write_text("earlier")
    with pytest.raises(NotFoundError):
        examples.export(file, query="999/2031/NĐ-CP")
    assert file.read_text() == "earlier"
