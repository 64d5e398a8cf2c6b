"""The shipped weights and the whole command against the corpora, which are skipped where they are absent."""

import csv
import json
import os
import re
import shlex
import subprocess
import sys
from datetime import date
from difflib import SequenceMatcher

import corrected
import references
from builders import SHARED

import glossator
from glossator.readers import Reader, find_files
from glossator.training.metrics import Score


def score(*arguments):
    command = [sys.executable, "-B", SHARED / "acceptance/score.py", *arguments]
    environment = {**os.environ, "GLOSSATOR": shlex.join([sys.executable, "-m", "glossator"])}
    return json.loads(subprocess.run(command, capture_output=True, check=True, env=environment).stdout)


def test_references(shared_data):
    figures = score("references", shared_data("vnlegaltext") / "test")
    assert figures["reference_f1"] >= 97.5 and figures["joint_f1"] >= 95.4


def test_references_by_corrected_and_modern_labels(shared_data):
    old = references.old(corrected.read(shared_data("vnlegaltext") / "test"))
    modern = references.modern(shared_data("vbpl") / "documents.jsonl")
    for documents, floor in (old, 98.2), (modern, 94):
        gold, found = references.compare(documents)
        assert Score.of(gold, set(found)).f1 >= floor


def test_roles(shared_data):
    figures = score("roles", shared_data("build") / "dev.json")
    assert figures["micro_f1"] >= 82.5 and figures["macro_f1"] >= 66


def test_entities(shared_data):
    figures = score("entities", *shared_data("inlegalner").glob("NER_DEV_*.json"))
    assert figures["micro_f1"] >= 89 and min(figures["by_label"][label] for label in ("STATUTE", "PROVISION")) >= 88


def test_briefs(shared_data):
    assert score("briefs", shared_data("headnotes") / "test.jsonl")["rouge_2"] >= 34


def test_treatment(shared_data):
    figures = score("treatment", shared_data("headnotes") / "test.jsonl")
    assert figures["negative"]["f1"] >= 38 and figures["overruled"]["f1"] >= 30
    assert figures["negative_called_relied_on"] <= 6 and figures["cases_found"] >= 97


def test_identity(shared_data):
    figures = score("identity", shared_data("vbpl") / "documents.jsonl")
    assert figures["number"] >= 90 and figures["effective"] >= 88


def test_status(shared_data, library):
    laws = shared_data("files") / "vn"
    for document in glossator.Analyzer().stream([laws / "laws", laws / "decrees"]):
        library.add(document)
    questions = list(csv.DictReader((SHARED / "acceptance/status.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
    answers = [(row, library.status(row["query"], date.fromisoformat(row["on"])).status) for row in questions]
    assert answers and [pair for pair in answers if pair[1] not in pair[0]["allowed"].split("|")] == []


def test_consolidation(shared_data):
    statutes = shared_data("statutes")
    figures = score("consolidation", statutes / "consolidated.jsonl", statutes / "laws")
    assert figures["amended"] >= 97 and figures["untouched"] == 100
    # In these the Ministry's text departs from the amending law; docs/figures.md says how.
    slips = {
        "08/2012/QH13": (35, 36, 51),
        "23/2004/QH11": (37, 77),
        "81/2015/QH13": (10,),
        "93/2015/QH13": (311,),
        "100/2015/QH13": (341,),
    }
    silent = {line.partition(" on ")[0] for line in figures["wrong"] if "called complete" in line}
    assert silent == {f"Điều {article} {key}" for key, articles in slips.items() for article in articles}


def test_the_other_real_files_are_read_and_legacy_fonts_match_their_transcripts(shared_data):
    files, reader = shared_data("files"), Reader()
    folders = [files / "in", *(files / "vn" / name for name in ("html", "legacy-fonts", "pdf", "scans"))]
    sources = {file: next(reader.read_file(file)) for file in find_files(folders)}
    assert [str(source) for source in sources.values() if isinstance(source, glossator.Failure)] == []
    furniture = re.compile(r"Page \d+ of \d+|Signature Not Verified|Indian Kanoon - http|CÔNG BÁO/Số|Trang chủ")
    assert [source.name for source in sources.values() if furniture.search(source.text)] == []
    for transcript in (files / "vn/legacy-fonts/expected").iterdir():
        (file,) = transcript.parents[1].glob(f"{transcript.stem}.*")
        expected, ours = (re.findall(r"[^\W\d_]+", sources[path].text.lower()) for path in (transcript, file))
        assert SequenceMatcher(None, expected, ours, autojunk=False).ratio() >= 0.99
