# cython: freethreading_compatible=True
"""Perft through nardy_core's public .pxd, with the GIL released."""

from libc.stdint cimport uint64_t

from nardy_core.capi cimport NARDY_PLAY_ROOM, nardy_api, nardy_fields, nardy_import, nardy_position

cdef const nardy_api* nardy = nardy_import()


cdef uint64_t count_leaves(const nardy_position* position, int depth, nardy_position* children) noexcept nogil:
    """`children` has NARDY_PLAY_ROOM entries for each ply that is left. The position is valid, so no call can fail."""
    cdef nardy_fields fields
    cdef uint64_t leaves = 0
    cdef int first, second, count, child
    if depth == 0:
        return 1
    nardy.fields(position, &fields)
    # Owed dice take the place of the 21 rolls.
    for first in range(1, 2 if fields.owed_steps else 7):
        for second in range(1, first + 1):
            count = nardy.successors(position, first, second, children, NARDY_PLAY_ROOM)
            if count == 0:  # The game is over.
                return 1
            for child in range(count):
                leaves += count_leaves(&children[child], depth - 1, children + NARDY_PLAY_ROOM)
    return leaves


def perft(position, int depth):
    """The number of leaves `depth` stages below a Position."""
    cdef nardy_position root
    cdef uint64_t leaves
    nardy.from_python(position, &root)
    if not 0 <= depth <= 16:
        raise ValueError("the depth is 0 to 16")
    cdef bytearray room = bytearray(depth * NARDY_PLAY_ROOM * sizeof(nardy_position))
    cdef nardy_position* children = <nardy_position*><char*>room
    with nogil:
        leaves = count_leaves(&root, depth, children)
    return leaves
