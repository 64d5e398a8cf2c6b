"""Why a Hugging Face encoder or tokenizer did not load. Its libraries raise errors of any kind, and of many lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from glossator.errors import ModelError

_UNREACHED = "it is not in Hugging Face's cache on this machine, and the Hub is offline or could not be reached"
_CAUSES = {
    "GatedRepoError": "the Hugging Face Hub gives it only to those who log in and accept its terms",
    "RepositoryNotFoundError": "it is no folder, and the Hugging Face Hub has no public model of that name",
    "HFValidationError": "there is no such folder, and it is not a name on the Hugging Face Hub",
    "LocalEntryNotFoundError": _UNREACHED,
    "TransportError": _UNREACHED,
    "ConnectionError": _UNREACHED,
}
"""By the name of an error's class, since the packages that define them differ from version to version."""


@contextmanager
def loading(name_or_folder: str | Path, what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ModelError(
            f"{name_or_folder}: no {what} could be loaded: {_cause(Path(name_or_folder), error)}"
        ) from error


def _cause(path: Path, error: Exception) -> str:
    if path.is_file():
        return "it is a file; give the model's folder"
    if path.is_dir() and not any(path.glob("*config.json")):
        return "the folder has no config.json, so it holds no Hugging Face model"
    kinds = {kind.__name__ for one in _chain(error) for kind in type(one).__mro__}
    if known := next((cause for kind, cause in _CAUSES.items() if kind in kinds), None):
        return known
    return f"its files are damaged, incomplete or of another kind of model ({' '.join(str(error).split())})"


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
