"""From lines to the provision tree. Quoted text, cross-references and signatures are not provisions."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from glossator.document import Table
from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule
from glossator.vietnam.structure.labels import follows, normal_label, serial
from glossator.vietnam.structure.lines import Line, read_line
from glossator.vietnam.structure.markers import Marker, read_marker
from glossator.vietnam.structure.nesting import Nest, lift_closing_paragraphs
from glossator.vietnam.structure.provisions import ATTACHMENT, Unit
from glossator.vietnam.structure.quotations import Quotation, closes_quotation, inline_text, opens_quotation
from glossator.vietnam.structure.quotes import QUOTE
from glossator.vietnam.structure.tree import Node

_SIGNATURE = rule("<structure.signature>")
_SIGNATORY = rule("<structure.signatories>")
_ADOPTION = rule("<structure.adoption>")
_LAST_STOP = rule("'.' '/' '.'")
_LEADS_TO_CITATION = rule("<structure.before_a_citation>")
_RULE = rule("('-' | '*')+")
_LONGEST_ANNEX_HEADING = 4  # tokens, before the signature, where "Phụ lục I: …" may be an item of a list


def parse(tokens: Tokens, tables: Sequence[Table] = (), stop: int | None = None) -> Node:
    """The tree of a document whose footnotes start at the token `stop`."""
    lines = list(_lines(tokens, tables, stop))
    parser = _Parser(tokens, lines)
    for line in lines:
        rest: Line | None = line
        while rest:
            rest = parser.read(rest)
    lift_closing_paragraphs(tokens, parser.root.children)
    return parser.root


def parse_wording(tokens: Tokens, tables: Sequence[Table] = ()) -> list[Node]:
    """The trees of new text that has been cut out of its instruction."""
    nest = Nest(tokens, Node("quotation", 0, 0, 0, quoted=True))
    for line in _lines(tokens, tables, None):
        _add_quoted(nest, line, attached=False)
    lift_closing_paragraphs(tokens, nest.root.children)
    return nest.root.children


def _lines(tokens: Tokens, tables: Sequence[Table], stop: int | None) -> Iterator[Line]:
    spans = (range(tokens.index(table.start), tokens.index(table.end)) for table in tables)
    start = 0
    for span, table in zip(spans, tables, strict=True):
        if not any(_is_layout(tokens, line) for line in tokens.lines(span.start, span.stop)):
            yield from (read_line(tokens, line) for line in tokens.lines(start, span.start))
            yield Line(span, None, span.start, False, False, table)
            start = span.stop
    yield from (read_line(tokens, line) for line in tokens.lines(start, stop))


def _is_layout(tokens: Tokens, line: range) -> bool:
    """A table with this line in it only places articles or a signature on the page."""
    marker = read_marker(tokens, line.start, line.stop)
    is_article = marker and marker.unit == Unit.ARTICLE and tokens.word(marker.body - 1) == "."
    return bool(is_article or _signs(tokens, line))


def _signs(tokens: Tokens, line: range) -> bool:
    by_title = _SIGNATORY.fills(tokens, line.start, line.stop) and tokens.written(line.start, line.stop).isupper()
    return bool(by_title or _SIGNATURE.at(tokens, line.start, line.stop))


def _add_quoted(nest: Nest, line: Line, attached: bool) -> None:
    if line.table:
        nest.add_table(line.table, attached)
    elif line.marker and (line.marker.unit != Unit.ANNEX or not nest.root.children):
        nest.add_provision(line.tokens, line.marker, attached)
    else:
        nest.add_paragraph(line.tokens, attached)


def _before_stray_marks(tokens: Tokens, lines: Sequence[Line]) -> Iterator[int]:
    """The starts of the lines that lead up to a closing mark, with no opening mark or instruction on the way."""
    with_marks = {bisect_right(lines, at, key=lambda line: line.tokens.start) - 1 for at in QUOTE.starts(tokens)}
    closing = {index for index in with_marks if closes_quotation(tokens, lines[index].tokens)}
    for last in closing:
        for index in range(last, -1, -1):
            line = lines[index]
            if line.opens_quote or line.instructs or (index != last and index in closing):
                break
            yield line.tokens.start


class _Parser:
    def __init__(self, tokens: Tokens, lines: Sequence[Line]) -> None:
        self._tokens = tokens
        self.root = Node("document", 0, 0, 0)
        self._nest = Nest(tokens, self.root)
        self._nest.enter(Node("front", 0, 0, 0))
        self._previous: tuple[Line, Node] | None = None
        self._quotation: Quotation | None = None
        self._article, self._annexes, self._attached = "", 0, False
        self._articles = [line for line in lines if line.marker and line.marker.unit == Unit.ARTICLE]
        self._before_stray_marks = set(_before_stray_marks(tokens, lines))
        self._last_words = {after.tokens.start: before.tokens.stop for before, after in pairwise(lines)}

    def read(self, line: Line) -> Line | None:
        """Returns what is left of the line after new text that ends in it."""
        if self._quotation:
            if line.tokens.start in self._before_stray_marks:
                self._quotation.reopen()
            if not self._quotation.takes(line, self._nest, self._is_next_article(line)):
                self._quotation = self._previous = None
        elif self._previous and (line.opens_quote or self._previous[0].instructs):
            lead, node = self._previous
            if opens_quotation(self._tokens, lead, line, self._is_next_article(line)):
                self._quote(node, line)
        if self._quotation:
            return self._add_to(self._quotation, line)
        if line.table:
            self._nest.add_table(line.table, self._attached)
            self._previous = None
        elif line.instructs and (rest := inline_text(self._tokens, line)):
            instruction = self._own(range(line.tokens.start, rest.tokens.start), line.marker)
            return self._add_to(self._quote(instruction, rest), rest)
        else:
            self._previous = line, self._own(line.tokens, None if line.opens_quote else line.marker)
        return None

    def _is_next_article(self, line: Line) -> bool:
        marker = line.marker
        return bool(marker and marker.unit == Unit.ARTICLE and marker.label == str(serial(self._article) + 1))

    def _quote(self, instruction: Node, first: Line) -> Quotation:
        self._quotation = Quotation(self._tokens, instruction, first)
        self._nest.add_holder(self._quotation.nest.root)
        return self._quotation

    def _add_to(self, quotation: Quotation, line: Line) -> Line | None:
        line, rest = quotation.split(line)
        quotation.expect(line)
        _add_quoted(quotation.nest, line, self._attached)
        quotation.note(line)
        if rest:
            self._quotation = self._previous = None
        return rest

    def _own(self, line: range, marker: Marker | None) -> Node:
        if marker and not self._opens_provision(line, marker):
            marker = None
        if not marker:
            if self._nest.deepest.provision and not self._attached and self._closes_body(line):
                self._nest.enter(Node("closing", line.start, line.start, line.start))
            self._attached |= self._nest.deepest.kind == "closing" and _signs(self._tokens, line)
            return self._nest.add_paragraph(line, self._attached)
        if marker.unit == Unit.ANNEX:
            self._annexes, self._article, self._attached = self._annexes + 1, "", True
            marker = marker._replace(label=marker.label or normal_label(Unit.ANNEX, str(self._annexes)))
        elif self._starts_attachment(marker):
            self._article, self._attached, label = "", True, ATTACHMENT.steps[0][1]
            start = line.start
            self._nest.enter(Node("annex", start, start, start, Unit.ANNEX, label, ATTACHMENT, attached=True))
        if marker.unit == Unit.ARTICLE:
            self._article = marker.label
        return self._nest.add_provision(line, marker, self._attached)

    def _closes_body(self, line: range) -> bool:
        tokens = self._tokens
        after_last_stop = _LAST_STOP.before(tokens, self._last_words.get(line.start, 0))
        is_rule = _RULE.fills(tokens, line.start, line.stop) and _ADOPTION.at(tokens, line.stop + 1)
        closes = after_last_stop or is_rule or _ADOPTION.at(tokens, line.start, line.stop) or _signs(tokens, line)
        return bool(closes) and not self._body_goes_on(line)

    def _starts_attachment(self, marker: Marker) -> bool:
        """An attached regulation follows the signature, or numbers its articles afresh."""
        starts_again = marker.unit == Unit.ARTICLE and marker.label == "1" and serial(self._article) > 1
        is_after_signature = self._attached and self._nest.deepest.kind == "closing"
        return (starts_again or is_after_signature) and not self._nest.label_of(Unit.ANNEX)

    def _opens_provision(self, line: range, marker: Marker) -> bool:
        if marker.unit == Unit.ANNEX:
            return self._attached or (
                bool(self._article) and len(line) <= _LONGEST_ANNEX_HEADING and not self._body_goes_on(line)
            )
        if marker.unit > Unit.ARTICLE:
            return self._nest.deepest.kind != "closing" or self._attached
        if _LEADS_TO_CITATION.before(self._tokens, self._last_words.get(line.start, 0)):
            return self._is_in_sequence(marker) and not self._is_overtaken(line, marker)
        return marker.unit < Unit.ARTICLE or self._is_in_sequence(marker) or not self._is_overtaken(line, marker)

    def _is_in_sequence(self, marker: Marker) -> bool:
        previous = self._article if marker.unit == Unit.ARTICLE else self._nest.label_of(marker.unit)
        return follows(marker.label, previous) or marker.label == "1"

    def _is_overtaken(self, line: range, marker: Marker) -> bool:
        return (
            marker.unit == Unit.ARTICLE and marker.label != self._article and self._body_goes_on(line, from_start=True)
        )

    def _body_goes_on(self, line: range, from_start: bool = False) -> bool:
        """The next article carries on from the last one, as if this line were not there."""
        index = bisect_right(self._articles, line.start, key=lambda article: article.tokens.start)
        following = self._articles[index].marker if index < len(self._articles) else None
        is_next = following and serial(following.label) == serial(self._article) + 1
        return bool(is_next and (self._article or from_start))
