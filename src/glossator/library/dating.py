"""Answer a query with the text that it names, as it read on a date."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from glossator.answers import INDIAN_TYPES, Status
from glossator.library.citator import Citator
from glossator.texts import Change, DatedText, TextNode, Words
from glossator.vietnam.front import WHOLE, Contents, Provision, mentions_in


def text(citator: Citator, query: str, on: date, also: Sequence[str], mentions: bool = False) -> DatedText:
    status = citator.status(query, on, also)
    if also and not status.provisions:  # they were not understood, and the whole law is no answer
        return replace(of_status(citator, replace(status, document=None)), document=status.document)
    return of_status(citator, status, mentions)


def of_status(citator: Citator, status: Status, mentions: bool = False) -> DatedText:
    """The text that a status is of, on its date."""
    query, on, say = status.query, status.on, citator.say
    document, provisions = status.document, [Provision.parse(cited) for cited in status.provisions]
    answer = DatedText(
        query,
        document.key if document else None,
        ", ".join(status.provisions) or None,
        on,
        status.status,
        None,
        False,
        reason=status.reason,
        document=document,
        library_as_of=status.library_as_of,
        candidates=status.candidates,
    )
    if not document:
        return answer
    if document.identity.type in INDIAN_TYPES:
        return replace(answer, reason=say("Only Vietnamese legislation has a text on a date."))
    if not (found := citator.doctrine.text(document, provisions or [WHOLE], on, status.status)):
        return replace(answer, reason=f"{say('This library does not hold its text.')} {status.reason}")

    doubts = [say("The copies that this text rests on disagree.")] * bool(status.disagreeing)
    if not document.identity.enacted:  # a draft or a consolidated text is changed by nothing that names a number
        doubts.append(say("It is not an enacted instrument, so its changes are not known."))
    breaks = citator.doctrine.breaks(document.key, provisions)
    doubts += [say("This copy breaks off in {article}, so pages may be missing.", article=one) for one in breaks]
    nodes = tuple(with_footnotes(node, citator.historian.contents(document.key)) for node in found.nodes)
    return replace(
        answer,
        text="\n".join(line for node in nodes for line in node.lines) if nodes else None,
        complete=is_complete(status, len(nodes), found.unapplied, breaks),
        changes=found.changes,
        unapplied=found.unapplied,
        reason=" ".join([status.reason, *doubts]),
        nodes=nodes,
        mentions=mentions_in(citator.historian, document, found.drafts) if mentions else None,
    )


def is_complete(status: Status, found: int, unapplied: Sequence[Change], breaks: Sequence[Provision]) -> bool:
    """Of a text that has `found` provisions for those that the status is of."""
    is_range = any(Provision.parse(cited).is_range for cited in status.provisions)
    # A provision that is nowhere on the date is accounted for only if it is known to have gone, or to be coming.
    is_missing = found != max(len(status.provisions), 1) and not is_range
    is_accounted_for = not is_missing or (not found and status.status in ("expired", "not_yet_in_force"))
    is_enacted = bool(status.document and status.document.identity.enacted)
    return is_accounted_for and is_enacted and not (unapplied or breaks or status.disagreeing or status.stale)


def with_footnotes(node: TextNode, contents: Contents | None) -> TextNode:
    """No instruction changes them, so they are left out of the replay. They end the document's closing."""
    if node.kind != "document" or not (contents and contents.footnotes):
        return node
    notes = tuple(
        TextNode(f"footnote_{number}", "paragraph", words=(Words(contents.text[note.start : note.end]),))
        for number, note in enumerate(contents.footnotes, 1)
    )
    children = list(node.children)
    at = next((at for at, child in enumerate(children) if child.kind in ("closing", "annex")), len(children))
    closing = children.pop(at) if children[at:] and children[at].kind == "closing" else TextNode("closing", "closing")
    children.insert(at, replace(closing, children=closing.children + notes))
    return replace(node, children=tuple(children))
