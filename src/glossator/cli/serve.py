"""`glossator serve`."""

import socket
import sys
import webbrowser
from typing import Annotated

import typer

from glossator.cli.documents import Models
from glossator.cli.library import LibraryFile
from glossator.errors import GlossatorError, needs_extra
from glossator.web import TIME_LIMIT

_SHORTEST_TOKEN = 16


def serve(
    host: Annotated[str, typer.Option(help="Anything but loopback needs --token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None, typer.Option(envvar="GLOSSATOR_TOKEN", help="A secret that every client must give.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the reader, if the command runs in a terminal.")] = True,
    time_limit: Annotated[
        int, typer.Option(min=1, metavar="SECONDS", help="A request that takes longer is stopped.")
    ] = TIME_LIMIT,
    library_file: LibraryFile = None,
    models: Models = None,
) -> None:
    """Open the reader in a browser, and serve the HTTP API. Needs the [web] extra."""
    with needs_extra("web", "The reader"):
        from glossator.web.app import create_app
        from glossator.web.guard import is_loopback
        from glossator.web.server import Server

    if (token is not None or not is_loopback(host)) and len(token or "") < _SHORTEST_TOKEN:
        needed = f"give a secret of at least {_SHORTEST_TOKEN} characters, here or in GLOSSATOR_TOKEN"
        raise typer.BadParameter(needed if token else f"others can reach {host}, so {needed}", param_hint="--token")
    app = create_app(library_file, token, models or (), time_limit)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise GlossatorError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    # asyncio skips this for a socket from create_server, and each answer's body would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
    print(f"Glossator is at {address} (Ctrl-C stops it)", file=sys.stderr, flush=True)
    if browser and sys.stdout.isatty():
        webbrowser.open(address)
    Server(app).run([listener])
