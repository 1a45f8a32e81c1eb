from nardy_core.engine.evaluator import NativeEvaluator

TIE: float

def pruned_search(leaves: NativeEvaluator, depth: int, threads: int) -> NativeEvaluator: ...
