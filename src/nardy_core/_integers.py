"""The checks of integer arguments."""

import os
from operator import index
from typing import SupportsIndex

from nardy_core.errors import NardyError, excerpt

MAX_COUNT = 2**53 - 1  # The largest integer that every JSON reader holds exactly.
_MAX_THREADS = 1024


def checked_integer(
    value: SupportsIndex, name: str, least: int, most: int = MAX_COUNT, *, error: type[NardyError] = NardyError
) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):  # A flag and a count are easily mixed up.
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = index(value)
    if not least <= number <= most:
        allowed = f"at least {least}" if number < least and most == MAX_COUNT else f"from {least} to {excerpt(most)}"
        raise error(f"{name} must be {allowed}, not {excerpt(number)}")
    return number


def checked_threads(threads: SupportsIndex) -> int:
    return checked_integer(threads, "threads", 1, _MAX_THREADS)


def checked_seed(seed: SupportsIndex | None) -> int:
    """A seed of 64 bits. None draws a fresh one."""
    return int.from_bytes(os.urandom(8)) if seed is None else checked_integer(seed, "a seed", 0, 2**64 - 1)
