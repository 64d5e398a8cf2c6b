"""A task of a Label Studio export."""

from collections.abc import Mapping
from typing import Any

from glossator.document import Sentence
from glossator.errors import ReadError


def _id(result: Mapping[str, Any]) -> str | None:
    return None if result.get("id") is None else str(result["id"]).encode(errors="replace").decode()


def given_sentences(task: Mapping[str, Any], text: str) -> tuple[Sentence, ...]:
    """Label Studio spans are sentences when they cover the text; entities do not."""
    try:
        results = [result for annotation in (task.get("annotations") or [])[:1] for result in annotation["result"]]
        spans = [
            Sentence(int(result["value"]["start"]), int(result["value"]["end"]), id=_id(result))
            for result in results
            if "start" in result.get("value", {})
        ]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ReadError("its annotations are not in Label Studio's form ({cause})", cause=repr(error)) from error
    if not all(0 <= span.start <= span.end <= len(text) for span in spans):
        raise ReadError("an annotation lies outside the text")
    if sum(span.end - span.start for span in spans) > 2 * len(text):
        return ()  # sentences do not lie on top of each other
    covered = sum(len("".join(text[span.start : span.end].split())) for span in spans)
    return tuple(sorted(spans, key=lambda span: span.start)) if covered > 0.8 * len("".join(text.split())) else ()
