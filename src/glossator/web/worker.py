"""A worker process's side of a request."""

import asyncio
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.formparsers import MultiPartParser
from starlette.types import ASGIApp, Message, Scope

from glossator.web.guard import UPLOAD_BYTES
from glossator.web.tray import Batch, Tray


@dataclass
class Answer:
    status: int = 500
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes = b""
    batches: dict[str, Batch] = field(default_factory=dict)
    """Those that the request has put on the tray."""


class FaultError(Exception):
    """A handler raised what it should not have. The message is its traceback, which pickle would drop."""


def respond(app: Callable[[], ASGIApp], scope: Scope, body: bytes, batches: dict[str, Batch]) -> Answer:
    MultiPartParser.spool_max_size = UPLOAD_BYTES  # a larger file in any form would go to the disk
    answer, tray = Answer(), Tray()
    tray.update(batches)

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            answer.status, answer.headers = message["status"], message["headers"]
        answer.body += message.get("body", b"")

    async def run() -> None:
        await app()({**scope, "state": {"tray": tray}}, receive, send)

    try:
        asyncio.run(run())
    except Exception:
        raise FaultError(traceback.format_exc()) from None
    answer.batches = {token: batch for token, batch in tray.batches.items() if token not in batches}
    return answer
