"""What a request's handler works with: the library, the uploads and the reader's language."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated
from urllib.parse import parse_qs, urlencode, urlsplit

import jinja2
from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from glossator.analyzer import Analyzer
from glossator.answers import STALE, STATES, Instrument
from glossator.dates import parse_day
from glossator.document import Document, Failure, Identity, Jurisdiction, Reference
from glossator.errors import GlossatorError
from glossator.language import Translator
from glossator.library.library import Library
from glossator.library.memory import Memory
from glossator.web.addresses import Addresses
from glossator.web.fields import MOST_DOCUMENTS
from glossator.web.guard import UPLOAD_BYTES
from glossator.web.languages import LANGUAGE_COOKIE, language_of
from glossator.web.saving import detached, disposition
from glossator.web.tray import Tray
from glossator.web.uploads import Upload, analyze_uploads, for_keeping
from glossator.writers.reference_marks import Lead
from glossator.writers.templating import TEMPLATES, environment, inlined
from glossator.writers.wording import INCOMING, STANDINGS, TYPES, particulars

_MEMORY = Memory()  # a worker answers one request at a time
# A browser takes "//host" and "/\host" for another site, and first drops any tab or line break.
_OWN_ADDRESS = re.compile(r"/(?![/\\])[^\x00-\x1f]*")


@dataclass(frozen=True, slots=True)
class Result:
    """An answer that a lawyer may want on file."""

    name: str
    on: date
    """The date that it was worked out for."""


def within_site(address: str) -> str:
    """The address if it is one of this site's, and otherwise the start page."""
    return address if _OWN_ADDRESS.fullmatch(address) else "/"


class RequestContext:
    def __init__(self, request: Request) -> None:
        self.request = request
        self._path: Path = request.app.state.library
        self.say = Translator(language_of(request))
        self.stale = 0
        """The texts with a stale analysis, once the request has used the library."""
        self.notices: list[str] = []
        self._open: Library | None = None
        self._leads: dict[object, Lead] = {}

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
        language, notify = self.say.language, self.notices.append
        with Library(self._path, create=False, language=language, notify=notify, memory=_MEMORY) as library:
            self.stale = library.stale
            outer, self._open = self._open, library
            try:
                yield library
            finally:
                self._open = outer

    def keep(self, document: Document) -> Instrument:
        kept = for_keeping(document)
        with self.library() as library, library.transaction(write=True):
            library.add(kept)
            return library.instrument(kept.source)

    @property
    def on(self) -> date | None:
        """The date that the reader has picked, which links carry along."""
        with suppress(GlossatorError):
            return parse_day(self.request.query_params.get("on", ""))
        return None

    @property
    def addresses(self) -> Addresses:
        """They ask the library that is open, so render a page within its transaction."""
        return Addresses(self._open, self.on)

    def address(
        self, document: Instrument, path: str = "/document", provision: str | None = None, at: int | None = None
    ) -> str | None:
        return self.addresses.of(document, path, provision, at)

    def link(self, reference: Reference, citing: Identity) -> Lead:
        """A saved page has no server to lead to."""
        if self.saving:
            return Lead()
        alike = (reference.type, reference.targets, citing)  # a long text cites the same things over and over
        return self._leads.get(alike) or self._leads.setdefault(alike, self.addresses.lead(reference, citing))

    @property
    def saving(self) -> bool:
        """Whether the page is asked for as a file, in which no list is cut short."""
        return self.request.query_params.get("save") == "1"

    @property
    def here(self) -> str:
        """An address that shows this page again. For one that a POST gave, it is that of the form's page."""
        path, query = self.request.url.path, self.request.url.query
        if self.request.method == "POST":
            form = urlsplit(self.request.headers.get("referer", ""))
            ours = form.netloc == self.request.url.netloc and form.path != path
            path, query = (form.path, form.query) if ours else ("/", "")
        return within_site(f"{path}?{query}" if query else path)

    def with_query(self, **changes: object) -> str:
        """This page with some parameters changed. A list repeats one, and None drops it."""
        path, _, query = self.here.partition("?")
        parameters = parse_qs(query, keep_blank_values=True) | {"save": None} | changes
        given = {name: value for name, value in parameters.items() if value is not None}
        return f"{path}?{urlencode(given, doseq=True)}".removesuffix("?")

    def back_field(self) -> Markup:
        """For a POST form whose handler ends with `common.back`."""
        return Markup('<input type="hidden" name="back" value="{}">').format(self.here)

    def render(
        self, template: str, status_code: int = 200, *, result: Result | None = None, **values: object
    ) -> HTMLResponse:
        """A page with a `result` can be saved and printed."""
        request, saved = self.request, result if self.saving else None
        labels = {"STATES": STATES, "TYPES": TYPES, "INCOMING": INCOMING, "STANDINGS": STANDINGS}
        helpers = {"_": self.say, "request": request, "address": self.address, "particulars": particulars}
        helpers |= {"with_query": self.with_query, "back_field": self.back_field, "detached": detached}
        helpers |= {"MOST_DOCUMENTS": MOST_DOCUMENTS, "UPLOAD_BYTES": UPLOAD_BYTES, "tab_address": self.addresses.tab}
        values |= {"result": result, "saving": bool(saved), "inline": inlined() if saved else None}
        values["stale"] = self.say(STALE, count=self.stale) if self.stale else None
        response = HTMLResponse(_templates().get_template(template).render(**labels, **helpers, **values), status_code)
        if saved:
            response.headers["Content-Disposition"] = disposition(saved.name, saved.on)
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
