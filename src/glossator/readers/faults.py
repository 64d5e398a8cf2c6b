"""What to tell the user of an error that stopped the reading of a file."""

import errno
import traceback

from glossator.document import Failure
from glossator.errors import GlossatorError, ReadError, caused_by
from glossator.language import N_
from glossator.processes import CrashError
from glossator.readers import limits
from glossator.readers.formats.foreign import damaged

# The errors by which parsers reject a file. They are named, since a cold start should not import every parser.
_REJECTIONS = {
    *("BadZipFile", "BadGzipFile", "TarError", "zlib.error", "struct.error", "EOFError"),
    *("XMLSyntaxError", "OleFileError", "OfficeOxideError", "PdfiumError", "CalamineError", "ArrowException"),
}
_PARSERS = ("zipfile", "olefile", "pyarrow")
"""These also reject a file with Python's own errors."""
_OF_THE_SYSTEM = {
    errno.ENOENT: N_("no such file or directory"),
    errno.EACCES: N_("permission denied; close any program that has it open, or ask for the right to read it"),
    errno.ENOTDIR: N_("part of its path is a file; to read what an archive holds, give the whole archive"),
}


def failure(name: str, error: Exception) -> Failure:
    return Failure(name, explained(error))


def explained(error: Exception) -> GlossatorError:
    return error if isinstance(error, GlossatorError) else caused_by(error, _refusal(error))


def _refusal(error: Exception) -> ReadError:
    kinds = {name for kind in type(error).__mro__ for name in (kind.__name__, f"{kind.__module__}.{kind.__name__}")}
    match error:
        case MemoryError():
            limit = limits.READER_MEMORY // limits.MEGABYTE
            return ReadError("reading it took over the limit of {limit:,} MB of memory", limit=limit)
        case CrashError():
            return ReadError("its reader crashed; the file may be damaged")
        case RecursionError():
            return ReadError("its parts are nested too deeply to be read")
        case ImportError():
            return ReadError(
                "Glossator's installation is broken, and lacks {module}; install it again", module=error.name
            )
        case OSError(errno=errno.EINVAL) if error.filename:  # on Windows, a wildcard that matched nothing
            return ReadError(_OF_THE_SYSTEM[errno.ENOENT])
        case OSError(errno=int(number), strerror=str(words)) if number != errno.EINVAL:  # a seek to a false offset
            return ReadError(_OF_THE_SYSTEM.get(number, words.lower()))
        case TimeoutError():
            return ReadError("reading it took over the limit of {seconds} seconds", seconds=limits.READER_SECONDS)
    if "lxml.etree.ParserError" in kinds:  # for a page without a single element
        return ReadError("holds no text")
    if kinds & _REJECTIONS or (isinstance(error, OSError | ValueError | NotImplementedError) and _is_parsers(error)):
        return damaged()
    return ReadError(
        "Glossator met something in it that it cannot handle; save it in another format, such as .docx or PDF,"
        " and report the fault"
    )


def _is_parsers(error: Exception) -> bool:
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(module.startswith(_PARSERS) for module in modules)
