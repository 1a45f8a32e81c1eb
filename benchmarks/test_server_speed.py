"""`nardy serve` on loopback, with one client that keeps its connection."""

import json
import mmap
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pytest

from nardy_core import Position, batch, bots
from nardy_core.cli._workload import random_stages
from serving import serving

REQUESTS = 100_000


@pytest.fixture(scope="module")
def server(pytestconfig):
    """It outlives the tests, since their jobs are timed again after the last."""
    stack = ExitStack()
    pytestconfig.add_cleanup(stack.close)
    return stack.enter_context(serving())


@pytest.fixture(scope="module")
def questions():
    rows, rolls = random_stages("classic", 2)
    return [(str(position), roll) for position, roll in zip(batch.unpack(rows), rolls.tolist(), strict=True)][::10]


@pytest.fixture(scope="module")
def asker(server):
    def ask_all(path, bodies):
        with closing(server.connect()) as connection:
            for body in bodies:
                connection.request("GET" if body is None else "POST", path, body)
                response = connection.getresponse()
                assert (response.status, bool(response.read())) == (200, True)

    return ask_all


def bodies_of(questions, **fields):
    return [json.dumps({"position": position, "roll": roll, **fields}).encode() for position, roll in questions]


@pytest.mark.benchmark(group="/v1/moves")
def test_an_empty_route(rate, asker, questions):
    job = partial(asker, "/v1/health", [None] * len(questions))
    rate(job, work=len(questions), unit="requests", label="/v1/health", baseline=True)


@pytest.mark.benchmark(group="/v1/moves")
def test_moves(rate, asker, questions):
    rate(partial(asker, "/v1/moves", bodies_of(questions)), work=len(questions), unit="requests", label="/v1/moves")


@pytest.mark.parametrize("depth", [0, 2])
def test_a_hint_in_python(rate, questions, depth):
    advisor, asked = bots.Advisor(depth=depth), [(Position.parse(position), roll) for position, roll in questions]
    terms = {"work": len(questions), "unit": "hints", "group": f"/v1/hint at depth {depth}"}
    rate(lambda: [advisor.plays(*question) for question in asked], label="Advisor.plays", baseline=True, **terms)


@pytest.mark.parametrize("depth", [0, 2])
def test_a_hint(rate, asker, questions, depth):
    terms = {"work": len(questions), "unit": "hints", "group": f"/v1/hint at depth {depth}"}
    rate(partial(asker, "/v1/hint", bodies_of(questions, depth=depth)), label="/v1/hint", **terms)


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads the server's size from /proc")
def test_memory_stays_flat(server, asker):
    """No two requests are alike, so that no cache can hide that it grows."""
    rows, rolls = random_stages("classic", REQUESTS // 80)
    questions = [*zip(map(str, batch.unpack(rows[:REQUESTS])), rolls.tolist(), strict=False)]
    assert len(questions) == REQUESTS
    sizes = []
    for start in range(0, REQUESTS, REQUESTS // 10):
        some = questions[start : start + REQUESTS // 10]
        asker("/v1/moves", bodies_of(some[::2]))
        asker("/v1/hint", [bodies_of([one], depth=0, match=start + nth + 1)[0] for nth, one in enumerate(some[1::4])])
        tables = ({"new": {"players": [one[0], ""]}, "action": "computer", "picture": 0} for one in some[3::4])
        asker("/v1/table", [json.dumps(fields).encode() for fields in tables])
        sizes.append(int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20)
    print("MiB after each tenth:", *(f"{size:.1f}" for size in sizes))
    assert sizes[-1] < 1.05 * sizes[2]
