from collections.abc import Callable
from typing import final

from nardy_core.engine.evaluator import NativeEvaluator

@final
class BearOffTable(NativeEvaluator): ...

shared_table: Callable[[], BearOffTable]
