"""Checks the arrays that batch functions are given, and lends their memory to loops without the GIL."""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer

from nardy_core.position.packing cimport require_valid
from nardy_core.engine.rows cimport read_row, strided_t
from nardy_core.kernel.position cimport position_t

import numpy as np

from nardy_core.position import parse_roll
from nardy_core._arrays._memory import require_memory
from nardy_core.errors import InvalidRollError, NardyError, excerpt

POSITION = np.dtype("V32")

cdef object ndarray = np.ndarray, np_dtype = np.dtype, np_empty = np.empty


cdef class View:
    """Holds an array's memory in place. It is several times cheaper to make than a typed memoryview."""

    def __dealloc__(self):
        PyBuffer_Release(&self.buffer)

    cdef bint overlaps(self, View other) noexcept:
        if not (self.buffer.len and other.buffer.len):
            return False
        return edge(&self.buffer, -1) < edge(&other.buffer, 1) and edge(&other.buffer, -1) < edge(&self.buffer, 1)


cdef size_t edge(const Py_buffer* buffer, int direction) noexcept:
    """The address of a buffer's first byte (-1), or of the byte after its last (1)."""
    cdef size_t address = <size_t>buffer.buf + (buffer.itemsize if direction > 0 else 0)
    cdef int axis
    for axis in range(buffer.ndim):
        if buffer.strides[axis] * direction > 0:
            address += buffer.strides[axis] * (buffer.shape[axis] - 1)
    return address


cdef View view_of(object array):
    """Takes a numpy array of one dimension or more."""
    cdef View view = View.__new__(View)
    PyObject_GetBuffer(array, &view.buffer, PyBUF_STRIDES)
    view.array = array
    view.at = strided_t(
        <char*>view.buffer.buf,
        view.buffer.shape[0],
        view.buffer.strides[0],
        view.buffer.strides[1] if view.buffer.ndim > 1 else 0,
        view.buffer.itemsize,
    )
    return view


cdef int require_array(object array, str name, object dtype, int dimensions) except -1:
    if not isinstance(array, ndarray) or array.dtype is not dtype and array.dtype != dtype:
        wanted = "batch.POSITION, as batch.pack makes it" if dtype is POSITION else np.dtype(dtype)
        given = f"one of dtype {array.dtype}" if isinstance(array, ndarray) else type(array).__name__
        raise TypeError(f"{name} must be a numpy array of dtype {wanted}, not {given}")
    if array.ndim != dimensions:
        raise NardyError(f"{name} must be {dimensions}-dimensional, not of shape {array.shape}")
    return 0


cdef View rows_view(object rows, str name="rows"):
    require_array(rows, name, POSITION, 1)
    return view_of(rows)


cdef View rolls_view(object rolls, View rows):
    if type(rolls) is not ndarray:
        try:
            rolls = np.asarray(rolls) if len(rolls) else np.empty((0, 2), np.uint8)
        except (TypeError, ValueError):
            raise InvalidRollError(f"rolls must be a pair of dice for each row, not {excerpt(rolls)}") from None
    dtype = rolls.dtype
    if dtype.kind not in "iu":
        raise TypeError(f"rolls must have an integer dtype, not {dtype}")
    if rolls.shape != (rows.at.length, 2):
        raise InvalidRollError(f"rolls must have shape ({rows.at.length}, 2), a pair for each row, not {rolls.shape}")
    return view_of(rolls if dtype.isnative else rolls.astype(dtype.newbyteorder()))


cdef object integer_array(object given, str name):
    try:
        array = np.asarray(given)
    except ValueError:
        raise NardyError(f"{name} must be an array, not {excerpt(given)}") from None
    if array.dtype.kind not in "iub" and array.size:  # numpy takes an empty list for floats.
        raise TypeError(f"{name} must have an integer dtype, not {array.dtype}")
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder())


cdef View integers_view(object array, str name, tuple shape):
    """An array, or nested sequences, of any integer dtype and exactly this shape."""
    try:
        array = np.asarray(array)
    except ValueError:
        raise NardyError(f"{name} must have shape {shape}, not {excerpt(array)}") from None
    if not (array.size or shape[0]):
        return new_view(shape, np.int8)
    dtype = array.dtype
    if dtype.kind not in "iu":
        raise TypeError(f"{name} must have an integer dtype, not {dtype}")
    if array.shape != shape:
        raise NardyError(f"{name} must have shape {shape}, not {array.shape}")
    return view_of(array if dtype.isnative else array.astype(dtype.newbyteorder()))


cdef View output_view(object out, object dtype, int dimensions, tuple inputs):
    """Checks all but the size of a user's `out`. `inputs` are the Views that it must not overlap."""
    require_array(out, "out", dtype, dimensions)
    flags = out.flags
    if not flags.writeable:
        raise NardyError("out is read-only")
    if not flags.c_contiguous:
        raise NardyError("out must be contiguous, not strided")
    cdef View view = view_of(out)
    for given in inputs:
        if view.overlaps(given):
            raise NardyError("out overlaps the input")
    return view


cdef View new_view(object shape, object dtype):
    """An uninitialised array, if it fits in memory. `shape` is a tuple."""
    size = (dtype if isinstance(dtype, np_dtype) else np_dtype(dtype)).itemsize
    for length in shape:
        size *= length
    require_memory(size)
    return view_of(np_empty(shape, dtype))


cdef int raise_for_row(View rows, View rolls, Py_ssize_t row) except -1:
    """Says why `read_row` or `read_roll` refused a row. `rolls` is None where there are none."""
    cdef position_t position
    read_row(&rows.at, row, &position)
    require_valid(&position, f"row {row}: ")
    if rolls is not None:
        try:
            parse_roll(rolls.array[row].tolist())
        except InvalidRollError as error:
            raise InvalidRollError(f"row {row}: {error}") from None
    raise NardyError(f"row {row} was changed while it was being read")
