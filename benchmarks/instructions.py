"""How many amending instructions parse, and how many apply: python benchmarks/instructions.py [--list] PATH...

An instruction is a sentence that changes the words or the provisions of another document. It parses if all of it
became operations. Of those whose target is held, it applies if every one of its operations was carried out.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path

import glossator
from glossator.document import Commence, Continue, Postpone, Repeal, Report, Suspend, Unparsed

Sentence = tuple[str, str | None]
"""The key of a document, and the provision in which the instruction stands."""


def instructions(document: glossator.Document) -> dict[tuple[int, int], list[glossator.document.Operation]]:
    found = defaultdict(list)
    for operation in document.operations:
        ends_document = isinstance(operation, Repeal) and not operation.target.provisions and not operation.part
        if not ends_document and not isinstance(operation, Commence | Continue | Postpone | Report | Suspend):
            found[operation.start, operation.end].append(operation)
    return found


def is_unread(operation: glossator.document.Operation) -> bool:
    is_vague = isinstance(operation, Repeal) and operation.part == "annex" and not operation.item
    return isinstance(operation, Unparsed) or is_vague


def main(paths: list[Path], listed: bool) -> None:
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, glossator.Library(Path(scratch, "library.db")) as library:
        for document in glossator.analyze_archive(paths):
            if isinstance(document, glossator.Failure):
                continue
            library.add(document)
            for (start, end), operations in instructions(document).items():
                unread = [operation for operation in operations if is_unread(operation)]
                in_annex = any(one.part == "annex" or "Phụ lục" in "".join(one.target.provisions) for one in operations)
                counts.update(["all", *["parse"] * (not unread)])
                counts.update([] if in_annex else ["all outside annexes", *["parse outside annexes"] * (not unread)])
                if unread and listed:
                    print("unread", Path(document.source).name, repr(document.text[start:end][:300]), sep="\t")
        outcomes: dict[tuple[object, ...], str | None] = {}
        with library.transaction():
            for held, _ in library.edges():
                text = library.text(held.key, date.max)
                for change in (*text.changes, *text.unapplied):
                    if change.by and change.instruction:
                        sentence = (change.by.key, change.acting_provision, change.instruction)
                        outcomes[sentence] = change.reason and f"{held.key} {change.provision}: {change.reason}"
    for (actor, provision, words), reason in outcomes.items() if listed else ():
        if reason:
            print("unapplied", actor, provision, reason, repr(str(words)[:300]), sep="\t")
    applied = sum(reason is None for reason in outcomes.values())
    for label, part, whole in (
        ("parse", counts["parse"], counts["all"]),
        ("parse, outside annexes", counts["parse outside annexes"], counts["all outside annexes"]),
        ("apply, of those whose target is held", applied, len(outcomes)),
    ):
        print(f"{label}: {part} of {whole}, {part / max(whole, 1):.1%}")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:] if argument != "--list"], "--list" in sys.argv)
