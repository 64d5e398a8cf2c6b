"""The discussions from which the model learns, as the analysis itself gathers them."""

import csv
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import cast

from glossator.analyzer import Analyzer
from glossator.document import Document
from glossator.india.grammar import tokenize
from glossator.india.treatment.discussions import Discussions
from glossator.india.treatment.statements import Mention, read_statements
from glossator.models.treatment import Discussion
from glossator.training.as_read import analyzed
from glossator.training.treatment.corpus import Label, Labelled, Locator, Row, checksum, model_labels, references_to

_NAMES = "Ashok Basu Chandra Dutt Ghosh Iyer Jain Kaul Mehta Naidu Pillai Qureshi Reddy Saxena Thakur Verma"
_HEADING = "JUDGMENT\n1. "


@dataclass(frozen=True, slots=True)
class Example:
    judgment: str | None
    """Its checksum. None for a written passage."""
    discussion: Discussion
    by_editors: Label | None
    by_model: Label | None
    evidence: Sequence[bool]
    """Which remarks are known to give the verdict."""


def gather(rows: Sequence[Row], seed: int) -> list[Example]:
    """A row's cases are those that the editors labelled, and any for which `labels.jsonl` knows its text."""
    analyzer, labels = Analyzer("in"), model_labels()
    labelled = ((row, labels.get(checksum(row.text), ())) for row in rows)
    found = (examples_in(analyzed(analyzer, row.text), row, own) for row, own in labelled if row.cases or own)
    return [*chain.from_iterable(found), *written_examples(analyzer, seed)]


def examples_in(document: Document, row: Row, by_model: Sequence[Labelled]) -> Iterator[Example]:
    """`row` has the text that was analysed, and the editors' labels."""
    references = [reference for reference in document.references if reference.type == "case"]
    places = {target: place for place, target in enumerate(dict.fromkeys(one.targets[0] for one in references))}
    mentions = [Mention(reference.start, reference.end, places[reference.targets[0]]) for reference in references]
    statements, tokens = read_statements(document, tokenize(document.text), mentions)
    discussions = Discussions(statements, tokens, list(places), document.identity.outcome)
    locate = Locator(row.text, document.text)

    def by_case(labels: Sequence[Labelled]) -> dict[int, Labelled]:
        found = ((references_to(document, list(locate(label.at))), label) for label in labels)
        return {places[own[0].targets[0]]: label for own, label in found if own}

    editors, model = by_case(row.cases), by_case(by_model)
    for case in sorted(editors.keys() | model.keys()):
        remarks, (ours, theirs) = discussions.of(case), (model.get(case), editors.get(case))
        shown = list(locate([offset for label in (ours, theirs) if label for offset in label.evidence]))
        sentences = (statements[at].sentence for at in remarks)
        yield Example(
            checksum(row.text),
            list(remarks.values()),
            theirs.treatment if theirs else None,
            ours.treatment if ours else None,
            [any(sentence.start <= offset < sentence.end for offset in shown) for sentence in sentences],
        )


def written_examples(analyzer: Analyzer, seed: int) -> Iterator[Example]:
    """From passages that were written for the wordings that reports seldom have, with names filled in."""
    generator = random.Random(seed)
    with Path(__file__).with_name("passages.tsv").open(encoding="utf-8", newline="") as file:
        for label, passage in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            names = generator.sample(_NAMES.split(), 6)
            marked = _HEADING + _filled(passage, names)
            text = marked.replace("*", "")
            evidence = (marked.index("*"),) if "*" in marked else ()
            case = Labelled((text.index(names[0]),), cast(Label, label), evidence)
            yield from (replace(one, judgment=None) for one in examples_in(analyzer(text), Row(text), [case]))


def in_context(written: Example, host: Example, generator: random.Random) -> Example:
    """A passage within a real discussion that gives no verdict, since one sentence decides however much is said."""
    at, real = generator.randint(1, len(host.discussion)), host.discussion
    length = tuple(trait for trait in real[0].traits if trait.startswith("mentions "))
    remarks = [
        remark._replace(traits=(*length, *(t for t in remark.traits if not t.startswith(("mentions ", "first ")))))
        for remark in written.discussion
    ]
    evidence = [*[False] * at, *written.evidence, *[False] * (len(real) - at)]
    return replace(written, discussion=[*real[:at], *remarks, *real[at:]], evidence=evidence)


def _filled(passage: str, names: Sequence[str]) -> str:
    """{A} is a case's full citation, and {a} its short form. {B} and {C} are later cases."""
    for place, letter in enumerate("ABC"):
        is_high_courts = re.search(rf"High Court[^.{{]*\{{{letter}\}}|\{{{letter}\}}[^.{{]*High Court", passage)
        year = 1980 + 9 * place
        citation = f"AIR {year} Bom 12" if is_high_courts else f"({year}) 2 SCC 120"
        passage = passage.replace(f"{{{letter}}}", f"{names[place]} v. {names[place + 3]}, {citation}")
        passage = passage.replace(f"{{{letter.lower()}}}", f"{names[place]} (supra)")
    return passage
