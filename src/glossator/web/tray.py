"""Analysed uploads, held in memory until they are kept or forgotten."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from glossator.document import Document, Failure
from glossator.language import N_
from glossator.web.refusals import RequestError
from glossator.writers import json

_HELD_BYTES, _HELD_BATCHES = 100 * 2**20, 100
_FORGOTTEN = N_("this upload is no longer held; drop the file again")


class Batch(NamedTuple):
    results: Sequence[bytes | Failure]
    """Each document as JSON, which the server can pass between workers without reading it."""
    uploaded_bytes: int
    originals: Mapping[str, bytes]
    """By name, those of the files themselves that a page will need again."""


class Tray:
    """The latest results, which no one has asked to keep. Each is found by a token that cannot be guessed."""

    def __init__(self) -> None:
        self.batches: dict[str, Batch] = {}

    def put(
        self, results: Sequence[bytes | Failure], uploaded_bytes: int, originals: Mapping[str, bytes] | None = None
    ) -> str:
        token = secrets.token_hex(16)
        self.update({token: Batch(results, uploaded_bytes, originals or {})})
        return token

    def update(self, batches: dict[str, Batch]) -> None:
        self.batches |= batches
        while len(self.batches) > 1 and (len(self.batches) > _HELD_BATCHES or self._bytes() > _HELD_BYTES):
            del self.batches[next(iter(self.batches))]

    def named(self, token: str) -> dict[str, Batch]:
        """The batch, if it is held, of a batch's or a document's token."""
        token = token.partition("-")[0]
        return {token: self.batches[token]} if token in self.batches else {}

    def batch(self, token: str) -> Sequence[bytes | Failure]:
        if token not in self.batches:
            raise RequestError(404, _FORGOTTEN)
        return self.batches[token].results

    def documents(self, token: str) -> dict[str, Document]:
        return {name: json.decode(encoded) for name, encoded in self._encoded(token).items()}

    def failures(self, token: str) -> list[Failure]:
        return [result for result in self.batch(token) if isinstance(result, Failure)]

    def document(self, token: str) -> Document:
        if encoded := self._encoded(token.partition("-")[0]).get(token):
            return json.decode(encoded)
        raise RequestError(404, _FORGOTTEN)

    def original(self, token: str, name: str) -> bytes | None:
        return self.batches[token].originals.get(name) if token in self.batches else None

    def _encoded(self, token: str) -> dict[str, bytes]:
        return {f"{token}-{i}": result for i, result in enumerate(self.batch(token)) if isinstance(result, bytes)}

    def _bytes(self) -> int:
        held = (one for batch in self.batches.values() for one in (*batch.results, *batch.originals.values()))
        return sum(len(one) for one in held if isinstance(one, bytes))
