"""What a change gains and loses.

    python benchmarks/differences.py save before.json PATH...     # with the old code
    python benchmarks/differences.py save after.json PATH...
    python benchmarks/differences.py compare before.json after.json [KIND...]

A snapshot has the identity, outline, references and effects of each document, and the status of every document and
provision that an effect names. Without a KIND, `compare` only counts.
"""

import json
import sys
import tempfile
from collections import defaultdict
from datetime import date
from pathlib import Path

import glossator

DAYS = (date(2016, 1, 1), date(2021, 1, 1), date(2026, 4, 1))
Snapshot = dict[str, dict[str, str]]
"""For each kind of finding, the findings, each with the words that show it."""


def called(target: glossator.Target) -> str:
    return target.key or target.number or target.name or "?"


def findings(document: glossator.Document) -> Snapshot:
    found: Snapshot = defaultdict(dict)
    for field, value in document.to_dict()["identity"].items():
        found["identity"][f"{field}: {value}"] = ""
    for division in document.outline:
        found["outline"][f"{division.citation} at {division.start}"] = document.text[division.start :][:100]
    for reference in document.references:
        targets = "; ".join(" ".join([called(target), *target.provisions]) for target in reference.targets)
        found["references"][f"{reference.start}-{reference.end} {reference.relation} {targets}"] = reference.text
    for effect in document.effects:
        marks = {"possibly": not effect.explicit, "in part": effect.partial, "reported": effect.reported_of}
        times = {"from": None if effect.with_start else effect.takes_effect, "until": effect.until}
        details = [mark for mark, applies in marks.items() if applies] + [f"{k} {v}" for k, v in times.items() if v]
        for provision in effect.target.provisions or ["all"]:
            said = " ".join([effect.action, provision, "of", called(effect.target), *details])
            found[effect.action][said] = document.text[effect.start : effect.end]
    return found


def save(file: Path, paths: list[Path]) -> None:
    snapshot: Snapshot = defaultdict(dict)
    queries = set()
    with tempfile.TemporaryDirectory() as scratch, glossator.Library(Path(scratch, "library.db")) as library:
        for document in glossator.analyze_archive(paths):
            if isinstance(document, glossator.Failure):
                continue
            library.add(document)
            for kind, found in findings(document).items():
                snapshot[kind] |= {f"{Path(document.source).name}: {said}": words for said, words in found.items()}
            queries.add(document.identity.key)
            for target in (effect.target for effect in document.effects if effect.target.key):
                queries |= {f"{provision} {target.key}".strip() for provision in ("", *target.provisions)}
        with library.transaction():
            for query in sorted(queries - {None}, key=lambda query: query.split()[::-1]):  # by document
                for answer in (library.status(query, day) for day in DAYS):
                    snapshot["status"][f"{query} on {answer.on}: {answer.status}"] = answer.reason
    file.write_text(json.dumps(snapshot, ensure_ascii=False), encoding="utf-8")


def compare(before: Snapshot, after: Snapshot, listed: list[str]) -> None:
    for kind in sorted(before.keys() | after.keys()):
        old, new = before.get(kind, {}), after.get(kind, {})
        lost, gained = old.keys() - new.keys(), new.keys() - old.keys()
        print(f"{kind}: {len(old.keys() & new.keys())} kept, {len(gained)} gained, {len(lost)} lost")
        for said in sorted(lost | gained) if kind in listed else ():
            print(f"  {'-' if said in lost else '+'} {said}\t{(old.get(said) or new.get(said, ''))[:400]!r}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["save", file, *paths] if paths:
            save(Path(file), list(map(Path, paths)))
        case ["compare", before, after, *kinds]:
            compare(*(json.loads(Path(file).read_bytes()) for file in (before, after)), kinds)
        case _:
            sys.exit(__doc__)
