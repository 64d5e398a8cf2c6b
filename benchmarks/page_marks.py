"""Page marks and footnotes left in sentences: python benchmarks/page_marks.py [--sentences] PATH...

Counts the briefs that hold one, and lists them. `--sentences` looks at every sentence of each body instead, and
needs no model. The detector shares no pattern with the readers, and would rather list a sound sentence than miss a
spoilt one. It knows some marks by their look, and takes others from the file, if an empty line ends each of its pages.
"""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import glossator
from glossator.document import Source
from glossator.india.structure.sentences import split
from glossator.readers import Reader, find_files

OWN_NUMBER = r"(?i:\b(?:nos?|rs|paras?|secs?|art|exh?|ext|vol|pp?|dt|sl|pws?|dws?|section|rule|article|clause))\.?"
LOOKS = {
    "page mark": r"Page \d+ of \d+|\d ?\| ?[A-Z]|P a g e|(?<!\S)- ?\d{1,3} ?-(?!\S)|\bPART [A-Z]+ \d+ [a-z]",
    "stamp": r"Signature Not|Digitally [Ss]igned [Bb]y|Date: \d{4}\.\d\d|\d\d:\d\d IST|indiankanoon\.org",
    "note": r"(?<=[^\d(\[,.-] )\d{1,3} ?(?:(?i:hereinafter|for (?:short|brevity)|in short|ibid|supra\b)"
    r"|[(\[](?:19|20)\d\d[)\]] \d+ S\.?C|AIR \d{4}|\d{4} (?:SCC|INSC))",
    "call": rf"{OWN_NUMBER}\d+|(?P<hit>(?:[A-Za-z][a-z]{{2}}[.,]?|[”’]|\b[A-Z]\.[A-NP-VX-Z]\.,?"
    r"|(?:Act|Code|Rules),? (?:18|19|20)\d\d)\d{1,3}"
    r"(?![\w/-]|[.,]\d))",
}
FOOT = 14  # lines


def traces(path: Path) -> Iterator[tuple[str, str]]:
    """Words that would stand together only if a page's number, header or footnote had stayed."""
    if path.suffix != ".txt":
        return
    sheets = path.read_text(errors="replace").replace("\xad", "-").split("\n\n")
    pages = [[" ".join(line.split()) for line in sheet.splitlines() if line.strip()] for sheet in sheets]
    for above, below in pairwise(page for page in pages if len(page) > 5):
        lines = above[-3:] + below[:3]
        for before, line, after in zip(lines, lines[1:], lines[2:], strict=False):
            if line.isdecimal():
                yield "page number", f"{before[-15:]} {line} {after[:15]}"
    for page in pages:
        for i in range(max(1, len(page) - FOOT), len(page)):
            label = re.match(r"(\d{1,3})(?![\d.,)/-]|st|nd|rd|th)", page[i])
            if label and re.search(rf"(?:[A-Za-z]{{2}}\.?|[)”]|\d{{4}}\.?){label[1]}\b", " ".join(page[:i])):
                yield "note", f"{page[i - 1][-8:]} {' '.join(page[i : i + 2])[:30]}"


def hits(sentence: str, known: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    sentence = " ".join(sentence.split())
    spans = [(kind, at, at + len(words)) for kind, words in known if (at := sentence.find(words)) >= 0]
    for kind, look in LOOKS.items():
        spans += [(kind, *found.span()) for found in re.finditer(look, sentence) if kind != "call" or found["hit"]]
    for kind, start, end in spans:
        yield kind, sentence[max(0, start - 30) : end + 30]


def sentences(source: Source, analyzer: glossator.Analyzer | None) -> list[str]:
    if analyzer is None:
        return [source.body[start:end] for start, end in split(source.body)]
    brief = glossator.brief(analyzer.again(glossator.Document.of(source, "in")))
    return [extract.text for section in brief.sections for extract in section.extracts]


def main(paths: list[str], whole: bool) -> None:
    reader, analyzer = Reader(), None if whole else glossator.Analyzer("in")
    files = spoilt_files = seen = spoilt = 0
    for path in find_files(paths):
        source = next(reader.read_file(path))
        if not isinstance(source, Source):
            sys.exit(str(source))
        known = list(traces(path))
        found = [next(hits(sentence, known), None) for sentence in sentences(source, analyzer)]
        for kind, words in filter(None, found):
            print(f"{path.name}\t{kind}\t{words}")
        files, spoilt_files = files + 1, spoilt_files + any(found)
        seen, spoilt = seen + len(found), spoilt + sum(map(bool, found))
    print(f"{spoilt_files} of {files} {'judgments' if whole else 'briefs'}; {spoilt} of {seen:,} sentences")


if __name__ == "__main__":
    main([argument for argument in sys.argv[1:] if argument != "--sentences"], whole="--sentences" in sys.argv)
