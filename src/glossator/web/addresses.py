"""Where the reader shows a document."""

from datetime import date
from urllib.parse import urlencode

from glossator.answers import Instrument
from glossator.document import Target


def address(cited: Instrument | Target, path: str, on: date | None) -> str | None:
    if isinstance(cited, Target) and not (cited.key and (cited.number or cited.type in ("case", "statute"))):
        year = cited.year if cited.type != "case" else None
        query = (
            " ".join(str(part) for part in (cited.number or cited.name, year) if part)
            if cited.number or cited.name
            else ""
        )
    elif isinstance(cited, Instrument) and cited.key.startswith("unresolved:") and cited.identity.type != "case":
        query = cited.label
    else:
        query = cited.key or ""
    if isinstance(cited, Target) and cited.type in ("case", "statute") and not cited.key:
        return None
    parameters = {"q": query} | ({"on": str(on)} if on else {})
    return f"{path}?{urlencode(parameters)}" if query else None
