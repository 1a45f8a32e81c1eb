cimport cython


@cython.final
@cython.no_gc
cdef class Piece:
    cdef readonly str file
    cdef readonly str format  # It is empty where there is no text, but a `problem`.
    cdef readonly bytes text  # In UTF-8, unless the format is binary.
    cdef readonly bint is_optional  # As in `Source`: if it is no record, it is skipped without a finding.
    cdef readonly Py_ssize_t line
    # The header in force and the game before the text, which are read again only for what they say of the next.
    cdef readonly bytes lead
    cdef readonly Py_ssize_t lead_games
    # The beginning of the game after the text, whose score is a witness of the result before it.
    cdef readonly bytes trail
    cdef readonly bint is_first, is_last
    cdef readonly str problem  # Why the file could not be read beyond this text.
    cdef readonly str encoding  # The user's, for the text inside a binary format, or None.
    cdef readonly long long offset  # How many bytes of the file's text come before.

    cpdef tuple in_context(self)
