"""Reading arrays that have any strides and alignment, and that nobody has checked."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from nardy_core.kernel.dice cimport is_playable
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.validity cimport position_fault


cdef struct strided_t:
    char* data
    Py_ssize_t length
    Py_ssize_t stride
    Py_ssize_t column_stride
    Py_ssize_t item_size


cdef inline uint64_t integer_at(const strided_t* table, Py_ssize_t row, Py_ssize_t column) noexcept nogil:
    """An entry of any width and alignment. A negative one comes out as 128 or more."""
    cdef const char* item = table.data + row * table.stride + column * table.column_stride
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if table.item_size == 1:
        return <unsigned char>item[0]
    if table.item_size == 8:
        memcpy(&eight, item, 8)
        return eight
    if table.item_size == 4:
        memcpy(&four, item, 4)
        return four
    memcpy(&two, item, 2)
    return two


cdef inline void copy_row(const strided_t* rows, Py_ssize_t row, position_t* position) noexcept nogil:
    position[0] = (<const position_t*>(rows.data + row * rows.stride))[0]


cdef inline bint read_row(const strided_t* rows, Py_ssize_t row, position_t* position) noexcept nogil:
    """Copies a row and tells whether it is valid. The copy stays so even if another thread writes to the array."""
    copy_row(rows, row, position)
    return not position_fault(position).why


cdef inline bint __fastcall read_roll(
    const strided_t* rolls, Py_ssize_t row, const position_t* position, uint32_t* first, uint32_t* second
) noexcept nogil:
    """Tells whether the roll is valid, or is ignored because the position owes dice."""
    cdef const unsigned char* pair = <const unsigned char*>rolls.data + row * rolls.stride
    cdef uint64_t left = pair[0], right = pair[rolls.column_stride]
    if rolls.item_size > 1:
        left, right = integer_at(rolls, row, 0), integer_at(rolls, row, 1)
    first[0], second[0] = <uint32_t>left, <uint32_t>right
    return is_playable(position, left, right)
