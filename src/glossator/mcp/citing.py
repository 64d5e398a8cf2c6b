"""The tool `citing_cases`."""

import datetime
from collections import Counter
from typing import Annotated

from msgspec import Meta

from glossator.answers import NAMESAKE, OBJECTIONS, Edge
from glossator.library.finding import Name
from glossator.mcp.desk import ENGLISH, Desk, Quoted, jurisdiction_of
from glossator.mcp.forms import Answer, Evidence, Named, Provision, Query, Request, listed, remarked
from glossator.writers.wording import RELATIONS, STANDINGS, whose

NOT_GOOD_LAW = (
    "Absence of negative treatment does not make a case good law: half or more of negative treatments are missed,"
    " and about one in four that is given is wrong. Read the quoted sentence."
)
_BY_MODELS = "Citations and their treatment are found by rules and models, which miss some."
_ONE_OF_SEVERAL = "the quote is one of {count} mentions, and `provisions` are those of all; ask for one to get its own"


class CitingRequest(Request, frozen=True, kw_only=True):
    query: Query
    provision: Provision = ""


class Citing(Evidence, frozen=True, kw_only=True):
    treatment: Annotated[str, Meta(description='"none" is a bare mention.')]
    negative: bool = False
    court: str | None = None
    date: datetime.date | None = None
    bench: int | None = None
    provisions: str | None = None
    at: Annotated[int | None, Meta(description="Give it to `paragraphs`, with quoted_id.")] = None
    caution: str | None = None


class CitingAnswer(Answer, frozen=True, kw_only=True):
    document: Named
    provision: str | None = None
    reason: str | None = None
    negative: int
    counts: Annotated[dict[str, int], Meta(description="Of `citing`, by treatment.")]
    citing: tuple[Citing, ...] = ()
    citing_counterpart: Annotated[tuple[Citing, ...], Meta(description="The section in the old or new code.")] = ()


def citing_cases(desk: Desk, asked: CitingRequest) -> CitingAnswer:
    """The judgments in the library that cite an Indian case, statute or section ("Section 302 IPC"), each with its
    treatment and the sentence that shows it. Negative treatment comes first. It cannot say that a case is good law.
    For a Vietnamese law it lists the instruments that guide, amend or cite it."""
    document, _ = desk.identify(asked.query, asked.provision)
    found = desk.library.show(Name(asked.query), provisions=desk.provisions(asked.query, asked.provision))
    edges = list(found.incoming)  # for Indian law, the gravest is first
    if jurisdiction_of(document) == "vn":
        edges.sort(key=lambda edge: list(RELATIONS).index(edge.relation))
    unsure = sum(not edge.resolved for edge in edges)
    gaps = [
        NOT_GOOD_LAW if document.identity.type in ("judgment", "case") else None,
        f"Citations that may mean another document: {unsure}." if unsure else None,
    ]
    return CitingAnswer(
        document=desk.named(document),
        provision=listed(*found.provisions, separator=", "),
        reason=found.reason,
        negative=sum(edge.is_negative for edge in edges),
        counts=dict(Counter(edge.verdict for edge in edges)),
        citing=tuple(citing_row(desk, edge) for edge in edges),
        citing_counterpart=tuple(citing_row(desk, edge) for other in found.counterparts for edge in other.citing),
        completeness=desk.completeness([jurisdiction_of(document)], gaps, [_BY_MODELS]),
    )


def citing_row(desk: Desk, edge: Edge) -> Citing:
    is_judgment, actor = jurisdiction_of(edge.source) == "in", edge.source.identity
    return Citing(
        treatment=edge.verdict,
        negative=edge.is_negative,
        court=actor.court,
        date=actor.issued,
        bench=edge.source.bench,
        provisions=listed(*edge.provisions, separator=", "),
        at=edge.quote_at if is_judgment else None,
        caution=remarked(
            edge.partial and "in part",
            STANDINGS.get(edge.standing or ""),
            whose(edge.opinion, ENGLISH) or (not edge.for_court and "not from the opinion of the court"),
            edge.objection and OBJECTIONS[edge.objection],
            edge.by_name_alone and "cited by name alone",
            not edge.resolved and (NAMESAKE if is_judgment else "another document may be meant"),
            edge.mentions > 1 and len(edge.provisions) > 1 and _ONE_OF_SEVERAL.format(count=edge.mentions),
        ),
        **evidence_of(desk, edge),
    )


def evidence_of(desk: Desk, edge: Edge) -> Quoted:
    """The quoted judgment may only report what another did."""
    mention = next((one.place for one in edge.places if one.start == edge.quote_at), None)
    quoted = desk.quoted(edge.quote, edge.quoted_from, mention or edge.provision)
    if edge.quoted_from != edge.source:
        quoted["by"] = edge.source.dated_label
    elif not edge.treatment and edge.by not in (edge.source.identity.court, "this court"):
        quoted["by"] = edge.by
    return quoted
