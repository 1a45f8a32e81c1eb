"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.bots._duel import Z_95
from nardy_core.bots._evaluators import BUILT_IN, evaluator_of
from nardy_core.bots._layers import MOST_LATER_UNITS, MOST_LAYERS, MOST_UNITS
from nardy_core.bots._network import shipped_evaluator, shipped_path

__all__ = [
    "BUILT_IN",
    "MOST_LATER_UNITS",
    "MOST_LAYERS",
    "MOST_UNITS",
    "Z_95",
    "evaluator_of",
    "shipped_evaluator",
    "shipped_path",
]
