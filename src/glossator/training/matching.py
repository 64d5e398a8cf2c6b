"""Which document of a corpus each prediction is for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from glossator.errors import CorpusError
from glossator.training.as_read import read
from glossator.training.predictions import Prediction


@dataclass(frozen=True)
class Listed:
    """A document of a corpus. A copy, or one without labels, is not scored, but a system may well have read it."""

    place: str
    ids: tuple[str, ...]
    text: str
    is_scored: bool = True


class Matcher:
    """A text is the same whatever its spacing, and as Glossator's reader cleans it."""

    def __init__(self, listed: Sequence[Listed]) -> None:
        self._listed = listed
        self._by_text = self._index([_ink(one.text)] for one in listed)
        self._by_id = self._index(one.ids for one in listed)

    def __call__(self, predictions: Iterable[tuple[str, Prediction]]) -> list[Prediction | None]:
        """The prediction for each document that is scored, with its text."""
        taken: dict[int, tuple[str, Prediction]] = {}
        for place, prediction in predictions:
            copies = self._copies(place, prediction)
            free = [at for at in copies if at not in taken]
            if not free:
                raise CorpusError(f"{place}: is a duplicate; {taken[copies[0]][0]} is for the same document")
            at = next((at for at in free if str(prediction.id) in self._listed[at].ids), free[0])
            taken[at] = place, _with_text(place, prediction, self._listed[at])
        return [taken[at][1] if at in taken else None for at, one in enumerate(self._listed) if one.is_scored]

    def _copies(self, place: str, prediction: Prediction) -> list[int]:
        named = [] if prediction.id is None else self._by_id.get(str(prediction.id), [])
        if not prediction.text and len({_ink(self._listed[at].text) for at in named}) > 1:
            raise CorpusError(f"{place}: several documents have the id {prediction.id!r}; give its text too")
        text = _ink(prediction.text)
        if copies := (self._by_text.get(text) or self._by_cleaned_text.get(text)) if prediction.text else named:
            return copies
        if named:
            raise _different(place, self._listed[named[0]])
        if prediction.id is None and not prediction.text:
            raise CorpusError(f'{place}: has neither a "text" nor an "id" to say which document it is for')
        known_as = f"the text {' '.join(prediction.text[:60].split())!r}…" if text else f"the id {prediction.id!r}"
        raise CorpusError(f"{place}: is for an unknown document; none in this split of the corpus has {known_as}")

    @cached_property
    def _by_cleaned_text(self) -> dict[str, list[int]]:
        return self._index([_ink(read(one.text).text)] for one in self._listed)

    def _index(self, keys: Iterable[Iterable[str]]) -> dict[str, list[int]]:
        """Of copies, the one that is scored comes first."""
        index = defaultdict(list)
        for at, own in sorted(enumerate(keys), key=lambda pair: not self._listed[pair[0]].is_scored):
            for key in own:
                index[key].append(at)
        return index


def _with_text(place: str, prediction: Prediction, listed: Listed) -> Prediction:
    text = prediction.text or listed.text
    for span in (*(prediction.sentences or ()), *(prediction.entities or ()), *(prediction.references or ())):
        if not 0 <= span.start <= span.end <= len(text):
            raise CorpusError(f"{place}: the span {span.start} to {span.end} lies outside its text")
    if prediction.extracts and not prediction.text:
        cleaned = _ink(read(text).text)
        if not all(_ink(extract) in cleaned for extract in prediction.extracts):
            raise _different(place, listed)
    return replace(prediction, text=text)


def _different(place: str, listed: Listed) -> CorpusError:
    return CorpusError(f"{place}: is for a different text than {listed.place}, which has the same id")


def _ink(text: str) -> str:
    """VNLegalText has "_" for the space within a word."""
    return "".join(text.replace("_", " ").split())
