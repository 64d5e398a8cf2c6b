"""A judgment's table of authorities."""

from collections import Counter
from collections.abc import Sequence

from glossator.briefs import Authority
from glossator.document import Document, Opinion, Reference, Target
from glossator.india.brief.extracts import Excerpter
from glossator.india.brief.mentions import WEIGHT, deciding, shown_at
from glossator.india.citations.case_names import case_name_key
from glossator.india.structure.opinions import opinion_at

_MOST_ROWS, _ROWS_FOR_STATUTES, _MOST_PROVISIONS = 7, 2, 3


def authority_key(target: Target) -> str | None:
    return target.key or (case_name_key(target.name) if target.name and " v. " in target.name else None)


def list_authorities(document: Document, opinions: Sequence[Opinion] = ()) -> list[Authority]:
    """Each authority once, with its strongest treatment, the weightiest first. `opinions` limits where to look."""
    groups: dict[str, list[Reference]] = {}
    for reference in document.references:
        key = authority_key(reference.targets[0])
        if key and (not opinions or opinion_at(opinions, shown_at(reference))):
            groups.setdefault(key, []).append(reference)
    excerpter = Excerpter(document)
    rows = [(authority_row(deciding(document, group), group, excerpter), len(group)) for group in groups.values()]
    rows.sort(key=lambda counted: (WEIGHT[counted[0].relation], -counted[1], counted[0].start))
    return [row for row, _ in rows]


def weightiest(table: Sequence[Authority]) -> list[Authority]:
    """Those that a brief has room for: cases first, but never to the exclusion of statutes."""
    cases, statutes = ([row for row in table if row.type == kind] for kind in ("case", "statute"))
    shown = cases[: _MOST_ROWS - min(_ROWS_FOR_STATUTES, len(statutes))]
    return shown + statutes[: _MOST_ROWS - len(shown)]


def authority_row(strongest: Reference, references: Sequence[Reference], excerpter: Excerpter) -> Authority:
    target, at = strongest.targets[0], shown_at(strongest)
    cited = Counter(provision for reference in references for provision in reference.targets[0].provisions)
    provisions = [provision for provision, _ in cited.most_common(_MOST_PROVISIONS)]
    name = ", ".join(dict.fromkeys(filter(None, [target.name, target.key, *provisions])))
    verdict = (strongest.by, strongest.treatment, strongest.partial)
    return Authority(name, strongest.type, strongest.relation, at, excerpter.place(at), *verdict)
