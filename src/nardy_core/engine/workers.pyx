"""One lasting pool of threads, which help the calling thread through a job's items.

The caller always works too, and waits only for helpers that have begun. So a job ends however few threads there are,
and whatever other jobs keep them busy. Workers never touch Python, so the interpreter can exit around them.
"""

from cpython.contextvars cimport get_value
from cpython.exc cimport PyErr_CheckSignals
from cpython.pystate cimport PyThreadState, PyThreadState_Get
from libc.stdint cimport int64_t

from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.system cimport (
    call_in_forked_child, microseconds, monitor_enter, monitor_init, monitor_leave, monitor_t, monitor_wait,
    monitor_wake_one, nap, shared_add, shared_load, shared_store, start_thread, yield_processor,
)
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM

import os

from nardy_core.engine import watching


cdef extern from "Python.h" nogil:
    unsigned long PyThread_get_thread_ident()
    void PyEval_RestoreThread(PyThreadState* state)
    PyThreadState* PyEval_SaveThread()


cdef enum:
    # In microseconds.
    POLL_PERIOD = 50_000  # Looking for Ctrl-C takes the GIL, which a busy thread gives up only after 5,000.
    STAY_AWAKE = 300  # Waking a thread takes as long as a thousand rows do, and the next call often comes sooner.


cdef struct pool_t:
    monitor_t monitor  # Guards the rest.
    notice_t* notices
    int64_t vacancies  # In all notices. Idle workers watch it without the lock.
    int workers
    int idle


cdef pool_t pool
cdef object watcher = watching.watcher
cdef int64_t forks = 0
# More than the processors, so that a short job finds helpers beside a long one; but not so many that they only queue.
cdef int most_workers = 4 * (os.cpu_count() or 1)


cdef class Job:
    """Work on numbered items, which threads claim in order, a chunk at a time. A subclass supplies `work`.

    Whatever `work` uses must belong to the job or be scratch, and never be on the caller's stack: at the
    interpreter's exit, a daemon thread can be ended while its helpers go on.
    """

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        """Does these items, and gives `stop`; or gives the first that it refuses, and so ends the job."""
        return start

    cdef Py_ssize_t run(self, Py_ssize_t length, Py_ssize_t chunk, int threads) except -1:
        """Gives the first item that was refused, or `length`. All before it are done, and no helper is left at work."""
        cdef int wanted = min(threads, (length + chunk - 1) // chunk, most_workers + 1) - 1
        ask_watcher()
        self.length, self.chunk = length, chunk
        self.caller, self.caller_state = PyThread_get_thread_ident(), PyThreadState_Get()
        self.unclaimed, self.first_refused, self.halted, self.last_poll = 0, length, False, 0
        with nogil:
            if wanted > 0:
                post_notice(self, wanted)
            if not take_part(self):
                halt(self)
            if wanted > 0:
                withdraw_notice(self)
                wait_for_helpers(self)
        if self.halted:
            error, self.error = self.error, None
            raise MemoryError("there is no memory left to work in") if error is None else error
        return self.first_refused


cdef struct parts_t:
    part_t part
    const void* terms
    size_t size
    Py_ssize_t count
    Py_ssize_t chunk
    int threads


cdef class Parts(Job):
    cdef part_t part
    cdef bytearray terms
    cdef const void* kept

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        return stop if self.part(self, self.kept, start, stop) else start


cdef int run_parts(void* argument) except -1:
    cdef const parts_t* parts = <parts_t*>argument
    cdef Parts job = Parts()
    job.part, job.terms = parts.part, bytearray((<const char*>parts.terms)[:parts.size])
    job.kept = <char*>job.terms
    job.run(parts.count, parts.chunk, parts.threads)
    return 0


cdef bint in_parts(
    Job job, part_t part, const void* terms, size_t size, Py_ssize_t count, Py_ssize_t chunk, int threads
) noexcept nogil:
    """Does a step of a job a chunk at a time. With threads it is a job of its own, which only the caller can start."""
    cdef parts_t parts = parts_t(part, terms, size, count, chunk, threads)
    cdef Py_ssize_t start = 0
    if threads > 1 and count > chunk:
        return call_python(job, run_parts, &parts)
    while start < count:
        if not (goes_on(job) and part(job, terms, start, min(start + chunk, count))):
            return False
        start += chunk
    return True


cdef bint halt(Job job) noexcept nogil:
    """Abandons a job, from any thread. Without an error from `call_python`, it raises MemoryError. Gives False."""
    if job is not None:
        shared_store(&job.halted, True)
    return False


cdef bint call_python(Job job, python_step_t step, void* argument) noexcept nogil:
    """Takes the GIL for one step, on the calling thread alone. If the step raises, so does the job, and it gives False.

    This is the only way back into Python. A bare `with gil` crashes a daemon thread that has outlived the interpreter,
    and Cython may take the GIL on every return from a function that has such a block.
    """
    PyEval_RestoreThread(job.caller_state)
    take_step(job, step, argument)
    PyEval_SaveThread()
    return not shared_load(&job.halted)


cdef void take_step(Job job, python_step_t step, void* argument) noexcept with gil:
    try:
        step(argument)
    except BaseException as error:
        job.error = error
        halt(job)


cdef bint goes_on(Job job) noexcept nogil:
    """Whether the job's results are still wanted. Long work must ask often, because this is what sees Ctrl-C."""
    cdef int64_t now
    if job is None:  # The C API has none.
        return True
    if shared_load(&job.halted):
        return False
    if PyThread_get_thread_ident() != job.caller:
        return True
    now = microseconds()
    if not job.last_poll:
        job.last_poll = now
    elif now - job.last_poll > POLL_PERIOD:
        job.last_poll = now
        return call_python(job, handle_signals, <void*>job)
    return True


cdef inline int ask_watcher() except -1:
    watch = get_value(watcher, None)
    if watch is not None:
        watch()
    return 0


cdef int handle_signals(void* waiting) except -1:
    cdef Job job = <Job>waiting
    cdef int64_t forks_before = forks
    try:
        return PyErr_CheckSignals() or ask_watcher()
    finally:
        if forks != forks_before and job.notice.job:
            job.helpers = 0
            raise RuntimeError("a signal handler forked during this call, and the child lacks the call's threads")


cdef void pause_since(int64_t began) noexcept nogil:
    if microseconds() - began < STAY_AWAKE:
        yield_processor()
    else:
        nap()


cdef bint wait_for(Job job, int64_t* number, int64_t wanted) noexcept nogil:
    """Waits for the thread with an earlier chunk to store this number, unless the job ends first."""
    cdef int64_t began = microseconds()
    while shared_load(number) != wanted:
        if not goes_on(job) or shared_load(&job.first_refused) < job.length:
            return False
        pause_since(began)
    return True


cdef void wait_for_helpers(Job job) noexcept nogil:
    # Not even Ctrl-C ends this wait, because the caller is about to free what the helpers use.
    cdef int64_t began = microseconds()
    while shared_load(&job.helpers):
        goes_on(job)
        pause_since(began)
    job.notice.job = NULL


cdef bint take_part(Job job) noexcept nogil:
    """Works until no chunk is left. Gives False if this thread has no memory to do so."""
    cdef position_t* scratch = take_scratch(PLAY_ROOM * sizeof(position_t) + job.extra_scratch)
    cdef Py_ssize_t start, stop, reached
    if not scratch:
        return False
    while shared_load(&job.first_refused) == job.length:
        start = shared_add(&job.unclaimed, job.chunk)
        if start >= job.length or start and not goes_on(job):
            break
        stop = min(start + job.chunk, job.length)
        reached = job.work(start, stop, scratch)
        if reached < stop:
            monitor_enter(&pool.monitor)
            shared_store(&job.first_refused, min(reached, job.first_refused))
            monitor_leave(&pool.monitor)
    return_scratch(scratch)
    return True


cdef void post_notice(Job job, int wanted) noexcept nogil:
    monitor_enter(&pool.monitor)
    job.notice = notice_t(<void*>job, wanted, pool.notices)
    pool.notices = &job.notice
    shared_add(&pool.vacancies, wanted)
    while pool.idle < pool.vacancies and pool.workers < most_workers and start_thread(serve):
        pool.workers += 1
        pool.idle += 1
    monitor_leave(&pool.monitor)
    for _ in range(wanted):
        monitor_wake_one(&pool.monitor)


cdef void withdraw_notice(Job job) noexcept nogil:
    monitor_enter(&pool.monitor)
    cdef notice_t** link = &pool.notices
    while link[0] and link[0] != &job.notice:
        link = &link[0].next
    if link[0]:  # A fork empties the list.
        link[0] = job.notice.next
        shared_add(&pool.vacancies, -job.notice.vacancies)
    monitor_leave(&pool.monitor)


cdef void* next_job() noexcept nogil:
    """Waits for a vacancy, and fills it."""
    cdef int64_t began = microseconds()
    while not shared_load(&pool.vacancies) and microseconds() - began < STAY_AWAKE:
        yield_processor()
    monitor_enter(&pool.monitor)
    while not pool.vacancies:
        monitor_wait(&pool.monitor)
    cdef notice_t* notice = pool.notices
    while not notice.vacancies:
        notice = notice.next
    cdef void* job = notice.job
    notice.vacancies -= 1
    shared_add(&pool.vacancies, -1)
    shared_add(&(<Job>job).helpers, 1)
    pool.idle -= 1
    monitor_leave(&pool.monitor)
    return job


cdef void serve() noexcept nogil:
    cdef void* job
    while True:
        job = next_job()
        take_part(<Job>job)
        # Idle first, or the caller's next job would start another thread.
        monitor_enter(&pool.monitor)
        pool.idle += 1
        monitor_leave(&pool.monitor)
        shared_add(&(<Job>job).helpers, -1)


cdef void begin_anew() noexcept nogil:
    """A forked child has none of the workers, and one of them may have held the lock."""
    global forks
    forks += 1
    monitor_init(&pool.monitor)
    pool.notices = NULL
    pool.vacancies = pool.workers = pool.idle = 0


monitor_init(&pool.monitor)
if not call_in_forked_child(begin_anew):
    raise MemoryError
