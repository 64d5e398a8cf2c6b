"""Section 4.3: tagged documents as Label Studio tasks, for people to correct, and back."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from glossator.errors import CorpusError
from glossator.readers.formats.label_studio import Fields, Region, other_results, regions, submitted
from glossator.training import label_studio
from glossator.training.references.corpus import RELATIONS, TYPES, Tagged, TaggedDocument

_RELATION_NAMES = {relation: relation[0] + " in part" * relation[1] for relation in RELATIONS}
_NAMED_RELATIONS = {name: relation for relation, name in _RELATION_NAMES.items()}
CONFIGURATION = f"""<View>
  <Labels name="type" toName="text">{"".join(f'<Label value="{kind}"/>' for kind in TYPES)}</Labels>
  <Text name="text" value="$text"/>
  <Choices name="relation" toName="text" perRegion="true" required="true">
    {"".join(f'<Choice value="{name}"/>' for name in _NAMED_RELATIONS)}
  </Choices>
</View>
"""


def to_task(document: TaggedDocument) -> dict[str, Any]:
    """The references are predictions, so that a task counts as annotated only once a person has submitted it."""
    results = []
    for i, tagged in enumerate(document.references):
        span = {"start": tagged.start, "end": tagged.end, "text": document.segmented[tagged.start : tagged.end]}
        region = {"id": f"r{i}", "to_name": "text"}
        relation = _RELATION_NAMES[tagged.relation, tagged.partial]
        results.append({**region, "from_name": "type", "type": "labels", "value": {**span, "labels": [tagged.type]}})
        results.append({**region, "from_name": "relation", "type": "choices", "value": {**span, "choices": [relation]}})
    return {"data": {"name": document.name, "text": document.segmented}, "predictions": [{"result": results}]}


def read_export(file: Path, annotator: str | None = None) -> list[TaggedDocument]:
    """Each task as one annotator, named by id, last submitted it. None takes the only annotation that a task has."""
    documents = list(_documents(file, annotator))
    if not documents:
        raise CorpusError(f"{file}: no task has a submitted annotation" + (f" by {annotator}" if annotator else ""))
    return documents


def _annotator(annotation: Fields) -> str:
    person = annotation.get("completed_by")
    return str(person.get("id") if isinstance(person, dict) else person)


def _documents(file: Path, annotator: str | None) -> Iterator[TaggedDocument]:
    left_out = Counter[str]()
    for number, (place, task) in enumerate(label_studio.tasks(file), start=1):
        with label_studio.naming(place):
            by_person = {_annotator(one): one for one in submitted(task)}
            if annotator is None and len(by_person) > 1:
                raise CorpusError(f"{place}: annotators {', '.join(by_person)} labelled it; choose with --annotator")
            chosen = by_person.get(annotator) if annotator else next(iter(by_person.values()), None)
            if chosen is None:
                left_out["tasks of other annotators" if by_person else label_studio.why_unsubmitted(task)] += 1
                continue
            left_out.update(f"results of the type {kind[:40]!r}" for kind in other_results(chosen))
            text = label_studio.text_of(task)
            references = sorted(to_tagged(place, text, region) for region in regions(chosen, text))
        yield TaggedDocument(str(task["data"].get("name") or task.get("id", number)), text, tuple(references))
    label_studio.count_aloud(file, left_out)


def to_tagged(place: str, text: str, region: Region) -> Tagged:
    start, end, kinds, relations = region.start, region.end, region.labels, region.choices
    if not (words := text[start:end]).strip():
        raise CorpusError(f"{place}: the span {start} to {end} holds no text")
    if len(kinds) != 1 or kinds[0] not in TYPES or len(relations) != 1 or relations[0] not in _NAMED_RELATIONS:
        line = text.count("\n", 0, start) + 1
        raise CorpusError(f"{place}: {words[:80]!r}, in line {line} of its text, needs one type and one relation")
    start, end = end - len(words.lstrip()), start + len(words.rstrip())
    return Tagged(start, end, kinds[0], *_NAMED_RELATIONS[relations[0]])
