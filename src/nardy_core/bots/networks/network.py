"""Networks as evaluators: the shipped ones, and a user's."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nardy_core import Ending
from nardy_core._integers import checked_threads
from nardy_core._language import phrase
from nardy_core.bots._judging import values_of
from nardy_core.bots.networks.families import FAMILIES, family_bit, family_name, members
from nardy_core.bots.networks.history import History
from nardy_core.bots.networks.layers import Weights, WeightsError, inputs_at
from nardy_core.bots.networks.quantising import native
from nardy_core.bots.networks.sights import families_in, levels_of
from nardy_core.bots.networks.weights_file import checked_slots, read_arrays, read_weights, weights_in
from nardy_core.engine.bearoff import shared_table
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.engine.filters import ExactEnds, Pruned
from nardy_core.engine.network.evaluators import Net, Nets
from nardy_core.engine.once import made_once
from nardy_core.position import Variant
from nardy_core.position.pictures import title_of

# How many of a roll's plays a scout passes on at most, and by how many points they may trail its favourite.
_MOST_JUDGED = 6
_SCOUT_MARGIN = 0.08
DIGEST_LETTERS = 16


class Network:
    """An evaluator that runs inside the engine, without the GIL. `Network.load` makes one."""

    def __init__(self, weights: Weights, _trained_for: Variant | None = None, _name: str = "") -> None:
        if not isinstance(weights, Weights):
            raise TypeError("a Network comes from Network.load(path)")
        self._weights, self._trained_for, self._name = weights, _trained_for, _name
        self._evaluator = _evaluator([_nets(weights)] * len(FAMILIES))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read weights that `nardy train` or your own program wrote. Those that know their game refuse any other.

        A network serves all the house rules of its rule set but hypergammon, and both of the endings normal and draw.
        """
        arrays, history = read_arrays(path), None
        weights = weights_in(arrays, path)
        with suppress(WeightsError):  # A user's own array may have that name.
            history = History.read(arrays, Path(path))
        try:
            return cls(weights, history.variant if history else None, os.fspath(path))
        except WeightsError as error:
            raise WeightsError(f"{path}: {error}") from None

    @staticmethod
    def inputs(rows: NDArray[np.void], *, version: int = 1) -> NDArray[np.bool_]:
        """The inputs that a network gets for each row, seen from the side on turn: 1,125, or 1,500 in version 2."""
        return inputs_at(levels_of(rows)[:, : checked_slots(version)])

    def __call__(self, rows: NDArray[np.void], *, threads: int = 1) -> NDArray[np.float32]:
        """White's value of each row, in points a game without a cube."""
        return values_of(network_evaluator(self, families_in(rows)), rows, np.float32, checked_threads(threads))

    def __reduce__(self) -> tuple[type[Self], tuple[Weights, Variant | None, str]]:
        return type(self), (self._weights, self._trained_for, self._name)

    @cached_property
    def _digest(self) -> str:
        return _digest_of(self._weights)


def network(rows: NDArray[np.void], *, threads: int = 1) -> NDArray[np.float32]:
    """White's value of each row, in points a game without a cube, by the shipped network for that row's game."""
    return values_of(shipped_evaluator(families_in(rows)), rows, np.float32, checked_threads(threads))


def is_shipped(bot: object) -> bool:
    return bot is network or (isinstance(bot, str) and bot == "network")


def is_network(bot: object) -> bool:
    return is_shipped(bot) or isinstance(bot, Network)


def network_evaluator(bot: object, families: int) -> NativeEvaluator:
    """That of a user's network or else of the shipped ones, for the rows of these families."""
    if not isinstance(bot, Network):
        return shipped_evaluator(families)
    if bot._trained_for and (others := families & ~family_bit(bot._trained_for)):
        trained, played = title_of(bot._trained_for.start), title_of(members(others)[0].start)
        raise WeightsError(
            phrase(
                "{file} was trained for {trained}, so it cannot judge {played}",
                file=bot._name,
                trained=trained,
                played=played,
            )
        )
    return bot._evaluator


def weights_digest(bot: object, variant: Variant | None = None) -> str | None:
    """Of a user's network, or of the shipped one for a game. Equal weights have the same, in any file."""
    if isinstance(bot, Network):
        return bot._digest
    return variant and _shipped_digest(shipped_path(variant))


def shipped_path(variant: Variant) -> Path:
    suffix = "-giveaway" if variant.ending == Ending.GIVEAWAY else ""
    return Path(__file__).with_name("weights") / f"{family_name(variant)}{suffix}.npz"


@lru_cache(256)
def shipped_evaluator(families: int) -> NativeEvaluator:
    """It reads the weights of no other families, and must not be given their rows."""
    nets = {family: _shipped_nets(shipped_path(family)) for family in members(families) or FAMILIES[:1]}
    return _evaluator([nets.get(family) or next(iter(nets.values())) for family in FAMILIES])


@made_once
def _shipped_nets(path: Path) -> list[Net]:
    return _nets(read_weights(path))


@cache
def _shipped_digest(path: Path) -> str:
    return _digest_of(read_weights(path))


def _digest_of(weights: Weights) -> str:
    arrays = (array for layers in weights for layer in layers for array in layer)
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:DIGEST_LETTERS]


def _nets(weights: Weights) -> list[Net]:
    """The judge, and then the scout if there is one."""
    return [native(layers) for layers in weights if layers]


def evaluator_with(weights: Weights, most_judged: int, margin: float) -> NativeEvaluator:
    """It judges every game by these weights, and its scout passes on fewer or more plays than usual."""
    return _evaluator([_nets(weights)] * len(FAMILIES), most_judged, margin)


def _evaluator(
    nets: Sequence[list[Net]], most_judged: int = _MOST_JUDGED, margin: float = _SCOUT_MARGIN
) -> NativeEvaluator:
    """Judges by the `_nets` of each row's family, but exactly once the game is over or the bear-off table covers it."""
    judges, *scouts = map(Nets, zip(*nets, strict=True))
    judge = ExactEnds(judges, shared_table())
    return Pruned(judge, scouts[0], most_judged, margin) if scouts else judge
