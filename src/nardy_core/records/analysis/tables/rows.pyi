from typing import Any, final

from numpy.typing import NDArray

@final
class Rows:
    @property
    def array(self) -> NDArray[Any]: ...

def fields(**names: str) -> list[tuple[str, str]]: ...
