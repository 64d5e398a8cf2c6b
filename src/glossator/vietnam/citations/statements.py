"""A document parsed as far as its sentences, each with the documents and provisions that it cites."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from glossator.text.rules import Rule
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.aliases import link_aliases
from glossator.vietnam.citations.coreference import link
from glossator.vietnam.citations.heads import read_head
from glossator.vietnam.citations.identity import Header, read_header
from glossator.vietnam.citations.mentions import Mention, find_mentions
from glossator.vietnam.citations.runs import Run, find_runs
from glossator.vietnam.grammar import loose_rule, rule
from glossator.vietnam.structure import sentences
from glossator.vietnam.structure.quotes import QUOTE, phrases
from glossator.vietnam.structure.tree import Node

if TYPE_CHECKING:
    from glossator.vietnam.citations.extraction import Extracted

Item = TypeVar("Item")
Cited = TypeVar("Cited", Mention, Run)

_LINK = "('(' (~('(' | ')')){1,30} ')')* ','? <attached_to>? <citations.within>? <plural>?"
_TO_DOCUMENT = loose_rule(_LINK)
_FROM_DOCUMENT = loose_rule("(',' | ':' | '(')? (<in> | <citations.namely>)? <plural>?")
_THIS_DOCUMENT = loose_rule(f"{_LINK} (<heads> | <citations.other_texts>) <this>")
_THAT_DOCUMENT = rule(f"{_LINK} head:<heads> <citations.aforesaid>")
_TO_ANOTHER = loose_rule(f"{_LINK} (<heads> | <citations.treaties_and_forms>) | <of>")
_THIS = rule("<this>")
_APART = rule("',' | ';' | <and_or>")
_OPENS_WITH_EXCEPTION = loose_rule("<except>")
_DEFINES = loose_rule("<aliases.called> '\"'?")
_ENACTING_FORMULA = loose_rule("NEWLINE <header.enactors> (~(';' | '.')){0,18} <enacts>")
_MOST_LOOKED_BACK = 20  # mentions


class Citation(NamedTuple):
    """A mention with its provisions, or provisions alone."""

    start: int
    stop: int
    item: Mention | Run


@dataclass(eq=False)
class Statement:
    """A sentence, without its paragraph's label."""

    start: int
    stop: int
    node: Node
    mentions: tuple[Mention, ...] = ()
    runs: tuple[Run, ...] = ()
    """All, whatever their document."""
    internal: tuple[Run, ...] = ()
    """Provisions of "this" document, with those words."""
    loose: tuple[Run, ...] = ()
    """Provisions whose document the sentence does not name beside them."""

    @property
    def span(self) -> range:
        return range(self.start, self.stop)

    @cached_property
    def citations(self) -> list[Citation]:
        found = [Citation(run.start, run.stop, run) for run in self.loose]
        for mention in self.mentions:
            spans: list[Mention | Run] = [mention, *mention.runs]
            found.append(Citation(min(span.start for span in spans), max(span.stop for span in spans), mention))
        return sorted(found, key=attrgetter("start"))


def starting_in(ordered: Sequence[Item], span: range) -> Sequence[Item]:
    start: Callable[[Item], int] = attrgetter("start")
    return ordered[bisect_left(ordered, span.start, key=start) : bisect_left(ordered, span.stop, key=start)]


@dataclass(frozen=True)
class Reading:
    tokens: Tokens
    wording: Tokens
    """With quoted phrases blanked. Words that are only quoted, as in `Bỏ cụm từ "…"`, are no verbs and no operands."""
    root: Node
    header: Header
    mentions: Sequence[Mention]
    statements: Sequence[Statement]

    def where(self, words: Rule) -> list[int]:
        """The indexes of the statements in which a rule may match."""
        return _holding(self.statements, words.starts(self.wording))


def _holding(ordered: Sequence[Node | Statement], places: Iterable[int]) -> list[int]:
    return sorted({bisect_right(ordered, at, key=attrgetter("start")) - 1 for at in places} - {-1})


def read(tokens: Tokens, root: Node, notes: Iterable[range], extracted: Iterable["Extracted"]) -> Reading:
    """`notes` are the lines of the footnotes, which the tree does not hold."""
    header = read_header(tokens)
    mentions = [m for m in find_mentions(tokens, extracted, header.title_start) if cites(tokens, header, m)]
    link(tokens, mentions, header.identity)
    mentions = sorted([*mentions, *link_aliases(tokens, mentions)], key=attrgetter("start"))
    nodes = [node for node in root.walk() if node.start < node.stop]
    nodes += (Node("paragraph", line.start, line.start, line.stop, attached=True) for line in notes)
    lines = (range(_first_word(tokens, nodes[i]), nodes[i].stop) for i in _holding(nodes, QUOTE.starts(tokens)))
    wording = tokens.blanked(phrase for line in lines for phrase in phrases(tokens, line))
    statements = list(_statements(tokens, wording, nodes, mentions))
    return Reading(tokens, wording, root, header, mentions, statements)


def _first_word(tokens: Tokens, node: Node) -> int:
    """The mark that opens new text opens no phrase."""
    return max(node.body, QUOTE.after(tokens, node.start)) if node.quoted else node.body


def cites(tokens: Tokens, header: Header, mention: Mention) -> bool:
    """The heading and "Quốc hội ban hành Luật …" cite nothing, and "(sau đây gọi là Nghị định 15)" nothing new."""
    own = header.identity
    if not mention.extracted and _DEFINES.before(tokens, mention.start):
        return False
    if not own.number:
        return True
    if mention.start < header.title_start or (mention.start < header.stop and mention.target.number == own.number):
        return False
    return mention.type != own.type or not _ENACTING_FORMULA.before(tokens, mention.start)


def _statements(tokens: Tokens, wording: Tokens, nodes: list[Node], mentions: list[Mention]) -> Iterator[Statement]:
    breaks, runs = list(sentences.breaks(wording)), deque(find_runs(tokens, 0, len(tokens)))
    waiting, last_of_type = deque(mentions), dict[str, Mention]()
    for line in nodes:
        node = line.governor if line.continues_heading and line.governor else line
        for start, stop in sentences.split(breaks, _first_word(tokens, line), line.stop):
            statement = Statement(start, stop, node)
            if waiting and waiting[0].start < stop:
                statement.mentions = tuple(mention for mention in _before(waiting, stop) if mention.start >= start)
            if runs and runs[0].start < stop:
                statement.runs = tuple(_after_label(tokens, _before(runs, stop), start))
            if statement.runs:
                _attach_runs(tokens, statement, last_of_type)
            for mention in statement.mentions:
                last_of_type[mention.type] = mention
            yield statement


def _before(waiting: deque[Cited], stop: int) -> Iterator[Cited]:
    while waiting and waiting[0].start < stop:
        yield waiting.popleft()


def _after_label(tokens: Tokens, runs: Iterable[Run], start: int) -> Iterator[Run]:
    """The label "Điều 5." reads as a citation too."""
    for run in runs:
        yield from [run] if run.start >= start else find_runs(tokens, start, run.stop) if run.stop > start else ()


def _attach_runs(tokens: Tokens, statement: Statement, last_of_type: dict[str, Mention]) -> None:
    mentions = statement.mentions
    starts = [mention.start for mention in mentions]
    internal, loose = list[Run](), list[Run]()
    again: list[Mention] = []  # "Điều 5 của Nghị định nêu trên"
    for run in (part for whole in statement.runs for part in _by_document(tokens, whole, statement)):
        i = bisect_left(starts, run.start)
        before, after = mentions[i - 1] if i else None, mentions[i] if i < len(mentions) else None
        if before and before.stop > run.start and not (after and after.start < before.stop):
            continue  # part of a name
        if this := _THIS_DOCUMENT.at(tokens, run.stop, statement.stop):
            internal.append(replace(run, stop=this.end()))
        elif run.says_this:
            internal.append(run)
        elif aforesaid := _aforesaid(tokens, run, mentions[max(0, i - _MOST_LOOKED_BACK) : i], last_of_type):
            again.append(aforesaid)
        elif tokens.word(run.stop) == "," and not before and _OPENS_WITH_EXCEPTION.at(tokens, statement.start):
            loose.append(run)  # "Trừ Điều 5, Nghị định X hết hiệu lực"
        elif after and _TO_DOCUMENT.fills(tokens, run.stop, after.start):
            after.runs.append(run)
        elif before and not before.runs and _FROM_DOCUMENT.fills(tokens, before.stop, run.start):
            before.runs.append(run)
        else:
            loose.append(run)
    statement.internal, statement.loose = tuple(internal), tuple(loose)
    if again:
        replaced = {mention.start for mention in again}
        kept = [mention for mention in mentions if mention.start not in replaced]
        statement.mentions = tuple(sorted(kept + again, key=attrgetter("start")))


def _by_document(tokens: Tokens, run: Run, statement: Statement) -> list[Run]:
    """In "khoản 1 Điều này và Điều 175 của Luật Đất đai", what follows "này" is not of this document."""
    if not run.says_this or _THIS_DOCUMENT.at(tokens, run.stop, statement.stop):
        return [run]
    *_, this = _THIS.all(tokens, run.start, run.stop)
    rest = list(find_runs(tokens, this.end(), run.stop))
    is_of_another = _TO_ANOTHER.at(tokens, run.stop, statement.stop)
    if not (rest and is_of_another and _APART.at(tokens, this.end())):
        return [run]
    return [*find_runs(tokens, run.start, this.end()), *rest]


def _aforesaid(
    tokens: Tokens, run: Run, earlier: Sequence[Mention], last_of_type: dict[str, Mention]
) -> Mention | None:
    that = _THAT_DOCUMENT.at(tokens, run.stop)
    head = that and read_head(tokens, that.start("head"))
    if not that or not head:
        return None
    meant = next((mention for mention in reversed(earlier) if mention.type == head.type), last_of_type.get(head.type))
    return meant and replace(meant, start=head.start, stop=that.end(), extracted=None, head=None, runs=[run])
