"""The full table of a judgment's authorities: every mention of each, by the section that it cites."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from glossator.briefs import ListedAuthority, Mention
from glossator.document import Document, Footnote, Opinion, Reference
from glossator.india.brief.authorities import WEIGHT, authority_key, authority_row, shown_at
from glossator.india.brief.extracts import Excerpter
from glossator.india.citations.provision_numbers import section_of, section_order
from glossator.india.structure.opinions import opinion_at, speaks_for_court


def listings(document: Document) -> list[ListedAuthority]:
    """The weightiest first. What was not identified is listed too, under the name that it has, or last."""
    groups: defaultdict[tuple[str, str | None], list[Reference]] = defaultdict(list)
    for reference in document.references:
        target = reference.targets[0]
        name = target.name and f"{target.name} {target.year}"
        groups[reference.type, authority_key(target) or name].append(reference)
    excerpter = Excerpter(document)

    def rank(counted: tuple[ListedAuthority, int]) -> tuple[bool, bool, int, int]:
        listing, count = counted
        return not listing.authority.name, bool(listing.only_in), WEIGHT[listing.authority.relation], -count

    counted = [(_listing(document, references, excerpter), len(references)) for references in groups.values()]
    return [listing for listing, _ in sorted(counted, key=rank)]


def _listing(document: Document, references: Sequence[Reference], excerpter: Excerpter) -> ListedAuthority:
    """What a separate opinion makes of an authority is given only if the court's own does not cite it."""
    courts = [one for one in references if speaks_for_court(document.opinions, _in_body(document, shown_at(one)))]
    row = authority_row(courts or references, excerpter)
    naming = next((one for one in references if one.targets[0].name), references[0])
    target = naming.targets[0]
    year = target.year if target.type == "statute" and not target.key else None
    name = target.key if target.type == "statute" and target.key else _joined(target.name, target.key, year)

    mentions: defaultdict[str | None, list[Mention]] = defaultdict(list)
    for reference in references:
        mention = _mention(document, reference.start, excerpter)
        for section in {section_of(cited) for cited in reference.targets[0].provisions} or [None]:
            mentions[section].append(mention)
    by_section = {
        section: tuple(mentions[section]) for section in sorted(mentions, key=lambda one: section_order(one or ""))
    }
    return ListedAuthority(
        replace(row, name=name), naming, by_section, None if courts else _opinion(document, row.start)
    )


def _joined(*parts: object) -> str:
    return ", ".join(dict.fromkeys(str(part) for part in parts if part))


def _mention(document: Document, start: int, excerpter: Excerpter) -> Mention:
    note, place = _footnote(document, start), excerpter.place(_in_body(document, start))
    return Mention(start, f"footnote {note.label}, {place}" if note else place, _opinion(document, start))


def _opinion(document: Document, offset: int) -> Opinion | None:
    return opinion_at(document.opinions, _in_body(document, offset))


def _in_body(document: Document, offset: int) -> int:
    """A footnote belongs to the paragraph and the opinion that call it."""
    note = _footnote(document, offset)
    return note.anchor - 1 if note and note.anchor else offset


def _footnote(document: Document, offset: int) -> Footnote | None:
    index = bisect_right(document.footnotes, offset, key=lambda note: note.start)
    return document.footnotes[index - 1] if index else None
