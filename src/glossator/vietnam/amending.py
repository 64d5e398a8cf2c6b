"""The document and article that a paragraph amends without naming them, since a heading or the title does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from glossator.document import Target
from glossator.vietnam.mentions import Mention
from glossator.vietnam.operands import Operand, find_operands
from glossator.vietnam.outline import Paragraph
from glossator.vietnam.provisions import WHOLE, Provision
from glossator.vietnam.reading import Reading, Statement

_AMENDING_TITLE = re.compile(
    r"\s*(?:\[\d+\]\s*)?(?:về (?:việc )?)?(?:sửa đổi|bổ sung|bãi bỏ|đính chính|ngưng hiệu lực)"
    r"(?:[\s,]|và|sửa đổi|bổ sung|bãi bỏ|thay thế)*"
)
_ATTACHED_REGULATION = re.compile(r"(?:quy chế|điều lệ|quy định|quy trình)[^;]{0,400}kèm theo")


@dataclass(frozen=True, slots=True)
class Amended:
    """What an amending heading or lead-in puts in play for the paragraphs below it."""

    mention: Mention | None = None
    within: Provision = WHOLE
    attachment: bool = False
    """Its articles are those of a regulation attached to the document."""

    @property
    def target(self) -> Target:
        return self.mention.target if self.mention else Target(None)


class Scopes:
    def __init__(self, reading: Reading, wording: str) -> None:
        self._wording = wording
        self._opened: dict[Paragraph, Amended] = {}
        self._by_title = self._read_title(reading)

    def open(self, paragraph: Paragraph, operands: Sequence[Operand], start: int) -> None:
        """Note what a paragraph acts on, for the paragraphs below it."""
        amended = self._only_document(operands, start)
        if amended.mention or not any(operand.mention for operand in operands):
            outer = self.at(paragraph.parent).within if paragraph.parent and not amended.mention else WHOLE
            located = [cited.seen_from(outer) or WHOLE for operand in operands for cited in operand.provisions]
            self._opened[paragraph] = replace(amended, within=Provision.around(located or [outer]))

    def at(self, paragraph: Paragraph) -> Amended:
        chain = [self._opened[p] for p in (paragraph, *paragraph.ancestors()) if p in self._opened]
        if not chain and (not paragraph.quoted or paragraph.attached):
            return Amended()
        named = next((amended for amended in chain if amended.mention), self._by_title)
        return replace(named, within=chain[0].within if chain else WHOLE)

    def around(self, paragraph: Paragraph) -> Amended:
        """What a paragraph's own verb acts on, where the sentence names no document."""
        if paragraph.quoted:
            return self.at(paragraph)
        amended = self.at(paragraph.parent or paragraph)
        return amended if amended.mention else self._by_title

    def quoted_for(self, paragraph: Paragraph) -> Target | None:
        """The provision of another document of which a quoted paragraph is the new text."""
        if not paragraph.quoted:
            return None
        amended = self.at(paragraph)
        return replace(amended.target, provisions=(str(amended.within),) if amended.within else ())

    def _read_title(self, reading: Reading) -> Amended:
        header = reading.header
        verbs = _AMENDING_TITLE.match(self._wording, header.title_start, header.end)
        if not verbs:
            return Amended()
        mentions = [mention for mention in reading.mentions if verbs.end() <= mention.start < header.end]
        title = Statement(verbs.end(), header.end, reading.paragraphs[0], mentions)
        return self._only_document(find_operands(self._wording, title, title.start, title.end).acted_on, title.start)

    def _only_document(self, operands: Sequence[Operand], start: int) -> Amended:
        named = [operand.mention for operand in operands if operand.mention]
        if len({(mention.target.key, mention.name) for mention in named}) != 1:
            return Amended()
        return Amended(named[0], attachment=bool(_ATTACHED_REGULATION.search(self._wording, start, named[0].start)))
