"""The tools, with their schemas; and one call, from its arguments to a page or a refusal."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

from glossator.errors import GlossatorError, ModelError
from glossator.mcp import briefs, checking, citing, paragraphs, searching, statuses, texts
from glossator.mcp.desk import Desk, Office
from glossator.mcp.forms import Answer, Request
from glossator.mcp.paging import PAGE, Json, abridged, page_of

_LOG = logging.getLogger("glossator")
_ATTEMPTS, _KEPT_TEXTS = 3, 16
_LIBRARY = frozenset(["library", "path"])
"""The values by which an error names the library's file."""


class RefusalError(Exception):
    """Its words are fit for the assistant."""


@dataclass(frozen=True)
class Tool:
    """Its function's name, docstring and types are all that the assistant is told of it."""

    answer: Callable[[Desk, Any], Answer]

    @property
    def name(self) -> str:
        return self.answer.__name__

    @property
    def description(self) -> str:
        return " ".join((self.answer.__doc__ or "").split())

    @property
    def request(self) -> type[Request]:
        kind: type[Request] = get_type_hints(self.answer)["asked"]
        return kind

    def schemas(self) -> tuple[Json, Json]:
        return _schema(self.request), _schema(get_type_hints(self.answer)["return"])


_FUNCTIONS: list[Callable[[Desk, Any], Answer]] = [
    *(searching.search, texts.text, texts.diff, statuses.status, statuses.changes, checking.check),
    *(briefs.brief, paragraphs.paragraphs, citing.citing_cases),
]
TOOLS = {tool.name: tool for tool in map(Tool, _FUNCTIONS)}


def _schema(kind: type) -> Json:
    """The protocol wants an object at the root, where msgspec puts a reference."""
    definitions = msgspec.json.schema(kind)["$defs"]
    root: Json = definitions.pop(kind.__name__)
    return root | ({"$defs": definitions} if definitions else {})


class Caller:
    """For one thread."""

    def __init__(self, library: Path | None) -> None:
        self._office = Office(library)
        self._texts: dict[str, str] = {}
        """By cursor, so that the assistant need not write a contract out again for each page."""

    def call(self, name: str, arguments: Json) -> Json:
        """Raises `RefusalError`, and nothing else."""
        try:
            return self._page(name, {key: value for key, value in arguments.items() if value is not None})
        except msgspec.ValidationError as error:
            message = f"the arguments do not fit the tool's schema: {error}"
        except ModelError as error:  # which names a folder
            _LOG.error("%s", error)
            message = "a model could not be loaded; install Glossator again"
        except GlossatorError as error:
            message = _without_path(error)
        except Exception:
            _LOG.exception("%s failed", name)
            message = "a fault in Glossator stopped this answer; the server's log has the details"
        raise RefusalError(abridged(message, PAGE // 2))

    def _page(self, name: str, arguments: Json) -> Json:
        if not (tool := TOOLS.get(name)):
            raise GlossatorError(f"there is no such tool; there are {', '.join(TOOLS)}")
        asked = msgspec.convert(arguments, tool.request, strict=False)
        if asked.cursor and getattr(asked, "text", None) == "" and not getattr(asked, "query", ""):
            if asked.cursor not in self._texts:
                raise GlossatorError("the text of that cursor is not known; give it again")
            asked = msgspec.structs.replace(asked, text=self._texts[asked.cursor])
        page = page_of(self._answer(tool, asked), asked.cursor)
        if (cursor := page["page"].get("next_cursor")) and (text := getattr(asked, "text", "")):
            self._texts = dict([*self._texts.items(), (cursor, text)][-_KEPT_TEXTS:])
        return page

    def _answer(self, tool: Tool, asked: Request, attempts: int = _ATTEMPTS) -> Answer:
        """The file is read without a lock, and a write that overtakes the reading makes it start again."""
        try:
            with self._office.desk() as desk:
                return tool.answer(desk, asked)
        except GlossatorError as error:
            if attempts == 1 or _LIBRARY.isdisjoint(error.message.values):
                raise
        return self._answer(tool, asked, attempts - 1)


def _without_path(error: GlossatorError) -> str:
    template, values = error.message.template, error.message.values
    return str(GlossatorError(template, **values | dict.fromkeys(_LIBRARY.intersection(values), "the library")))
