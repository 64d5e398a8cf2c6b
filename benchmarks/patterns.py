"""A seeded search for input whose cost grows faster than its length: python benchmarks/patterns.py [SEED]

First every regular expression is pumped with runs drawn from its own grammar. Then runs go into documents, which are
read, analysed and written while a sampler charges the time to the package's functions. Exits 1 if it finds anything.
"""

import ast
import csv
import gc
import importlib
import io
import json
import random
import re
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from html import escape
from itertools import count
from pathlib import Path
from re import _compiler, _parser
from types import FrameType

from long_runs import FILES, PHRASES, UNITS
from measuring import EXAMPLES

import glossator
from glossator.text.rules import Rule

PACKAGE = Path(glossator.__file__).parent
DOCUMENTS = {
    "vn": (EXAMPLES / "laws/decree-2024.txt").read_text(encoding="utf-8"),
    "in": (EXAMPLES / "judgment.txt").read_text(encoding="utf-8"),
}
RUN = 40_000  # characters; a pattern that is never handed half as many has bounded input
STEEP = 9  # four times the input costs 4 times as much if linear, and 16 times if quadratic
PATTERN_BUDGET, DOCUMENT_BUDGET = 10e-6, 400e-6  # seconds a character
ENOUGH = 0.5  # seconds; a run that costs this much holds enough sentences or citations, and is made no longer
TICK = 0.001  # seconds between samples
TRIALS = 600
SEED = int(sys.argv[1]) if len(sys.argv) > 1 else 0
COMPILE, RUN_MARK, FIELD = re._compile, re.compile("«(.+?)»", re.DOTALL), re.compile("[№ω]")
SCANS = {"findall": "finditer", "split": "finditer", "sub": "finditer", "subn": "finditer", "search": "search"}
METHODS = SCANS | {name: name for name in ("finditer", "match", "fullmatch")}
RULE_USES = {
    "at": ("pattern", "match"),
    "after": ("pattern", "match"),
    "fills": ("pattern", "fullmatch"),
    "search": ("pattern", "search"),
    "all": ("pattern", "finditer"),
    "starts": ("pattern", "finditer"),
    "before": ("_anchored", "search"),
}

over_tokens: set[re.Pattern] = set()
places: dict[re.Pattern, str] = {}
longest: defaultdict[re.Pattern, Counter[str]] = defaultdict(Counter)
"""For each way in which the package calls a pattern, the most characters that it has handed over."""


class Watched:
    """Stands in for one of the package's compiled patterns."""

    def __init__(self, compiled: re.Pattern) -> None:
        self.compiled, self.pattern = compiled, compiled.pattern
        for name in METHODS:
            setattr(self, name, partial(self.call, getattr(compiled, name), name, longest[compiled]))

    @staticmethod
    def call(method: Callable, name: str, seen: Counter[str], *arguments, **options):
        text, *span = arguments[1:2] if name.startswith("sub") else arguments[:1] if name == "split" else arguments
        start, end = (*span, *(0, len(text))[len(span) :])
        seen[METHODS[name]] = max(seen[METHODS[name]], min(end, len(text)) - start)
        return method(*arguments, **options)


def in_package(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    return file.startswith(f"{PACKAGE}/") and not file.startswith(f"{PACKAGE}/training/")


def watch_patterns() -> None:
    """Import the run-time package, noting what it compiles then and later, and how its source uses each pattern."""
    watched = cache(Watched)

    def compile_watched(pattern, flags):
        compiled, caller = COMPILE(pattern, flags), sys._getframe(2)
        if not in_package(caller):
            return compiled
        if compiled not in places:
            places[compiled] = place_of(caller)
            if isinstance(rule := caller.f_locals.get("self"), Rule):
                places[compiled] = f"{rule.place} {caller.f_code.co_name}"
                over_tokens.add(compiled)
        return watched(compiled)

    def make_rule(rule, *arguments, make=Rule.__init__):
        make(rule, *arguments)
        rule.place = place_of(sys._getframe(2))

    re._compile, Rule.__init__ = compile_watched, make_rule
    for file in sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("[a-z]*.py")):
        if file.parts[0] == "training":
            continue
        names = {}
        with suppress(ImportError):  # an extra that is not installed
            names = vars(importlib.import_module(".".join(["glossator", *file.with_suffix("").parts])))
        for node in ast.walk(ast.parse((PACKAGE / file).read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Attribute(ast.Name("re"), name), [ast.Constant(pattern), *_]) if name in METHODS:
                    places.setdefault(COMPILE(pattern, 0), f"{file}:{node.lineno}")
                    longest[COMPILE(pattern, 0)][METHODS[name]] += 0
                case ast.Attribute(ast.Name(owner), name) if name in METHODS and isinstance(names.get(owner), Watched):
                    longest[names[owner].compiled][METHODS[name]] += 0
                case ast.Attribute(ast.Name(owner), name) if name in RULE_USES and isinstance(names.get(owner), Rule):
                    pattern, method = RULE_USES[name]
                    longest[getattr(names[owner], pattern).compiled][method] += 0


def place_of(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename.removeprefix(f'{PACKAGE}/')}:{frame.f_lineno}"


def as_words(recipe: str) -> str:
    """A rule reads symbols, each of which stands for a word or a mark."""
    from glossator.vietnam.grammar import LEXICON

    words = [
        *"\"'(),-./:;…",
        "5",
        "2020",
        "zz",
        *(word for forms in LEXICON._symbols.values() for word in forms if word),
    ]
    spelt = {LEXICON.tokens(word).symbols[0]: f"{word} " for word in words}
    return "".join(symbol if symbol in "«»\n" else spelt.get(symbol, "zz ") for symbol in recipe)


def expand(recipe: str, size: int) -> str:
    """Repeat each «unit» to `size` characters in all, with a new number for each № and a new word for each ω."""

    def repeated(unit: re.Match[str]) -> str:
        times = size // recipe.count("«") // (len(unit[1]) + 3 * len(FIELD.findall(unit[1]))) + 1
        if not FIELD.search(unit[1]):
            return unit[1] * times
        words = ("".join(chr(ord("a") + int(digit)) for digit in f"{i:04}") for i in count())
        return "".join(unit[1].replace("№", str(i % 999 + 1)).replace("ω", next(words)) for i in range(times))

    return RUN_MARK.sub(repeated, recipe)


def profile(work: Callable[[], object], limit: float) -> Counter[str]:
    """CPU seconds by the innermost function of the package, until the work is done or has taken `limit`."""
    costs: Counter[str] = Counter()
    began = last = time.process_time()

    def sample(_: int, frame: FrameType | None) -> None:
        nonlocal last
        while frame and not in_package(frame):
            frame = frame.f_back
        name = f"{frame.f_code.co_filename.removeprefix(f'{PACKAGE}/')} {frame.f_code.co_qualname}" if frame else ""
        costs[name] -= last - (last := time.process_time())
        if last - began > limit:
            raise KeyboardInterrupt  # no reader catches it
        signal.setitimer(signal.ITIMER_REAL, TICK)

    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, TICK)
    try:
        work()
    except KeyboardInterrupt:
        if last - began <= limit:
            raise
    finally:
        signal.signal(signal.SIGALRM, lambda *_: None)
        signal.setitimer(signal.ITIMER_REAL, 0)
    return costs


def example(pattern: re.Pattern, chance: random.Random) -> Callable[[], list[str]]:
    """Makes texts that roughly match, as lists of characters."""
    source = pattern.pattern if isinstance(pattern.pattern, str) else pattern.pattern.decode("latin-1")
    tree, members = _parser.parse(source, pattern.flags & ~re.UNICODE), {}

    def walk(nodes) -> Iterator[str]:
        for node in nodes:
            match str(node[0]), node[1]:
                case "LITERAL", code:
                    yield chr(code)
                case "IN" | "ANY" | "NOT_LITERAL", _:
                    if id(node) not in members:
                        fits = _compiler.compile(_parser.SubPattern(tree.state, [node]), tree.state.flags).match
                        members[id(node)] = [*filter(fits, "aAI1 \n.,;:-_/()[]\"'“”…đ")] or [*filter(fits, source), ""]
                    yield chance.choice(members[id(node)])
                case "BRANCH", (_, branches):
                    yield from walk(chance.choice(branches))
                case ("SUBPATTERN", (*_, inner)) | ("ATOMIC_GROUP", inner) | ("ASSERT", (_, inner)):
                    yield from walk(inner)
                case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT", (least, most, inner):
                    for _ in range(chance.randint(least, min(most, least + 2))):
                        yield from walk(inner)

    return lambda: list(walk(tree))


def seconds(pattern: re.Pattern, method: str, recipe: str, size: int) -> float:
    text = expand(recipe, size)
    text = text if isinstance(pattern.pattern, str) else text.encode()
    began = time.process_time()
    profile(lambda: list(pattern.finditer(text)) if method == "finditer" else getattr(pattern, method)(text), 0.3)
    return time.process_time() - began


def steep_input(pattern: re.Pattern, method: str) -> str | None:
    """The worst recipe found whose cost grows faster than its length."""
    chance = random.Random(f"{SEED} {pattern.pattern!a}")
    make, costs = example(pattern, chance), Counter()
    for trial in range(TRIALS):
        text = make()
        cut = chance.randint(0, len(text))
        own = "".join(text[cut : cut + chance.choice([1, 1, 2, 3, 5, 8, 13, 30])]) or " "
        opening = "".join(text[:cut])
        opening, unit = [(opening, own), (opening, chance.choice(UNITS)), ("", opening + own), ("", own)][trial % 4]
        recipe = f"{opening}«{unit}»{chance.choice(['', '~', 'x', ';x', chr(10) + 'x~'])}"
        costs[recipe] = seconds(pattern, method, recipe, 2000)
        if costs[recipe] > 0.02:
            break
    for recipe, _ in costs.most_common(6):
        if all(
            (large := seconds(pattern, method, recipe, 32_000)) > 0.3
            or large > max(0.005, STEEP * seconds(pattern, method, recipe, 8000))
            for _ in range(3)
        ):
            return recipe
    return None


def as_file(form: str, text: str) -> str:
    match form:
        case "html":
            return "<html><body>" + "".join(f"<p>{escape(line)}</p>" for line in text.split("\n"))
        case "rtf":
            return "{\\rtf1 " + "".join("\\par " if c == "\n" else f"\\u{ord(c)}?" for c in text) + "}"
        case "csv":
            csv.writer(table := io.StringIO()).writerows([["id", "text"], [1, text]])
            return table.getvalue()
        case "jsonl":
            return json.dumps({"text": text})
        case "json":  # Label Studio's text is not cleaned, and its sentences may be of any length
            spans = [
                {"value": {"start": m.start(), "end": m.end()}} for m in re.finditer(r"(?s).+?(?:\.\n\n|\Z)", text)
            ]
            return json.dumps([{"data": {"text": text}, "annotations": [{"result": spans}]}])
    return text


def process(jurisdiction: str, form: str, data: bytes) -> None:
    """All that a worker does with a file, and the reading of a contract, in this process."""
    from glossator.india import front as india  # noqa: I001 (once patterns are watched)
    from glossator.readers import dispatch, formats
    from glossator.readers.draft import File, Unread
    from glossator.library.finding import LONGEST_QUERY
    from glossator.vietnam import recognition as vietnam
    from glossator.vietnam.front import parse_query, read_contract
    from glossator.writers import brief, html, terminal

    kind = formats.detect(name := f"input.{form}", data)
    for unread in (
        dispatch.rows(File.holding(name, data), kind) if kind in dispatch.ROWS else [Unread(name, data, kind)]
    ):
        source = dispatch.read(unread) if isinstance(unread, Unread) else unread
        if isinstance(source, glossator.Failure):
            continue
        vietnam.is_legal_text(source.text), vietnam.lacks_accents(source.text), india.is_judgment(source.text)
        query = source.text[:LONGEST_QUERY]  # a library refuses a longer one
        parse_query(query), list(india.parse_query(query))
        document = analyzer()._analyze_as(source, jurisdiction)
        html.write([document], io.StringIO(), analyzer().overview)
        terminal.write([document], io.StringIO())
        if jurisdiction == "in":
            brief.write_markdown(glossator.brief(document), io.StringIO())
        else:
            read_contract(document, lambda _: None)


@cache
def analyzer() -> object:
    return glossator.Analyzer()


def steep_functions(jurisdiction: str, form: str, make: Callable[[int], str]) -> list[str]:
    """The functions whose cost is over the budget, or grows steeply twice running."""

    def costs(size: int) -> Counter[str]:
        gc.collect(0)
        return profile(partial(process, jurisdiction, form, make(size).encode()), size * DOCUMENT_BUDGET)

    def steep(small: Counter[str], large: Counter[str], least: float) -> set[str]:
        return {name for name in large if name and large[name] > max(least, STEEP * (small[name] + 2 * TICK))}

    size, small, large = RUN // 64, Counter(), Counter()
    while size < RUN and (not small or large.total() < ENOUGH):
        size *= 4
        small, large = large, costs(size)
        if large.total() > size * DOCUMENT_BUDGET:
            return [large.most_common(1)[0][0]]
    if not (suspects := steep(small, large, 0) - findings.keys()):
        return []
    larger = costs(4 * size)
    suspects &= steep(large, larger, 0.1)
    return sorted(suspects and suspects & steep(costs(size), larger, 0.1))


def inserted(jurisdiction: str, form: str, recipe: str, at: int, size: int) -> str:
    return as_file(form, DOCUMENTS[jurisdiction][:at] + expand(recipe, size) + DOCUMENTS[jurisdiction][at:])


def try_in_document(jurisdiction: str, recipe: str, form: str, part: range, own_line: bool) -> None:
    """Put a run at the edge of a line or a word, somewhere in a part of the document."""
    edges = re.finditer(r"(?m)^(?=.)" if own_line else r"(?m)^|$| ", DOCUMENTS[jurisdiction])
    at = chance.choice([edge.end() for edge in edges if edge.end() in part])
    recipe += "\n" * own_line
    for name in steep_functions(jurisdiction, form, partial(inserted, jurisdiction, form, recipe, at)):
        report(name, f"{recipe!r} at {at} of the {jurisdiction} {form}")


def report(place: str, cause: str) -> None:
    if findings.setdefault(place, cause) is cause:
        print(f"{place}: {cause}", flush=True)


def pump_patterns() -> None:
    """A pattern whose use the source does not show is taken to be searched for."""
    for pattern in {place: pattern for pattern, place in places.items()}.values():
        for method in list(longest[pattern]) or ["search"]:
            worst[pattern, method] = steep_input(pattern, method)


findings: dict[str, str] = {}
worst: dict[tuple[re.Pattern, str], str | None] = {}
chance = random.Random(SEED)
HEADING, BODY, CLOSING = range(260), range(260, 1000), range(1000, 9999)
FORMS = ["txt", "txt", "txt", "json", "json", "html", "rtf", "csv", "jsonl"]

if __name__ == "__main__":
    watch_patterns()
    for jurisdiction, text in DOCUMENTS.items():
        process(jurisdiction, "html", as_file("html", text).encode())
    gc.freeze()
    gc.disable()  # a collection would be charged to whichever function it interrupts

    for form, recipe in FILES:
        for name in steep_functions("in", form, partial(expand, recipe)):
            report(name, f"{recipe!r} as {form}")
    for jurisdiction in DOCUMENTS:
        for unit in UNITS:
            part = chance.choice([HEADING, HEADING, BODY, CLOSING])
            try_in_document(jurisdiction, f"«{unit}»", chance.choice(FORMS), part, own_line=False)
        for recipe in PHRASES[jurisdiction]:
            try_in_document(jurisdiction, recipe, chance.choice(["txt", "json"]), CLOSING, own_line=True)
            lines = recipe.replace(" »", "\n»")
            try_in_document(jurisdiction, lines, chance.choice(FORMS), chance.choice([HEADING, BODY]), own_line=True)

    print(f"{len(findings)} findings in documents after {time.process_time():.0f} s of CPU.", flush=True)
    pump_patterns()
    for (pattern, method), recipe in worst.items():
        # Its worst input goes into documents too, which may be what it takes to hand the pattern a long text.
        if recipe and longest[pattern][method] < RUN / 2:
            jurisdiction = "vn" if places[pattern].startswith("vietnam") else "in"
            for form, part in (("txt", range(1)), ("txt", HEADING), ("json", CLOSING)):
                try_in_document(jurisdiction, as_words(recipe) if pattern in over_tokens else recipe, form, part, True)
    bounded = 0
    for (pattern, method), recipe in worst.items():
        most = longest[pattern][method]
        if recipe and not 0 < most < RUN / 2:
            report(places[pattern], f"{method} of {recipe!r}, " + ("of any length" if most else "never reached"))
        elif recipe and min(seconds(pattern, method, recipe, most) for _ in range(3)) > PATTERN_BUDGET * max(most, 500):
            report(places[pattern], f"{method} of {recipe!r}, too slow within its {most} characters")
        else:
            bounded += bool(recipe)
    print(
        f"{len(findings)} findings. {len(set(places.values()))} patterns, of which {bounded} are steep but only "
        f"see short input. Seed {SEED}, {time.process_time():.0f} s of CPU."
    )
    sys.exit(bool(findings))
