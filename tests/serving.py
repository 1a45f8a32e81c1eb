"""Runs `nardy serve` on a free port of loopback, and talks to it."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

import pytest

from consoles import send_signal


class Reply(NamedTuple):
    status: int
    body: object
    headers: object


class Server:
    def __init__(self, process, has_gnubg_port):
        self.process = process
        lines = [process.stdout.readline() for _ in range(1 + has_gnubg_port)]
        assert all(lines), process.stderr.read()
        self.port, self.gnubg_port, *_ = *map(int, re.findall(r"127\.0\.0\.1:(\d+)", "".join(lines))), None
        self.url = f"http://127.0.0.1:{self.port}"

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def send(self, path, body=None, headers=None, method=None):
        with closing(self.connect()) as connection:
            return exchange(connection, path, body, headers, method)

    def ask(self, route, **request):
        status, body, _ = self.send(f"/v1/{route}", request)
        assert status == 200, body
        return body

    def refusal(self, route, **request):
        """The status and the code."""
        status, body, _ = self.send(f"/v1/{route}", request)
        assert set(body) == {"code", "message"}, body
        return status, body["code"]


def exchange(connection, path, body=None, headers=None, method=None):
    content = json.dumps(body).encode() if isinstance(body, dict) else body
    connection.request(method or ("GET" if body is None else "POST"), path, content, headers or {})
    return reply_on(connection)


def reply_on(connection):
    response = connection.getresponse()
    text = response.read().decode()
    is_json = response.headers["Content-Type"] == "application/json"
    return Reply(response.status, json.loads(text) if is_json else text, response.headers)


@contextmanager
def serving(*options, token=""):
    """SIGTERM must then end it with status 0, and it must have complained of nothing."""
    pytest.importorskip("nardy_core.server.http", exc_type=ModuleNotFoundError)
    command = [sys.executable, "-m", "nardy_core", "serve", "--port", "0", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"NARDY_TOKEN": token}, **pipes) as process:
        try:
            yield Server(process, "--gnubg-port" in options)
            send_signal(process, signal.SIGTERM)
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()
