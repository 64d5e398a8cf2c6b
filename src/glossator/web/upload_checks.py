"""An upload's check, and the files in which checks are handed out."""

import io
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from fastapi.responses import Response

from glossator.checks import Check
from glossator.document import Document, Failure
from glossator.language import Translator
from glossator.library import sources
from glossator.library.library import Library
from glossator.web.context import Result
from glossator.web.saving import disposition
from glossator.writers import check_csv, check_docx, docx


def text_source(upload: Document) -> str:
    """What tells its text from any other, as `Watch.text` has it."""
    return sources.nameless(upload).source


def check_upload(library: Library, upload: Document, on: date | None, dated: date | None = None) -> Check:
    """Waivers are the text's own: a name says nothing of which contract it is, and is no path on this server."""
    unnamed = replace(upload, source=text_source(upload))
    return replace(library.check(unnamed, on, dated=dated), source=upload.source)


def as_csv(result: Result, checks: Sequence[Check], say: Translator, failures: Sequence[Failure] = ()) -> Response:
    stream = io.StringIO(newline="")
    check_csv.write(checks, stream, say.language, failures)
    return _file(result, stream.getvalue().encode(check_csv.ENCODING, "replace"), ".csv", "text/csv")


def as_word(result: Result, original: bytes, upload: Document, check: Check, say: Translator) -> Response:
    return _file(result, check_docx.commented(original, upload, check, say.language), ".docx", docx.MEDIA_TYPE)


def _file(result: Result, content: bytes, suffix: str, kind: str) -> Response:
    return Response(content, 200, {"Content-Disposition": disposition(result.name, result.on, suffix)}, kind)
