"""The structure of a document. Quoted replacement text and cross-references are not headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from glossator.document import Division
from glossator.vietnam.provisions import ORDINALS, Provision, Unit, normal_label
from glossator.vietnam.spelling import Spellings

_PARAGRAPH = re.compile(r"\S(?:.*\S)?")
_CROSS_REFERENCE = (
    r"(?:của|và|đến|này|được|luật|bộ luật|nghị|thông tư|pháp lệnh|hiến pháp|quyết định|chương|phần|mục)\b"
)
_AFTER_HEADING = rf"(?:\s?[.:-]+\s?|$|\s(?!{_CROSS_REFERENCE})(?=\w))"
_DIVISION = rf" (\d{{1,2}}[a-đ]?|[ivxl]{{1,7}}[a-d]?|thứ (?:{'|'.join(ORDINALS)}))\b{_AFTER_HEADING}"
_MARKERS = {
    Unit.PART: re.compile("phần" + _DIVISION),
    Unit.CHAPTER: re.compile("chương" + _DIVISION),
    Unit.SECTION: re.compile("mục" + _DIVISION),
    Unit.SUBSECTION: re.compile("tiểu mục" + _DIVISION),
    Unit.ARTICLE: re.compile(rf"điều\s?(\d{{1,4}}[a-zđ]?)\b(?![.,]\d){_AFTER_HEADING}"),
    Unit.CLAUSE: re.compile(r"(\d{1,3}[a-zđ]?)\s?[./)-](?!\d)(?:\[\d+\])?\s?"),
    Unit.POINT: re.compile(
        r"([a-zđ]\d?(?=\s?[)./]\s?\D)|\d{1,2}(?:\.\d{1,2}){1,9}(?=[.)]?\s))\s?[)./]?(?:\[\d+\])?\s?"
    ),
}
_ANY_MARKER = re.compile("|".join(pattern.pattern for pattern in _MARKERS.values()))
_BULLET = re.compile(r"[-+•*]\s?")
_ANNEX = re.compile(r"phụ lục(?: số)?(?: (\d{1,2}[a-z]?|[ivx]{1,6}[a-d]?)\b)?(?:\s?[.:(-]|$)")
_CLOSING = re.compile(
    r"nơi nhận\s?:|(?:tm|kt|t\.m|t/m)\s?\.\s?\w|chủ tịch quốc hội$|\((?:ban hành )?kèm theo .{0,40}số"
)
_INSTRUCTION = re.compile(r"sửa đổi|bổ sung|bãi bỏ|thay thế|thay cụm|bỏ (?:cụm )?từ|đính chính")
_INTRODUCES_TEXT = re.compile(r"(?:sau|sau đây|thành|nội dung)\s?:$")
_CITED_LABEL = re.compile(r"(?:khoản|điểm) (?=([\w.]{1,32}))")
_CLOSES_QUOTE = re.compile(r'"[\s.;,/]*$')
_UNMARKED, _BULLETED = 10.0, 9.0


@dataclass(slots=True, eq=False)
class Paragraph:
    start: int
    end: int
    body: int
    """Where its words start, after any label."""
    provision: Provision
    unit: Unit | None = None
    """What its label opens."""
    parent: "Paragraph | None" = None
    """The heading or lead-in that governs it. For quoted text, the instruction that introduces the quotation."""
    quoted: bool = False
    attached: bool = False
    """It follows the signature, in an annex or an attached regulation."""

    def ancestors(self) -> Iterator["Paragraph"]:
        parent = self.parent
        while parent:
            yield parent
            parent = parent.parent


def read_paragraphs(spellings: Spellings, footnotes_start: int) -> list[Paragraph]:
    reader = _Reader(spellings)
    lines = [line.span() for line in _PARAGRAPH.finditer(spellings.folded)]
    return [
        reader.read(start, end) if start < footnotes_start else Paragraph(start, end, start, Provision(), attached=True)
        for start, end in lines
    ]


def divisions(text: str, paragraphs: Sequence[Paragraph]) -> tuple[Division, ...]:
    ends: dict[Paragraph, int] = {}
    still_open: list[Paragraph] = []
    for paragraph in paragraphs:
        while still_open and (
            not paragraph.provision
            or still_open[-1].attached != paragraph.attached
            or (paragraph.unit is not None and still_open[-1].provision.unit >= paragraph.unit)
        ):
            still_open.pop()
        still_open += [paragraph] * (paragraph.unit is not None)
        ends.update(dict.fromkeys(still_open, paragraph.end))

    def heading(paragraph: Paragraph, following: Paragraph | None) -> str | None:
        if (
            paragraph.provision.unit < Unit.ARTICLE
            and paragraph.body == paragraph.end
            and following
            and not following.unit
        ):
            paragraph = following
        is_title = paragraph.provision.unit <= Unit.ARTICLE and paragraph.end - paragraph.body < 400
        return (text[paragraph.body : paragraph.end] or None) if is_title else None

    return tuple(
        Division(p.start, ends[p], p.unit.name.lower(), p.provision.steps[-1][1], str(p.provision), heading(p, after))
        for p, after in zip(paragraphs, [*paragraphs[1:], None], strict=False)
        if p.unit is not None
    )


class _Reader:
    def __init__(self, spellings: Spellings) -> None:
        self.text, self.folded = spellings.text, spellings.folded
        self.provision = Provision()
        self.parents: list[tuple[float, Paragraph]] = []
        self.previous: Paragraph | None = None
        self.article = 0
        self.annexes = 0
        self.attached = False
        self.quoting: Paragraph | None = None
        self.quote_marks = 0
        self.quoted_article = -1
        self.amended_labels: dict[Paragraph, set[str]] = {}

    def read(self, start: int, end: int) -> Paragraph:
        opens_quote = self.folded[start] == '"'
        unit, label, body = self._marker(start + opens_quote, end)
        if self.quoting and not opens_quote and self._resumes(unit, label, body, end):
            self.quoting = None
        elif not self.quoting and self._starts_quotation(opens_quote, unit, label, body, end):
            self.quoting, self.quote_marks, self.quoted_article = self.previous, 0, -1
        if self.quoting:
            paragraph = Paragraph(start, end, body, self.provision, None, self.quoting, True, self.attached)
            self.quote_marks += self.folded.count('"', start, end)
            if unit == Unit.ARTICLE:
                self.quoted_article = _serial(label)
            if (
                self.quote_marks % 2 == 0
                and self.quote_marks
                and _CLOSES_QUOTE.search(self.folded, max(start, end - 9), end)
            ):
                self.previous, self.quoting = self.quoting, None  # a further quotation has the same instruction
            return paragraph
        self.previous = self._own(start, end, *((None, "", start) if opens_quote else (unit, label, body)))
        return self.previous

    def _marker(self, start: int, end: int) -> tuple[Unit | None, str, int]:
        if _ANY_MARKER.match(self.folded, start, end):
            for unit, pattern in _MARKERS.items():
                marker = pattern.match(self.folded, start, end)
                # With no stop after its number, a heading goes on with a capital: "Điều 5 quy định" is a sentence.
                if marker and not (marker[0][:-1].endswith(marker[1]) and unit <= Unit.ARTICLE and marker[0][-1] == " "
                                   and self.text[marker.end()].islower()):  # fmt: skip
                    return unit, normal_label(unit, marker[1]), marker.end()
        bullet = _BULLET.match(self.folded, start, end)
        return None, "", bullet.end() if bullet else start

    def _starts_quotation(self, opens_quote: bool, unit: Unit | None, label: str, body: int, end: int) -> bool:
        lead = self.previous
        if not lead:
            return False
        instructs = bool(_INSTRUCTION.search(self.folded, lead.body, min(lead.end, lead.body + 2000)))
        if opens_quote:
            return self.folded[lead.end - 1] == ":" or (instructs and unit is not None)
        # Replacement text is sometimes given without quotation marks.
        introduced = instructs and _INTRODUCES_TEXT.search(self.folded, max(lead.body, lead.end - 20), lead.end)
        if not introduced or unit is None or _INSTRUCTION.search(self.folded, body, min(end, body + 120)):
            return False
        if unit == Unit.ARTICLE:
            return _serial(label) != self.article + 1
        if lead not in self.amended_labels:
            self.amended_labels[lead] = _amended_labels(self.folded[lead.body : lead.end])
        return label in self.amended_labels[lead]

    def _resumes(self, unit: Unit | None, label: str, body: int, end: int) -> bool:
        """Closing marks get lost. The document's own next article, or its next instruction, ends the quotation."""
        if unit == Unit.ARTICLE:
            continues_quotation = _serial(label) == self.quoted_article + 1 and self.quote_marks % 2
            is_own = _INSTRUCTION.match(self.folded, body) or self.folded.startswith("hiệu lực", body)
            return label == str(self.article + 1) and bool(is_own or not continues_quotation)
        own = dict(self.provision.steps).get(unit, "") if unit else ""
        follows = _serial(label) == _serial(own) + 1 if unit == Unit.CLAUSE else bool(own) and label > own
        instructs = _INSTRUCTION.match(self.folded, body) or (
            self.folded[end - 1] == ":" and _INSTRUCTION.search(self.folded, body, end)
        )
        return (
            follows
            and bool(instructs)
            and bool(re.compile(r"điều \d|khoản \d|điểm \w\b").search(self.folded, body, end))
        )

    def _own(self, start: int, end: int, unit: Unit | None, label: str, body: int) -> Paragraph:
        annex = _ANNEX.match(self.folded, start, end) if self.article or self.attached else None
        if annex and (self.attached or end - start < 20):
            unit, label, body = Unit.ANNEX, normal_label(Unit.ANNEX, annex[1] or str(self.annexes + 1)), annex.end()
            self.annexes, self.article, self.attached = self.annexes + 1, 0, True
        elif not self.attached and self.provision and _CLOSING.match(self.folded, start, end):
            self.provision, self.parents, self.article, self.attached = Provision(), [], 0, True
        elif unit == Unit.ARTICLE and label == "1" and self.article > 1:
            self.provision, self.parents, self.attached = Provision(), [], True  # an attached regulation starts again
        elif unit == Unit.ARTICLE and _serial(label) < self.article - 20:
            unit, body = None, start  # the end of a cross-reference
        if unit == Unit.ARTICLE:
            self.article = _serial(label)
        if unit is not None and unit > Unit.ANNEX and self.attached and not self.provision:
            self.provision = Provision().child(Unit.ANNEX, "kèm-theo")
        if unit is not None:
            self.provision = self.provision.child(unit, label)

        level = float(unit) if unit is not None else _BULLETED if body > start else _UNMARKED
        if level == _UNMARKED and self.folded[end - 1] == ":":
            level = int(self.parents[-1][0]) + 0.5 if self.parents else Unit.ARTICLE + 0.5
        elif level == _UNMARKED and self.previous and self.previous.unit and self.previous.body == self.previous.end:
            level = self.previous.unit + 0.25  # a title on the line below its number
        while self.parents and self.parents[-1][0] >= level:
            self.parents.pop()
        parent = self.parents[-1][1] if self.parents else None
        paragraph = Paragraph(start, end, body, self.provision, unit, parent, False, self.attached)
        if level < _UNMARKED:
            self.parents.append((level, paragraph))
        return paragraph


def _amended_labels(instruction: str) -> set[str]:
    """The clauses and points that it names. One that names point 1.2 also names 1."""
    cited = _CITED_LABEL.findall(instruction) if "sửa đổi" in instruction else []
    return {outer for label in cited for outer in accumulate(label.split("."), "{}.{}".format)}


def _serial(label: str) -> int:
    return int(digits[0]) if (digits := re.match(r"\d+", label)) else 0
