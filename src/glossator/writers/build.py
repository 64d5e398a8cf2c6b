"""BUILD's Label Studio JSON, which is also the submission format of SemEval-2023 Task 6."""

from typing import Any

from glossator.document import Document


def task(document: Document) -> dict[str, Any]:
    record = document.record or {}
    results = [
        {
            "id": sentence.id or f"{sentence.start}-{sentence.end}",
            "value": {
                "start": sentence.start,
                "end": sentence.end,
                "text": document.text[sentence.start : sentence.end],
                "labels": [sentence.role] if sentence.role else [],
            },
        }
        for sentence in document.sentences
    ]
    return {
        "id": record.get("id", document.source),
        "annotations": [{"result": results}],
        "data": {"text": document.text},
        "meta": record.get("meta", {}),
    }
