cimport cython

from nardy_core.records.replay.script cimport Script


@cython.final
@cython.no_gc
cdef class Transcript:
    cdef readonly Py_ssize_t line, number, rolls
    cdef readonly tuple players, score
    cdef readonly object written_result, white, result, winner, points
    cdef readonly str kind
    cdef public bint checked
    cdef readonly list findings
    cdef dict entries_found_at  # For the findings that are of one entry. Equal ones share a list.
    cdef dict phrases  # By their English, for the findings that have one.

    cdef readonly object heading
    cdef readonly Script script
    cdef readonly Py_ssize_t start, stop

    # What some sources say beside the entries.
    cdef object claim
    cdef public object said_white, said_position, said_cube, crawford, dice_hash, dice_seed, source
    cdef public bint is_opening  # Whether `said_position` is a start of the host's own.
    cdef public object noted  # The kind and message of each finding that was made before a conversion.
    cdef public bint is_settled  # The players agreed on the points, so any number is right.
    cdef public bint is_last
    cdef public bint is_cut_off  # The file ends with this game, and without the end of its last line.

    # What the replay adds.
    cdef readonly object follows  # The number of the game before it in its match, or None.
    cdef readonly object first_position, first_cube  # As they were set up, or None if they are the usual ones.
    cdef readonly object replayed  # Only where there is no leniency.
    cdef readonly Py_ssize_t legal, forced, passes
    cdef public object unplayable  # The entry of an illegal play that left no board.
    cdef public object unreadable  # That of a play which is cut off, or made on a board that cannot be.
    cdef readonly tuple wrong_values  # The entries of the doubles and beavers that name a wrong value.
    # The entry, action, cube, position and legality of each cube action, and of each turn after any other entry.
    cdef readonly list trail
    cdef readonly bint has_opening_roll
    cdef public Py_ssize_t unchecked_from  # The board is unknown after this entry, whatever the trail says.
    cdef readonly bint is_edited  # Whether the board or the cube was set anew in the middle.

    cdef bint allows(self, object leniency) except -1
    cpdef list cube_actions(self)
