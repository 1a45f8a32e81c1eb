"""Importing this registers the OpenSpiel game "nardy", with the parameters `rules`, `ending` and `max_game_length`.

Player 0 is White. A chance node is a roll, and a player's action is one step, as in `nardy_core.actions`.
"""

from typing import Any, SupportsIndex

import numpy as np

from nardy_core import IllegalPlayError, InvalidRollError, NardyError, Position, Side, actions
from nardy_core._extras import needs_extra
from nardy_core.actions.internal import draft_after
from nardy_core.adapters._hosting import checked_start, points_of
from nardy_core.adapters._node import Node
from nardy_core.errors import excerpt
from nardy_core.position import LOT_ROLLS, ROLL_CHANCES, Variant, opens_with_lot, write_dice, write_play

with needs_extra("openspiel"):
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

__all__ = ["NardyGame", "NardyState"]

_DEFAULTS = {"rules": "classic", "ending": "normal", "max_game_length": 10_000}
_LONGEST = 2**30 - 1  # OpenSpiel adds the chance nodes to it in a 32-bit integer.
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
# A chance outcome is an index here. The doubles come last, so that a lot uses the same numbers.
_ROLLS = (*LOT_ROLLS, *(roll for roll in ROLL_CHANCES if roll not in LOT_ROLLS))
_LOT_CHANCES = [(number, 1 / len(LOT_ROLLS)) for number in range(len(LOT_ROLLS))]
_ROLL_CHANCES = [(number, ROLL_CHANCES[roll]) for number, roll in enumerate(_ROLLS)]

_GAME_TYPE = pyspiel.GameType(
    short_name="nardy",
    long_name="Nardy",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class NardyGame(pyspiel.Game):  # type: ignore[misc]
    """What `pyspiel.load_game("nardy")` returns.

    Passes could go on for ever, so a game that reaches `max_game_length` actions, 10,000 by default, is a draw.
    """

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        settings: dict[str, Any] = _DEFAULTS | (params or {})
        start = Position.start(settings["rules"], settings["ending"])
        if not 1 <= settings["max_game_length"] <= _LONGEST:
            raise NardyError(f"max_game_length is from 1 to {_LONGEST}, not {excerpt(settings['max_game_length'])}")
        info = pyspiel.GameInfo(
            num_distinct_actions=actions.COUNT,
            max_chance_outcomes=len(_ROLLS),
            num_players=2,
            min_utility=-Variant.of(start).most_points,
            max_utility=Variant.of(start).most_points,
            utility_sum=0.0,
            max_game_length=settings["max_game_length"],
        )
        # A game is serialised by its parameters, so an alias with spaces in it gives way to the plain name.
        super().__init__(_GAME_TYPE, info, settings | {"rules": start.rules})
        self._start = start

    def __reduce__(self) -> tuple[Any, ...]:
        return NardyGame, (self.get_parameters(),)

    def new_initial_state(self, position: Position | str | None = None) -> "NardyState":
        """The start of a game, or a state at a position of this game's rule set and ending."""
        return NardyState(self, self._start if position is None else checked_start(position, self._start))

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> Any:
        if params:
            raise NardyError(f"observations take no parameters, not {excerpt(params)}")
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self._start.rules)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)


class NardyState(pyspiel.State):  # type: ignore[misc]
    """A node of the game tree.

    A chance node's outcomes 0 to 14 are 2-1, 3-1, 3-2 and so on to 6-5, and 15 to 20 are the doubles. Owed dice need no
    chance node. A serialised state is a pickle, so load only those that you trust.
    """

    def __init__(self, game: NardyGame, position: Position) -> None:
        super().__init__(game)
        self._node = Node(position)
        self._is_lot = opens_with_lot(position)
        # Passes can go on for ever in principle, and OpenSpiel needs a bound: a game that reaches it is a draw.
        self._actions_left: int = game.max_game_length()

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        # For the first two protocols Python would make a bare pybind11 object, and pybind11 aborts on that.
        return super().__reduce_ex__(max(int(protocol), 2))

    @property
    def position(self) -> Position:
        """The position before the play that is being made."""
        return self._node.position

    def is_terminal(self) -> bool:
        return self._node.outcome is not None or not self._actions_left

    def current_player(self) -> int:
        if self.is_terminal():
            return _TERMINAL
        return _CHANCE if self._node.dice is None else int(self.position.turn)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_LOT_CHANCES if self._is_lot else _ROLL_CHANCES)

    def returns(self) -> list[float]:
        return [points_of(self._node.outcome, side) for side in Side]

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.legal_actions()

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise IllegalPlayError("the game is over")
        if self._node.dice is None:
            self._node = Node(self.position, _roll_of(action, LOT_ROLLS if self._is_lot else _ROLLS))
            self._is_lot = False
        else:
            self._node = self._node.after(action)
            self._actions_left -= 1

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return write_dice(_roll_of(action, _ROLLS))
        if action not in self._node.legal_actions() or self._node.dice is None:
            return f"action {action}"
        step = actions.decode(action, self._node.dice)
        # Either die may bear the same checker off, and each action needs a name of its own.
        return "pass" if step is None else f"{write_play([step])} ({step.die})"

    def __str__(self) -> str:
        dice, taken = self._node.dice, self._node.taken
        parts = [str(self.position)]
        if dice and not self.position.owed:
            parts.append(write_dice(dice))
        if taken:
            steps = draft_after(self.position, dice, taken).steps
            parts.append(" ".join(f"{write_play([step])} ({step.die})" for step in steps))
        return "; ".join(parts)


def _roll_of(action: int, rolls: tuple[tuple[int, int], ...]) -> tuple[int, int]:
    if not 0 <= action < len(rolls):
        raise InvalidRollError(f"this chance node's outcomes are 0 to {len(rolls) - 1}, not {action}")
    return rolls[action]


class _Observer:
    def __init__(self, rules: str) -> None:
        self.tensor = np.zeros(actions.observation_size(rules), np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: NardyState, player: int) -> None:
        self.tensor[:] = state._node.observe(player)

    def string_from(self, state: NardyState, player: int) -> str:
        return str(state)


pyspiel.register_game(_GAME_TYPE, NardyGame)
