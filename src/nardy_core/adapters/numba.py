"""The generator and the networks for Numba. Each function can be called from `@njit` code, with `nogil` and `cache`.

A position is a uint8 array of 32, and many have the shape (N, 32). `as_bytes` gives `batch`'s rows in that form.

An array of the wrong type is refused when your function is compiled. Bad bytes, bad dice or too little room raise a
NardyError.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import InvalidPositionError, InvalidRollError, NardyError, _capi, batch
from nardy_core._extras import needs_extra
from nardy_core.position import ROLL_CHANCES as _ROLL_CHANCES

with needs_extra("numba"):
    import numba
    from llvmlite import binding
    from numba.extending import overload

__all__ = [
    "PLAY_ROOM",
    "ROLLS",
    "ROLL_CHANCES",
    "as_bytes",
    "as_rows",
    "board",
    "chances",
    "choose",
    "count",
    "is_over",
    "new_rows",
    "owes_dice",
    "playout",
    "points",
    "successors",
    "turn",
    "values",
]

_Bytes: TypeAlias = NDArray[np.uint8]

PLAY_ROOM = _capi.constants["play_room"]
"""So many rows hold the plays of any roll."""
ROLLS = np.array([*_ROLL_CHANCES], np.int64)
"""The 21 rolls, with the shape (21, 2) and the larger die first."""
ROLL_CHANCES = np.array([*_ROLL_CHANCES.values()])
"""The chance of each of `ROLLS`."""

_SIZE = batch.POSITION.itemsize
_POINTS_OF_CHANCES = np.array([1, 2, 3, -1, -2, -3, 0], np.float32)
_BAD_POSITION, _BAD_ROLL, _NO_ROOM, _NO_MEMORY = (
    _capi.constants[name] for name in ("bad_position", "bad_roll", "no_room", "no_memory")
)
# nardy_fields of the C API, as words of 32 bits: its length, and the places of three members.
_FIELDS_WORDS, _TURN, _OWED_DIE, _CHECKERS = 18, 2, 3, 5


def _entry(name: str, *arguments: Any) -> Any:
    """By a symbol and not by an address, which no cache could keep."""
    binding.add_symbol(f"nardy_{name}", _capi.addresses[name])
    return numba.types.ExternalFunction(f"nardy_{name}", numba.intc(*arguments))


_pointer, _int = numba.types.voidptr, numba.intc
_fields = _entry("fields", _pointer, _pointer)
_outcome = _entry("outcome", _pointer, _pointer)
_count = _entry("count", _pointer, _int, _int)
_successors = _entry("successors", _pointer, _int, _int, _pointer, numba.uintp)
_playout = _entry("playout", _pointer, numba.uint64, numba.uint64, _pointer)
_many_chances = _entry("many_chances", _pointer, numba.uintp, _int, _pointer)
_choose = _entry("choose", _pointer, _int, _int, _int, _pointer)
_capi.load_networks()  # Compiled code cannot.
_compiled = numba.njit(nogil=True)


def _memory(array: Any, dimensions: int, is_output: bool) -> Any:
    raise NotImplementedError  # Compiled code has the overload in its place.


@overload(_memory, prefer_literal=True)
def _typed_memory(array: Any, dimensions: Any, is_output: Any) -> Any:
    """What the type can tell is checked as the caller is compiled."""
    if not isinstance(dimensions, numba.types.Literal):
        return None
    wanted = numba.uint8, dimensions.literal_value
    if not isinstance(array, numba.types.Array) or (array.dtype, array.ndim) != wanted:
        raise numba.TypingError(f"positions are uint8, here with {wanted[1]} dimensions, not {array}")
    if is_output.literal_value and not array.mutable:
        raise numba.TypingError("`out` is read-only")

    def memory(array: Any, dimensions: Any, is_output: Any) -> Any:
        if array.shape[-1] != _SIZE or not array.flags.c_contiguous:
            raise InvalidPositionError("a packed position is 32 bytes, and an array of them has no gaps")
        return array.ctypes

    return memory


@_compiled
def _checked(result: int) -> int:
    if result >= 0:
        return result
    if result == _BAD_POSITION:
        raise InvalidPositionError("the bytes are no position: Position.from_bytes says why")
    if result == _BAD_ROLL:
        raise InvalidRollError("a die shows 1 to 6")
    if result == _NO_ROOM:
        raise NardyError("`out` has fewer rows than there are plays: give it PLAY_ROOM")
    if result == _NO_MEMORY:
        raise MemoryError("there is no memory left to work in")
    raise NardyError("depth must be from 0 to 4")


@_compiled
def _small(number: int) -> int:
    """As an int of C, in which a huge number must not wrap round to a right one."""
    return min(max(number, -1), 99)


def as_bytes(rows: NDArray[np.void]) -> _Bytes:
    """`batch`'s rows with the shape (N, 32). This and `as_rows` are for Python, and copy only what has gaps."""
    batch.turns(rows)
    return np.ascontiguousarray(rows).view(np.uint8).reshape(-1, _SIZE)


def as_rows(positions: _Bytes) -> NDArray[np.void]:
    """One position or many, as `batch`'s rows."""
    if positions.dtype != np.uint8 or positions.shape[-1:] != (_SIZE,):
        raise InvalidPositionError(f"a packed position is 32 uint8, not {positions.dtype} of shape {positions.shape}")
    return np.ascontiguousarray(positions).view(batch.POSITION).reshape(-1)


@_compiled
def new_rows(count: int) -> _Bytes:
    """Room for so many positions."""
    return np.zeros((count, _SIZE), np.uint8)


@_compiled
def count(position: _Bytes, first: int, second: int) -> int:
    """The legal plays of two dice. A pass is one, a finished game has none, and owed dice replace the roll."""
    return _checked(_count(_memory(position, 1, False), _small(first), _small(second)))


@_compiled
def successors(position: _Bytes, first: int, second: int, out: _Bytes) -> int:
    """As `count`, and writes the position that each play leaves. Any row of `out` may be overwritten."""
    dice = _small(first), _small(second)
    return _checked(_successors(_memory(position, 1, False), *dice, _memory(out, 2, True), len(out)))


@_compiled
def choose(position: _Bytes, first: int, second: int, depth: int, out: _Bytes) -> None:
    """Writes the position that the network's best play leaves."""
    _checked(_choose(_memory(position, 1, False), _small(first), _small(second), _small(depth), _memory(out, 1, True)))


@_compiled
def playout(position: _Bytes, seed: int, index: int, out: _Bytes) -> None:
    """Writes the end of a random game: that of row `index` in `batch.playouts` with this seed."""
    _checked(_playout(_memory(position, 1, False), np.uint64(seed), np.uint64(index), _memory(out, 1, True)))


@_compiled
def chances(positions: _Bytes, depth: int = 0) -> NDArray[np.float32]:
    """The seven chances of each, as `bots.chances` gives them."""
    found = np.empty((len(positions), len(_POINTS_OF_CHANCES)), np.float32)
    _checked(_many_chances(_memory(positions, 2, False), len(positions), _small(depth), found.ctypes))
    return found


@_compiled
def values(positions: _Bytes, depth: int = 0) -> NDArray[np.float32]:
    """White's value of each, in points a game without a cube."""
    found: NDArray[np.float32] = (chances(positions, depth) * _POINTS_OF_CHANCES).sum(axis=1)
    return found


@_compiled
def _fields_of(position: _Bytes) -> NDArray[np.int32]:
    words = np.empty(_FIELDS_WORDS, np.int32)
    _checked(_fields(_memory(position, 1, False), words.ctypes))
    return words


@_compiled
def turn(position: _Bytes) -> int:
    """0 for White and 1 for Black. The sides need not alternate."""
    return int(_fields_of(position)[_TURN])


@_compiled
def owes_dice(position: _Bytes) -> bool:
    """Whether the side on turn plays without a roll."""
    return bool(_fields_of(position)[_OWED_DIE])


@_compiled
def board(position: _Bytes) -> _Bytes:
    """White's 26 counts and Black's, as `Position.counts` gives them."""
    return _fields_of(position)[_CHECKERS:].view(np.uint8).reshape(2, -1)


@_compiled
def _outcome_of(position: _Bytes) -> tuple[int, int, int]:
    words = np.empty(3, np.int32)
    _checked(_outcome(_memory(position, 1, False), words.ctypes))
    return words[0], words[1], words[2]


@_compiled
def is_over(position: _Bytes) -> bool:
    """Whether the game has ended."""
    return _outcome_of(position)[0] != 0


@_compiled
def points(position: _Bytes) -> int:
    """White's, in a game that is over."""
    _, winner, won = _outcome_of(position)
    return -won if winner == 1 else won
