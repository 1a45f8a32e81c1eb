from nardy_core.engine.evaluator import NativeEvaluator

def searching(leaves: NativeEvaluator, depth: int, threads: int) -> NativeEvaluator: ...
def pruned_search(leaves: NativeEvaluator, depth: int, threads: int) -> NativeEvaluator: ...

MOST_SEARCHED: int
SEARCH_MARGIN: float
