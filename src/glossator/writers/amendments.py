"""The changes to a text by the document that makes them, and places for those that were not applied."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from glossator.answers import Instrument
from glossator.texts import Change, Comparison, DatedText, TextNode
from glossator.writers.pieces import walk

_LETTERED = re.compile(r"(\S+ \d+)([^\W\d])")  # "Điều 217a"


@dataclass(frozen=True, slots=True)
class Amendment:
    """All that one document does to a text."""

    by: Instrument | None
    """None for the events that users added."""
    applied: tuple[Change, ...]
    unapplied: tuple[Change, ...]

    @property
    def days(self) -> list[date]:
        return sorted({change.date for change in (*self.applied, *self.unapplied) if change.date})

    @property
    def is_held(self) -> bool:
        return not self.by or bool(self.by.source)

    @property
    def reasons(self) -> dict[str, list[Change]]:
        """What was not applied, by why."""
        found: defaultdict[str, list[Change]] = defaultdict(list)
        for change in self.unapplied:
            found[(change.reason or "").rstrip(".")].append(change)
        return found


def amendments(answer: DatedText | Comparison) -> list[Amendment]:
    """In order of effect. Those without a date come last."""
    groups: dict[str, tuple[Instrument | None, list[Change], list[Change]]] = {}
    for changes, is_applied in ((answer.changes, True), (answer.unapplied, False)):
        for change in changes:
            _, applied, unapplied = groups.setdefault(change.by.key if change.by else "", (change.by, [], []))
            (applied if is_applied else unapplied).append(change)
    found = (Amendment(by, tuple(applied), tuple(unapplied)) for by, applied, unapplied in groups.values())
    return sorted(found, key=lambda amendment: amendment.days[:1] or [date.max])


def with_missing_articles(text: DatedText) -> Sequence[TextNode]:
    """An article whose insertion was not applied gets its number and its note, where it would stand."""
    missing: defaultdict[str, list[int]] = defaultdict(list)
    for index in (index for node in text.nodes if node.kind == "document" for index in node.unapplied):
        missing[text.unapplied[index].provision or ""].append(index)
    articles = {node.citation: node for node in walk(text.nodes if missing else ()) if node.kind == "article"}
    after: defaultdict[str, list[TextNode]] = defaultdict(list)
    for citation, indexes in sorted(missing.items()):
        if (lettered := _LETTERED.fullmatch(citation)) and lettered[1] in articles and citation not in articles:
            number, letter = lettered.groups()
            earlier = (articles.get(number + chr(code)) for code in reversed(range(ord("a"), ord(letter))))
            before, address = (
                next(filter(None, earlier), articles[number]),
                articles[number].id + letter.replace("đ", "dd"),
            )
            after[before.id].append(TextNode(address, "article", citation, citation, unapplied=tuple(indexes)))

    def filled(nodes: Sequence[TextNode]) -> Iterator[TextNode]:
        for node in nodes:
            yield node if node.kind == "article" else replace(node, children=tuple(filled(node.children)))
            yield from after.get(node.id, ())

    return list(filled(text.nodes)) if after else text.nodes
