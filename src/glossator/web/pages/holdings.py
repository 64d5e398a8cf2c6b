"""Choosing and removing what the library holds."""

from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import Form, Query
from fastapi.responses import Response

from glossator.answers import Copy, Edge, Instrument
from glossator.library.finding import Name
from glossator.library.library import Library
from glossator.web.context import Context
from glossator.web.pages import common
from glossator.web.pages.common import Citation, page_router, see
from glossator.web.refusals import RequestError

router = page_router()

_ACTING = ("expires", "supersedes", "suspends", "amends", "corrects")


@router.post("/copy")
def choose_copy(
    context: Context,
    copy_id: Annotated[str, Form()],
    verdict: Annotated[Literal["choose", "unchoose"], Form()],
    back: Annotated[str, Form()] = "",
) -> Response:
    with context.library() as library:
        (library.choose if verdict == "choose" else library.unchoose)(Name(copy_id))
    return common.back(context, back)


@router.get("/remove")
def confirm_removal(context: Context, q: Citation) -> Response:
    """`q` names a document, or one copy by its id."""
    with context.library() as library, library.transaction():
        document, going, staying = _parted(library, q)
        acts = [] if staying else list(filter(_bears_on_target, library.show(document).outgoing))
        corrections = library.corrections(document)
    return context.render(
        "remove.html", document=document, going=going, staying=staying, acts=acts, corrections=corrections
    )


@router.post("/remove")
def remove(context: Context, q: Annotated[str, Form(max_length=500)]) -> Response:
    with context.library() as library:
        document, _, staying = _parted(library, q)
        library.remove(Name(q) if staying else document)
    return see(f"/removed?{urlencode({'key': document.key, 'name': document.label[:1000]})}")


@router.get("/removed")
def removed(context: Context, key: Citation, name: Annotated[str, Query(max_length=1000)]) -> Response:
    """What the library says of the document now, if anything."""
    with context.library() as library, library.transaction():
        answer = library.status(key)
    is_known = answer.document and answer.document.key == key
    return context.render("removed.html", label=name, answer=answer if is_known else None)


def _parted(library: Library, query: str) -> tuple[Instrument, list[Copy], list[Copy]]:
    """The document, the copies that would go, and those that would stay."""
    document = library.instrument(Name(query))
    if not (copies := library.copies(document)):
        raise RequestError(
            404, "{query}: the library knows of this document, but does not hold its text", query=document.label
        )
    going = [copy for copy in copies if copy.id == query] or copies
    return document, going, [copy for copy in copies if copy not in going]


def _bears_on_target(edge: Edge) -> bool:
    """What other judgments report of a case stays when it goes."""
    return edge.standing != "reported" and (edge.is_negative or edge.relation in _ACTING)
