"""The errors that a user can act on. Each message is one line that names the cause."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from glossator.language import Message

Refusal = TypeVar("Refusal", bound="GlossatorError")


class GlossatorError(Exception):
    """Anything that Glossator refuses or cannot do.

    It keeps its template and values apart, so that a `Translator` can give it in the reader's language; `str()` is the
    English. A template without values is taken as it stands, whatever braces it has.
    """

    def __init__(self, template: str = "", /, **values: object) -> None:
        self.message = Message(template, **values)
        super().__init__(str(self.message))


class ReadError(GlossatorError):
    """A file is missing, empty, damaged, too large or of a kind that holds no text."""


class JurisdictionError(GlossatorError):
    """A text is neither Vietnamese legislation nor an Indian judgment."""


class ModelError(GlossatorError):
    """A model folder or a checkpoint cannot be used."""


class CorpusError(GlossatorError):
    """A labelled corpus cannot be used."""


class OutputError(GlossatorError):
    """A file cannot, or must not, be written."""


class LibraryError(GlossatorError):
    """A library cannot be opened or written, or cannot answer what was asked."""


class NotFoundError(LibraryError):
    """No document in a library fits a query."""


class AmbiguousError(LibraryError):
    """Several documents in a library fit a query that must name one."""


def caused_by(cause: Exception, error: Refusal) -> Refusal:
    """Keep for a programmer what the message leaves out. Only the note survives the way from another process."""
    error.__cause__ = cause
    error.add_note("".join(traceback.format_exception(cause)))
    return error


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into an error that names the extra which provides it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise GlossatorError(
            f"{purpose} needs {error.name}, from the [{extra}] extra: "
            f'run pip install ".[{extra}]" in Glossator\'s source folder'
        ) from error
