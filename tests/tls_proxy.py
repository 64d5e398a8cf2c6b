"""A TLS proxy on loopback. It passes bytes on as they come, so it keeps `Host` and adds no header."""

import asyncio
import queue
import ssl
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import trustme


async def _copy(source, sink):
    with suppress(OSError):
        while data := await source.read(2**16):
            sink.write(data)
            await sink.drain()
    sink.close()


@contextmanager
def behind_tls(address):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)

    async def relay(from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", urlsplit(address).port)
        await asyncio.gather(_copy(from_client, to_server), _copy(from_server, to_client))

    ports, stop = queue.Queue(), threading.Event()

    async def serve():
        server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
        ports.put(server.sockets[0].getsockname()[1])
        await asyncio.to_thread(stop.wait)
        server.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    try:
        yield f"https://127.0.0.1:{ports.get(timeout=30)}"
    finally:
        stop.set()
        thread.join()
