"""The full table of a judgment's authorities: every mention of each, by the section that it cites."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from glossator.answers import Mention
from glossator.briefs import ListedAuthority
from glossator.document import Document, Reference
from glossator.india.brief.authorities import authority_key, authority_row
from glossator.india.brief.extracts import Excerpter
from glossator.india.brief.mentions import WEIGHT, deciding, is_courts, mention_of, opinion_holding
from glossator.india.citations.provision_numbers import section_of, section_order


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
    verdict = deciding(document, references)
    row = authority_row(verdict, references, excerpter)
    naming = next((one for one in references if one.targets[0].name), references[0])
    target = naming.targets[0]
    year = target.year if target.type == "statute" and not target.key else None
    name = target.key if target.type == "statute" and target.key else _joined(target.name, target.key, year)

    mentions: defaultdict[str | None, list[Mention]] = defaultdict(list)
    for reference in references:
        mention = mention_of(document, reference.start, excerpter)
        for section in {section_of(cited) for cited in reference.targets[0].provisions} or [None]:
            mentions[section].append(mention)
    by_section = {
        section: tuple(mentions[section]) for section in sorted(mentions, key=lambda one: section_order(one or ""))
    }
    aside = None if is_courts(document, verdict) else opinion_holding(document.opinions, document.footnotes, row.start)
    return ListedAuthority(replace(row, name=name), naming, by_section, aside)


def _joined(*parts: object) -> str:
    return ", ".join(dict.fromkeys(str(part) for part in parts if part))
