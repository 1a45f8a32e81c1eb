cimport cython


@cython.final
@cython.no_gc
cdef class Header:
    cdef list _ruling  # The key and the value of each term that decides the settings.
    cdef list _findings, _boards
    cdef int _length
    cdef dict tags, terms
    cdef tuple players
    cdef bint is_about_the_game

    cdef object heading(self, file, rules)
    cdef int _add(self, str name, str key, str value) except -1
    cdef int _add_remark(self, str remark) except -1
    cdef str _site(self)
