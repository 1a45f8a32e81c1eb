"""What a weights file remembers of its training: enough to resume a run, and to draw its learning curve."""

import json
from dataclasses import asdict, dataclass, field
from math import isfinite
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from nardy_core import Position
from nardy_core.bots._layers import WeightsError
from nardy_core.bots._weights_file import Arrays, read_arrays
from nardy_core.position import Variant

_KEY = "training"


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

    @classmethod
    def read(cls, arrays: Arrays, path: Path) -> Self | None:
        """None if another program wrote the file."""
        if _KEY not in arrays:
            return None
        try:
            fields = json.loads(arrays[_KEY].item())
            seconds, games, run_seconds, run_rate = (
                _amount(fields[name]) for name in ("seconds", "games", "run_seconds", "run_rate")
            )
            curve = [
                Point(_amount(at), int(played), float(won), _amount(gap)) for at, played, won, gap in fields["curve"]
            ]
            variant = Variant.of(Position.start(*fields["variant"]))
            return cls(variant, seconds, int(games), run_seconds, run_rate, bool(fields["is_run_over"]), curve)
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
            raise WeightsError(f"{path}: '{_KEY}' is not as `nardy train` writes it: {error!r}") from None

    def arrays(self) -> Arrays:
        return {_KEY: np.array(json.dumps(asdict(self)))}


def history_in(path: Path) -> History | None:
    return History.read(read_arrays(path), path) if path.exists() else None


def _amount(number: float) -> float:
    if not (isfinite(number) and number >= 0):
        raise ValueError(f"{number} is no amount")
    return float(number)
