from typing import Self

from typing_extensions import disjoint_base

HOST: str

@disjoint_base
class Seats:
    def __new__(cls, first: object, second: object) -> Self: ...
