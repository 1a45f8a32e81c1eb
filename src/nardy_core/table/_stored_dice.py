"""Each kind of dice, as a saved table holds it."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, to_builtins

from nardy_core.position import write_dice
from nardy_core.table._dice import DeckDice, Dice, GivenDice, SeededDice, UnsavedDice, VerifiableDice

# A string, since many JSON readers would round so long a number.
_Seed: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9]{1,78}\Z")]


class _Kind(Struct, tag_field="kind", tag=lambda name: name.strip("_").lower(), forbid_unknown_fields=True):
    pass


class _Fair(_Kind):
    def dice(self) -> Dice:
        return UnsavedDice()


class _Seeded(_Kind):
    seed: _Seed

    def dice(self) -> Dice:
        return SeededDice(int(self.seed))


class _Deck(_Seeded):
    def dice(self) -> Dice:
        return DeckDice(int(self.seed))


class _Verifiable(_Kind):
    seed: str
    match_key: str

    def dice(self) -> Dice:
        return VerifiableDice(self.seed, match_key=self.match_key)


class _Given(_Kind):
    rolls: tuple[str, ...] = ()

    def dice(self) -> Dice:
        return GivenDice(self.rolls)


StoredDice: TypeAlias = _Fair | _Seeded | _Deck | _Verifiable | _Given


def stored_dice(dice: Dice) -> Any:
    """In JSON's types. It is None for a host's own kind."""
    match dice:
        case SeededDice() | DeckDice():
            return to_builtins((_Seeded if isinstance(dice, SeededDice) else _Deck)(str(dice.seed)))
        case UnsavedDice():
            return to_builtins(_Fair())
        case VerifiableDice():
            return to_builtins(_Verifiable(dice.seed.hex(), dice.match_key.hex()))
        case GivenDice():
            return to_builtins(_Given(tuple(map(write_dice, dice.rolls))))
    return None
