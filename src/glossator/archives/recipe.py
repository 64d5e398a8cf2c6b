"""What a worker needs to give exactly the result that any other would."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from glossator.analyzer import Analyzer, Input
from glossator.document import Failure, Jurisdiction, Stage
from glossator.errors import GlossatorError, JurisdictionError
from glossator.models.folder import MANIFEST, Device
from glossator.readers.draft import Unread
from glossator.stages import Stages
from glossator.version import analysis_version

Packed = TypeVar("Packed")


class Ticket(NamedTuple):
    """All that decides a document's result."""

    name: str
    is_row: bool
    digest: str
    recipe: str


@dataclass(frozen=True)
class Recipe:
    jurisdiction: Jurisdiction | None
    models: tuple[Path, ...]
    device: Device
    fingerprint: str
    """Stands for the other fields, the models' contents and the version of Glossator."""
    skipped: tuple[Stage, ...] = ()
    words: int | None = None
    """If given, the result is not the document but its brief, of this length."""

    @classmethod
    def of(
        cls,
        jurisdiction: Jurisdiction | None,
        models: Input | Iterable[Input],
        device: Device,
        skip: Stages = (),
        words: int | None = None,
    ) -> Self:
        analyzer = Analyzer(jurisdiction, models, device, skip=skip)
        folders = tuple(folder.absolute() for folder in analyzer.given_models.values())
        return cls(jurisdiction, folders, device, _fingerprint(analyzer, words), analyzer.skipped, words)

    def ticket(self, unread: Unread) -> Ticket:
        digest = hashlib.sha256(f"{unread.kind} ".encode())
        digest.update(unread.data)
        return Ticket(unread.name, unread.kind == "row", digest.hexdigest(), self.fingerprint)

    def __call__(self, unread: Unread, pack: Callable[[Any], Packed]) -> Packed | Failure:
        """The result in the form in which it is sent and kept."""
        analyzer = _analyzer(self)
        document = analyzer.analyze_unread(unread)
        if isinstance(document, Failure):
            return document
        if self.words is None:
            return pack(document)
        if document.jurisdiction != "in":
            return Failure(document.source, JurisdictionError("not a judgment, so it has no brief"))
        return pack(analyzer.brief(document, self.words))


@lru_cache(maxsize=2)  # a cluster's workers outlive a run
def _analyzer(recipe: Recipe) -> Analyzer:
    analyzer = Analyzer(recipe.jurisdiction, recipe.models, recipe.device, skip=recipe.skipped)
    if _fingerprint(analyzer, recipe.words) != recipe.fingerprint:
        raise GlossatorError("a worker has another version of Glossator or of its models; install the same on each")
    return analyzer


def _fingerprint(analyzer: Analyzer, words: int | None) -> str:
    options = f"{analyzer.jurisdiction} {analyzer.device} {analyzer.skipped} {words}"
    digest = hashlib.sha256(f"{analysis_version()} {options}".encode())
    for _, folder in sorted(analyzer.given_models.items()):  # the version stands for the shipped ones
        for path in [folder / MANIFEST, *sorted(folder.glob("*.onnx"))]:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
