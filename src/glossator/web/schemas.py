"""Records as the OpenAPI description gives them."""

from dataclasses import dataclass
from typing import Any

from glossator import document


@dataclass(frozen=True)
class Document(document.Document):
    # FastAPI cannot describe the tagged records of msgspec.
    operations: tuple[dict[str, Any], ...] = ()  # type: ignore[assignment]
