"""Sentences that seem to change a text, and that no grammar read. They become `Unparsed`, so none is lost."""

from collections.abc import Iterator, Sequence

from glossator.document import Operation, Target, Unparsed
from glossator.text.tokens import QUOTED, bounds
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.clauses import find_exception
from glossator.vietnam.operations.findings import Findings
from glossator.vietnam.operations.operative import ANNEXED
from glossator.vietnam.structure.lines import instructs
from glossator.vietnam.structure.provisions import Provision

_PHRASE = "'\"' QUOTED+ '\"'"
_CHANGES_WORDING = rule(
    f"<change_verbs> <plural>? <phrase_kinds> ':'? {_PHRASE}"
    f" | '\"' (~('\"' | ';')){{0,60}}? <change_verbs> (<into> | <by>) <plural>? <phrase_kinds>? ':'? {_PHRASE}"
    " | <passive> <change_verbs> ((',' | <and>)? <change_verbs>)? <anew>? <into>"
    " | <renumbers> <units> (NUMBER | <letters>) (~';'){0,60}? <into> <units> (NUMBER | <letters>)"
)
_AMENDS_MATTER = rule(
    "<verbs.amend> (~(<according_to> | ';')){0,60}? <provided_in> <units> | <change_verbs> (~';'){0,150}? <as_follows>"
)
CUES = rule("<verbs> | <renumbers> <units>")
"""A paragraph that changes a text has one of these, or a citation, or stands under a lead-in that has."""
_CHANGE_VERB = rule("<change_verbs>")


def unread(findings: Findings, statement: Statement, is_item: bool, made: Sequence[Operation]) -> Iterator[Operation]:
    """`is_item` says that an amending lead-in lists it, and `made` is what was read of it."""
    wording, node = findings.reading.wording, statement.node
    has_text = bool(node.quotation) and statement.stop == node.stop
    if any(isinstance(operation, Unparsed) for operation in made) or (made and not has_text):
        return
    is_listed = is_item and statement.start == node.body
    is_plain = bool(
        _CHANGES_WORDING.search(wording, *bounds(statement.span))
        or _AMENDS_MATTER.at(wording, *bounds(statement.span))
        or (has_text and _CHANGE_VERB.search(wording, *bounds(statement.span)))
    )
    if not (is_listed or is_plain or instructs(wording, *bounds(statement.span))):
        return
    scope = findings.scopes.around(node)
    in_scope = {mention.target.key for mention in scope.mentions}
    named = [
        mention
        for mention in statement.mentions
        if mention not in findings.bystanders
        and wording.symbols[mention.start] != QUOTED
        and (mention.target.key in in_scope or (is_plain and (mention.runs or not is_listed)))
    ]
    for mention in named:
        findings.loose.pop(mention, None)
        yield _in_document(findings, statement, mention)
    if not named and (is_listed or findings.loose.keys().isdisjoint(statement.mentions)):
        yield from _in_scope(findings, statement)


def _cited(findings: Findings, statement: Statement, mention: Mention | None = None) -> list[Provision]:
    """What an exception names is the one place that does not change."""
    exception = find_exception(findings.reading.wording, *bounds(statement.span))
    runs = (*statement.loose, *(mention.runs if mention else ()))
    return [provision for run in runs if run.start not in exception for provision in run.provisions]


def _in_document(findings: Findings, statement: Statement, mention: Mention) -> Unparsed:
    cited = _cited(findings, statement, mention)
    is_located = all(provision.is_located for provision in cited)
    return _unparsed(findings, statement, mention.target, [one.article for one in cited if is_located], True)


def _in_scope(findings: Findings, statement: Statement) -> Iterator[Unparsed]:
    scope = findings.scopes.around(statement.node)
    cited = [provision.seen_from(scope.within) for provision in _cited(findings, statement)]
    is_located = all(cited) and not scope.attachment
    provisions = [one.article.under(scope.within) for one in cited if one and is_located] or [scope.within]
    nameless = [Target(None)] * (findings.scopes.title_amends and bool(cited))
    for target in [mention.target for mention in scope.mentions] or nameless:
        yield _unparsed(findings, statement, target, provisions, len(scope.mentions) == 1)


def _unparsed(
    findings: Findings, statement: Statement, target: Target, provisions: Sequence[Provision], explicit: bool
) -> Unparsed:
    wording, scope = findings.reading.wording, findings.scopes.around(statement.node)
    common = findings.common(statement, target, dict.fromkeys(provisions))
    in_annex = scope.attachment or ANNEXED.search(wording, *bounds(statement.span))
    common["partial"], common["explicit"] = True, explicit
    common["part"] = "annex" if in_annex and not common["target"].provisions else None
    return Unparsed(**common)
