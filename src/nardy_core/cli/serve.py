"""`nardy serve`: the engine over HTTP, a board in the browser, and a player for GNU Backgammon."""

import asyncio
import os
import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from operator import itemgetter
from typing import Any

import click

from nardy_core.bots import Network
from nardy_core.cli import Failure
from nardy_core.cli._options import depth_type
from nardy_core.errors import excerpt
from nardy_core.server.host import LEAST_DEPTH_LIMIT, ROLLOUT_LIMITS, USUAL_MOST_DEPTH, USUAL_MOST_ROLLOUT, Host

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8024
_TOKEN_VARIABLE = "NARDY_TOKEN"  # Other users of the machine can read a command line.
_TOKEN = re.compile(r"[!-~]{16,}")
_NAME = r"(?:[a-z0-9._-]+|\[[0-9a-f:.]+\])"
_ORIGIN = re.compile(rf"([a-z][a-z0-9+.-]*://{_NAME}(?::[0-9]+)?)/?")
_HOST = re.compile(rf"({_NAME})(?::[0-9]+)?")
_port_type = click.IntRange(0, 65535)


@click.command()
@click.option("--port", metavar="N", type=_port_type, default=_USUAL_PORT, show_default=True, help="0 is any free one.")
@click.option(
    "--host",
    "address",
    metavar="ADDRESS",
    default=_LOOPBACK,
    show_default=True,
    help=f"Where HTTP listens. Beyond loopback, {_TOKEN_VARIABLE} must hold a token.",
)
@click.option("--allow-host", metavar="NAME", multiple=True, help="A name by which clients reach the server.")
@click.option("--allow-origin", metavar="URL", multiple=True, help="A site whose pages may call the server.")
@click.option("--bot", metavar="FILE", multiple=True, help="Weights, which serve for the game that they know.")
@click.option(
    "--max-depth",
    metavar="N",
    type=click.IntRange(LEAST_DEPTH_LIMIT, depth_type.max),
    default=USUAL_MOST_DEPTH,
    show_default=True,
    help="The deepest search that a request may ask for.",
)
@click.option(
    "--max-rollout",
    type=click.Choice(ROLLOUT_LIMITS, case_sensitive=False),
    default=USUAL_MOST_ROLLOUT,
    show_default=True,
    help="The longest rollout that a request may ask for.",
)
@click.option("--gnubg-port", metavar="N", type=_port_type, help="Also play for GNU Backgammon, on loopback.")
@click.option(
    "--gnubg-jacoby/--no-gnubg-jacoby",
    default=True,
    help="Whether its money games have the Jacoby rule, as they do unless you turn that off there.",
)
def command(
    port: int,
    address: str,
    allow_host: tuple[str, ...],
    allow_origin: tuple[str, ...],
    bot: tuple[str, ...],
    max_depth: int,
    max_rollout: str,
    gnubg_port: int | None,
    gnubg_jacoby: bool,
) -> None:
    """Answer HTTP and JSON, with a board to play on at / and the routes at /openapi.json.

    It keeps no state, and runs until Ctrl-C or SIGTERM.
    """
    from nardy_core.server.http.guard import Access
    from nardy_core.server.http.running import serve

    token = os.environ.get(_TOKEN_VARIABLE, "").strip() or None
    if token and not _TOKEN.fullmatch(token):
        raise Failure(f"{_TOKEN_VARIABLE} must have at least 16 characters of ASCII, and no spaces")
    hosts = [_matched(_HOST, name, "--allow-host", "nardy.example.org").strip("[]") for name in allow_host]
    origins = tuple(_matched(_ORIGIN, url, "--allow-origin", "https://example.org") for url in allow_origin)
    host = Host(tuple(map(Network.load, bot)), max_depth, max_rollout)
    family, place = _resolved(address, port)
    is_on_loopback = ip_address(place[0]).is_loopback
    if not (is_on_loopback or token):
        raise Failure(f"other machines can reach {address}, so put a long secret in the variable {_TOKEN_VARIABLE}")
    access = Access(token, (address.lower(), *hosts), origins, is_on_loopback)
    listener = _listening(family, place)
    gnubg_listener = None if gnubg_port is None else _listening(socket.AF_INET, (_LOOPBACK, gnubg_port))
    with suppress(KeyboardInterrupt):  # A signal is the usual way for a server to end.
        click.echo(f"Listening on http://{_written(listener.getsockname())}/")
        if gnubg_listener:
            click.echo(f"In GNU Backgammon: set player 0 external {_written(gnubg_listener.getsockname())}")
        asyncio.run(serve(host, access, listener, gnubg_listener, jacoby=gnubg_jacoby))


def _matched(pattern: re.Pattern[str], text: str, option: str, example: str) -> str:
    if not (found := pattern.fullmatch(text.lower())):
        raise Failure(f"{option} takes one such as {example}, not {excerpt(text)}")
    return found[1]


def _resolved(address: str, port: int) -> tuple[socket.AddressFamily, tuple[Any, ...]]:
    try:
        if not address:  # Windows would take it for this machine's address on the network.
            raise socket.gaierror
        family, *_, place = min(socket.getaddrinfo(address, port, type=socket.SOCK_STREAM), key=itemgetter(0))
    except (socket.gaierror, UnicodeError):
        raise Failure(f"--host {excerpt(address)} is no address, and no name of one") from None
    return family, place


def _listening(family: socket.AddressFamily, place: tuple[Any, ...]) -> socket.socket:
    try:
        listener = socket.create_server(place, family=family)
    except OSError as error:
        raise Failure(f"cannot listen on {_written(place)}: {os.strerror(error.errno or 0).lower()}") from None
    # Connections inherit this. Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return click.get_current_context().with_resource(listener)


def _written(place: tuple[Any, ...]) -> str:
    address, port, *_ = place
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
