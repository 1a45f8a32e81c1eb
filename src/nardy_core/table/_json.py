"""Parsing JSON that nobody vouches for, with errors that name their place."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, NamedTuple

from nardy_core import NardyError
from nardy_core.errors import excerpt
from nardy_core.table._errors import SavedGameError

# json's parser recurses in C, and Python's own limit on that comes too late for a thread with a small stack.
_MAX_NESTING = 200
_ALL_BUT_BRACKETS = re.compile(r"""(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++""", re.DOTALL)


class Written(NamedTuple):
    """Annotates a field that JSON holds as another `kind`, from which `read` makes it."""

    kind: Any
    read: Callable[[Any], object]


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Turn any of our errors into a SavedGameError that names `place`."""
    try:
        yield
    except NardyError as error:
        raise SavedGameError(f"{place}: {error}") from error


def parse_json(text: str | bytes) -> Any:
    """Bytes may be UTF-8, UTF-16 or UTF-32, with or without a byte order mark. A null field is left out."""
    try:
        if isinstance(text, bytes | bytearray):
            text = text.decode(json.detect_encoding(text), "surrogatepass")
        if text.count("[") + text.count("{") > _MAX_NESTING and _nesting(text) > _MAX_NESTING:
            raise SavedGameError("the JSON is nested too deeply")
        return json.loads(text.lstrip("\ufeff"), object_pairs_hook=_object, parse_float=_number)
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
    return {name: value for name, value in pairs if value is not None}


def _number(text: str) -> float:
    """JSON has one type of number, and some languages write 5 as 5.0."""
    return int(number) if (number := float(text)).is_integer() else number
