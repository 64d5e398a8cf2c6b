"""Turn a parsed document's mentions and provisions into references with targets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from glossator.document import Operation, Reference, Target
from glossator.text.tokens import Tokens
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.runs import Run
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.confidence import chance, confidence_in
from glossator.vietnam.detailing import Detailing
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.findings import Findings
from glossator.vietnam.settling import Settlement, stated_relation
from glossator.vietnam.structure.provisions import WHOLE, Provision, Unit

_OWNER = "','? (<of> | <belonging_to>) | <citations.treaties_and_forms>"
_OF = rule(f"{_OWNER} | !<rules> <citations.other_texts>")
_OF_ANOTHER = rule(f"{_OWNER} | <citations.other_texts>")
_THIS_INSTRUMENT = rule("<this_document>")


def find_references(findings: Findings, settlement: Settlement) -> tuple[Reference, ...]:
    acting = {(one.start, cited): one for one in findings.operations for cited in one.target.provisions}
    references: list[Reference] = []
    detailing = Detailing(findings)
    for statement in findings.reading.statements:
        governed = defaultdict(list)
        for mention in statement.mentions:
            head = mention.head if mention.head and mention.head.start >= statement.start else mention
            governed[head].append(mention)
        references += (_external(findings, settlement, statement, mentions) for mentions in governed.values())
        if statement.internal or statement.loose:
            references += _of_provisions(findings, acting, detailing, statement)
    return tuple(sorted(references, key=lambda reference: (reference.start, -reference.end)))


def _external(findings: Findings, settlement: Settlement, statement: Statement, mentions: list[Mention]) -> Reference:
    first, tokens = mentions[0], findings.reading.tokens
    verdict, stop, kind = settlement.verdicts[first], first.stop, first.type
    if span := first.extracted:
        stop, kind = stop if first.name and first.target.key else span.stop, span.label.type
    return Reference(
        *tokens.offsets(first.start, stop),
        tokens.written(first.start, stop),
        kind,
        verdict.relation,
        confidence_in(first, verdict),
        verdict.partial,
        tuple(_target(findings, mention) for mention in mentions),
        str(statement.node.provision) or None,
    )


def _target(findings: Findings, mention: Mention) -> Target:
    acted_on = (cited for operation in findings.by_mention.get(mention, ()) for cited in operation.target.provisions)
    return replace(mention.target, provisions=tuple(dict.fromkeys([*acted_on, *_located(mention.runs, WHOLE)])))


def _located(runs: Iterable[Run], place: Provision) -> tuple[str, ...]:
    located = (provision.seen_from(place) for run in runs for provision in run.provisions)
    return tuple(str(provision) for provision in located if provision)


def _beside(place: Provision, cited: str) -> str:
    """An attached regulation numbers its articles afresh, so in one of them "Điều 1 Quy chế này" is its own."""
    is_attached = {Unit.ANNEX, Unit.ARTICLE} <= {unit for unit, _ in place.steps}
    return str(Provision.parse(cited).under(Provision(place.steps[:1]))) if is_attached else cited


def _is_of_another(tokens: Tokens, run: Run) -> bool:
    """A treaty or a standard may be named by its initials alone: "Phụ lục II CITES"."""
    word = tokens.word(run.stop)
    is_acronym = len(word) > 3 and word.isascii() and word.isupper() and not tokens.word(run.start).isupper()
    return is_acronym or bool(_OF_ANOTHER.at(tokens, run.stop))


def _of_provisions(
    findings: Findings, acting: dict[tuple[int, str], Operation], detailing: Detailing, statement: Statement
) -> Iterator[Reference]:
    """Provisions of this document ("internal"), or of one that only a lead-in or the title names ("provision")."""
    node, tokens, own = statement.node, findings.reading.tokens, findings.reading.header.identity
    scope, sentence = findings.scopes.at(node), tokens.starts[statement.start]
    for run, is_loose in [*((run, False) for run in statement.internal), *((run, True) for run in statement.loose)]:
        target, kind = findings.by_run.get(run.start), "provision"
        is_open = is_loose and not target and not _OF.at(tokens, run.stop)
        if detailed := detailing.scope(statement, run) if is_open else None:
            target = replace(detailed.target, provisions=_located([run], detailed.within))
        elif is_loose and (statement.mentions or (not target and _is_of_another(tokens, run))):
            continue
        elif not target and (node.quoted or (is_loose and scope.mentions)):
            # In new text for another document, "Điều này" and "Luật này" are that document's.
            target = replace(scope.target, provisions=_located([run], scope.within))
        elif not target:
            provisions = _located([run], node.provision if run.says_this else WHOLE)
            if not (run.says_this or _THIS_INSTRUMENT.before(tokens, run.stop, run.start)):
                provisions = tuple(_beside(node.provision, cited) for cited in provisions)
            target, kind = Target(own.key, provisions, own.type, own.number), "internal"
        if target.provisions:
            found = (acting.get((sentence, provision)) for provision in target.provisions if kind == "provision")
            is_guided = not node.quoted and (detailed or (kind == "provision" and scope.mention in findings.guided))
            relation = stated_relation(list(filter(None, found))) or ("guides" if is_guided else "refers")
            yield Reference(
                *tokens.offsets(run.start, run.stop),
                tokens.written(run.start, run.stop),
                kind,
                relation,
                chance("provision" if kind == "provision" else "unattributed" if is_loose else "this"),
                relation in ("expires", "supersedes"),
                (target,),
                str(node.provision) or None,
            )
