"""What the reader shows of a judgment beside its text: its brief, authorities, opinions and roles."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from zlib import crc32

from markupsafe import Markup

from glossator.briefs import Brief, ListedAuthority
from glossator.document import Document, Opinion
from glossator.language import Translator
from glossator.writers.marking import LINE, Mark, tag
from glossator.writers.wording import DOUBTFUL, OPINIONS, ROLES, place_in

Overview = Callable[[Document], tuple[Brief, Sequence[ListedAuthority]]]
"""Gives a judgment's brief, and all its authorities."""


@dataclass(frozen=True, slots=True)
class OpinionHeading:
    id: str
    author: str
    kind: str
    pages: str | None


@dataclass(frozen=True, slots=True)
class JudgmentView:
    brief: Brief
    authorities: Sequence[ListedAuthority]
    opinions: Mapping[Opinion, OpinionHeading]
    roles: Counter[str | None]
    runs: Sequence[tuple[str, int, int]]
    """Each stretch of sentences with one role: that role, its start and its end."""
    checksum: int
    """Of the text. The browser remembers a role filter under it, whichever address leads here."""

    @property
    def openings(self) -> dict[int, OpinionHeading]:
        return {opinion.start: heading for opinion, heading in self.opinions.items()}


def judgment_view(document: Document, say: Translator, overview: Overview) -> JudgmentView:
    opinions = {one: _heading(document, one, number, say) for number, one in enumerate(document.opinions, 1)}
    roles = Counter(sentence.role for sentence in document.sentences)
    checksum = crc32(document.text.encode(errors="replace"))
    return JudgmentView(*overview(document), opinions, roles, list(_runs(document)), checksum)


def with_paragraph_ids(document: Document) -> Document:
    """Opinions number their paragraphs afresh: "para-14" is in the first, and "opinion-2__para-14" in the second."""
    used: Counter[str] = Counter()
    outline = []
    for paragraph in document.outline:
        number = sum(opinion.start <= paragraph.start for opinion in document.opinions)
        name = f"opinion-{number}__" * (number > 1) + f"para-{paragraph.label.replace('.', '-')}"
        used[name] += 1
        outline.append(replace(paragraph, id=name if used[name] == 1 else f"{name}_{used[name]}"))
    return replace(document, outline=tuple(outline))


def sentence_marks(document: Document, say: Translator) -> Iterator[Mark]:
    """One for each line of a sentence, so that offsets rise from one element to the next."""
    names = {role: say(name) for role, name in ROLES.items()}
    previous, end = None, 0

    @cache
    def place(paragraph: str | None, page: int | None) -> str:
        return place_in(", ".join(filter(None, [paragraph, f"p. {page}" if page else None])), say)

    for sentence in document.sentences:
        role, confidence = sentence.role or "NONE", sentence.confidence or 0
        name = names.get(role, role)
        kind = f"sentence {role}" + " doubtful" * (confidence < DOUBTFUL)
        attributes: dict[str, object] = {"class": kind, "data-role": role, "title": f"{name}: {confidence:.0%}"}
        attributes["data-place"] = place(document.division_at(sentence.start), document.page_at(sentence.start))
        for line in LINE.finditer(document.text, max(end, sentence.start), sentence.end):
            prefix = Markup('<b class="tag">{}</b>').format(name) if role != previous else Markup()
            yield Mark(*line.span(), tag("span", attributes | {"data-start": line.start()}), Markup("</span>"), prefix)
            previous = role
        end = sentence.end


def _heading(document: Document, opinion: Opinion, number: int, say: Translator) -> OpinionHeading:
    first, last = document.page_at(opinion.start), document.page_at(opinion.end - 1)
    pages = say("pp. {first}–{last}", first=str(first), last=str(last)) if first != last else None
    pages = pages or (say("p. {number}", number=str(first)) if first else None)
    author = opinion.author or say("Author not identified")
    return OpinionHeading(f"opinion-{number}", author, say(OPINIONS[opinion.kind]), pages)


def _runs(document: Document) -> Iterator[tuple[str, int, int]]:
    for role, group in groupby(document.sentences, key=lambda sentence: sentence.role or "NONE"):
        sentences = list(group)
        yield role, sentences[0].start, sentences[-1].end
