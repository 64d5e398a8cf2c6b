"""The tool `brief`."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from glossator.briefs import FEWEST_WORDS, WORDS, Brief
from glossator.document import Outcome
from glossator.errors import GlossatorError, JurisdictionError
from glossator.india.front import is_judgment
from glossator.mcp.desk import ENGLISH, Desk
from glossator.mcp.forms import Answer, Request, Row, Short, Text, remarked
from glossator.mcp.paragraphs import judgment
from glossator.writers import brief_notes
from glossator.writers.wording import describe, verdict_by

_A_SELECTION = (
    "A brief is a selection by models: about one in five misses or misstates a main holding."
    " Read the paragraphs before relying on it."
)


class BriefRequest(Request, frozen=True, kw_only=True):
    query: Annotated[Short, Meta(description="The name, citation or id of a judgment in the library.")] = ""
    text: Text = ""
    words: Annotated[int, Meta(ge=FEWEST_WORDS, le=10_000, description="The most in all extracts.")] = WORDS


class Extract(Row, frozen=True, kw_only=True):
    section: str
    label: str | None = None
    quote: str | None = None
    place: str | None = None
    at: Annotated[int | None, Meta(description="Give it to `paragraphs`.")] = None
    caution: str | None = None


class Authority(Row, frozen=True, kw_only=True):
    name: str
    treatment: str
    place: str | None = None


class BriefAnswer(Answer, frozen=True, kw_only=True):
    id: str | None = None
    title: str | None = None
    particulars: str
    outcome: Annotated[Outcome | None, Meta(description="Null if the ruling was not understood.")]
    extracts: tuple[Extract, ...] = ()
    authorities: tuple[Authority, ...] = ()


def brief(desk: Desk, asked: BriefRequest) -> BriefAnswer:
    """An Indian judgment on one page, in its own sentences: facts, issues, holdings, arguments, reasoning, ruling and
    outcome. Give either `query`, for one in the library, or its whole `text`. An argument or a dissent is not what the
    court held. Verify what matters with `paragraphs`."""
    if bool(asked.query) == bool(asked.text):
        raise GlossatorError("give either `query` or `text`")
    named = None
    if asked.query:
        named, document = judgment(desk, asked.query)
    elif is_judgment(asked.text):
        document = desk.office.analysed(asked.text, "in")
    else:
        raise JurisdictionError("the text was not recognised as an Indian judgment; give all of it, with its heading")
    found = desk.office.analyzers["in"].brief(document, asked.words)
    gaps = [
        _A_SELECTION,
        None if found.outcome else "The outcome was not understood.",
        f"Authorities that are left out: {found.more_authorities}." if found.more_authorities else None,
    ]
    return BriefAnswer(
        id=named.id if named else None,
        title=found.identity.title,
        particulars=describe(found.identity),
        outcome=found.outcome,
        extracts=tuple(_extracts(found)),
        authorities=tuple(
            Authority(name=one.name, treatment=verdict_by(one, ENGLISH), place=one.place) for one in found.authorities
        ),
        completeness=desk.completeness([], gaps, ["Later treatment is not shown; use `citing_cases`."]),
    )


def _extracts(found: Brief) -> Iterator[Extract]:
    """What a section lacks is a row without a quote."""
    for section in found.sections:
        title = f"{section.title} ({section.author})" if section.author else section.title
        for one in section.extracts:
            label = brief_notes.label(section, one, ENGLISH).rstrip(":") or None
            caution = remarked(section.caution, one.caution)
            yield Extract(section=title, label=label, quote=one.text, place=one.place, at=one.start, caution=caution)
        if remarks := brief_notes.remarks(found, section, ENGLISH):
            yield Extract(section=title, caution=remarked(section.caution, *remarks))
