from typing import final

from typing_extensions import disjoint_base

from nardy_core.engine.bearoff import BearOffTable
from nardy_core.engine.evaluator import Evaluator

@disjoint_base
class Filter(Evaluator):
    @property
    def below(self) -> Evaluator: ...

@final
class Pruned(Filter):
    def __new__(cls, below: Evaluator, scout: Evaluator, kept: int, margin: float) -> Pruned: ...

@final
class ExactEnds(Filter):
    def __new__(cls, below: Evaluator, table: BearOffTable | None) -> ExactEnds: ...
    @property
    def table(self) -> BearOffTable | None: ...

@final
class Distinct(Filter):
    def __new__(cls, below: Evaluator) -> Distinct: ...
