"""Who may ask, how much, and what becomes of work that nobody waits for."""

import asyncio
import contextvars
import gc
import json
import select
import signal
import socket
import threading
import weakref
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner

from consoles import send_signal
from nardy_core import Position, bots, table
from nardy_core._cores import all_cores
from nardy_core.cli import main
from nardy_core.engine.watching import watcher
from nardy_core.server.lanes import MOST_SLOW_WAITING, Lane
from records.samples import MATCH
from serving import reply_on, serving

pytest.importorskip("nardy_core.server.http", exc_type=ModuleNotFoundError)

from starlette.requests import HTTPConnection

from nardy_core.server.http import app
from nardy_core.server.http.guard import Access

ROLL = {"roll": "6-5"}
TOKEN = "a-token-for-this-test"
ENDLESS = {"rules": "gulbar", "position": None, "roll": "2-1", "depth": 5, "rollout": "full"}
WITHOUT_LIMITS = ("--max-depth", 5, "--max-rollout", "full")


def code_of(reply):
    return reply.status, reply.body["code"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost:1", "LOCALHOST", "[::1]:80"])
def test_loopback_may_be_named_in_any_way(server, host):
    assert server.send("/v1/moves", ROLL, {"Host": host}).status == 200


@pytest.mark.parametrize("host", ["example.org", "localhost.example.org", "127.0.0.1.example.org", "192.0.2.1", "["])
@pytest.mark.parametrize("path", ["/", "/v1/health"])
def test_another_host_is_refused(server, host, path):
    assert code_of(server.send(path, headers={"Host": host})) == (403, "foreign_host")


@pytest.mark.parametrize("origin", ["https://example.org", "null", "http://127.0.0.1:1", ""])
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_another_origin_gets_no_work_done(server, origin, method):
    reply = server.send("/v1/moves", ROLL, {"Origin": origin, "Access-Control-Request-Method": "POST"}, method)
    assert (*code_of(reply), reply.headers["Access-Control-Allow-Origin"]) == (403, "foreign_origin", None)
    assert server.send("/v1/moves", ROLL, {"Origin": server.url}).status == 200


def test_a_token_and_named_hosts_and_origins():
    options = "--allow-host", "Nardy.example.org", "--allow-origin", "https://example.org/"
    with serving(*options, token=TOKEN) as server:
        site = {"Origin": "https://example.org", "Host": "nardy.example.org"}
        for wrong in ({}, {"Authorization": TOKEN}, {"Authorization": "Bearer é"}, {"Authorization": "Bearer "}):
            reply = server.send("/v1/moves", ROLL, site | wrong)
            assert (*code_of(reply), reply.headers["WWW-Authenticate"]) == (401, "token_needed", "Bearer")
        reply = server.send("/v1/moves", ROLL, site | {"Authorization": f"Bearer {TOKEN}"})
        assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (200, site["Origin"])
        asking = {
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization,content-type",
        }
        assert server.send("/v1/moves", None, site | asking, "OPTIONS").status == 200
        assert [server.send(path).status for path in ("/", "/board.js", "/openapi.json")] == [200, 200, 401]
        assert code_of(server.send("/", headers={"Origin": "http://example.org"})) == (403, "foreign_origin")


def test_beyond_loopback_any_address_is_ours_but_no_name():
    def asked_as(host):
        scope = {"type": "http", "headers": [(b"host", host.encode())]}
        Access(TOKEN, is_on_loopback=False).require_place(HTTPConnection(scope))

    asked_as("192.0.2.1:8024")
    with pytest.raises(ValueError, match="was not given the name"):
        asked_as("example.org")


@pytest.mark.parametrize(
    ("options", "token", "message"),
    [
        (["--host", "0.0.0.0"], "", "put a long secret in the variable NARDY_TOKEN"),
        (["--host", "0"], " ", "put a long secret"),
        (["--host", "0.0.0.0"], "short", "at least 16 characters"),
        (["--host", ""], "", "is no address"),
        (["--allow-origin", "*"], "", "takes one such as https://example.org"),
        (["--allow-host", "*"], "", "takes one such as"),
        (["--bot", "os:getcwd"], "", "os:getcwd"),
    ],
)
def test_an_unsafe_start_is_refused(options, token, message, monkeypatch):
    monkeypatch.delattr(socket, "create_server")
    result = CliRunner().invoke(main, ["serve", *options], env={"NARDY_TOKEN": token}, catch_exceptions=False)
    assert (result.exit_code, message in result.output) == (2, True), result.output


@pytest.mark.parametrize("option", ["--port", "--gnubg-port"])
def test_a_port_that_is_taken(server, option):
    result = CliRunner().invoke(main, ["serve", "--port", "0", option, str(server.port)])
    assert (result.exit_code, f"cannot listen on 127.0.0.1:{server.port}" in result.output) == (2, True)


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/v1/moves", b"", 400, "not_json"),
        ("/v1/moves", b"\xff", 400, "not_json"),
        ("/v1/moves", b'{"roll": "\\ud800"}', 400, "not_json"),
        ("/v1/moves", b"[" * 100_000, 422, "bad_field"),
        ("/v1/moves", b'{"roll": ' + b"[" * 500_000, 400, "not_json"),
        ("/v1/hint", b'{"top": 1' + b"0" * 5000 + b"}", 422, "bad_field"),
        ("/v1/moves", None, 405, "wrong_method"),
        ("/v1/moves/", b"{}", 404, "no_such_route"),
        ("/../__init__.py", None, 404, "no_such_route"),
        ("/%ff%00", None, 404, "no_such_route"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_is_json(server, path, body, status, code):
    assert code_of(server.send(path, body)) == (status, code)


def test_a_body_as_an_editor_saves_it(server):
    assert server.send("/v1/moves", '{"roll": "6–5"}\r\n'.encode("utf-8-sig")).status == 200


def test_a_large_body_is_refused_before_it_has_come(server):
    with closing(server.connect()) as connection:
        connection.request("POST", "/v1/review", b"", {"Content-Length": str(app.MOST_BODY_BYTES + 1)})
        assert code_of(reply_on(connection)) == (413, "body_limit")
    assert code_of(server.send("/v1/review", iter([b" " * 2**16] * 17))) == (413, "body_limit")
    assert server.send("/v1/moves", json.dumps(ROLL).encode().ljust(app.MOST_BODY_BYTES)).status == 200


def test_a_body_that_never_comes(monkeypatch):
    monkeypatch.setattr(app, "BODY_SECONDS", 0)
    scope = {"type": "http", "method": "POST", "path": "/v1/moves", "headers": [(b"host", b"localhost")]}
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(app.application(None, Access())(scope, asyncio.Event().wait, send))
    assert (sent[0]["status"], json.loads(sent[1]["body"])["code"]) == (408, "body_timeout")


def flooded(server, stack):
    """Fills the slow lane, and gives the connections that wait in it."""
    room = max(all_cores(), 2) * (1 + MOST_SLOW_WAITING)
    connections = [stack.enter_context(closing(server.connect())) for _ in range(room + 1)]
    for connection in connections:
        connection.request("POST", "/v1/hint", json.dumps(ENDLESS))
    [first], _, _ = select.select([connection.sock for connection in connections], [], [], 120)
    [refused] = [connection for connection in connections if connection.sock is first]
    reply = reply_on(refused)
    assert (*code_of(reply), reply.headers["Retry-After"]) == (503, "busy", "1")
    return [connection for connection in connections if connection is not refused]


def test_slow_work_holds_up_nothing_quick_and_ends_when_its_client_leaves():
    with serving(*WITHOUT_LIMITS) as server:
        with ExitStack() as stack:
            flooded(server, stack)
            assert server.ask("hint", **ROLL)["plays"]
            assert server.ask("table", new={}, action="computer")["view"]["history"]
        while (reply := server.send("/v1/review", {"record": MATCH, "depth": 0})).status == 503:
            pass
        assert reply.body["decisions"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
def test_a_signal_ends_the_server_with_work_under_way(number):
    with serving(*WITHOUT_LIMITS, "--gnubg-port", 0) as server, ExitStack() as stack:
        stack.enter_context(socket.create_connection(("127.0.0.1", server.gnubg_port)))
        unfinished = stack.enter_context(closing(server.connect()))
        unfinished.request("POST", "/v1/moves", b"{", {"Content-Length": "20"})
        waiting = [unfinished, *flooded(server, stack)]
        send_signal(server.process, number)
        assert {code_of(reply_on(connection)) for connection in waiting} == {(503, "stopping")}
        assert server.process.wait(60) == 0


def test_cancelling_stops_one_long_call_of_the_engine():
    began, ended = threading.Event(), threading.Event()

    def work():
        position = Position.start("short")
        bots.Advisor(depth=0).plays(position, "21")
        began.set()
        with pytest.raises(CancelledError):
            bots.Advisor(depth=9).plays(position, "21")
        ended.set()

    async def leave():
        task = asyncio.create_task(Lane(0).run(work))
        await asyncio.to_thread(began.wait)
        await asyncio.sleep(0.2)
        task.cancel()

    asyncio.run(leave())
    assert ended.wait(60)


def test_work_that_is_cancelled_while_it_waits_is_let_go_at_once():
    async def leave():
        lane, may_end = Lane(1), threading.Event()
        running = [asyncio.create_task(lane.run(may_end.wait)) for _ in range(max(all_cores(), 2))]
        work = threading.Event().is_set
        held, waiting = weakref.ref(work.__self__), asyncio.create_task(lane.run(work))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
        del work, waiting
        await asyncio.sleep(0)
        gc.collect()
        is_held = held() is not None
        may_end.set()
        await asyncio.wait(running)
        return is_held

    assert not asyncio.run(leave())


def test_the_replay_of_a_save_can_be_stopped():
    game, context = table.Game(), contextvars.copy_context()
    game.throw_lot()
    context.run(watcher.set, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        context.run(table.loads, table.dumps(game))
