"""Requests that are generated from the OpenAPI document, fitting and not."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nardy_core import Position, bots, table
from records.samples import MATCH

schemathesis = pytest.importorskip("schemathesis")

from schemathesis.specs.openapi.checks import (  # noqa: E402
    content_type_conformance,
    negative_data_rejection,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [
    schemathesis.checks.not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
    negative_data_rejection,
]
EXAMPLES = settings(max_examples=int(os.environ.get("NARDY_REQUESTS", 100)), suppress_health_check=list(HealthCheck))
ROUTES = ["moves", "hint", "table", "review"]


def saves():
    match = table.Match(table.Settings("short", cube=True, beavers=True), dice=table.SeededDice(2))
    for _ in range(150):
        bots.Player(1, seed=1).act(match)
        yield table.dumps(match)


# Random text is never a position or a save, so these take a request past its first check.
REAL = {
    "position": [str(Position.start("gulbar")), "short 6,1/5,2 b", "short -/2 b", "4HPwATDgc/ABMA:cAkAAAAAAAAA", None],
    "roll": ["21", "6-6", None, None],
    "rules": [None, None, "short", "crazy"],
    "record": [MATCH],
    "record_base64": [None],
    "depth": [0, 1],
    "rollout": [None, "full"],
    "cube": [None, 1, 2, 2**30, 2**52],
    "cube_limit": [None, 1, 2, 2**30, 2**52],
    "new": [None],
}


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


def test_the_document_is_valid_openapi(schema):
    schema.validate()
    assert set(schema) == {f"/v1/{route}" for route in (*ROUTES, "health")}


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode), ids=lambda mode: mode.value)
@pytest.mark.parametrize("route", ROUTES)
def test_every_answer_is_one_that_the_document_promises(schema, route, mode):
    @EXAMPLES
    @given(schema[f"/v1/{route}"]["POST"].as_strategy(generation_mode=mode))
    def ask(case):
        case.call_and_validate(checks=CHECKS)

    ask()


@pytest.mark.parametrize("route", ROUTES)
def test_so_is_that_to_generated_fields_beside_real_ones(schema, route):
    operation, statuses, real = schema[f"/v1/{route}"]["POST"], set(), REAL | {"save": [*saves()]}
    needed = {"moves": ["roll"], "hint": ["position", "depth"], "table": ["save"], "review": ["record", "depth"]}[route]

    @EXAMPLES
    @given(operation.as_strategy(), st.data())
    def ask(case, data):
        kept = data.draw(st.lists(st.sampled_from(sorted(case.body)), max_size=4)) if case.body else []
        body = {name: data.draw(st.sampled_from(real.get(name) or [case.body[name]])) for name in (*kept, *needed)}
        statuses.add(operation.Case(body=body).call_and_validate(checks=CHECKS[:-1]).status_code)

    ask()
    assert statuses == {200, 422}
