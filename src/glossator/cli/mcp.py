"""`glossator mcp`."""

import signal

from glossator.cli.library import LibraryFile
from glossator.errors import LibraryError, needs_extra


def mcp(library_file: LibraryFile = None) -> None:
    """Serve the library to an assistant, read-only, on standard input and output. Needs the [mcp] extra."""
    import asyncio

    with needs_extra("mcp", "Serving an assistant"):
        from glossator.mcp.server import serve

    # The user learns of a wrong path now, since the assistant will never be told it.
    if library_file and not library_file.expanduser().is_file():
        raise LibraryError("{library}: no library here yet; fill one with `glossator add`", library=library_file)
    # Python's handlers would wait for the SDK's thread, which waits for input. Nothing is written, so nothing is lost.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    asyncio.run(serve(library_file))
