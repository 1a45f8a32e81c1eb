"""Reading JSON that nobody vouches for: every value is checked, and every error names its place."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

from nardy_core import NardyError
from nardy_core._integers import MAX_COUNT
from nardy_core._language import either
from nardy_core.errors import excerpt
from nardy_core.table._errors import SavedGameError

_T = TypeVar("_T")
_TYPE_NAMES = {dict: "an object", list: "a list", str: "a string", int: "a whole number", bool: "true or false"}
# json's parser recurses in C, and Python's own limit on that comes too late for a thread with a small stack.
_MAX_NESTING = 200
_ALL_BUT_BRACKETS = re.compile(r"""(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++""", re.DOTALL)


class Node(NamedTuple):
    """A JSON value and the way to it. A field that is missing or null is a Node of None."""

    value: Any
    place: str = ""

    def error(self, message: str) -> SavedGameError:
        return SavedGameError(f"{self.place}: {message}" if self.place else message)

    def of_type(self, kind: type[_T]) -> _T:
        if type(self.value) is not kind:
            raise self.error(f"expected {_TYPE_NAMES[kind]}, found {self._description()}")
        return self.value

    def _description(self) -> str:
        if self.value is None:
            return "nothing"
        return _TYPE_NAMES[type(self.value)] if isinstance(self.value, dict | list) else excerpt(self.value)

    def field(self, name: str) -> "Node":
        return Node(self.of_type(dict).get(name), f"{self.place}.{name}" if self.place else name)

    def only(self, names: Collection[str]) -> None:
        for name in self.of_type(dict):
            if name not in names:
                raise self.error(f"unknown field {excerpt(name)}")

    def items(self, length: int | None = None) -> Iterator["Node"]:
        values = self.of_type(list)
        if length not in (None, len(values)):
            raise self.error(f"expected {length} items, found {len(values)}")
        return (Node(value, f"{self.place}[{index}]") for index, value in enumerate(values))

    def optional(self, read: Callable[["Node"], _T]) -> _T | None:
        return None if self.value is None else read(self)

    def each(self, read: Callable[["Node"], _T]) -> tuple[_T, ...]:
        return () if self.value is None else tuple(map(read, self.items()))

    def texts(self) -> tuple[str, ...]:
        """`each(Node.text)`, which is slow for the many events of a game."""
        is_plain = type(self.value) is list and set(map(type, self.value)) <= {str}
        return tuple(self.value) if is_plain else self.each(Node.text)

    def pair(self, read: Callable[["Node"], _T]) -> tuple[_T, _T]:
        first, second = self.items(2)
        return read(first), read(second)

    def text(self) -> str:
        return self.of_type(str)

    def flag(self) -> bool:
        return self.of_type(bool)

    def number(self, high: int = MAX_COUNT) -> int:
        # JSON has one type of number, and some languages write 5 as 5.0.
        number = int(self.value) if type(self.value) is float and self.value.is_integer() else self.of_type(int)
        if not 0 <= number <= high:
            raise self.error(f"expected a number from 0 to {high}, found {excerpt(self.value)}")
        return number

    def seat(self) -> int:
        return self.number(1)

    def choice(self, choices: Collection[str]) -> str:
        if self.text() not in choices:
            raise self.error(f"expected {either(map(str, choices))}, found {excerpt(self.value)}")
        return self.text()


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Turn any of our errors into a SavedGameError that names `place`."""
    try:
        yield
    except NardyError as error:
        raise SavedGameError(f"{place}: {error}") from error


def parse_json(text: str | bytes) -> Node:
    """Bytes may be UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        if isinstance(text, bytes | bytearray):
            text = text.decode(json.detect_encoding(text), "surrogatepass")
        if text.count("[") + text.count("{") > _MAX_NESTING and _nesting(text) > _MAX_NESTING:
            raise SavedGameError("the JSON is nested too deeply")
        return Node(json.loads(text.lstrip("\ufeff"), object_pairs_hook=_object))
    except SavedGameError:
        raise
    except json.JSONDecodeError as error:
        raise SavedGameError(f"not JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except UnicodeDecodeError as error:
        raise SavedGameError(f"not {error.encoding.upper()} text at byte {error.start}: save it as UTF-8") from None
    except ValueError:  # Python's limit on the digits of an integer.
        raise SavedGameError("the JSON holds a number that is far too long") from None


def _nesting(text: str) -> int:
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text)), default=0)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise SavedGameError(f"the field {excerpt(name)} is given twice")
    return fields
