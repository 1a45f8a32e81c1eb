"""A shortcut for the usual record: a small file in ASCII. All that it declines is left to `sources` and `blocks`."""

from libc.stdint cimport uint8_t

from os import SEEK_SET, close, lseek, open as open_descriptor, read
from os.path import isfile

from nardy_core.records.sources.archives import NEVER_RECORDS, is_optional
from nardy_core.records.sources.files import NOT_WAITING, READING
from nardy_core.records.sources.outputs import OPEN_OUTPUTS, as_output
from nardy_core.records.sources.streams import CHUNK
from nardy_core.records.sources.text import storable


cdef enum:
    HAS_RETURNS = 1
    IS_ODD = 2  # It has a letter beyond ASCII, or a control character, as every archive does.


cdef int traits(const uint8_t* text, Py_ssize_t length) noexcept nogil:
    cdef uint8_t has_returns = 0, is_odd = 0, letter
    cdef Py_ssize_t at
    for at in range(length):
        letter = text[at]
        has_returns |= letter == c"\r"
        is_odd |= (<signed char>letter < c" ") & (letter != c"\t") & (letter != c"\n") & (letter != c"\r")
    return IS_ODD if is_odd else has_returns


def small_text(str path not None, bint is_given, bint is_plain, Py_ssize_t largest, on_read):
    """The file's name, its text, and whether it is optional. None if it is anything but usual."""
    cdef bytes content
    cdef int found = IS_ODD
    may_skip = is_optional(path, is_given)
    if (may_skip and path.lower().endswith(NEVER_RECORDS)) or not (is_plain or isfile(path)):
        return None
    try:
        descriptor = open_descriptor(path, READING | NOT_WAITING)
        try:
            content = read(descriptor, CHUNK)
            if len(content) < min(largest, <Py_ssize_t>CHUNK) and not read(descriptor, 1):
                found = IS_ODD if OPEN_OUTPUTS and as_output(descriptor) else traits(content, len(content))
            if found == IS_ODD:
                lseek(descriptor, 0, SEEK_SET)  # On macOS, /dev/stdin keeps its place when it is opened again.
                return None
        finally:
            close(descriptor)
    except OSError:
        return None
    on_read(len(content))
    if found == HAS_RETURNS:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return path if path.isascii() else storable(path), content, may_skip
