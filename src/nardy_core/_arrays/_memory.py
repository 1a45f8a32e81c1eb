"""Refuses arrays that cannot fit. An overcommitting system grants them, and kills the process as they fill."""

import os
import re
from contextlib import suppress
from pathlib import Path

_ALWAYS_FITS = 1 << 26
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def _available() -> int | None:
    bounds = []
    with suppress(OSError, ValueError, AttributeError):
        bounds.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(OSError):
        if free := re.findall(r"(?:MemAvailable|SwapFree):\s*(\d+) kB", Path("/proc/meminfo").read_text()):
            bounds.append(1024 * sum(map(int, free)))
    for limit in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            bounds.append(int(Path(limit).read_text()))
    return min(bounds, default=None)


def require_memory(size: int) -> None:
    """Raise MemoryError unless this many more bytes can be filled."""
    if size > _ALWAYS_FITS and (available := _available()) is not None and size > available:
        raise MemoryError(
            f"the result needs {size / 2**30:,.1f} GiB, and {available / 2**30:,.1f} GiB of memory is available: "
            "ask for fewer rows at a time"
        )
