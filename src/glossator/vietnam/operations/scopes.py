"""The document and article that a paragraph acts on without naming them, since a heading or the title does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from glossator.document import Target
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Reading, Statement, starting_in
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.operands import Operand, find_operands
from glossator.vietnam.operations.reports import amenders
from glossator.vietnam.structure.provisions import WHOLE, Provision
from glossator.vietnam.structure.tree import Node

_AMENDING_TITLE = rule(
    "NEWLINE* <about_doing>? (<change_verbs> | <verbs.suspend>) (',' | NEWLINE | <and> | <change_verbs>)*"
)
_ATTACHED_REGULATION = rule("(<attachments> | <annexed>) (~';'){0,90}? <attached_to>")
_AFTER_PROVISIONS = rule("<units> (NUMBER <letters>?)? (',' | ';' | <and>)+ <change_verbs>? (<plural> | <some>)?")


@dataclass(frozen=True, slots=True)
class Scope:
    """What a heading, a lead-in or the title puts in play for the paragraphs below it."""

    mentions: tuple[Mention, ...] = ()
    within: Provision = WHOLE
    attachment: bool = False
    """Its articles are those of a regulation attached to the document."""

    @property
    def mention(self) -> Mention | None:
        """The one document, if there is just one."""
        return self.mentions[0] if len(self.mentions) == 1 else None

    @property
    def target(self) -> Target:
        return self.mention.target if self.mention else Target(None)


class Scopes:
    def __init__(self, reading: Reading) -> None:
        self._wording = reading.wording
        self._opened: dict[Node, Scope] = {}
        title = _AMENDING_TITLE.at(self._wording, reading.header.title_start, reading.header.stop)
        self.title_amends = bool(title)
        self.of_title = self._read_title(reading, title.end()) if title else Scope()

    def open(self, statement: Statement, operands: Sequence[Operand], start: int) -> None:
        """Note what a paragraph acts on, for the paragraphs below it."""
        node, scope = statement.node, self._naming(operands, start)
        if titled := tuple(m for m in scope.mentions if m.target.key and m.target.key == self.of_title.target.key):
            scope = replace(scope, mentions=titled)  # the others are those that amended it before
        outer = self.at(node.governor).within if node.governor and not scope.mentions else WHOLE
        runs = [run for run in statement.loose if run.start >= start]
        runs += (run for mention in scope.mentions for run in mention.runs)
        cited = [provision for run in runs for provision in run.provisions if len(scope.mentions) <= 1]
        located = [seen.under(outer) for provision in cited if (seen := provision.seen_from(outer))]
        within = Provision.around(located or [outer])
        # In "khoản 5 và bổ sung khoản 6 vào sau khoản 5 Điều 53" the article is named once for all.
        self.set(node, replace(scope, within=within if len(located) == len(cited) else within.article))

    def set(self, node: Node, scope: Scope) -> None:
        self._opened[node] = scope

    def at(self, node: Node) -> Scope:
        chain = [self._opened[one] for one in (node, *node.governors()) if one in self._opened]
        if not chain and (not node.quoted or node.attached):
            return Scope()
        named = next((scope for scope in chain if scope.mentions), self.of_title)
        return replace(named, within=chain[0].within if chain else WHOLE)

    def around(self, node: Node) -> Scope:
        """What a paragraph's own verb acts on, where the sentence names no document."""
        if node.quoted:
            return self.at(node)
        scope = self.at(node.governor) if node.governor else Scope()
        return scope if scope.mentions else self.of_title

    def quoted_for(self, node: Node) -> Target | None:
        """The provision of another document of which a quoted paragraph is the new text."""
        if not node.quoted:
            return None
        scope = self.at(node)
        return replace(scope.target, provisions=(str(scope.within),) if scope.within else ())

    def _read_title(self, reading: Reading, start: int) -> Scope:
        span = range(start, reading.header.stop)
        title = Statement(span.start, span.stop, reading.root, tuple(starting_in(reading.mentions, span)))
        found = find_operands(self._wording, title, title.span, amenders(self._wording, title))
        return self._naming(found.acted_on, title.start)

    def _naming(self, operands: Sequence[Operand], start: int) -> Scope:
        cited = (operand.mention for operand in reversed(operands) if operand.mention and operand.certain)
        mentions = (mention for mention in cited if mention.number or mention.name or mention.issued)
        named = tuple({(mention.target.key, mention.name): mention for mention in mentions}.values())[::-1]
        attached = _ATTACHED_REGULATION.search(self._wording, start, named[0].start) if len(named) == 1 else None
        is_one_of_several = attached and _AFTER_PROVISIONS.before(self._wording, attached.start(), start)
        return Scope(named, attachment=bool(attached and not is_one_of_several))
