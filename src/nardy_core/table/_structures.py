"""Reads parsed JSON into named tuples and dataclasses. Their annotations are the schema, and msgspec checks it.

msgspec would take a named tuple from a list, so each class gets a Struct with the same fields.
"""

import inspect
import re
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, lru_cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgspec

from nardy_core._integers import MAX_COUNT
from nardy_core._printable import printable
from nardy_core.table._errors import SavedGameError
from nardy_core.table._json import Written, errors_at

_T = TypeVar("_T")
_LONGEST_MESSAGE = 120  # It may quote the file.


def read_as(kind: type[_T], value: object) -> _T:
    """Raises a SavedGameError that names the place."""
    try:
        made: _T = _restored(msgspec.convert(value, structure(cast(Any, kind))), "")
    except msgspec.ValidationError as error:
        why, place, *_ = *re.split(r" - at `\$\.?([^`]*)`$", str(error)), ""
        why = printable(why[0].lower() + why[1:_LONGEST_MESSAGE])
        raise SavedGameError(f"{place}: {why}" if place else why) from None
    except UnicodeEncodeError as error:
        raise SavedGameError(f"{error.object[:_LONGEST_MESSAGE]!r} is not a name or a choice of the format") from None
    return made


@cache
def structure(kind: Any) -> Any:
    """The type that stands for `kind` in JSON. A number is never negative, and may have a `range` as its annotation."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is int:
        return structure(Annotated[int, range(MAX_COUNT + 1)])
    if origin is Annotated and isinstance(parts[1], Written):
        return structure(parts[1].kind)
    if origin is Annotated:
        return Annotated[int, msgspec.Meta(ge=parts[1].start, le=parts[1].stop - 1)]
    if origin in (Union, UnionType):
        return reduce(or_, map(structure, parts))
    if origin is tuple:
        return origin[tuple(map(structure, parts))]
    return _struct(kind) if hasattr(kind, "_fields") or is_dataclass(kind) else kind


def _struct(kind: type) -> type[msgspec.Struct]:
    hints, fields, readers = get_type_hints(kind, include_extras=True), [], {}
    for name, parameter in inspect.signature(kind).parameters.items():
        choices = (hints[name], *get_args(hints[name]))
        default = parameter.default if parameter.default is not parameter.empty else msgspec.NODEFAULT
        fields.append((name, structure(hints[name]), None if NoneType in choices else default))
        readers[name] = next(
            (mark.read for one in choices for mark in get_args(one) if isinstance(mark, Written)), None
        )
    # The lines of a file nearly all have the same settings, which take long to check.
    make = staticmethod(lru_cache(64)(kind) if is_dataclass(kind) else kind)
    namespace = {"make": make, "readers": readers}
    return msgspec.defstruct(kind.__name__, fields, namespace=namespace, kw_only=True, forbid_unknown_fields=True)


def _restored(value: Any, place: str, read: Callable[[Any], object] | None = None) -> Any:
    if read:
        with errors_at(place):
            return read(value)
    if isinstance(value, msgspec.Struct):
        struct: Any = value
        fields = msgspec.structs.asdict(value)
        for name, item in fields.items():
            if item is not None and item != ():
                fields[name] = _restored(item, f"{place}.{name}".removeprefix("."), struct.readers[name])
        with errors_at(place):
            return struct.make(**fields)
    if isinstance(value, tuple) and isinstance(value[0], msgspec.Struct):
        return tuple(_restored(item, f"{place}[{index}]") for index, item in enumerate(value))
    return value
