"""Keeps the fuzz targets working, with no need of atheris."""

from importlib import import_module
from random import Random

import pytest

from fuzz import TARGETS, record_checks
from fuzz.inputs import scratch_file


@pytest.fixture(params=TARGETS)
def target(request):
    return import_module(f"fuzz.{request.param}")


def test_every_seed_is_accepted(target):
    seeds = list(target.seeds())
    assert seeds
    assert [seed for seed in seeds if not target.run(seed)] == []


@pytest.mark.parametrize("name", ["mat", "sgf"])
def test_every_seed_passes_the_checks_that_few_inputs_get(name):
    for seed in import_module(f"fuzz.{name}").seeds():
        reading = record_checks.read(scratch_file(f"game.{name}", seed), {})
        for check in record_checks.SLOW_CHECKS:
            check(reading)


def test_junk_is_refused(target):
    assert not any(target.run(junk) for junk in (b"", b"\0", b"\xff" * 200, bytes(range(256))))


def test_damaged_seeds_bring_only_our_own_errors(target):
    rng, seeds = Random(1), list(target.seeds())
    accepted = set()
    for _ in range(100):
        data = rng.choice(seeds)
        if hasattr(target, "mutate"):
            data = target.mutate(data, rng)
        cut = rng.randrange(len(data) + 1)
        accepted |= {target.run(data), target.run(data[:cut]), target.run(data[:cut] + data[cut + 1 :])}
    assert accepted == {True, False}
