"""Holds a game's dice against the seed that it reveals."""

from itertools import count

from nardy_core import NardyError, parse_roll
from nardy_core._language import phrase
from nardy_core.errors import words_of
from nardy_core.records._model import FindingKind
from nardy_core.records.replay.script import DECLARED, LOT, NOBODY, Script
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table import DiceMismatchError, Throw, VerifiableDice, verify_dice
from nardy_core.table.internal import check_throw


def add_lot(script: Script, seed: str, deciding: str | None, line: int) -> None:
    """A .mat file gives only the attempt that decided the lot. The ties before it come from the seed."""
    try:
        dice = VerifiableDice(seed)
        for attempt in count():
            lot = dice.throw(Throw(0, f"open:{attempt}", 0))
            is_tie = lot[0] == lot[1]
            script.add(LOT, NOBODY, line, lot if is_tie or not deciding else parse_roll(deciding))
            if not is_tie:
                return
    except NardyError:
        return  # check_dice reports the seed, and checks the rolls without the lot.


def check_dice(game: Transcript, seed: str) -> None:
    """Reports the first throw that differs: after one that is lost, all would."""
    line, index, is_opening = game.line, -1, not game.first_position or game.is_opening
    try:
        dice = VerifiableDice(seed)
        if game.dice_hash:
            verify_dice(game.dice_hash, seed, ())
        lots, rolls, last_lot = 0, 0, None
        for index in range(game.start, game.stop):
            act, _, line, _, roll = game.script.entry(index)
            if roll and act == LOT:
                name = f"open:{lots}"
                lots, last_lot = lots + 1, roll
                check_throw(name, roll, dice.throw(Throw(0, name, 0)))
            elif roll and act <= DECLARED:
                rolls += 1
                name = f"turn:{rolls}"
                carried = last_lot if rolls == 1 and game.settings.plays_lot and is_opening else None
                check_throw(name, roll, carried or dice.throw(Throw(0, name, 0)))
    except DiceMismatchError as error:
        game.report(line, FindingKind.WRONG_DICE, words_of(error), index)
    except NardyError as error:
        game.report(line, FindingKind.WRONG_DICE, phrase("the dice cannot be verified: {why}", why=str(error)))
        game.dice_seed = game.dice_hash = None
