"""Networks as evaluators: the shipped ones, and a user's."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nardy_core import RULE_SETS, Ending, rule_set
from nardy_core._integers import checked_threads
from nardy_core.bots._judging import values_of
from nardy_core.bots._layers import SLOT_INPUTS, Weights, WeightsError
from nardy_core.bots._quantising import native
from nardy_core.bots._sights import levels_of
from nardy_core.bots._weights_file import read_weights
from nardy_core.engine.bearoff import shared_table
from nardy_core.engine.evaluator import Evaluator
from nardy_core.engine.filters import ExactEnds, Pruned
from nardy_core.engine.network.evaluators import Net, Nets
from nardy_core.engine.once import made_once
from nardy_core.position import Variant

# How many of a roll's plays a scout passes on at most, and by how many points they may trail its favourite.
_MOST_JUDGED = 6
_SCOUT_MARGIN = 0.08
_HYPERGAMMON = "short+hypergammon"


class Network:
    """An evaluator that runs inside the engine, without the GIL. `Network.load` makes one."""

    def __init__(self, weights: Weights) -> None:
        if not isinstance(weights, Weights):
            raise TypeError("a Network comes from Network.load(path)")
        nets = _nets(weights)
        self._weights, self._evaluator = weights, _evaluator(lambda variant: nets)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read weights that `nardy train` or your own program wrote. They judge every row, whatever its game."""
        weights = read_weights(path)
        try:
            return cls(weights)
        except WeightsError as error:
            raise WeightsError(f"{path}: {error}") from None

    @staticmethod
    def inputs(rows: NDArray[np.void]) -> NDArray[np.bool_]:
        """The 1,125 inputs that a network gets for each row, seen from the side on turn."""
        levels = levels_of(rows)
        return (levels[:, :, None] > np.arange(SLOT_INPUTS, dtype=np.uint8)).reshape(-1, levels.shape[1] * SLOT_INPUTS)

    def __call__(self, rows: NDArray[np.void], *, threads: int = 1) -> NDArray[np.float32]:
        """White's value of each row, in points a game without a cube."""
        return values_of(self._evaluator, rows, np.float32, checked_threads(threads))

    def __reduce__(self) -> tuple[type[Self], tuple[Weights]]:
        return type(self), (self._weights,)


def network(rows: NDArray[np.void], *, threads: int = 1) -> NDArray[np.float32]:
    """White's value of each row, in points a game without a cube, by the shipped network for that row's game."""
    return values_of(shipped_evaluator(), rows, np.float32, checked_threads(threads))


def is_shipped(bot: object) -> bool:
    return bot is network or (isinstance(bot, str) and bot == "network")


def is_network(bot: object) -> bool:
    return is_shipped(bot) or isinstance(bot, Network)


def weights_digest(user_network: Network) -> str:
    arrays = (array for layers in user_network._weights for layer in layers for array in layer)
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()


def engine_evaluator(user_network: Network) -> Evaluator:
    return user_network._evaluator


def family_of(variant: Variant) -> str:
    """The name of the weights that serve a game: its rule set's, whatever the house rules, or hypergammon's."""
    rules = rule_set(variant.rules)
    return "hypergammon" if "hypergammon" in rules.house_rules else rules.base.name


def shipped_path(variant: Variant) -> Path:
    """One network serves both the normal and the draw ending."""
    suffix = "-giveaway" if variant.ending == Ending.GIVEAWAY else ""
    return Path(__file__).with_name("weights") / f"{family_of(variant)}{suffix}.npz"


@cache
def shipped_evaluator() -> Evaluator:
    return _evaluator(lambda variant: _shipped_nets(shipped_path(variant)))


@cache
def shipped_evaluator_of(variant: Variant) -> Evaluator:
    """For the rows of one game only. It is ready much sooner, since it reads no other game's weights."""
    nets = _shipped_nets(shipped_path(variant))
    return _evaluator(lambda _: nets)


@made_once
def _shipped_nets(path: Path) -> list[Net]:
    return _nets(read_weights(path))


def _nets(weights: Weights) -> list[Net]:
    """The judge, and then the scout if there is one."""
    return [native(layers) for layers in weights if layers]


def _evaluator(nets_of: Callable[[Variant], list[Net]]) -> Evaluator:
    """Judges by the `_nets` of each row's game, but exactly once the game is over or the bear-off table covers it."""
    names = [*(rules.name for rules in RULE_SETS), _HYPERGAMMON]
    games = [[nets_of(Variant(name, ending)) for ending in Ending] for name in names]
    judges, *scouts = (Nets([[nets[nth] for nets in game] for game in games]) for nth in range(len(games[0][0])))
    judge = ExactEnds(judges, shared_table())
    return Pruned(judge, scouts[0], _MOST_JUDGED, _SCOUT_MARGIN) if scouts else judge
