"""A task of a Label Studio export: what its annotators submitted, and the stretches of its text that they marked."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from glossator.document import Sentence
from glossator.errors import ReadError
from glossator.readers.layout.lost_letters import refuse_lost_letters

Fields = Mapping[str, Any]
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_SPACE = re.compile(r"\s|\\[nr]")  # a region's own text has its line breaks written out


@dataclass(frozen=True, slots=True)
class Region:
    start: int
    end: int
    id: str | None
    labels: tuple[str, ...]
    choices: tuple[str, ...]
    words: str | None
    """What the export says stands there."""


def submitted(task: Fields) -> list[Fields]:
    """Its annotations, with any that is marked as the ground truth first. Skipping a task leaves a cancelled one."""
    annotations = _objects(task, "annotations") or _objects(task, "completions")  # their name before version 1
    kept = [one for one in annotations if not (one.get("was_cancelled") or one.get("skipped"))]
    return sorted(kept, key=lambda one: not one.get("ground_truth"))


def regions(annotation: Fields, text: str) -> list[Region]:
    """Its marked stretches, in code points. A choice that was made for one has the same id and offsets."""
    found: dict[tuple[int, int, str | None], Region] = {}
    for region in (_region(result) for result in _objects(annotation, "result") if _marks_text(result)):
        if known := found.get(key := (region.start, region.end, region.id)):
            region = replace(known, labels=known.labels + region.labels, choices=known.choices + region.choices)
        found[key] = region
    given = list(found.values())
    for counted in _countings(given, text):
        if all(_fits(region, text) for region in counted):
            return counted
    start, end = next((region.start, region.end) for region in given if not _fits(region, text))
    if not 0 <= start <= end <= len(text):
        raise ReadError("the span {start} to {end} lies outside its text", start=start, end=end)
    raise ReadError("the span {start} to {end} was marked on other words than its text has there", start=start, end=end)


def other_results(annotation: Fields) -> list[str]:
    """The type of each result that marks no stretch: a relation, or a choice or a note on the whole text."""
    return [str(result.get("type")) for result in _objects(annotation, "result") if not _marks_text(result)]


def given_sentences(task: Fields, text: str) -> tuple[Sentence, ...]:
    """Regions are sentences when they cover the text; entities do not."""
    spans = [Sentence(one.start, one.end, id=one.id) for first in submitted(task)[:1] for one in regions(first, text)]
    if sum(span.end - span.start for span in spans) > 2 * len(text):
        return ()  # sentences do not lie on top of each other
    if sum(len("".join(text[span.start : span.end].split())) for span in spans) <= 0.8 * len("".join(text.split())):
        return ()
    refuse_lost_letters(text)  # as cleaning would, which a text with its own sentences goes without
    return tuple(sorted(spans, key=lambda span: span.start))


def _objects(holder: Fields, name: str) -> list[Fields]:
    values = holder.get(name) or []
    if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
        raise _malformed(name)
    return values


def _marks_text(result: Fields) -> bool:
    return isinstance(value := result.get("value"), dict) and "start" in value


def _region(result: Fields) -> Region:
    value = result["value"]
    words, name = value.get("text"), result.get("id")
    return Region(
        _offset(value, "start"),
        _offset(value, "end"),
        None if name is None else str(name).encode(errors="replace").decode(),
        _names(value, "labels"),
        _names(value, "choices"),
        words if isinstance(words, str) else None,  # a note on the region is a list
    )


def _offset(value: Fields, name: str) -> int:
    if not re.fullmatch(r"-?\d{1,12}(?:\.0)?", str(value.get(name))):
        raise _malformed(name)
    return int(float(value[name]))


def _names(value: Fields, name: str) -> tuple[str, ...]:
    names = value.get(name) or []
    if not isinstance(names, list) or not all(isinstance(one, str) for one in names):
        raise _malformed(name)
    return tuple(names)


def _malformed(name: str) -> ReadError:
    return ReadError('its "{field}" is not as Label Studio writes it for a text', field=name)


def _countings(given: list[Region], text: str) -> Iterator[list[Region]]:
    """Label Studio counts code points. Some of its versions count an emoji as two, or a Windows line break as one."""
    yield given
    yield _shifted(given, [found.start() + n for n, found in enumerate(_TWO_UNITS.finditer(text))], -1)
    yield _shifted(given, [found.start() - n for n, found in enumerate(re.finditer("\r\n", text))], 1)


def _shifted(given: Sequence[Region], places: Sequence[int], step: int) -> list[Region]:
    def shift(offset: int) -> int:
        return offset + step * bisect_left(places, offset)

    return [replace(region, start=shift(region.start), end=shift(region.end)) for region in given]


def _fits(region: Region, text: str) -> bool:
    return 0 <= region.start <= region.end <= len(text) and (
        not region.words or _SPACE.sub("", region.words) == _SPACE.sub("", text[region.start : region.end])
    )
