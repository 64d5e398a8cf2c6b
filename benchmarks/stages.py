"""What skipping a stage saves, and what else it changes: python benchmarks/stages.py JUDGMENT..."""

import sys
import time
from collections import Counter
from dataclasses import fields
from pathlib import Path

from glossator import Analyzer, Document, Identity

SKIPS = [(), ("entities",), ("treatment",), ("roles",), ("entities", "treatment"), ("entities", "roles")]


def cases(document: Document) -> set[tuple[int, int]]:
    return {(one.start, one.end) for one in document.references if one.type == "case"}


def verdicts(document: Document) -> set[tuple[object, str]]:
    return {(one.evidence, one.treatment) for one in document.references if one.treatment}


def changes(whole: Document, partial: Document) -> Counter[str]:
    """Judgments for each field of the identity; mentions of cases; verdicts."""
    names = [field.name for field in fields(Identity)]
    changed = Counter(name for name in names if getattr(whole.identity, name) != getattr(partial.identity, name))
    for name, of in [("cases", cases), ("verdicts", verdicts)]:
        changed[f"{name} lost"] = len(of(whole) - of(partial))
        changed[f"{name} gained"] = len(of(partial) - of(whole))
    return changed


def main(paths: list[Path]) -> None:
    documents = [one for one in Analyzer("in").stream(paths) if isinstance(one, Document)]
    counts = [sum(len(of(one)) for one in documents) for of in (cases, verdicts)]
    print(f"{len(documents)} judgments, {counts[0]} mentions of cases, {counts[1]} verdicts")
    analyzers, seconds, changed = {skip: Analyzer(skip=skip) for skip in SKIPS}, Counter(), {}
    for analyzer in analyzers.values():
        analyzer.again(documents[0])  # loads its models
    for document in documents:  # in turns, so that a change in the machine's load falls on all alike
        for skip, analyzer in analyzers.items():
            start = time.process_time()
            partial = analyzer.again(document)
            seconds[skip] += time.process_time() - start
            changed[skip] = changed.get(skip, Counter()) + changes(document, partial)
    for skip in SKIPS:
        saved = 1 - seconds[skip] / seconds[()]
        print(f"{', '.join(skip) or 'none':20} {seconds[skip]:6.1f} s of CPU, {saved:4.0%} saved", dict(changed[skip]))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
