from nardy_core.engine.evaluator import NativeEvaluator

HEURISTIC: NativeEvaluator
