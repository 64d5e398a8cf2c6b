"""A law that the library holds: its text on a date, its text as enacted, and a comparison of two dates."""

from datetime import date
from functools import partial
from typing import Annotated

from fastapi import Query
from fastapi.responses import Response

from glossator.answers import Instrument, Status
from glossator.library.library import Library
from glossator.texts import DatedText, Places, Version
from glossator.web import changed_provisions
from glossator.web.context import Context, Result
from glossator.web.days import OptionalDay
from glossator.web.law_links import LawLinks, eve
from glossator.web.pages.common import Citation, page_router, unresolved
from glossator.writers.amendments import amendments
from glossator.writers.dated_view import dated_view
from glossator.writers.document_view import view

router = page_router()


def page(context: Context, library: Library, held: Instrument, answer: Status) -> Response:
    render = partial(
        context.render,
        result=Result(held.short_label, answer.on),
        answer=answer,
        links=LawLinks(context.addresses, held),
        copies=library.copies(held),
        doubts=changed_provisions.doubts(answer),
        ending=changed_provisions.ending(answer),
    )
    # Nothing amends a draft, a consolidated text or a contract, so it is shown just as it was written.
    if not held.identity.enacted or context.request.query_params.get("enacted") == "1":
        written = view(library.document(held), context.say, context.analyzer.overview, context.link)
        return render("enacted.html", view=written)

    text, versions = library.text(held.key, answer.on, mentions=True), library.versions(held)
    dated = dated_view(text, context.say, context.link)
    places = Places(line.node for line in dated.lines)
    remarks = changed_provisions.remarks(places, text, answer)
    return render(
        "legislation.html",
        view=dated,
        place_of=partial(changed_provisions.place_of, places),
        amendments=amendments(text),
        remarks=remarks,
        coming=changed_provisions.coming(remarks, answer.on),
        is_summed_up=changed_provisions.marks_tell_all(text, answer),
        versions=versions,
        earlier=[version for version in versions if version.end and version.end < answer.on],
        later=[version for version in versions if version.start and answer.on < version.start],
    )


@router.get("/compare")
def compare(
    context: Context,
    q: Citation,
    start: Annotated[OptionalDay, Query(alias="from")] = None,
    end: Annotated[OptionalDay, Query(alias="to")] = None,
    provision: Citation = "",
) -> Response:
    """Without dates, it shows the last change of wording up to the version that the reader came from."""
    with context.library() as library, library.transaction():
        answer = library.status(q, end or context.on)
        if not answer.document:
            return unresolved(context, answer)
        versions = library.versions(answer.document)
        provisions = [provision] if provision else []
        if not start:
            start, last = _last_change(library.text(q, answer.on, provisions=provisions), versions)
            end = end or last
        start, end = sorted([start, end or answer.on])
        comparison = library.diff(q, start, end, provisions=provisions)
        return context.render(
            "compare.html",
            answer=answer,
            comparison=comparison,
            amendments=amendments(comparison),
            versions=versions,
            links=LawLinks(context.addresses, answer.document),
            result=Result(answer.document.short_label, end),
        )


def _last_change(text: DatedText, versions: list[Version]) -> tuple[date, date]:
    """The eve of its newest words, and the last day on which they applied. If it has none, that of its version."""
    current = next((version for version in versions if version.covers(text.on)), None)
    started = current.start if current else None
    if not (reworded := max((change.date for change in text.changes if change.date), default=None)):
        return eve(started) if started else text.on, text.on
    has_ended = current and current.status == "expired"
    return eve(reworded), eve(started) if has_ended and started and reworded < started else text.on
