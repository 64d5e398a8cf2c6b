"""Uvicorn, made to stop when it is told to. By itself it waits for every request and every client."""

import asyncio
import socket

import uvicorn
from fastapi import FastAPI

_SECONDS_TO_READ_ANSWERS = 1


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        # `shutdown` does the lifespan's work, which a second Ctrl-C would cancel with a traceback.
        super().__init__(uvicorn.Config(app, log_level="warning", server_header=False, lifespan="off"))
        self._workshop, self._rehearse = app.state.workshop, app.state.rehearse

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._preparing = asyncio.create_task(self._workshop.prepare(self._rehearse))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workshop.close()
        asyncio.get_running_loop().call_later(_SECONDS_TO_READ_ANSWERS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
