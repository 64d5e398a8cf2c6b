"""`check` on labelled contracts: python benchmarks/contracts.py LIBRARY [FOLDER]

contracts/ holds 27 contracts, decisions and memos that a language model wrote without sight of Glossator, with
model-labelled citations and their statuses on 2026-04-01. Each disagreement is listed.
"""

import csv
import sys
from collections import Counter
from datetime import date
from itertools import groupby
from pathlib import Path

import glossator
from glossator.checks import worst

ON = date(2026, 4, 1)


def labelled(folder):
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return {name: list(group) for name, group in groupby(rows, key=lambda row: row["file"])}


def score(library, path, rows, counts):
    document = glossator.analyze(path, "vn")
    check, at, taken = library.check(document, ON), 0, set()
    for row in rows:
        start = document.text.index(row["text"], at)
        at = start + 1
        if row["kind"] == "other":
            continue
        found = [one for one in check.findings if any(a < start + len(row["text"]) and start < b for a, b in one.spans)]
        taken.update(one.id for one in found)
        verdict = worst(one.verdict for one in found) if found else "missed"
        numbers = {one.answer.document.identity.number for one in found if one.answer.document} - {None}
        is_other = row["number"] and numbers and all(row["number"][:7] != number[:7] for number in numbers)
        is_wrong = is_other or (verdict, row["status"]) in (("ok", "dead"), ("dead", "live"))
        counts.update({"citations": 1, "found": bool(found), "wrong": bool(is_wrong)})
        if row["kind"] == "law":
            counts.update({"to national laws": 1, "of those unsettled or missed": verdict in ("unsettled", "missed")})
        if is_wrong or not found or (verdict, row["kind"]) == ("unsettled", "law"):
            print(
                path.name,
                row["text"],
                row["number"],
                row["status"],
                verdict,
                found and found[0].reason[:160],
                sep=" | ",
            )
    for extra in (one for one in check.findings if one.id not in taken and one.verdict != "ok"):
        counts["findings that are no labelled citation"] += 1
        print(path.name, extra.text, "not labelled", extra.verdict, sep=" | ")
    counts["exit 0 on dead law"] += check.verdict == "ok" and any(row["status"] == "dead" for row in rows)
    counts[f"texts {check.verdict}"] += 1


if __name__ == "__main__":
    folder = Path(sys.argv[2]) if sys.argv[2:] else Path(__file__).with_name("contracts")
    labels, totals = labelled(folder), Counter()
    with glossator.Library(sys.argv[1], create=False) as opened:
        for text in sorted(folder.glob("[0-9]*.txt")):
            score(opened, text, labels.get(text.name, []), totals)
    print(dict(totals))
