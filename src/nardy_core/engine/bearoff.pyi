from functools import _lru_cache_wrapper
from typing import final

from nardy_core.engine.evaluator import Evaluator

@final
class BearOffTable(Evaluator): ...

shared_table: _lru_cache_wrapper[BearOffTable]
