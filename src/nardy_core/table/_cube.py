"""The doubling cube and its rules."""

from typing import Annotated, NamedTuple, TypeAlias

from nardy_core._integers import checked_integer
from nardy_core._language import Phrase, phrase, refusal
from nardy_core.table._errors import SettingsError
from nardy_core.table._settings import Settings

Seat: TypeAlias = Annotated[int, range(2)]


class Cube(NamedTuple):
    """The cube's value, and the seat that owns it: None while it is centred."""

    value: int = 1
    owner: Seat | None = None


CENTRED = Cube()


def taken(cube: Cube, taker: int) -> Cube:
    return Cube(cube.value * 2, taker)


def beavered(cube: Cube, taker: int) -> Cube:
    return Cube(cube.value * 4, taker)


def after_tied_lot(settings: Settings, cube: Cube, ties: int) -> Cube:
    """The cube after the lot has been tied for the `ties`-th time."""
    doubles = ties <= settings.automatic_doubles and cube.owner is None and cube.value < settings.cube_limit
    return Cube(cube.value * 2) if doubles else cube


def why_no_beaver(settings: Settings, cube: Cube) -> Phrase | None:
    """The rule that forbids a beaver, with `cube` as it was before the double. None if it is allowed."""
    if not settings.beavers:
        return refusal("no_beavers", "this game is played without beavers")
    if cube.value * 4 > settings.cube_limit:
        return refusal("cube_limit", "a beaver would pass the cube's limit of {limit}", limit=settings.cube_limit)
    return None


def why_not_in_a_match(cube: Cube, *, is_crawford: bool) -> Phrase | None:
    """Why no game of a match can have this cube, or None if one can."""
    if cube.value > 1 and is_crawford:
        return phrase("the cube cannot be at {cube} in the Crawford game", cube=cube.value)
    if cube.value > 1 and cube.owner is None:
        return phrase("in a match, a cube at {cube} needs an owner", cube=cube.value)
    return None


def starting_cube(settings: Settings, cube: Cube) -> Cube:
    """Check a cube with which a game is asked to start."""
    if not isinstance(cube, Cube):
        raise TypeError(f"cube must be a Cube, not {type(cube).__name__}")
    value = checked_integer(cube.value, "the cube's value", 1, settings.cube_limit, error=SettingsError)
    owner = None if cube.owner is None else checked_integer(cube.owner, "the cube's owner", 0, 1, error=SettingsError)
    if cube != CENTRED and not settings.cube:
        raise SettingsError("a game without a cube cannot start with one turned")
    if value.bit_count() != 1:
        raise SettingsError(f"the cube's value must be a power of two, not {value}")
    if value == 1 and owner is not None:
        raise SettingsError("a cube at 1 has no owner")
    return Cube(value, owner)
