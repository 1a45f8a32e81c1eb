"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.bots._duel import Z_95
from nardy_core.bots._evaluators import BUILT_IN, evaluator_of

__all__ = ["BUILT_IN", "Z_95", "evaluator_of"]
