from nardy_core.engine.evaluator import Evaluator

HEURISTIC: Evaluator
