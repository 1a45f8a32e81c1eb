from nardy_core.engine.evaluator import Evaluator

def searching(leaves: Evaluator, depth: int, threads: int) -> Evaluator: ...
def pruned_search(leaves: Evaluator, depth: int, threads: int) -> Evaluator: ...

MOST_SEARCHED: int
SEARCH_MARGIN: float
