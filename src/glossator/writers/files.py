"""Files that are written whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from glossator.errors import GlossatorError


@contextmanager
def write_whole(path: Path, encoding: str = "utf-8", scratch: Path | None = None) -> Iterator[TextIO]:
    """A file that takes its place on disk only once it is complete. Until then it lies beside it or in `scratch`."""
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        with path.open("w", encoding=encoding) as stream:
            yield stream
        return
    target = path.resolve()
    partial = (scratch or target.parent) / f".{secrets.token_hex(6)}.partial"
    try:
        with partial.open("x", encoding=encoding, errors="replace", newline="") as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        raise GlossatorError(f"{path}: cannot be written ({error.strerror})") from error
    finally:
        partial.unlink(missing_ok=True)
