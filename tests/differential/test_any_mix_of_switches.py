"""The generator's shortcuts against trying every step, under mixes of switches that no rule set has yet."""

import random
from collections import Counter
from pathlib import Path

import pytest

from extensions import built_probe
from nardy_core import InvalidPositionError, Position

from . import built, games

pytest.importorskip("Cython")
pytest.importorskip("setuptools")

ANY_WALL = "classic+walls-free"


def nearly_home_at_a_wall(rng, rules):
    """Home is almost a wall, and one checker or two have yet to come in."""
    gap = rng.randint(1, 6)
    mine = [point for point in range(1, 7) if point != gap for _ in range(rng.randint(1, 2))]
    return mine + [rng.randint(7, 11) for _ in range(rng.randint(1, 2))], [rng.choice([19, 24])] * 15


def test_the_generator_agrees_with_single_steps(tmp_path):
    probe = built_probe(Path(__file__).with_name("switches_probe.pyx"), tmp_path)
    rng, orders = random.Random(1), Counter()
    for _ in range(20_000):
        white, black, turn = built.layout(rng, ANY_WALL, rng.choice([None, None, nearly_home_at_a_wall]))
        names = [name for name in probe.SWITCHES if rng.random() < 0.35]
        try:
            position = Position(Counter(white), Counter(black), rules=ANY_WALL, turn=turn)
        except InvalidPositionError:
            continue
        roll = games.doubles_often(rng)
        if found := probe.both_ways(position.to_bytes(), sum(map(probe.SWITCHES.get, names)), *roll):
            generated, wanted, ordered = found
            assert sorted(generated) == sorted(wanted), f"{position} with {roll} under {names}"
            orders[ordered] += 1
    assert orders[probe.SWITCHES["home locks"] | probe.SWITCHES["clean steps"]] > 100
    assert orders[probe.SWITCHES["runner first"]] > 100
