"""The cube's life in each game: the share that it keeps of what it would be worth if chances never jumped."""

from functools import lru_cache
from typing import NamedTuple

from nardy_core.bots.networks.families import family_name
from nardy_core.position import Variant


class Life(NamedTuple):
    contact: float
    race: float


# Fitted to self-play by benchmarks/cube_life.py. Giveaway has no cube.
_LIVES = {
    "classic": Life(0.80, 0.76),
    "sport": Life(0.80, 0.75),
    "tbilisi": Life(0.72, 0.75),
    "gulbar": Life(0.76, 0.73),
    "khachapuri": Life(0.69, 0.74),
    "crazy": Life(0.80, 0.99),
    "crazy-gulbar": Life(0.80, 1.00),
    "fevga": Life(0.81, 0.76),
    "giul": Life(0.66, 0.70),
    "short": Life(0.72, 0.75),
    "hypergammon": Life(0.62, 1.00),
}


@lru_cache(256)
def life_of(variant: Variant) -> Life:
    return _LIVES[family_name(variant)]
