from collections.abc import Sequence
from typing import final

from nardy_core.engine.evaluator import NativeEvaluator

SIZES: dict[str, int]

@final
class Net:
    def __new__(cls, table: bytes, biases: bytes, layers: list[tuple[bytes, bytes, int]]) -> Net: ...

@final
class Nets(NativeEvaluator):
    def __new__(cls, nets: Sequence[Net]) -> Nets: ...
