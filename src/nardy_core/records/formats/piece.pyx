"""Some whole games of a file, which can be checked without the others. It is compiled because most files are small."""

cimport cython

NOT_A_RECORD = "it holds no game in the .mat, SGF, .xg or JSON Lines format"

cdef str FIELDS = "file format text is_optional line lead lead_games trail is_first is_last problem encoding offset"


@cython.final
@cython.no_gc
cdef class Piece:
    def __cinit__(
        self, str file not None, str format not None="", bytes text not None=b"", bint is_optional=False,
        Py_ssize_t line=1, bytes lead not None=b"", Py_ssize_t lead_games=0, bytes trail not None=b"",
        bint is_first=True, bint is_last=True, str problem not None="", str encoding=None, long long offset=0,
    ):
        self.file, self.format, self.text, self.is_optional, self.line = file, format, text, is_optional, line
        self.lead, self.lead_games, self.trail, self.is_first, self.is_last = lead, lead_games, trail, is_first, is_last
        self.problem, self.encoding, self.offset = problem, encoding, offset

    def fields(self):
        return (
            self.file, self.format, self.text, self.is_optional, self.line, self.lead, self.lead_games, self.trail,
            self.is_first, self.is_last, self.problem, self.encoding, self.offset,
        )

    def changed(self, **changes):
        return Piece(**dict(zip(FIELDS.split(), self.fields())) | changes)

    def __reduce__(self):
        return Piece, self.fields()

    cpdef tuple in_context(self):
        """The text between its lead and its trail, and the number of the first line of that."""
        if not (self.lead or self.trail):
            return self.text, self.line
        return self.lead + self.text + self.trail, self.line - self.lead.count(b"\n")
