"""Declarations for system.h. A function that can fail tells whether it succeeded."""

from libc.stdint cimport int64_t


cdef extern from "nardy_core/engine/system.h" nogil:
    # A load that sees a store also sees all that the storing thread wrote before it.
    int64_t shared_load(int64_t* number)
    void shared_store(int64_t* number, int64_t value)
    int64_t shared_add(int64_t* number, int64_t more)  # Gives the number from before.

    # A lock, and a way to sleep until another thread has changed what it guards.
    ctypedef struct monitor_t:
        pass

    void monitor_init(monitor_t* monitor)
    void monitor_enter(monitor_t* monitor)
    void monitor_leave(monitor_t* monitor)
    void monitor_wait(monitor_t* monitor)
    void monitor_wake_one(monitor_t* monitor)

    # One pointer for each thread.
    ctypedef unsigned long thread_slot_t
    bint slot_init(thread_slot_t* slot, void (*at_thread_end)(void*) noexcept nogil)
    void* slot_get(thread_slot_t slot)
    bint slot_set(thread_slot_t slot, void* value)

    bint start_thread(void (*body)() noexcept nogil)
    bint call_in_forked_child(void (*function)() noexcept nogil)

    int64_t microseconds()
    void yield_processor()
    void nap()

    bint cpu_has_avx2()
    bint cpu_has_avx512()
    bint cpu_has_neon()
