"""What a picture can be asked to show beside the checkers."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict, TypeVar

from nardy_core._integers import checked_integer
from nardy_core._language import ENGLISH, checked_language
from nardy_core._values import RollLike, Side
from nardy_core.errors import excerpt
from nardy_core.position._rolls import parse_roll
from nardy_core.position.objects import Play

_Item = TypeVar("_Item")


class PictureOptions(TypedDict, total=False):
    viewer: int
    language: str
    players: Sequence[str] | None
    score: Sequence[int] | None
    match_length: int
    cube: tuple[int, int | None] | None
    dice: RollLike | None
    play: Play | None


class Options(NamedTuple):
    """PictureOptions, checked and with their defaults. In a pair, White comes first."""

    viewer: Side
    language: str
    players: tuple[str, str] | None
    score: tuple[int, int] | None
    match_length: int
    cube: tuple[int, Side | None] | None
    """Its value and its owner."""
    dice: tuple[int, ...]
    play: Play | None


def picture_options(
    *,
    viewer: int = Side.WHITE,
    language: str = ENGLISH,
    players: Sequence[str] | None = None,
    score: Sequence[int] | None = None,
    match_length: int = 0,
    cube: tuple[int, int | None] | None = None,
    dice: RollLike | None = None,
    play: Play | None = None,
) -> Options:
    if not isinstance(play, Play | None):
        raise TypeError(f"play must be a Play, such as find_play gives, not {type(play).__name__}")
    return Options(
        _side(viewer, "viewer"),
        checked_language(language),
        None if players is None else _names(players),
        None if score is None else _score(score),
        checked_integer(match_length, "match_length", 0),
        None if cube is None else _cube(cube),
        () if dice is None else parse_roll(dice),
        play,
    )


def _side(side: int, name: str) -> Side:
    return Side(checked_integer(side, name, 0, 1))


def _pair(pair: Sequence[_Item], name: str) -> tuple[_Item, _Item]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(f"{name} must be a pair, not {excerpt(pair)}")
    return pair[0], pair[1]


def _names(players: Sequence[str]) -> tuple[str, str]:
    names = _pair(players, "players")
    if not all(isinstance(name, str) for name in names):
        raise TypeError("players must be a pair of str")
    return names


def _score(score: Sequence[int]) -> tuple[int, int]:
    white, black = (checked_integer(points, "a score", 0) for points in _pair(score, "score"))
    return white, black


def _cube(cube: tuple[int, int | None]) -> tuple[int, Side | None]:
    _, owner = _pair(cube, "cube")
    return checked_integer(cube[0], "the cube's value", 1), None if owner is None else _side(owner, "the cube's owner")
