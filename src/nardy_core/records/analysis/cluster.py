"""Runs tasks on a Dask cluster. They carry their text and bring back their tables, so workers need no shared disk."""

import pickle
import pkgutil
import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any

from nardy_core import __version__
from nardy_core._extras import needs_extra
from nardy_core.records._errors import RecordError
from nardy_core.records.analysis.model import DIGEST_VERSION
from nardy_core.records.analysis.workers import Done, Task, windowed

RELEASE = f"{__version__} with digests of version {DIGEST_VERSION}"

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30
_LOOK_SECONDS = 1
_PAUSE_SECONDS = 0.002
# Only the standard library is sure to be there, to tell whether this package is.
_ASK_RELEASE = partial(pkgutil.resolve_name, f"{__name__}:RELEASE")


def run_on_cluster(work: Callable[[Task], Done], tasks: Iterator[Task], address: str) -> Generator[Done, None, None]:
    with needs_extra("dask"):
        import distributed
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RecordError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            cluster = _Cluster(client, address)
            yield from windowed(
                lambda task: client.submit(pickle.loads, pickle.dumps(_Sealed(work, task)), pure=False),
                cluster.result_of,
                tasks,
                lambda: 2 * max(cluster.threads(), 1),
            )
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise RecordError(f"the Dask cluster at {address} failed: {error}") from error


class _Sealed:
    """A task that is done by unpickling it. A worker that cannot read it then fails the task, and does not die."""

    def __init__(self, work: Callable[[Task], Done], task: Task) -> None:
        self._call = _in_release, (RELEASE, work, task)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


def _in_release(release: str, work: Callable[[Task], Done], task: Task) -> Done:
    """A worker may join, and finish a task, between two looks at the cluster."""
    _require_release("a Dask worker", RELEASE, release)
    return work(task)


def _require_release(who: str, found: object, wanted: str = RELEASE) -> None:
    if isinstance(found, ImportError) and found.name == "nardy_core":
        raise RecordError(f"{who} has no nardy_core: install release {__version__} there")
    if found != wanted:
        raise RecordError(f"{who} has another release of nardy_core: it needs {wanted}, and gives {found!r}")


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._checked: set[str] = set()
        try:
            release = client.run_on_scheduler(_ASK_RELEASE)
        except (ImportError, AttributeError) as error:
            release = error
        _require_release(f"the Dask scheduler at {address}", release)

    def threads(self) -> int:
        """Those of the workers that are there now, each of which is checked when it is first seen."""
        workers: dict[str, int] = self._client.nthreads()
        if new := [worker for worker in workers if worker not in self._checked]:
            for worker, release in self._client.run(_ASK_RELEASE, workers=new, on_error="return").items():
                if not isinstance(release, OSError):  # It has just left.
                    _require_release(f"the Dask worker at {worker}", release)
                    self._checked.add(worker)
        return sum(workers.values())

    def result_of(self, future: Any) -> Any:
        """Dask would wait for ever on a cluster with no workers, and logs a traceback for a wait that is given up."""
        last_seen = last_look = time.monotonic()
        while True:
            if future.done():
                try:
                    return future.result(timeout=_WORKER_SECONDS)
                except TimeoutError:
                    pass  # The worker has died with the result.
                except Exception:
                    self.threads()  # A worker without this package cannot even read its task.
                    raise
            time.sleep(_PAUSE_SECONDS)
            if (now := time.monotonic()) - last_look > _LOOK_SECONDS:
                last_look, last_seen = now, now if self.threads() else last_seen
                if now - last_seen > _WORKER_SECONDS:
                    how = "has lost all its workers, and none came back" if self._checked else "had no worker join"
                    raise RecordError(f"the Dask cluster at {self._address} {how} in {_WORKER_SECONDS} s")
