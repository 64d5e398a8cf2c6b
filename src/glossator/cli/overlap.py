"""Whether a command's output is among its inputs. WebDAV and some other drives give every file the inode 0."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        first, second = one.stat(), other.stat()
        if first.st_ino and second.st_ino:
            return os.path.samestat(first, second)
        one, other = one.resolve(), other.resolve()
        # One folder may have two paths, such as a drive's letter and its server's address.
        return one == other or (one.name.casefold() == other.name.casefold() and _marks(first) == _marks(second))
    return False


def is_standard_output(file: Path) -> bool:
    """As in `glossator analyze laws > laws/out.jsonl`."""
    with suppress(OSError):
        output = os.fstat(1)
        if stat.S_ISREG(output.st_mode):
            own = file.stat()
            return os.path.samestat(own, output) and bool(own.st_ino or _marks(own) == _marks(output))
    return False


def _marks(file: os.stat_result) -> tuple[int, ...]:
    return file.st_size, file.st_mtime_ns, file.st_ctime_ns
