cdef tuple players_of(tuple written, tuple tags)
