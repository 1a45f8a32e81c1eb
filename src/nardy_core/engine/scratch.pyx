"""Working memory on the heap. The plays of one roll can take 98 KB, which is most of a small thread's stack.

Each thread keeps the blocks that it has finished with, so that taking one needs neither a lock nor malloc. A block
that is taken is nobody else's, even when a callback or a finalizer enters the engine again on the same thread.
"""

cimport cython
from libc.stdint cimport uintptr_t
from libc.stdlib cimport free, malloc

from nardy_core.engine.system cimport slot_get, slot_init, slot_set, thread_slot_t
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM


cdef enum:
    CACHE_LINE = 64
    LARGEST_KEPT = 4 << 20


cdef struct block_t:
    # It stands directly before the memory that it describes.
    void* allocation
    size_t size
    block_t* next_spare


cdef thread_slot_t spares


cdef void free_blocks(void* first) noexcept nogil:
    cdef block_t* block = <block_t*>first
    cdef void* allocation
    while block:
        allocation, block = block.allocation, block.next_spare
        free(allocation)


cdef position_t* take_scratch(size_t size) noexcept nogil:
    """At least this many bytes, or NULL if there is no memory."""
    cdef block_t* block = <block_t*>slot_get(spares)
    if block:
        slot_set(spares, block.next_spare)
        if block.size >= size:
            return <position_t*>(block + 1)
        free(block.allocation)
    cdef void* allocation = malloc(sizeof(block_t) + CACHE_LINE + size)
    if not allocation:
        return NULL
    block = <block_t*>((<uintptr_t>allocation + sizeof(block_t) + CACHE_LINE) & ~<uintptr_t>(CACHE_LINE - 1)) - 1
    block.allocation, block.size = allocation, size
    return <position_t*>(block + 1)


cdef void return_scratch(position_t* rows) noexcept nogil:
    if not rows:
        return
    cdef block_t* block = <block_t*>rows - 1
    block.next_spare = <block_t*>slot_get(spares)
    if block.size > LARGEST_KEPT or not slot_set(spares, block):
        free(block.allocation)


@cython.freelist(8)
cdef class Scratch:
    """A block for code that holds the GIL. It goes back by itself, however the borrower's function ends."""

    def __dealloc__(self):
        return_scratch(self.rows)


cdef Scratch borrow_scratch(size_t stages=1):
    """PLAY_ROOM rows for each stage."""
    cdef Scratch scratch = Scratch.__new__(Scratch)
    scratch.rows = take_scratch(stages * PLAY_ROOM * sizeof(position_t))
    if not scratch.rows:
        raise MemoryError
    return scratch


if not slot_init(&spares, free_blocks):
    raise MemoryError("the process has no thread-local storage left")
