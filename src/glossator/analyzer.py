"""Join the readers, the models and the two legal systems, for one document or a stream."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from glossator import readers
from glossator.briefs import WORDS, Brief, ListedAuthority
from glossator.document import Document, Failure, Jurisdiction, Sentence, Source
from glossator.errors import GlossatorError, JurisdictionError, ModelError, ReadError, caused_by
from glossator.india.recognition import is_judgment
from glossator.language import Message
from glossator.models.folder import SHIPPED, Device, read_manifest
from glossator.readers import formats
from glossator.readers.draft import Unread
from glossator.readers.places import placed
from glossator.stages import Stages, left_out, require_document
from glossator.version import analysis_version
from glossator.vietnam.recognition import is_legal_text, lacks_accents

# Imported when first used: a run that only hands documents to workers needs neither system, and most need one.
if TYPE_CHECKING:
    from glossator.models.entities import EntityModel
    from glossator.models.references import ReferenceModel
    from glossator.models.roles import RoleModel
    from glossator.models.salience import SalienceModel
    from glossator.models.treatment import TreatmentModel

Input = str | os.PathLike[str]
"""A `str` is the text itself; a path names a file."""
_REMEMBERED_OVERVIEWS = 8
_QUOTED_WORDS = 10
_FILE_NAME = re.compile(r"\S+\.(?:txt|md|html?|pdf|docx?|odt|rtf|xlsx?|[ct]sv|jsonl?|zip|gz|png|jpe?g|tiff?)", re.I)
_NEITHER = Message("neither Vietnamese legislation nor an Indian judgment")


class Analyzer:
    """Keeps its models loaded from one document to the next.

    Args:
        jurisdiction: "vn" or "in", to skip detection.
        models: Folders written by `glossator train`. Each replaces the shipped model for its task.
        device: "cuda" runs the models on a GPU, which needs the onnxruntime-gpu package.
        skip: What to leave out of a judgment's analysis: "entities", "treatment", or "roles" and with it treatment.
    """

    def __init__(
        self,
        jurisdiction: Jurisdiction | None = None,
        models: Input | Iterable[Input] = (),
        device: Device = "cpu",
        *,
        skip: Stages = (),
    ) -> None:
        if jurisdiction not in (None, *get_args(Jurisdiction)):
            raise ValueError(f'jurisdiction must be "vn", "in" or None, not {jurisdiction!r}')
        if device not in get_args(Device):
            raise ValueError(f'device must be "cpu" or "cuda", not {device!r}')
        self.jurisdiction, self.device, self.skipped = jurisdiction, device, left_out(skip)
        self._reader = readers.Reader()
        self.given_models: dict[str, Path] = {}
        for folder in map(Path, [models] if isinstance(models, str | os.PathLike) else models):
            task = read_manifest(folder)["task"]
            if self.given_models.setdefault(task, folder) != folder:
                raise ModelError(
                    "{folder}: a second model for {task}; give one for each task", folder=folder, task=task
                )

    def __call__(self, document: Input) -> Document:
        """Analyse one text or file. Raises a `GlossatorError` that names the file and the cause."""
        if not isinstance(document, str) and Path(document).is_dir():
            raise ReadError("{document}: a folder; use Analyzer.stream", document=document)
        sources = self._read(document)
        first, second = next(sources, None), next(sources, None)
        if first is None or second is not None:
            raise ReadError("{document}: does not hold exactly one document; use Analyzer.stream", document=document)
        return _unless_failed(self._analyze(first))

    def analyze_text(self, text: str) -> Document:
        """For words from someone who must not learn which files exist: it never asks whether they name one."""
        return _unless_failed(self._analyze(self._read_text(text)))

    def stream(self, documents: Input | Iterable[Input]) -> Iterator[Document | Failure]:
        """Analyse texts, files and folders one at a time. A bad file gives a `Failure`, and the rest go on."""
        for given in [documents] if isinstance(documents, str | os.PathLike) else documents:
            for document in [given] if isinstance(given, str) else readers.find_files(given):
                yield from map(self._analyze, self._read(document))

    def stream_bytes(self, name: str, data: bytes) -> Iterator[Document | Failure]:
        """Analyse the contents of a file, such as an upload."""
        return map(self.analyze_unread, self._reader.split_bytes(name, data))

    def analyze_unread(self, unread: Unread | Failure) -> Document | Failure:
        return self._analyze(self._reader.read(unread))

    def again(self, document: Document) -> Document:
        """Analyse a document's text afresh, without its file."""
        require_document(document)
        source = document.as_read()
        if not source.sentences and formats.is_html(source.text):  # it was stored with its tags
            source = replace(self._reader.read_text(source.name, source.text), record=source.record)
        return self._analyze_as(source, document.jurisdiction)

    def brief(self, document: Document | Input, words: int = WORDS) -> Brief:
        """A judgment in its own sentences, which have at most so many `words` together."""
        from glossator.india.brief.choosing import brief

        return brief(document if isinstance(document, Document) else self(document), self._salience_model, words)

    def role_probabilities(self, document: Document) -> list[dict[str, float]]:
        """For each of a judgment's sentences, the probability of every role. Its own role has its `confidence`.

        A document does not keep them, so the role model runs again. It must be the one that gave the roles.
        """
        from glossator.india.roles import Reading, weigh_roles

        require_document(document)
        file = document.source
        if document.jurisdiction != "in" or "roles" in document.skipped:
            raise GlossatorError("{file}: has no roles; it is no judgment, or they were skipped", file=file)
        bare = tuple(Sentence(sentence.start, sentence.end, id=sentence.id) for sentence in document.sentences)
        reading = Reading.of(replace(document.as_read(), sentences=bare))
        sentences, probabilities = weigh_roles(reading, self._role_model)
        if sentences != document.sentences:
            raise ModelError("{file}: its roles are not those of this model and version; analyse it again", file=file)
        return probabilities

    def overview(self, document: Document) -> tuple[Brief, Sequence[ListedAuthority]]:
        """What the reader shows beside a judgment: its brief, and all its authorities."""
        return self._remembered_overview(replace(document, record=None))  # which cannot be hashed

    @cached_property
    def _remembered_overview(self) -> Callable[[Document], tuple[Brief, Sequence[ListedAuthority]]]:
        """A very long judgment's brief takes over a second, and its reader reloads, prints and comes back."""
        from glossator.india.brief.listings import listings

        return lru_cache(_REMEMBERED_OVERVIEWS)(lambda document: (self.brief(document), listings(document)))

    def _read(self, document: Input) -> Iterator[Source | Failure]:
        if not isinstance(document, str):
            yield from self._reader.read_file(Path(document))
        elif _is_path(document):
            cause = JurisdictionError("{cause}; a str is read as text, so give a file as a Path", cause=_NEITHER)
            yield Failure(readers.TEXT_NAME, cause)
        else:
            yield self._read_text(document)

    def _read_text(self, text: str) -> Source | Failure:
        try:
            return self._reader.read_text(readers.TEXT_NAME, text)
        except GlossatorError as error:
            return Failure(readers.TEXT_NAME, error)

    def _analyze(self, source: Source | Failure) -> Document | Failure:
        if isinstance(source, Failure):
            return source
        result = self._recognise_and_analyze(source)
        return placed(result, source.place) if isinstance(result, Failure) else result

    def _recognise_and_analyze(self, source: Source) -> Document | Failure:
        if jurisdiction := self.jurisdiction or _detect(source.text):
            try:
                return refusal_of_several(source, jurisdiction) or self._analyze_as(source, jurisdiction)
            except GlossatorError:
                raise  # a model that cannot load would fail every document
            except Exception as error:
                fault = GlossatorError("a fault in Glossator stopped its analysis; please report it")
                return Failure(source.name, caused_by(error, fault))
        cause = JurisdictionError("neither Vietnamese legislation nor an Indian judgment")
        if lacks_accents(source.text):
            cause = JurisdictionError("Vietnamese without its accents, in which the wording cannot be read safely")
        return Failure(source.name, cause)

    def _analyze_as(self, source: Source, jurisdiction: Jurisdiction) -> Document:
        if jurisdiction == "vn":
            from glossator.vietnam import analysis as vietnam

            document = vietnam.analyze(source, self._reference_model)
        else:
            from glossator.india import analysis as india

            roles = None if "roles" in self.skipped else self._role_model
            entities = None if "entities" in self.skipped else self._entity_model
            treatment = None if "treatment" in self.skipped else self._treatment_model
            document = replace(india.analyze(source, roles, entities, treatment), skipped=self.skipped)
        return replace(document, analysis_version=analysis_version())

    def folder(self, task: str) -> Path:
        """Where the model for "references", "roles", "entities", "treatment" or "salience" lies."""
        return self.given_models.get(task, SHIPPED / task)

    @cached_property
    def _reference_model(self) -> "ReferenceModel":
        from glossator.models.references import ReferenceModel

        return ReferenceModel.load(self.folder("references"), self.device)

    @cached_property
    def _role_model(self) -> "RoleModel":
        from glossator.models.roles import RoleModel

        return RoleModel.load(self.folder("roles"), self.device)

    @cached_property
    def _entity_model(self) -> "EntityModel":
        from glossator.models.entities import EntityModel

        return EntityModel.load(self.folder("entities"), self.device)

    @cached_property
    def _treatment_model(self) -> "TreatmentModel":
        from glossator.models.treatment import TreatmentModel

        return TreatmentModel.load(self.folder("treatment"), self.device)

    @cached_property
    def _salience_model(self) -> "SalienceModel":
        from glossator.models.salience import SalienceModel

        return SalienceModel.load(self.folder("salience"), self.device)


def _is_path(given: str) -> bool:
    """One that is mistyped is known by its suffix."""
    return os.path.exists(given.strip()) or bool(_FILE_NAME.fullmatch(given))  # noqa: PTH110 (never raises)


def _unless_failed(result: Document | Failure) -> Document:
    if isinstance(result, Failure):
        kind = type(result.error) if isinstance(result.error, GlossatorError) else GlossatorError
        raise kind("{failure}", failure=result) from result.error
    return result


def refusal_of_several(source: Source, jurisdiction: Jurisdiction) -> Failure | None:
    """Two documents in one text would be read as one, with the first one's number and both ones' effects."""
    if jurisdiction == "vn":
        from glossator.vietnam.instruments import second_instrument as find_second
    else:
        from glossator.india.judgments import second_judgment as find_second
    if not (second := find_second(source)):
        return None
    start, name = second
    place = Message(
        'after "{words}"', words=" ".join(source.text[max(0, start - 200) : start].split()[-_QUOTED_WORDS:])
    )
    if page := next((page for page in source.pages[1:] if page.start <= start + 1 < page.end), None):
        place = Message("on page {number}", number=page.number)
    cause = ReadError(
        "holds more than one document: {name} starts {place}; save each as a file of its own", name=name, place=place
    )
    return Failure(source.name, cause)


def _detect(text: str) -> Jurisdiction | None:
    return "vn" if is_legal_text(text) else "in" if is_judgment(text) else None
