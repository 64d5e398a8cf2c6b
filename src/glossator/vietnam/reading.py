"""A document parsed as far as its sentences, each with the documents and provisions that it cites."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import TypeVar

from glossator.vietnam import coreference, sentences
from glossator.vietnam.extraction import Extracted
from glossator.vietnam.identity import Header, read_header
from glossator.vietnam.mentions import HEADS, Mention, find_mentions
from glossator.vietnam.outline import Paragraph, read_paragraphs
from glossator.vietnam.provisions import Run, find_runs
from glossator.vietnam.spelling import Spellings, bare_pattern

Item = TypeVar("Item")

_TO_DOCUMENT = bare_pattern(
    r"(?:\s?\([^()]{1,120}\))*\s?,?\s?(?:(?:ban hành )?kèm theo )?(?:của |tại |thuộc |trong )?(?:các )?"
)
_FROM_DOCUMENT = bare_pattern(r"\s?[,:(]?\s?(?:tại |cụ thể là )?(?:các )?")
_THIS_DOCUMENT = bare_pattern(
    rf"{_TO_DOCUMENT.pattern}(?:{'|'.join(HEADS)}|quy chế|quy định|điều lệ|hợp đồng|văn bản|thỏa thuận) này\b"
)
_THAT_DOCUMENT = bare_pattern(rf"{_TO_DOCUMENT.pattern}({'|'.join(HEADS)}) (?:(?:nêu|nói|kể) trên|trên|đó)\b")
_OPENS_WITH_EXCEPTION = bare_pattern(r"(?:ngoại )?trừ ")
_DEFINES = bare_pattern(r"(?:gọi|viết)(?: tắt| chung)? là \"?$")
_ENACTING_FORMULA = bare_pattern(r"(?:quốc hội|chính phủ|thống đốc|bộ trưởng|thủ tướng|ủy ban)[^;.]{0,80} ban hành $")


@dataclass(eq=False)
class Statement:
    """A sentence, without its paragraph's label."""

    start: int
    end: int
    paragraph: Paragraph
    mentions: list[Mention] = field(default_factory=list)
    internal: list[Run] = field(default_factory=list)
    """Provisions of "this" document, with those words."""
    loose: list[Run] = field(default_factory=list)
    """Provisions whose document the sentence does not name beside them."""

    def citations_in(self, span: range) -> list[tuple[int, int, Mention | Run]]:
        """The mentions, each with its provisions, and the loose provisions that start in a span; with their ends."""
        return _starting_in(self._citations, span, itemgetter(0))

    def mentions_in(self, span: range) -> list[Mention]:
        return _starting_in(self.mentions, span, attrgetter("start"))

    def loose_in(self, span: range) -> list[Run]:
        return _starting_in(self.loose, span, attrgetter("start"))

    def internal_in(self, span: range) -> list[Run]:
        return _starting_in(self.internal, span, attrgetter("start"))

    @cached_property
    def _citations(self) -> list[tuple[int, int, Mention | Run]]:
        citations: list[tuple[int, int, Mention | Run]] = [(run.start, run.end, run) for run in self.loose]
        for mention in self.mentions:
            spans: list[Mention | Run] = [mention, *mention.runs]
            citations.append((min(span.start for span in spans), max(span.end for span in spans), mention))
        return sorted(citations, key=itemgetter(0))


def _starting_in(ordered: list[Item], span: range, start: Callable[[Item], int]) -> list[Item]:
    return ordered[bisect_left(ordered, span.start, key=start) : bisect_left(ordered, span.stop, key=start)]


class Reading:
    def __init__(self, spellings: Spellings, footnotes_start: int, extracted: Iterable[Extracted]) -> None:
        self.spellings = spellings
        self.header: Header = read_header(self.spellings)
        self.paragraphs = read_paragraphs(self.spellings, footnotes_start)
        found = [
            mention
            for mention in find_mentions(self.spellings, extracted, self.header.title_start)
            if not self._names_itself(mention)
        ]
        # "(sau đây gọi là Nghị định 15)" names the document just cited, and does not cite it again.
        found = [
            m for m in found if m.extracted or not _DEFINES.search(self.spellings.bare, max(0, m.start - 30), m.start)
        ]
        self.mentions = coreference.link(self.spellings, found, self.header.identity)
        self.statements = list(self._statements())

    def _names_itself(self, mention: Mention) -> bool:
        """The heading, and "Quốc hội ban hành Luật …", cite nothing."""
        if not self.header.identity.number:
            return False
        if mention.start < self.header.title_start or (
            mention.start < self.header.end and mention.target.number == self.header.identity.number
        ):
            return True
        line_start = self.spellings.bare.rfind("\n", max(0, mention.start - 120), mention.start) + 1
        is_own_type = mention.type == self.header.identity.type
        return (
            is_own_type
            and line_start > 0
            and bool(_ENACTING_FORMULA.match(self.spellings.bare, line_start, mention.start))
        )

    def _statements(self) -> Iterator[Statement]:
        text, starts = self.spellings.text, [mention.start for mention in self.mentions]
        last_of_type: dict[str, Mention] = {}
        for paragraph in self.paragraphs:
            for start, end in sentences.split(text, paragraph.body, paragraph.end):
                statement = Statement(
                    start, end, paragraph, self.mentions[bisect_left(starts, start) : bisect_left(starts, end)]
                )
                if runs := list(find_runs(self.spellings.folded, start, end)):
                    self._attach_runs(statement, runs, last_of_type)
                for mention in statement.mentions:
                    last_of_type[mention.type] = mention
                yield statement

    def _attach_runs(self, statement: Statement, runs: list[Run], last_of_type: dict[str, Mention]) -> None:
        bare, mentions = self.spellings.bare, statement.mentions
        starts = [mention.start for mention in mentions]
        again: list[Mention] = []  # "Điều 5 của Nghị định nêu trên"
        for run in runs:
            i = bisect_left(starts, run.start)
            before, after = mentions[i - 1] if i else None, mentions[i] if i < len(mentions) else None
            if before and before.end > run.start and not (after and after.start < before.end):
                continue  # part of a name
            if this := _THIS_DOCUMENT.match(bare, run.end, statement.end):
                statement.internal.append(Run(run.start, this.end(), run.provisions))
            elif run.says_this:
                statement.internal.append(run)
            elif (
                (that := _THAT_DOCUMENT.match(bare, run.end))
                and "đo" not in self.spellings.folded[that.end() - 2 : that.end()]
                and (earlier := _latest(that, mentions[max(0, i - 20) : i], last_of_type))
            ):
                again.append(
                    replace(earlier, start=that.start(1), end=that.end(), extracted=None, head=None, runs=[run])
                )
            elif bare.startswith(",", run.end) and not before and _OPENS_WITH_EXCEPTION.match(bare, statement.start):
                statement.loose.append(run)  # "Trừ Điều 5, Nghị định X hết hiệu lực"
            elif after and _TO_DOCUMENT.fullmatch(bare, run.end, after.start):
                after.runs.append(run)
            elif before and not before.runs and _FROM_DOCUMENT.fullmatch(bare, before.end, run.start):
                before.runs.append(run)
            else:
                statement.loose.append(run)
        if again:
            replaced = {mention.start for mention in again}
            kept = [mention for mention in mentions if mention.start not in replaced]
            statement.mentions = sorted(kept + again, key=lambda mention: mention.start)


def _latest(that: re.Match[str], in_sentence: list[Mention], last_of_type: dict[str, Mention]) -> Mention | None:
    kind = HEADS[that[1]]
    return next((mention for mention in reversed(in_sentence) if mention.type == kind), last_of_type.get(kind))
