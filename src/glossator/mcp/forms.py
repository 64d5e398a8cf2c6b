"""What every tool's request and answer have. An answer holds the fields that are declared for it, and no others.

A docstring or a `Meta` here and in the tools is part of a schema, which the assistant reads.
"""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from glossator.dates import parse_day
from glossator.library.finding import LONGEST_QUERY

LONGEST_TEXT = 500_000
Short = Annotated[str, Meta(max_length=LONGEST_QUERY)]
Query = Annotated[
    Short,
    Meta(description='A number, a name or a citation, or an id from an answer: "45/2019/QH14", "Luật Đất đai 2024".'),
]
Provision = Annotated[Short, Meta(description='Such as "khoản 1 Điều 35" or "Section 302", if not in the query.')]
Day = Annotated[Short, Meta(description="2025-07-01, or day first: 1/7/2025.")]
On = Annotated[Short, Meta(description="2025-07-01, or day first: 1/7/2025. Default: today.")]
Text = Annotated[
    str, Meta(max_length=LONGEST_TEXT, description="The words themselves, never a file's name. Omit it with a cursor.")
]


class Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    cursor: Annotated[Short, Meta(description="A page's next_cursor. Keep the other arguments the same.")] = ""


class DatedRequest(Request, frozen=True, kw_only=True):
    query: Query
    provision: Provision = ""
    on: On = ""


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Row(Record, frozen=True, kw_only=True):
    """An entry of a list that is paged. It is flat, so that one which is longer than a page can be cut."""

    continues: Annotated[tuple[str, ...], Meta(description="These fields go on from the row before.")] = ()


class Evidence(Row, frozen=True, kw_only=True):
    quote: str | None = None
    quoted_from: str | None = None
    quoted_id: str | None = None
    place: Annotated[str | None, Meta(description="The provision or paragraph in which the quote stands.")] = None
    by: Annotated[str | None, Meta(description="Who acted, if its own words are not quoted.")] = None


class Named(Record, frozen=True, kw_only=True):
    id: Annotated[str, Meta(description="Give it as the query of another call.")]
    name: str
    held: Annotated[bool, Meta(description="The library has its text.")]


class Completeness(Record, frozen=True, kw_only=True):
    complete: Annotated[bool, Meta(description="No gap is known. It says nothing of law that the library lacks.")]
    gaps: Annotated[tuple[str, ...], Meta(description="Why it is not complete.")]
    limits: Annotated[tuple[str, ...], Meta(description="What even a complete answer cannot say.")]


class Page(Record, frozen=True, kw_only=True):
    number: int
    pages: int
    total: Annotated[dict[str, int], Meta(description="The rows of each list, on all pages together.")]
    more: bool
    next_cursor: str | None = None


class Answer(Record, frozen=True, kw_only=True):
    """Its lists of rows are paged, in their order. Every other field is on every page."""

    completeness: Completeness
    page: Page | None = None


def day_or_none(written: str) -> date | None:
    return parse_day(written) if written else None


def day_or_today(written: str) -> date:
    return day_or_none(written) or date.today()


def listed(*parts: object, separator: str = "; ") -> str | None:
    """Those that are not empty, each once."""
    return separator.join(dict.fromkeys(str(part) for part in parts if part)) or None


def remarked(*remarks: object) -> str | None:
    """As `listed`, for phrases and whole sentences together. No semicolon follows a sentence."""
    said = ""
    for remark in dict.fromkeys(str(one) for one in remarks if one):
        if said.rstrip('”")').endswith((".", "?", "!")):
            said += f" {remark[0].upper()}{remark[1:]}"
        else:
            said += f"; {remark}" if said else remark
    return said or None
