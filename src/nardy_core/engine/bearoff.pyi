from collections.abc import Callable
from typing import final

from nardy_core.engine.evaluator import Evaluator

@final
class BearOffTable(Evaluator): ...

shared_table: Callable[[], BearOffTable]
