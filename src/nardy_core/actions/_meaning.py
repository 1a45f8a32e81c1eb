"""Between actions and the steps that they stand for. kernel/actions.pxd numbers them in the same way."""

from collections.abc import Iterable
from operator import index

from nardy_core import BAR, Draft, Play, Position, Step, parse_roll
from nardy_core._values import RollLike
from nardy_core.errors import IllegalPlayError, excerpt

PASS = 2 * BAR
"""Action 50, which is legal only when no step can be played."""
COUNT = PASS + 1
"""The number of actions without a cube, 51."""
# An environment with stakes has these too, in the order of the engine's cube_action_t.
NO_DOUBLE = COUNT
"""Roll without doubling. An agent is asked before its roll only when it may double."""
DOUBLE = COUNT + 1
"""Offer a double."""
TAKE = COUNT + 2
"""Take the double."""
DROP = COUNT + 3
"""Decline the double, and lose the game."""
BEAVER = COUNT + 4
"""Take the double and redouble at once, where the settings allow that."""
COUNT_WITH_CUBE = COUNT + 5
"""The number of actions in an environment with a cube, 56."""


def encode(play: Play, roll: RollLike | None = None) -> tuple[int, ...]:
    """The actions that make a play. Give the roll that it was played with, or none where the dice were owed."""
    if not isinstance(play, Play):
        raise TypeError(f"a Play is needed, not {type(play).__name__}")
    steps = play.steps
    dice = {step.die for step in steps[:1]} if roll is None else set(parse_roll(roll))
    if not dice.issuperset(step.die for step in steps):
        raise IllegalPlayError(f"{play} is not a play of {'owed dice' if roll is None else excerpt(roll)}")
    return tuple(step.source - 1 + (0 if step.die == max(dice) else BAR) for step in steps) or (PASS,)


def decode(action: int, roll: RollLike) -> Step | None:
    """The step that an action stands for, with no hit marked, or None for the pass. For owed dice give a double."""
    small, large = sorted(parse_roll(roll))
    if checked_action(action) == PASS:
        return None
    is_smaller, at = divmod(index(action), BAR)
    if is_smaller and small == large:
        raise IllegalPlayError("there is no smaller die")
    die = small if is_smaller else large
    return Step(at + 1, max(at + 1 - die, 0), die)


def checked_action(action: int, count: int = COUNT) -> int:
    if not 0 <= index(action) < count:
        raise IllegalPlayError(f"an action is from 0 to {count - 1}, not {excerpt(index(action))}")
    return index(action)


def draft_after(position: Position, roll: RollLike | None, actions: Iterable[int]) -> Draft:
    """Replay actions on a Draft, which has pictures, and names the rule that an illegal action breaks."""
    dice = position.owed[:1] * 2 or roll or ()
    draft = position.begin(None if position.owed else roll)
    for action in map(checked_action, actions):
        try:
            if (step := decode(action, dice)) is not None:
                draft = draft.step(step)
            elif draft.steps or draft.next_steps:
                raise IllegalPlayError("a side may pass only when it has no step to play")
        except IllegalPlayError as error:
            raise IllegalPlayError(f"action {action}: {error}") from None
    return draft
