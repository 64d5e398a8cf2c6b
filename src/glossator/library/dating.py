"""Answer a query with the text that it names, as it read on a date."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from glossator.answers import INDIAN_TYPES
from glossator.library.citator import Citator
from glossator.texts import DatedText
from glossator.vietnam.front import WHOLE, Provision, mentions_in


def text(citator: Citator, query: str, on: date, also: Sequence[str], mentions: bool = False) -> DatedText:
    status, say = citator.status(query, on, also), citator.say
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
    # A provision that is nowhere on the date is accounted for only if it is known to have gone, or to be coming.
    is_missing = len(found.nodes) != len(provisions or [WHOLE]) and not any(one.is_range for one in provisions)
    is_accounted_for = not is_missing or (not found.nodes and status.status in ("expired", "not_yet_in_force"))
    return replace(
        answer,
        text="\n".join(line for node in found.nodes for line in node.lines) if found.nodes else None,
        complete=is_accounted_for and not (found.unapplied or doubts or status.stale),
        changes=found.changes,
        unapplied=found.unapplied,
        reason=" ".join([status.reason, *doubts]),
        nodes=found.nodes,
        mentions=mentions_in(citator.historian, document, found.drafts) if mentions else None,
    )
