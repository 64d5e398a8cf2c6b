"""A reference as a mark in the text: its link, its label and what its preview starts with."""

from collections.abc import Callable

from markupsafe import Markup

from glossator.document import Reference, Target
from glossator.language import Translator
from glossator.writers.marking import Mark, anchor, tag
from glossator.writers.wording import DOUBTFUL, verdict

Link = Callable[[Target], str | None]
"""Where a cited document can be read, if anywhere."""
_TAGGED = ("expires", "supersedes", "suspends", "amends", "corrects", "guides", "overruled", "not_relied_on")


def reference_mark(reference: Reference, say: Translator, link: Link) -> Mark:
    target = reference.targets[0]
    provision = target.provisions[0] if target.provisions else None
    is_internal = reference.type == "internal"
    page = "" if is_internal else link(target)
    relation = say(verdict(reference))
    facts = [
        relation,
        say("in part") if reference.partial else "",
        target.number or target.key,
        ", ".join(target.provisions[:6]),
    ]
    attributes: dict[str, object] = {
        "class": f"ref {'internal' if is_internal else reference.relation}"
        + " doubtful" * (reference.confidence < DOUBTFUL and not reference.evidence),
        "data-about": " · ".join(filter(None, facts)),
        "data-provision": provision,
    }
    if page is None:
        name, attributes = "span", attributes | {"tabindex": 0}
    else:
        name, attributes = "a", attributes | {"href": page + (f"#{anchor(provision)}" if provision else "")}
    prefix = Markup('<b class="tag">{}</b>').format(relation) if reference.relation in _TAGGED else Markup()
    return Mark(reference.start, reference.end, tag(name, attributes), Markup(f"</{name}>"), prefix)
