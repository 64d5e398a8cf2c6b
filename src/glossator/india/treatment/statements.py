"""A judgment's sentences, each with the cases that it names, its cues, and whether the court itself speaks."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import NamedTuple

from glossator.document import Document, Sentence
from glossator.india.grammar import LEXICON, rule
from glossator.india.structure.opinions import speaks_for_court
from glossator.text.tokens import Tokens, bounds

_CUE = LEXICON.table("cue")
_ANOTHER_SAYS = rule("<voice.submits> | <voice.court_below_says>")
_WE_SAY, _ANSWERS = rule("<voice.we_say>"), rule("<voice.answers>")


class Mention(NamedTuple):
    start: int
    end: int
    case: int
    """Its place among the judgment's cases."""


class Named(NamedTuple):
    span: range
    case: int


@dataclass(slots=True)
class Statement:
    sentence: Sentence
    span: range
    named: list[Named] = field(default_factory=list)
    noted: list[int] = field(default_factory=list)
    """The cases in the footnotes that it calls."""
    cues: dict[int, str] = field(default_factory=dict)
    """The kind of cue of which a token is a part."""
    is_courts: bool = False

    @property
    def cases(self) -> list[int]:
        return list(dict.fromkeys([*(named.case for named in self.named), *self.noted]))


def read_statements(document: Document, tokens: Tokens, mentions: Sequence[Mention]) -> tuple[list[Statement], Tokens]:
    """Also the tokens with each case's words hidden, so that a rule knows a case as `QUOTED+`."""
    named = [Named(range(tokens.index(mention.start), tokens.index(mention.end)), mention.case) for mention in mentions]
    tokens = tokens.blanked(one.span for one in named)
    statements = [
        Statement(sentence, range(tokens.index(sentence.start), tokens.index(sentence.end)))
        for sentence in _whole_sentences(document.sentences, mentions)
    ]
    starts = [statement.span.start for statement in statements]
    for mention, one in zip(mentions, named, strict=True):
        if (called_at := call_of(document, mention.start)) == mention.start:
            statements[max(0, bisect_right(starts, one.span.start) - 1)].named.append(one)
        else:
            statements[max(0, bisect_right(starts, tokens.index(called_at)) - 1)].noted.append(one.case)
    for statement in statements:
        for cue in _CUE.all(tokens, *bounds(statement.span)):
            statement.cues |= dict.fromkeys(range(*cue.span()), cue.lastgroup or "")
        statement.is_courts = _is_courts(document, tokens, statement)
    return statements, tokens


def call_of(document: Document, offset: int) -> int:
    """For an offset in a footnote, that of the words that call the note; any other as it is."""
    notes = document.footnotes
    if not notes or offset < notes[0].start:
        return offset
    return max(0, (notes[bisect_right(notes, offset, key=attrgetter("start")) - 1].anchor or 0) - 1)


def _whole_sentences(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> Iterator[Sentence]:
    """A full stop inside a case's name or citation ends nothing."""
    begun: Sentence | None = None
    for sentence in sentences:
        begun = replace(begun, end=sentence.end) if begun else sentence
        last = bisect_right(mentions, sentence.end - 1, key=attrgetter("start")) - 1
        if last < 0 or mentions[last].end <= sentence.end:
            yield begun
            begun = None
    if begun:
        yield begun


def _is_courts(document: Document, tokens: Tokens, statement: Statement) -> bool:
    sentence, span = statement.sentence, bounds(statement.span)
    if sentence.quoted or not speaks_for_court(document.opinions, sentence.start):
        return False
    # "We cannot accept his submission that…" and "He urged that…, but…" are the court's again.
    if another := _ANOTHER_SAYS.search(tokens, *span):
        return bool(_WE_SAY.search(tokens, *span) or _ANSWERS.search(tokens, another.end(), statement.span.stop))
    # In a list of submissions nobody is named. "The case on which counsel relies is different" is the court's.
    return not sentence.argued_by or bool({"cites", "argues", "self"}.intersection(statement.cues.values()))
