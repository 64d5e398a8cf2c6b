"""`glossator corpus`: make, correct and describe a corpus like VNLegalText."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import astuple, replace
from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.documents import Paths
from glossator.cli.streams import complain
from glossator.document import Failure
from glossator.errors import CorpusError, needs_extra
from glossator.training.references import corpus as tagged
from glossator.training.references.corpus import Tagged, TaggedDocument, Tags
from glossator.writers.csv import row_writer
from glossator.writers.files import write_whole

corpus = typer.Typer(no_args_is_help=True, help="Make, correct and describe a corpus of tagged Vietnamese references.")

Source = Annotated[Path, typer.Argument(exists=True, help="A tagged file, a folder of them, or a zip file.")]
Folder = Annotated[Path, typer.Option("--output", "-o", help="A new or empty folder.")]
TagNames = Annotated[Tags, typer.Option(help="The published files' tags, or those of the paper's Figure 4.")]


@corpus.command()
def prepare(paths: Paths, output: Folder) -> None:
    """Turn documents into the corpus's text: no header or footer, a sentence a line, words joined by "_"."""
    from glossator.analyzer import refusal_of_several
    from glossator.readers import Reader, find_files
    from glossator.training.references.workflow.preparation import prepare

    reader, failed = Reader(), []

    def documents() -> Iterator[TaggedDocument]:
        for file in find_files(paths):
            for read in reader.read_file(file):
                source = read if isinstance(read, Failure) else refusal_of_several(read, "vn") or read
                if isinstance(source, Failure):
                    failed.append(source)
                    complain(str(source))
                else:
                    name = file.stem + re.sub("[#/]", "-", source.name.removeprefix(str(file)))
                    yield TaggedDocument(name, prepare(source), ())

    _write(documents(), output, "corpus")
    raise typer.Exit(bool(failed))


@corpus.command()
def label(source: Source, output: Folder, tags: TagNames = "corpus") -> None:
    """Tag references by rules, as a first draft for people to correct. Any earlier tags are replaced."""
    from glossator.training.references.baselines.rules import RuleLabeller
    from glossator.vietnam.citations.extraction import extract_from

    def labelled(document: TaggedDocument) -> TaggedDocument:
        words = [word.span() for word in re.finditer(r"(?<!\S)(?=\S+_\S)\S+", document.segmented)]
        word_end = {at: end for start, end in words for at in range(start + 1, end)}  # a tag must not split a word
        extracted = extract_from(document.text, RuleLabeller())
        found = (Tagged(r.start, word_end.get(r.end, r.end), *r.label) for r in extracted)
        return replace(document, references=tuple(r for r in found if r.start >= document.title_end))

    _write(map(labelled, tagged.read(source)), output, tags)


@corpus.command()
def convert(source: Source, output: Folder, tags: TagNames = "corpus") -> None:
    """Write tagged files again, with either set of tags."""
    _write(tagged.read(source), output, tags)


@corpus.command()
def export(source: Source, output: Folder) -> None:
    """Write tasks.json and configuration.xml, for correcting the tags in Label Studio."""
    from glossator.training.references.workflow import correction

    tasks = list(map(correction.to_task, tagged.read(source)))
    _make_empty(output)
    with write_whole(output / "tasks.json") as file, write_whole(output / "configuration.xml") as configuration:
        json.dump(tasks, file, ensure_ascii=False, indent=1)
        configuration.write(correction.CONFIGURATION)


@corpus.command("import")
def import_(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Label Studio's JSON export.")],
    output: Folder,
    annotator: Annotated[str | None, typer.Option(metavar="ID", help="Whose, where several labelled a task.")] = None,
    tags: TagNames = "corpus",
) -> None:
    """Turn corrected Label Studio tasks into tagged files."""
    from glossator.training.references.workflow.correction import read_export

    _write(read_export(file, annotator), output, tags)


@corpus.command()
def agree(first: Source, second: Source) -> None:
    """Print Cohen's kappa between two labellings, and list their disagreements as CSV."""
    with needs_extra("train", "Cohen's kappa"):
        from glossator.training.references.workflow.agreement import compare
    agreement = compare(tagged.read(first), tagged.read(second))
    write_row = row_writer(sys.stdout)
    for row in [("document", "line", "text", "first", "second"), *map(astuple, agreement.disagreements)]:
        write_row(row)
    for name, kappa in (("references", agreement.references), ("relations", agreement.relations)):
        print(f"kappa for {name}: {'undefined' if kappa is None else f'{kappa:.3f}'}", file=sys.stderr)


@corpus.command()
def split(source: Source, output: Folder, seed: int = 1, tags: TagNames = "corpus") -> None:
    """Split at random into train, validation and test (70/10/20), with duplicates together."""
    parts = tagged.split(tagged.read(source), seed)
    _make_empty(output)
    for name, documents in parts.items():
        _write(documents, output / name, tags)


@corpus.command()
def stats(source: Source) -> None:
    """Count references by type and by relation, beside the paper's Tables 1 and 2."""
    documents = tagged.read(source)
    references = [reference for document in documents for reference in document.references]
    print(f"{len(documents):,} documents (the paper has 5,031)")
    for column, published in tagged.PUBLISHED_COUNTS.items():
        counts = Counter(getattr(reference, column) for reference in references)
        print(f"\n| {column} | references | paper |\n|---|---|---|")
        for name, count in published.items():
            print(f"| {name} | {counts[name]:,} | {count:,} |")
        print(f"| total | {len(references):,} | {sum(published.values()):,} |")


def _make_empty(folder: Path) -> None:
    if folder.is_dir() and any(folder.iterdir()):
        raise CorpusError(f"{folder}: is not empty, and may hold corrections; choose another --output")
    folder.mkdir(parents=True, exist_ok=True)


def _write(documents: Iterable[TaggedDocument], folder: Path, tags: Tags) -> None:
    _make_empty(folder)
    names: Counter[str] = Counter()
    partial = 0
    for document in documents:
        # Subfolders are kept, since they may be a split; a name from a zip file or an export cannot lead outside.
        name = "/".join(part for part in re.split(r"[/\\:]", document.name) if part.strip(".")) or "document"
        names[name.casefold()] += 1
        copies = names[name.casefold()]
        path = folder / f"{name}{f' ({copies})' * (copies > 1)}.xml"
        path.parent.mkdir(parents=True, exist_ok=True)
        with write_whole(path) as file:
            file.write(tagged.to_markup(document, tags))
        partial += sum(reference.partial for reference in document.references)
    if partial and tags == "paper":
        complain(f"the paper's tags cannot say that a repeal is partial; {partial:,} are written as whole")
    print(f"{names.total():,} documents in {folder}", file=sys.stderr)
