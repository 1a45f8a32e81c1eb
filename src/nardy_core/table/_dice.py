"""Sources of dice. Each is a pure function of the throw asked for, so undoing and resuming need no hidden state."""

import hashlib
import hmac
import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple, final

from nardy_core import NotationError, parse_roll
from nardy_core._integers import checked_integer
from nardy_core._language import phrase, refusal
from nardy_core._values import Roll, RollLike
from nardy_core.position import write_dice
from nardy_core.table._errors import DiceMismatchError, SettingsError

_KEY_BYTES = 32
_DECK = tuple((first, second) for first, second in product(range(1, 7), repeat=2))


class Throw(NamedTuple):
    """Which throw a table asks for."""

    game: int
    """The number of the game in its match, from 0."""
    name: str
    """`open:k` for attempt k of the lot, from 0, and `turn:n` for the game's roll n, from 1."""
    serial: int
    """How many throws the table has made before, in all its games and lots."""


class Dice(ABC):
    """Where a table gets its throws.

    Subclass it for dice of your own. A save cannot hold those, so pass them to `loads` again. A throw depends only on
    its place in the game, so a roll that is undone comes again.
    """

    @abstractmethod
    def throw(self, throw: Throw) -> Roll | None:
        """The two dice, always the same for the same throw; or None if the host must give them."""


@final
class GivenDice(Dice):
    """Dice from a list, lots included. When it runs out, the host passes each throw to the game."""

    def __init__(self, rolls: Iterable[RollLike] = ()) -> None:
        self.rolls = tuple(parse_roll(roll) for roll in rolls)

    def throw(self, throw: Throw) -> Roll | None:
        return self.rolls[throw.serial] if throw.serial < len(self.rolls) else None


class _DiceWithSeed(Dice):
    def __init__(self, seed: int | None = None) -> None:
        self.seed = (
            secrets.randbits(128)
            if seed is None
            else checked_integer(seed, "seed", 0, 256**_KEY_BYTES - 1, error=SettingsError)
        )

    @property
    def _key(self) -> bytes:
        return self.seed.to_bytes(_KEY_BYTES, "big")


@final
class SeededDice(_DiceWithSeed):
    """Fair dice. A seed gives the same throws on every machine and in every release; the default is a secret one.

    The seed is an integer below 2**256. A small one can be guessed from a few rolls, so keep those for tests.
    """

    def throw(self, throw: Throw) -> Roll:
        return _keyed_roll(self._key, f"game:{throw.game}:{throw.name}")


@final
class UnsavedDice(Dice):
    """Those of a table whose host chose none. They are fair, and no save holds their secret."""

    def __init__(self) -> None:
        self._fair = SeededDice()
        self.saved: dict[tuple[int, str], Roll] = {}
        """By game and name, the throws of the save that the table was loaded from. An undo must not change them."""

    def throw(self, throw: Throw) -> Roll:
        return self.saved.get(throw[:2]) or self._fair.throw(throw)


@final
class DeckDice(_DiceWithSeed):
    """A shuffled deck of the 36 rolls, shuffled anew when it has been dealt. Lots are dealt from it too."""

    def throw(self, throw: Throw) -> Roll:
        deck, card = divmod(throw.serial, len(_DECK))
        key = self._key
        return sorted(_DECK, key=lambda roll: _digest(key, f"deck:{deck}:{write_dice(roll)}"))[card]


@final
class VerifiableDice(Dice):
    """Commit-and-reveal dice by the formula narde-hmac-sha256-v1. One serves one table, whose end reveals it.

    `seed` serves the first game. The later games of a match take theirs from `match_key`, which is never revealed,
    so that one game's seed tells nothing of the next. Both are 32 bytes or 64 hex digits, from `secrets` by default.
    """

    _has_table = False

    def __init__(self, seed: bytes | str | None = None, *, match_key: bytes | str | None = None) -> None:
        self.seed = secrets.token_bytes(_KEY_BYTES) if seed is None else read_key("the seed", seed)
        self.match_key = secrets.token_bytes(_KEY_BYTES) if match_key is None else read_key("match_key", match_key)

    def throw(self, throw: Throw) -> Roll:
        return _keyed_roll(self._game_seed(throw.game), throw.name)

    def _game_seed(self, game: int) -> bytes:
        return _digest(self.match_key, f"game:{game}") if game else self.seed


@final
class SameTable(Dice):
    """Hands a table's dice on to its next game, or to the table as it is loaded."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def throw(self, throw: Throw) -> Roll | None:
        return self.dice.throw(throw)


def dice_for_table(given: Dice | None) -> Dice:
    dice = given.dice if isinstance(given, SameTable) else given
    if dice is None:
        return UnsavedDice()
    if not isinstance(dice, Dice):
        raise TypeError(f"dice must be a Dice, such as SeededDice(1), not {type(dice).__name__}")
    if isinstance(dice, VerifiableDice):
        if dice._has_table and dice is given:
            raise SettingsError(
                "these VerifiableDice serve another table, whose end reveals their seed: make new ones for each table"
            )
        dice._has_table = True
    return dice


def verify_dice(
    hash: bytes | str, seed: bytes | str, rolls: Iterable[RollLike], *, first: int = 1, lot: Iterable[RollLike] = ()
) -> None:
    """Check that `seed` has the published `hash`, and gives the `lot`'s attempts and the `rolls` from throw `first`.

    Raises DiceMismatchError, which names the first that differs. A roll may be written with either die first.

    In the lot the order counts, and seat 0's die comes first. `first` is 2 where the lot's dice were played.
    """
    promised, key = read_key("the hash", hash), read_key("the seed", seed)
    first = checked_integer(first, "first", 1, error=SettingsError)
    throws = [(f"open:{attempt}", parse_roll(roll)) for attempt, roll in enumerate(lot)]
    throws += [(f"turn:{number}", parse_roll(roll)) for number, roll in enumerate(rolls, first)]
    if seed_hash(key) != promised.hex():
        raise DiceMismatchError(
            refusal("wrong_seed", "the seed does not match the hash: its SHA-256 is {hash}", hash=seed_hash(key))
        )
    for name, written in throws:
        check_throw(name, written, _keyed_roll(key, name))


def check_throw(name: str, written: Roll, thrown: Roll, *, secret: bool = False) -> None:
    """The order of the dice matters only in the lot, where it says whose die is whose.

    A message may be shown to the players, so it does not give away a `secret` throw, one that is still to come.
    """
    kind, _, number = name.partition(":")
    is_lot = kind == "open"
    if written != thrown and (is_lot or written != thrown[::-1]):
        place = (
            phrase("attempt {number} of the lot", number=number) if is_lot else phrase("throw {number}", number=number)
        )
        truth = phrase("the dice give {thrown}, not {written}", thrown=write_dice(thrown), written=write_dice(written))
        if secret:
            truth = phrase("the dice do not give {written}", written=write_dice(written))
        raise DiceMismatchError(
            refusal("wrong_throw", "{place} ({name}) differs: {truth}", place=place, name=name, truth=truth)
        )


def read_key(name: str, key: bytes | str) -> bytes:
    """32 bytes, given as such or in hex. A message never quotes them, as they may be secret."""
    if isinstance(key, bytes | bytearray):
        if len(key) != _KEY_BYTES:
            raise NotationError(f"{name} must be {_KEY_BYTES} bytes, not {len(key)}")
        return bytes(key)
    if not isinstance(key, str):
        raise TypeError(f"{name} must be bytes or a str, not {type(key).__name__}")
    digits = "".join(key.split()).lower().removeprefix("0x")
    if stray := re.search("[^0-9a-f]", digits):
        raise NotationError(f"{name} must be in hex digits, and {stray[0]!r} is not one")
    if len(digits) != 2 * _KEY_BYTES:
        raise NotationError(f"{name} must be {2 * _KEY_BYTES} hex digits, not {len(digits)}")
    return bytes.fromhex(digits)


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def _digest(key: bytes, message: str) -> bytes:
    return hmac.digest(key, message.encode(), "sha256")


def _keyed_roll(key: bytes, message: str) -> Roll:
    digest = _digest(key, message)
    return int.from_bytes(digest[:8], "big") % 6 + 1, int.from_bytes(digest[8:16], "big") % 6 + 1
