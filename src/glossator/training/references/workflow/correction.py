"""Section 4.3: tagged documents as Label Studio tasks, for people to correct, and back."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from glossator.errors import CorpusError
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


def _annotator(annotation: dict[str, Any]) -> str:
    person = annotation.get("completed_by")
    return str(person["id"] if isinstance(person, dict) else person)


def _documents(file: Path, annotator: str | None) -> Iterator[TaggedDocument]:
    for place, task in label_studio.tasks(file):
        try:
            submitted = {_annotator(one): one for one in task.get("annotations", []) if not one.get("was_cancelled")}
            if annotator is None and len(submitted) > 1:
                raise CorpusError(f"{place}: annotators {', '.join(submitted)} labelled it; choose with --annotator")
            chosen = submitted.get(annotator) if annotator else next(iter(submitted.values()), None)
            if chosen is None:
                label_studio.log.warning("%s: has no such annotation; left out", place)
                continue
            text, regions = task["data"]["text"], dict[str, dict[str, Any]]()
            for result in chosen["result"]:
                regions.setdefault(result["id"], {}).update(result["value"])
            references = sorted(_tagged(place, text, region) for region in regions.values())
            name = str(task["data"].get("name") or task["id"])
        except (KeyError, TypeError, AttributeError) as error:
            raise CorpusError(f"{place}: not in Label Studio's form ({error!r})") from error
        yield TaggedDocument(name, text, tuple(references))


def _tagged(place: str, text: str, region: dict[str, Any]) -> Tagged:
    start, end = region["start"], region["end"]
    words = text[start:end]
    if not 0 <= start < end <= len(text) or not words.strip():
        raise CorpusError(f"{place}: the span {start} to {end} holds no text")
    kinds, relations = region.get("labels", []), region.get("choices", [])
    if len(kinds) != 1 or kinds[0] not in TYPES or len(relations) != 1 or relations[0] not in _NAMED_RELATIONS:
        line = text.count("\n", 0, start) + 1
        raise CorpusError(f"{place}: {words[:80]!r}, in line {line} of its text, needs one type and one relation")
    start, end = end - len(words.lstrip()), start + len(words.rstrip())
    return Tagged(start, end, kinds[0], *_NAMED_RELATIONS[relations[0]])
