"""Positions and untrained networks for the tests of this folder."""

from functools import cache
from itertools import pairwise, product

import numpy as np

from bots.samples import RULES, played
from nardy_core import batch, bots
from nardy_core.bots.networks.layers import Layer, Weights

TRAINED = [*RULES, "short+hypergammon"]
GAMES = list(product(TRAINED, ["normal", "draw", "giveaway"]))
HOUSE_GAMES = [
    ("classic+free-head+walls-free+koks",),
    ("gulbar+first-roll-any+walls-home+clean-steps",),
    ("sport+first-roll-none",),
    ("short+no-koks",),
]


def unsettled(rows):
    """Those that a network itself judges."""
    return rows[~(batch.outcomes(rows).finished | bots.bearoff.covers(rows))]


@cache
def mixed_rows():
    """Every game's positions: some on their own, and some as the plays of a roll, which share their first layer."""
    parents = np.concatenate([played(*game)[::23] for game in GAMES + HOUSE_GAMES] + [played("short")[::2]])
    children, _ = batch.successors(parents[::15], np.random.default_rng(1).integers(1, 7, (len(parents[::15]), 2)))
    return unsettled(np.concatenate([parents, children]))


def random_layers(inputs, widths, size=1.0, seed=1):
    rng = np.random.default_rng(seed)
    return tuple(
        Layer(
            (rng.normal(size=(above, below)) * size / min(above, 100) ** 0.5).astype(np.float32),
            (rng.normal(size=below) * size / 4).astype(np.float32),
        )
        for above, below in pairwise([inputs, *widths])
    )


def random_weights(*widths, scout=0, size=1.0, version=1):
    inputs, scouts = {1: (1125, 825), 2: (1500, 930)}[version]
    return Weights(random_layers(inputs, [*widths, 7], size), random_layers(scouts, [scout, 1], size) if scout else ())


def as_arrays(weights):
    """As a user's program would name and shape them."""
    arrays = {"nardy_network": 1 if len(weights.judge[0].weights) == 1125 else 2}
    for prefix, layers in (("", weights.judge), ("scout_", weights.scout)):
        for nth, layer in enumerate(layers):
            arrays |= {f"{prefix}weight{nth}": layer.weights.T, f"{prefix}bias{nth}": layer.biases}
    return arrays
