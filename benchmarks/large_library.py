"""A generated library the size of the national database: python benchmarks/large_library.py FILE [DOCUMENTS]

Each document has 300 words drawn by Zipf's law, and cites six earlier ones; a few are cited by very many.
"""

import random
import resource
import sys
import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import accumulate, product
from pathlib import Path
from statistics import median

from glossator import Document, Effect, Identity, Library, Reference, Sentence, Target
from glossator.version import analysis_version

path, size = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 170_000
generator = random.Random(1)
WORDS = [
    "".join(parts)
    for parts in product(
        ["b", "c", "ch", "d", "đ", "g", "h", "kh", "l", "m", "n", "ng", "nh", "ph", "s", "t", "th", "tr", "v", "x"],
        ["a", "ê", "i", "o", "u", "ươ"],
        ["c", "m", "n", "ng", "nh", "p", "t"],
    )
]
generator.shuffle(WORDS)
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
RELATIONS = ("pursuant_to", "pursuant_to", "refers", "refers", "amends", "expires")


def issued(index: int) -> date:
    return date(1990, 1, 1) + timedelta(index * 13_000 // size)


def target(index: int) -> Target:
    number = f"{index % 9000 + 10}/{issued(index).year}/TT-BTC"
    return Target(number, type="circular", number=number, year=issued(index).year)


def generate(index: int) -> Document:
    own, day = target(index), issued(index)
    text = " ".join(generator.choices(WORDS, cum_weights=WEIGHTS, k=300))
    references, effects = [], [Effect(0, 60, "starts", own, "Điều 9", takes_effect=day)]
    for place, relation in enumerate(RELATIONS if index else ()):
        cited = target(int(index * generator.random() ** (6 if place < 4 else 1.5)))
        references.append(
            Reference(
                100 * place, 100 * place + 20, text[100 * place :][:20], "circular", relation, 1, targets=(cited,)
            )
        )
        if relation == "amends" or (relation == "expires" and index % 3 == 0):
            action = "amends" if relation == "amends" else "ends"
            effects.append(
                Effect(100 * place, 100 * place + 80, action, cited, "Điều 9", takes_effect=day, with_start=True)
            )
    identity = Identity(
        "circular", own.number, f"Thông tư {text[:40]}", "Bộ Tài chính", day, day, own.key, enacted=True
    )
    findings = {"references": tuple(references), "effects": tuple(effects), "analysis_version": analysis_version()}
    return Document(f"upload:{index}", "vn", text, identity, (Sentence(0, len(text)),), **findings)


def report(name: str, ask: Callable[[str], object], queries: Sequence[str]) -> None:
    times = []
    for query in queries:
        began = time.perf_counter()
        ask(query)
        times.append(1000 * (time.perf_counter() - began))
    print(f"{name}: median {median(times):.1f} ms, slowest {max(times):.0f} ms of {len(times)}")


with Library(path) as library:
    began = time.perf_counter()
    for first in range(len(library), size, 1000):
        with library.transaction(write=True):
            for index in range(first, min(size, first + 1000)):
                library.add(generate(index))
        if (first + 1000) % (size // 5) == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            print(f"add: {first + 1000:,} documents, {time.perf_counter() - began:.0f} s, peak {peak} MB", flush=True)
    report("status", library.status, [target(generator.randrange(size)).key or "" for _ in range(200)])
    report("status of the most cited", library.status, [target(index).key or "" for index in range(10)])
    phrases = [" ".join(generator.choices(WORDS, cum_weights=WEIGHTS, k=2)) for _ in range(40)]
    report("search", library.search, phrases)
    report(
        "search for what is in force", lambda query: library.search(query, status="in_force", type="circular"), phrases
    )
    report("remove", library.remove, [f"upload:{size - 1}"])
