"""What a weights file remembers of its training: enough to resume a run, and to draw its learning curve."""

import json
import math
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from nardy_core import Position
from nardy_core.bots.networks.layers import WeightsError
from nardy_core.bots.networks.weights_file import Arrays, read_arrays
from nardy_core.errors import excerpt
from nardy_core.position import Variant

USUAL_SECONDS = 600
_KEY = "training"
# The most that `nardy train --rate` takes. Far above it, the first steps would wreck the weights.
_MOST_RATE = 0.02
_MOST_AMOUNT = 2**53
_MOST_POINTS = 3
_SINCE_VERSION_2 = ("run_length", "run_source")


class Point(NamedTuple):
    """The state of a network at a checkpoint."""

    minutes: float
    games: int
    points: float
    """What it wins in a game against the heuristic."""
    gap: float
    """How far its values are from those that it gets by looking one stage ahead, as a root mean square."""


@dataclass
class History:
    """A file can go through many runs. `seconds` and `games` count them all."""

    variant: Variant
    seconds: float = 0
    games: int = 0
    run_seconds: float = 0
    run_rate: float = 0
    is_run_over: bool = True
    curve: list[Point] = field(default_factory=list)
    run_length: float = USUAL_SECONDS
    run_source: str | None = None
    """A mark of the weights that the run was told to start from, or empty. None where the file does not say."""

    @classmethod
    def read(cls, arrays: Arrays, path: Path) -> Self | None:
        """None if another program wrote the file."""
        if _KEY not in arrays:
            return None
        place, values = "", {}
        try:
            fields = json.loads(arrays[_KEY].item())
            for name, read in _READERS.items():
                place = f" at '{name}'"
                if name in _of_type(fields, dict):
                    values[name] = read(fields[name])
                elif name not in _SINCE_VERSION_2:
                    raise ValueError("it is missing")
        except (ValueError, TypeError, RecursionError) as error:
            raise WeightsError(f"{path}: '{_KEY}' is not as `nardy train` writes it{place}: {error}") from None
        return cls(**values)

    def arrays(self) -> Arrays:
        return {_KEY: np.array(json.dumps(asdict(self)))}


def history_in(path: Path) -> History | None:
    return History.read(read_arrays(path), path) if path.exists() else None


def _of_type(value: object, kind: type) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"{excerpt(value)} is not a {kind.__name__}")
    return value


def _number(value: object, least: float = 0, most: float = _MOST_AMOUNT) -> float:
    if isinstance(value, bool) or not (isinstance(value, int | float) and least <= value <= most):
        raise ValueError(f"{excerpt(value)} is not a number from {least} to {most:,}")
    return float(value)


def _variant(value: object) -> Variant:
    rules, ending = _of_type(value, list)
    return Variant.of(Position.start(rules, ending))


def _point(value: object) -> Point:
    minutes, games, points, gap = _of_type(value, list)
    return Point(_number(minutes), int(_number(games)), _number(points, -_MOST_POINTS, _MOST_POINTS), _number(gap))


_READERS: dict[str, Callable[[object], Any]] = {
    "variant": _variant,
    "seconds": _number,
    "games": lambda value: int(_number(value)),
    "run_seconds": _number,
    "run_rate": lambda value: _number(value, 0, _MOST_RATE),
    "is_run_over": lambda value: _of_type(value, bool),
    "curve": lambda value: [_point(point) for point in _of_type(value, list)],
    "run_length": lambda value: _number(value, math.ulp(0)),
    "run_source": lambda value: None if value is None else _of_type(value, str),
}
