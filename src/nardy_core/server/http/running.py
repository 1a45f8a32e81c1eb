"""Listens on both ports until a signal comes."""

import asyncio
import socket
import sys
from contextlib import ExitStack
from functools import partial

import uvicorn

from nardy_core.server import gnubg
from nardy_core.server.host import Host
from nardy_core.server.http.app import application
from nardy_core.server.http.guard import Access
from nardy_core.server.http.routes import Service
from nardy_core.server.lanes import MOST_QUICK_WAITING, Lane

GRACE_SECONDS = 2
_GIL_SECONDS = 0.0005  # A quick request waits this long for the GIL, many times, while a long save is replayed.


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Its own time limit would log an error, and leave before the clients have been told."""
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._cancel_requests)
        await super().shutdown(sockets)

    def _cancel_requests(self) -> None:
        for task in self.server_state.tasks:
            task.cancel()


async def serve(
    host: Host, access: Access, listener: socket.socket, gnubg_listener: socket.socket | None, *, jacoby: bool
) -> None:
    sys.setswitchinterval(_GIL_SECONDS)
    config = uvicorn.Config(
        application(Service(host), access),
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=5 * GRACE_SECONDS,
    )
    with ExitStack() as stack:
        if gnubg_listener:
            converse = partial(gnubg.converse, host, Lane(MOST_QUICK_WAITING), jacoby)
            stack.callback((await asyncio.start_server(converse, sock=gnubg_listener, limit=gnubg.LONGEST_LINE)).close)
        await _Server(config).serve([listener])
