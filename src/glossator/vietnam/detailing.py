"""The provisions that a document says it details. They are another's, though no name stands beside them.

"Nghị định này quy định chi tiết một số điều của Luật X, bao gồm: 1. Khoản 2 Điều 5 về …"
"""

from collections.abc import Iterable

from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.runs import Run
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.findings import Findings
from glossator.vietnam.operations.scopes import Scope
from glossator.vietnam.structure.provisions import Provision

_DETAILS = rule(
    "<this_document> &(<rules> | <verbs_of_detail>) ANY{0,60}? (<verbs_of_detail> | <citations.some_provisions_of>)"
    " | (<verbs_of_detail> | <citations.implementing>) ANY{0,12}? <citations.some_provisions_of> !<this_document>"
)


class Detailing:
    def __init__(self, findings: Findings) -> None:
        self._tokens, self._amenders = findings.reading.tokens, findings.bystanders
        self._last_sentences = {statement.node: statement for statement in findings.reading.statements}

    def scope(self, statement: Statement, run: Run) -> Scope | None:
        """None outside such a list. It has no mention if the words leave any doubt of which document is meant."""
        lead_ins = self._lead_ins(statement)
        if not lead_ins:
            return None
        named = next(filter(None, (self._documents(lead_in.mentions) for lead_in in lead_ins)), {})
        cites_another = statement.internal or any(_called(one) not in named for one in statement.mentions)
        if len(named) != 1 or (cites_another and run.start > statement.start):
            return Scope()
        (mention,) = named.values()
        cited = [provision for own in mention.runs for provision in own.provisions]
        return Scope((mention,), Provision.around(cited).article)

    def _lead_ins(self, statement: Statement) -> list[Statement]:
        """From the nearest out to the one that says so, which may be the sentence itself."""
        if _DETAILS.at(self._tokens, statement.start, statement.stop):
            return [statement]
        found = []
        for node in statement.node.governors():
            if node.quoted != statement.node.quoted or not (lead_in := self._last_sentences.get(node)):
                break
            found.append(lead_in)
            if _DETAILS.at(self._tokens, lead_in.start, lead_in.stop):
                return found if not node.is_heading or self._tokens.word(lead_in.stop - 1) == ":" else []
        return []

    def _documents(self, mentions: Iterable[Mention]) -> dict[object, Mention]:
        return {_called(mention): mention for mention in mentions if mention not in self._amenders}


def _called(mention: Mention) -> object:
    return mention.target.key or mention.name or mention
