from typing import final

from typing_extensions import disjoint_base

from nardy_core.engine.bearoff import BearOffTable
from nardy_core.engine.evaluator import NativeEvaluator

@disjoint_base
class Filter(NativeEvaluator):
    @property
    def below(self) -> NativeEvaluator: ...

@final
class Pruned(Filter):
    def __new__(cls, below: NativeEvaluator, scout: NativeEvaluator, kept: int, margin: float) -> Pruned: ...

@final
class ExactEnds(Filter):
    def __new__(cls, below: NativeEvaluator, table: BearOffTable | None) -> ExactEnds: ...
    @property
    def table(self) -> BearOffTable | None: ...

def with_exact_ends(evaluator: NativeEvaluator) -> NativeEvaluator: ...
def table_of(evaluator: NativeEvaluator) -> BearOffTable | None: ...
