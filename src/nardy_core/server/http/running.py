"""Listens on both ports until a signal comes."""

import asyncio
import socket
from contextlib import ExitStack
from functools import partial

import uvicorn

from nardy_core.server import gnubg
from nardy_core.server.host import Host
from nardy_core.server.http.app import application
from nardy_core.server.http.guard import Access
from nardy_core.server.http.routes import Service
from nardy_core.server.lanes import Lanes

GRACE_SECONDS = 2


class _Server(uvicorn.Server):
    lanes: Lanes

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.lanes.stop_in(GRACE_SECONDS)
        await super().shutdown(sockets)


async def serve(
    host: Host, access: Access, listener: socket.socket, gnubg_listener: socket.socket | None, *, jacoby: bool
) -> None:
    lanes = Lanes()
    config = uvicorn.Config(
        application(Service(host, lanes), access),
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2 * GRACE_SECONDS,
    )
    server = _Server(config)
    server.lanes = lanes
    with ExitStack() as stack:
        stack.callback(lanes.stop_in, 0)
        if gnubg_listener:
            converse = partial(gnubg.converse, host, lanes, jacoby)
            stack.callback((await asyncio.start_server(converse, sock=gnubg_listener, limit=gnubg.LONGEST_LINE)).close)
        await server.serve([listener])
