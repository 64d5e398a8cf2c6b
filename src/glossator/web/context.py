"""What a request's handler works with: the library, the uploads and the reader's language."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

import jinja2
from fastapi import Depends, Request
from fastapi.responses import HTMLResponse

from glossator.analyzer import Analyzer
from glossator.answers import STALE, STATES, Instrument
from glossator.document import Document, Failure, Jurisdiction, Target
from glossator.language import Language, Translator
from glossator.library.library import Library
from glossator.web import addresses
from glossator.web.guard import UPLOAD_BYTES
from glossator.web.tray import Tray
from glossator.web.uploads import MOST_DOCUMENTS, Upload, analyze_uploads, for_keeping
from glossator.writers.templating import TEMPLATES, environment
from glossator.writers.wording import INCOMING, STANDINGS, TYPES, particulars

LANGUAGE_COOKIE = "language"


class RequestContext:
    def __init__(self, request: Request) -> None:
        self.request = request
        self._path: Path = request.app.state.library
        choices = (
            request.query_params.get("lang"),
            request.cookies.get(LANGUAGE_COOKIE),
            request.headers.get("accept-language"),
        )
        language: Language = "vi" if next(filter(None, choices), "").startswith("vi") else "en"
        self.say = Translator(language)
        self.stale = 0
        """The texts with a stale analysis, once the request has used the library."""
        self.notices: list[str] = []

    @property
    def tray(self) -> Tray:
        """Holds the batch that the path names as `token` or `batch`, and no other."""
        tray: Tray = self.request.state.tray
        return tray

    @property
    def analyzer(self) -> Analyzer:
        """With the server's models."""
        return _analyzer(self.request.app.state.models)

    def analyze(self, uploads: Iterable[Upload], jurisdiction: Jurisdiction | None = None) -> list[bytes | Failure]:
        return analyze_uploads(uploads, jurisdiction, self.request.app.state.models)

    @contextmanager
    def library(self) -> Iterator[Library]:
        with Library(self._path, create=False, language=self.say.language, notify=self.notices.append) as library:
            self.stale = library.stale
            yield library

    def keep(self, *documents: Document) -> list[Instrument]:
        """All of them or, if the request is stopped, none."""
        kept = list(map(for_keeping, documents))
        with self.library() as library, library.transaction(write=True):
            for document in kept:
                library.add(document)
            self.notices[:] = dict.fromkeys(self.notices)
            return [library.instrument(document.source) for document in kept]

    @property
    def on(self) -> date | None:
        """The date that the reader has picked, which links carry along."""
        with suppress(ValueError):
            return date.fromisoformat(self.request.query_params.get("on", ""))
        return None

    def address(self, cited: Instrument | Target, path: str = "/document") -> str | None:
        return addresses.address(cited, path, self.on)

    def render(self, template: str, status_code: int = 200, **values: object) -> HTMLResponse:
        request = self.request

        def with_query(**changes: object) -> str:
            return f"?{urlencode({**request.query_params, **changes})}"

        labels = {"STATES": STATES, "TYPES": TYPES, "INCOMING": INCOMING, "STANDINGS": STANDINGS}
        helpers = {"_": self.say, "request": request, "address": self.address, "with_query": with_query, "inline": None}
        helpers |= {"particulars": particulars, "MOST_DOCUMENTS": MOST_DOCUMENTS, "UPLOAD_BYTES": UPLOAD_BYTES}
        values["stale"] = self.say(STALE, count=self.stale) if self.stale else None
        response = HTMLResponse(_templates().get_template(template).render(**labels, **helpers, **values), status_code)
        if "lang" in request.query_params:
            response.set_cookie(LANGUAGE_COOKIE, self.say.language, max_age=365 * 86400, samesite="lax")
        return response


@cache
def _templates() -> jinja2.Environment:
    return environment().overlay(loader=jinja2.FileSystemLoader([Path(__file__).parent / "templates", TEMPLATES]))


@cache
def _analyzer(models: tuple[Path, ...]) -> Analyzer:
    return Analyzer(models=models)


Context = Annotated[RequestContext, Depends()]
