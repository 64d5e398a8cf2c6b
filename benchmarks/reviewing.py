"""Have VNLegalText's labels reviewed blind. docs/labels.md has the method.

    python benchmarks/reviewing.py draw VNLEGALTEXT/test PREDICTIONS.jsonl... > places.jsonl
    python benchmarks/reviewing.py show VNLEGALTEXT/test places.jsonl > questions.txt
    python benchmarks/reviewing.py settle VNLEGALTEXT/test places.jsonl FIRST.txt SECOND.txt >> reviewed_labels.jsonl

`draw` takes each place where a system departs from the labels, and a random sample of the rest, and leaves out what has
been reviewed. A reader answers "7 | Luật Giá số 11/2012/QH13 | law | refers", or "7 | -" where no reference starts,
and writes alternatives that the conventions leave open as "refers / none" or on further lines.
"""

import json
import random
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from corpus_text import visible
from corrected import Answer, Review, reviews
from msgspec.structs import replace

from glossator.training.prediction_files import read_predictions
from glossator.training.references import corpus
from glossator.training.references.corpus import TaggedDocument
from glossator.vietnam.citations.identity import read_header
from glossator.vietnam.citations.passages import with_parents
from glossator.vietnam.grammar import tokenize

SAMPLE = 250
BEFORE, AFTER, CONTEXT = 450, 330, 260  # characters that are shown


def labelled(document: TaggedDocument) -> dict[int, Answer]:
    return {one.start: (one.end, one.type, one.relation) for one in document.references}


def draw(folder: Path, predictions: Sequence[Path]) -> Iterator[Review]:
    documents = {document.name: document for document in corpus.read(folder)}
    disputed = set()
    for file in predictions:
        for _, prediction in read_predictions("references", file):
            document = documents[prediction.id]
            spans = [one for one in prediction.references if one.type in corpus.TYPES]
            places = replace(prediction, text=prediction.text or document.text).spans_in(document.text, spans)
            found = {(start, (end, one.type, one.relation)) for (start, end), one in zip(places, spans, strict=True)}
            disputed |= {(document.name, start) for start, _ in found ^ set(labelled(document).items())}
    agreed = sorted({(name, start) for name, one in documents.items() for start in labelled(one)} - disputed)
    done = {(one.document, one.start) for one in reviews(folder.name)}
    chance = random.Random(1)
    places = [*sorted(disputed), *([] if done or folder.name == "train" else chance.sample(agreed, SAMPLE))]
    chance.shuffle(places)
    for name, start in places:
        if start >= documents[name].title_end and (name, start) not in done:
            yield Review(folder.name, name, start, is_sampled=(name, start) not in disputed)


def question(text: str, start: int) -> str:
    """The place with its title, heading and lead-in, and no one's answer."""
    tokens = tokenize(text)
    lines = list(with_parents(tokens, list(tokens.lines())))
    line, *parents = lines[bisect_right([tokens.starts[line.start] for line, *_ in lines], start) - 1]
    title = read_header(tokens).identity.title or text.partition("\n")[0]
    above = [title, *(tokens.written(one.start, one.stop) if one else "" for one in parents)]
    half = CONTEXT // 2
    short = (words if len(words) <= CONTEXT else f"{words[:half]} … {words[-half:]}" for words in above)
    first, last = tokens.offsets(line.start, line.stop)
    before = text[first:start]
    if len(before) > BEFORE:
        before = f"{before[: BEFORE // 3]} … {before[-2 * BEFORE // 3 :]}"
    after = (
        text[start:last] if last - start <= AFTER + half else f"{text[start : start + AFTER]} … {text[:last][-half:]}"
    )
    named = (f"{name}: {words}" for name, words in zip(("Title", "Heading", "Lead-in"), short, strict=True) if words)
    return "\n".join([*named, f"Text: {before}►{after}"])


def read_answers(file: Path, texts: Sequence[tuple[str, int]]) -> dict[int, set[Answer]]:
    answers = defaultdict(set)
    for line in filter(str.strip, file.read_text(encoding="utf-8").splitlines()):
        number, words, *fields = (part.strip() for part in line.split("|"))
        text, start = texts[int(number)]
        if words == "-":
            answers[int(number)].add(None)
            continue
        counts = visible(text[start : start + 4 * len(words)])
        end = start + counts.index(min(visible(words)[-1], counts[-1]))
        if "".join(text[start:end].split()) != "".join(words.split()):
            sys.exit(f"{file}: answer {number} does not copy the words from ►: {text[start:end]!r}")
        kinds, relations = ([one.strip() for one in field.split("/")] for field in fields)
        if not (set(kinds) <= set(corpus.TYPES) and set(relations) <= set(corpus.PUBLISHED_COUNTS["relation"])):
            sys.exit(f"{file}: answer {number} has an unknown type or relation")
        answers[int(number)] |= set(product([end], kinds, relations))
    if missing := sorted(set(range(len(texts))) - set(answers)):
        sys.exit(f"{file}: has no answer for {missing}")
    return answers


def settled(label: Answer, first: set[Answer], second: set[Answer]) -> Answer:
    """A label, or a field of one, changes only if neither review allows it and both allow one other answer."""
    if label in first | second:
        return label
    if len(shared := first & second) == 1:
        return shared.pop()
    if label is None or None in first | second:
        return label
    fields = []
    for own, ones, others in zip(label, zip(*first, strict=True), zip(*second, strict=True), strict=True):
        shared = set(ones) & set(others)
        fields.append(shared.pop() if len(shared) == 1 and own not in ones + others else own)
    return tuple(fields)


def main(command: str, folder: Path, *files: Path) -> None:
    if command == "draw":
        print(*(json.dumps(place._asdict()) for place in draw(folder, files)), sep="\n")
        return
    documents = {document.name: document for document in corpus.read(folder)}
    places = [Review(**json.loads(line)) for line in files[0].read_bytes().splitlines()]
    texts = [(documents[place.document].text, place.start) for place in places]
    if command == "show":
        print(*(f"# {number}\n{question(*text)}\n" for number, text in enumerate(texts)), sep="\n")
        return
    first, second = (read_answers(file, texts) for file in files[1:])
    print(f"The reviews share an answer at {sum(bool(first[n] & second[n]) for n in first)} places", file=sys.stderr)
    for number, place in sorted(enumerate(places), key=lambda pair: pair[1]):
        label = settled(labelled(documents[place.document]).get(place.start), first[number], second[number])
        print(json.dumps(place._replace(label=label)._asdict()))


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
