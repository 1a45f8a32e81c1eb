"""The computer of `nardy play`, which a saved game remembers in its tags."""

from pathlib import Path
from typing import NamedTuple, Self

from nardy_core import Position, batch
from nardy_core._printable import printable
from nardy_core.bots import Bot, Network, Player, WeightsError
from nardy_core.bots.internal import LEVELS, judge_of
from nardy_core.errors import excerpt
from nardy_core.table import SavedGameError

USUAL_LEVEL = 3
_SHIPPED = "network"
_LEVEL_TAG, _WEIGHTS_TAG = "Computer level", "Computer weights"


class Opponent(NamedTuple):
    level: int
    weights: str | None
    """A path, and never a module: opening a save must run no code."""

    @classmethod
    def chosen(cls, level: int | None, weights: str | None, tags: dict[str, str]) -> Self:
        """The options come before the tags."""
        if level is None:
            saved = tags.get(_LEVEL_TAG, str(USUAL_LEVEL))
            if saved not in map(str, LEVELS):
                raise SavedGameError(f"tags: the computer has no level {excerpt(saved)}, so give --level")
            level = int(saved)
        weights = tags.get(_WEIGHTS_TAG, _SHIPPED) if weights is None else weights
        return cls(level, None if weights == _SHIPPED else str(Path(weights).absolute()))

    @property
    def tags(self) -> dict[str, str]:
        return {_LEVEL_TAG: str(self.level)} | ({_WEIGHTS_TAG: self.weights} if self.weights else {})

    def player(self, position: Position, seed: int | None) -> Player:
        """Weights for another game are refused now, and not at the computer's first turn."""
        if self.weights and not Path(self.weights).exists():
            raise WeightsError(f"{printable(self.weights)} is missing: give --bot a file of weights, or `network`")
        bot: Bot = Network.load(self.weights) if self.weights else "network"
        judge_of(bot, batch.pack([position]))
        return Player(self.level, seed=None if seed is None else seed % 2**64, bot=bot)
