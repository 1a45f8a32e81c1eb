"""The pool of threads under all that a program can do to it."""

import os
import platform
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from nardy_core import Position, batch, bots
from nardy_core.cli._workload import random_stages

from .fresh_process import alone_in_its_process, on_linux, printed_by, unsanitized

START = Position.start()
forks_beside_busy_threads = pytest.mark.skipif(
    "ASAN_OPTIONS" in os.environ, reason="a child hangs if a thread held the lock of ASan's allocator at the fork"
)


@on_linux
@alone_in_its_process
def test_threads_start_once_and_last():
    scenario = """
    before = thread_count()
    print(is_right(1), thread_count() - before)
    print(all(is_right(3) for _ in range(50)), thread_count() - before)
    bots.rollout(start, games=50, threads=3), bots.search(rows[:50], threads=3), batch.playouts(rows[:99], threads=3)
    print(thread_count() - before)
    """
    assert printed_by(scenario) == ["True", "0", "True", "2", "2"]


@on_linux
@alone_in_its_process
def test_asking_for_a_thousand_threads_starts_a_few_for_each_processor():
    right, threads = printed_by("print(len(batch.playouts(rows, threads=1024)) == len(rows), thread_count())")
    assert right == "True"
    assert 1 < int(threads) <= 4 * os.cpu_count() + 1


@on_linux
@unsanitized
@alone_in_its_process
@pytest.mark.parametrize(("spare", "threads"), [(2**19, "1"), (2**20 + 2**16, "2")])
def test_a_call_carries_on_when_no_thread_can_start_or_find_memory(spare, threads):
    if threads == "2" and platform.libc_ver()[0] != "glibc":
        pytest.skip("this much is room for a stack and no more only with glibc")
    scenario = f"""
    import resource
    few = rows[:400]
    ends = batch.playouts(few, seed=1)
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + {spare}, resource.RLIM_INFINITY))
    print(batch.playouts(few, seed=1, threads=1024).tobytes() == ends.tobytes())
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
    print(thread_count(), is_right(4), thread_count())
    """
    assert printed_by(scenario) == ["True", threads, "True", "4"]


@on_linux
@alone_in_its_process
@forks_beside_busy_threads
def test_a_child_forked_while_the_pool_is_busy_gets_threads_of_its_own():
    scenario = """
    done = threading.Event()
    def keep_busy():
        while not done.is_set():
            assert is_right(3)
    threading.Thread(target=keep_busy).start()
    statuses = set()
    for _ in range(20):
        if not (child := os.fork()):
            os._exit(0 if is_right(3) and thread_count() == 3 else 1)
        statuses.add(os.waitpid(child, 0)[1])
    done.set()
    print(*statuses, is_right(3))
    """
    assert printed_by(scenario) == ["0", "True"]


@on_linux
@alone_in_its_process
@forks_beside_busy_threads
def test_a_fork_from_a_signal_handler_ends_the_call_in_the_child_only():
    scenario = """
    def fork(*_):
        if child := os.fork():
            print(os.waitpid(child, 0)[1])
            raise KeyboardInterrupt
    signal.signal(signal.SIGALRM, fork)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        bots.search(rows[20:21], depth=9, threads=2)
    except RuntimeError as error:
        print("forked" in str(error), is_right(2), flush=True)
        os._exit(0)
    except KeyboardInterrupt:
        print(is_right(2))
    """
    assert printed_by(scenario) == ["True", "True", "0", "True"]


def test_many_callers_share_the_pool():
    rows, rolls = random_stages("short", 40)
    calls = [
        lambda threads: batch.successors(rows, rolls, threads=threads)[0].tobytes(),
        lambda threads: batch.playouts(rows[:200], seed=1, threads=threads).tobytes(),
        lambda threads: bots.search(rows[:5], threads=threads).tobytes(),
        lambda threads: bots.rollout(START, games=20, seed=1, threads=threads),
    ]
    with ThreadPoolExecutor(12) as callers:
        results = list(callers.map(lambda turn: calls[turn % 4](2 + turn % 5), range(120)))
    assert results == [call(1) for call in calls] * 30


def test_an_evaluator_may_use_the_pool_and_runs_on_the_calling_thread():
    seen_on = set()

    def nested(threads):
        def evaluate(rows):
            seen_on.add(threading.get_ident())
            plays = batch.count(rows, [(2, 1)] * len(rows), threads=threads)
            return plays + bots.search(rows, depth=0, threads=threads)

        return bots.duel(START, evaluate, "heuristic", games=200, seed=1, threads=threads)

    assert nested(3) == nested(1)
    assert seen_on == {threading.get_ident()}


def test_a_python_evaluator_gets_large_batches():
    sizes = []
    bots.rollout(START, lambda rows: sizes.append(len(rows)) or bots.heuristic(rows), games=2000, seed=1, threads=2)
    assert np.average(sizes, weights=sizes) > 10_000


@pytest.mark.parametrize(
    "call",
    [
        "is_right(3)",
        "nardy.perft(start, 9)",
        "bots.search(rows[20:21], depth=9, threads=3)",
        "bots.search(rows[20:21], lambda rows: np.zeros(len(rows)), depth=9)",
        "bots.rollout(start, bots.search, threads=3)",
    ],
)
def test_the_interpreter_exits_around_daemon_threads_at_work(call):
    scenario = f"""
    def work():
        while True:
            {call}
    for _ in range(3):
        threading.Thread(target=work, daemon=True).start()
    time.sleep(0.3)
    if sys.platform == "linux":
        # The process lingers after the interpreter has gone, so that the threads come back to nothing.
        import ctypes
        libc = ctypes.CDLL(None)
        libc.__cxa_atexit(libc.usleep, ctypes.c_void_p(200_000), None)
    print("leaving")
    """
    assert printed_by(scenario) == ["leaving"]


def test_workers_never_take_the_gil():
    # A worker would need a thread state for that, and Python numbers those in order.
    scenario = """
    import ctypes
    ctypes.pythonapi.PyThreadState_Get.restype = ctypes.c_void_p
    def print_state_number():
        print(ctypes.pythonapi.PyThreadState_GetID(ctypes.c_void_p(ctypes.pythonapi.PyThreadState_Get())))
    def number_a_new_thread():
        thread = threading.Thread(target=print_state_number)
        thread.start(), thread.join()
    number_a_new_thread()
    for _ in range(20):
        is_right(3), batch.playouts(rows, seed=1, threads=3)
    bots.search(rows[20:40], depth=2, threads=3)
    bots.rollout(start, "heuristic", games=2000, threads=3)
    number_a_new_thread()
    """
    before, after = map(int, printed_by(scenario))
    assert after == before + 1


@on_linux
def test_ctrl_c_at_any_moment_neither_hangs_nor_spoils_the_next_call():
    scenario = """
    pool = bots.Pool(start, 2000, seed=1, threads=3)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for delay in np.linspace(1e-5, 5e-3, 200):
        try:
            signal.setitimer(signal.ITIMER_REAL, delay)
            while True:
                is_right(3), pool.step(pool.choose("random"))
        except KeyboardInterrupt:
            pass
    other = threading.Thread(target=lambda: print(is_right(3), len(pool.choose("heuristic"))))
    other.start(), other.join()
    """
    assert printed_by(scenario) == ["True", "2000"]


@on_linux
@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_calls_that_would_take_days(threads):
    scenario = f"""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for call in (
        lambda: bots.search(rows[20:21], depth=9, threads={threads}),
        lambda: nardy.perft(start, 9),
        lambda: bots.rollout(start, games=10**12, threads={threads}),
        lambda: bots.duel(start, "heuristic", "random", games=10**12, threads={threads}),
    ):
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            call()
        except KeyboardInterrupt:
            print(is_right({threads}))
    """
    assert printed_by(scenario) == ["True"] * 4
