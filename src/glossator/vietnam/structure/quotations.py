"""Where the new text that an instruction gives starts and ends. Its quotation marks are often lost."""

from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule
from glossator.vietnam.structure.labels import follows, serial
from glossator.vietnam.structure.lines import CITES, Line, read_line
from glossator.vietnam.structure.nesting import Nest
from glossator.vietnam.structure.provisions import Unit
from glossator.vietnam.structure.quotes import depth_after, depths
from glossator.vietnam.structure.tree import Node

_MAY_INSTRUCT = rule(f"{CITES} | ANY*? <change_verbs>")
_ONLY_SOME = rule("(~<heads>)*? (<some> | <hereunder> !':')")
_INTRODUCES = rule("(<as_follows> | <into>) ':'?")
_NEW_TEXT_INLINE = rule("<as_follows> ':' &ANY | <units> (NUMBER <letters>? | <letters>) ':' &'\"'")
_PHRASE = rule("<phrase_kinds> ':'? '\"'")
_FINAL_PROVISIONS = rule("<structure.final_headings>")
_ADOPTION = rule("<structure.adoption>")
_NAMES_PLACE = rule("(<units> (NUMBER <letters>? | <letters>) (',' | <and>)?){1,12} ':'")
_GOES_ON = rule("'\"' ('.' | ';' | ',')? rest:((<and> | <also> ','?)? verb:<change_verbs>)")
_LEADS_IN = rule("':' '\"' MARK?")
_CLOSING_MARK = rule("'\"' ('.' | ';' | ',' | '/' | '\"'){0,6}")


def inline_text(tokens: Tokens, instruction: Line) -> Line | None:
    """New text that starts on the line of its instruction."""
    start, stop = instruction.body, instruction.tokens.stop
    found = _NEW_TEXT_INLINE.search(tokens, start, stop)
    if (
        not found
        or _PHRASE.search(tokens, start, found.start())
        or depth_after(tokens, range(start, found.end()), 0) > 0
    ):
        return None
    rest = read_line(tokens, range(found.end(), stop))
    return rest if rest.opens_quote or not (rest.instructs or _ONLY_SOME.at(tokens, start, found.start())) else None


def opens_quotation(tokens: Tokens, lead: Line, line: Line, is_next_article: bool) -> bool:
    """`is_next_article` says that the line is numbered as the document's own next article."""
    marker, stop = line.marker, lead.tokens.stop
    if line.opens_quote:
        return (
            lead.instructs or tokens.word(stop - 1) == ":" or bool(marker and _MAY_INSTRUCT.at(tokens, lead.body, stop))
        )
    if (
        is_next_article
        or line.instructs
        or not lead.instructs
        or _NAMES_PLACE.fills(tokens, line.body, line.tokens.stop)
    ):
        return False
    if marker and marker.unit <= Unit.ARTICLE:
        return marker.unit == Unit.ARTICLE or bool(_INTRODUCES.before(tokens, stop))
    return bool(_INTRODUCES.before(tokens, stop)) and not _ONLY_SOME.at(tokens, lead.body, stop)


def closes_quotation(tokens: Tokens, line: range) -> bool:
    """It ends with a closing mark that it did not open."""
    return bool(_CLOSING_MARK.before(tokens, line.stop, line.start)) and depth_after(tokens, line, 0) < 0


class Quotation:
    """New text that is being read."""

    def __init__(self, tokens: Tokens, instruction: Node, first: Line) -> None:
        self._tokens, start = tokens, first.tokens.start
        node = Node("quotation", start, start, start, governor=instruction, quoted=True)
        self.nest, instruction.quotation = Nest(tokens, node), node
        self._has_marks = first.opens_quote
        self._depth, self._is_closed, self._leads_in = 0, False, False

    def takes(self, line: Line, own: Nest, is_next_article: bool) -> bool:
        """The document's own next article, or its next instruction, ends a quotation that was left open."""
        tokens, marker = self._tokens, line.marker
        if line.opens_quote:
            return True
        if not marker:
            is_own = _ADOPTION.at(tokens, line.body, line.tokens.stop) or (line.instructs and not self._has_marks)
            return not (self._is_closed or is_own)
        quoted_label, own_label = self.nest.label_of(marker.unit), own.label_of(marker.unit)
        continues_it = bool(quoted_label) and follows(marker.label, quoted_label)
        if self._is_closed:
            may_be_own = is_next_article or (
                marker.unit != Unit.ARTICLE and own_label and follows(marker.label, own_label)
            )
            return continues_it and not (may_be_own or line.instructs)
        if is_next_article:
            opens_chapter = self._has_marks and self.nest.deepest.is_heading and not quoted_label
            is_own_article = line.instructs or _FINAL_PROVISIONS.at(tokens, line.body, line.tokens.stop)
            return (continues_it or opens_chapter) and not is_own_article
        comes_later = bool(own_label) and serial(marker.label) > serial(own_label)
        if marker.unit < Unit.ARTICLE and not self._has_marks:
            return continues_it or not comes_later
        return not (comes_later and line.instructs)

    def split(self, line: Line) -> tuple[Line, Line | None]:
        """Its own part of a line, and any further instruction that follows its closing mark."""
        tokens, span = self._tokens, line.tokens
        marks = depths(tokens, span, 0 if line.opens_quote else self._depth) if self._has_marks else ()
        closing = next((at for at, depth in marks if depth <= 0), None)
        if closing is None or not (found := _GOES_ON.at(tokens, closing, span.stop)):
            return line, None
        rest = Line(range(found.start("rest"), span.stop), None, found.start("rest"), False, True)
        return line._replace(tokens=range(span.start, rest.body)), rest

    def reopen(self) -> None:
        """What looked like its closing mark was not."""
        self._depth, self._is_closed = 1, False

    def expect(self, line: Line) -> None:
        """Provisions that are quoted one by one may lie in different clauses, unless the numbers run on."""
        if line.marker and line.opens_quote and self._is_closed and not self._leads_in:
            label = self.nest.label_of(line.marker.unit)
            if not (follows(line.marker.label, label) if label else self.nest.deepest.is_heading):
                self.nest.close_all()

    def note(self, line: Line) -> None:
        """Count the marks of a line that belongs to it."""
        tokens, span = self._tokens, line.tokens
        # Some texts open each paragraph of one quotation afresh.
        depth = 0 if line.opens_quote and self._depth == 1 else self._depth
        depth = depth_after(tokens, span, depth if self._has_marks else max(depth, 1))
        self._is_closed = depth <= 0 and bool(_CLOSING_MARK.before(tokens, span.stop, span.start))
        self._leads_in = self._is_closed and bool(_LEADS_IN.before(tokens, span.stop, span.start))
        self._depth = 0 if self._is_closed else max(depth, 1)
