"""Which analysis this installation makes."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ANALYSING = ("analyzer.py", "document.py", "india/**/*", "models/**/*", "readers/**/*", "text/**/*", "vietnam/**/*")


@cache
def analysis_version() -> str:
    """A digest of the code and the models that analyse, so that no change to them needs a number raised by hand."""
    digest = hashlib.sha256()
    for path in sorted((path for pattern in _ANALYSING for path in _PACKAGE.glob(pattern)), key=Path.as_posix):
        if path.suffix in (".py", ".toml", ".json"):
            digest.update(path.read_bytes().replace(b"\r", b""))  # as a checkout on Windows has it
        elif path.suffix == ".onnx":  # too large to read at every start; training rewrites its model.json too
            digest.update(b"%d" % path.stat().st_size)
    return digest.hexdigest()[:12]
