"""References as marks in a text: their links, their labels and where their previews come from."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from glossator.document import Document, Identity, Reference
from glossator.language import Translator
from glossator.texts import DatedText, Places
from glossator.writers.marking import Mark, tag
from glossator.writers.wording import DOUBTFUL, verdict


class Lead(NamedTuple):
    """Where a reference leads, by a server that has a library."""

    address: str | None = None
    """Of the first thing that it cites and that can be read."""
    previews: tuple[str, ...] = ()
    """An address for each document that it cites."""


Link = Callable[[Reference, Identity], Lead]
"""Is given a reference, and the document whose words it is."""
_TAGGED = ("expires", "supersedes", "suspends", "amends", "corrects", "guides", "overruled", "not_relied_on")


def unlinked(reference: Reference, citing: Identity) -> Lead:
    """For a file that stands alone."""
    return Lead()


def reference_marks(document: Document, say: Translator, link: Link = unlinked, prefix: str = "") -> Iterator[Mark]:
    """For a document as it was written."""
    places = Places(document.outline)
    for reference in document.references:
        yield _mark(reference, link(reference, document.identity), places, say, prefix)


def dated_marks(text: DatedText, say: Translator, link: Link = unlinked, prefix: str = "") -> dict[str, list[Mark]]:
    """By the id of each node, with offsets in its words. The page puts `prefix` before the ids of its elements."""
    places = Places(node for top in text.nodes for node in top.walk())
    return {
        node_id: [_mark(one.reference, link(one.reference, one.by.identity), places, say, prefix) for one in mentions]
        for node_id, mentions in (text.mentions or {}).items()
    }


def _mark(reference: Reference, lead: Lead, places: Places, say: Translator, prefix: str = "") -> Mark:
    is_internal, relation = reference.type == "internal", say(verdict(reference))
    address, facts, ids = lead.address, [relation, say("in part") if reference.partial else ""], []
    provisions = [provision for target in reference.targets for provision in target.provisions]
    if is_internal:
        found = {provision: places.id_of(provision) for provision in provisions}
        ids = list(dict.fromkeys(prefix + one for one in found.values() if one))
        address, facts = f"#{ids[0]}" if ids else None, []
        if not lead.previews and (missing := [provision for provision, one in found.items() if not one]):
            facts = [say("This text has no {what}.", what=", ".join(missing))]
    elif not lead.previews:
        facts += [", ".join(provisions), *(target.number or target.name or "" for target in reference.targets)]
    attributes: dict[str, object] = {
        "class": f"ref {'internal' if is_internal else reference.relation}"
        + " doubtful" * (reference.confidence < DOUBTFUL and not reference.evidence)
        + " unlinked" * bool(lead.previews and not address),
        "href": address,
        "tabindex": None if address else 0,
        "data-about": " · ".join(filter(None, facts)) or None,
        "data-preview": " ".join(lead.previews) or None,
        "data-places": " ".join(ids) if ids and not lead.previews else None,
    }
    name = "a" if address else "span"
    label = Markup('<b class="tag">{}</b>').format(relation) if reference.relation in _TAGGED else Markup()
    return Mark(reference.start, reference.end, tag(name, attributes), Markup(f"</{name}>"), label)
