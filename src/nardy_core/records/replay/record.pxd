cimport cython

from nardy_core.records.replay.script cimport Script


@cython.final
@cython.no_gc
cdef class Record:
    cdef readonly Py_ssize_t line, number, rolls
    cdef readonly tuple players, score
    cdef readonly object written_result, white, result, winner, points
    cdef readonly str kind
    cdef public bint checked
    cdef readonly list findings
    cdef dict _phrases  # By their English, for the findings that have one.

    cdef readonly object _heading
    cdef readonly Script _script
    cdef readonly Py_ssize_t _start, _stop

    # What some sources say beside the entries.
    cdef object _claim
    cdef public object _white, _position, _cube, _crawford, _dice_hash, _dice_seed, _source
    cdef public bint _is_opening  # Whether `_position` is a start of the host's own.
    cdef public object _noted  # The kind and message of each finding that was made before a conversion.
    cdef public bint _is_settled  # The players agreed on the points, so any number is right.
    cdef public bint _is_last
    cdef public bint _is_cut_off  # The file ends with this game, and without the end of its last line.

    # What the replay adds.
    cdef readonly object _follows  # The number of the game before it in its match, or None.
    cdef readonly object _first_position, _first_cube  # As they were set up, or None if they are the usual ones.
    cdef readonly object _replayed  # Only where there is no leniency.
    cdef readonly Py_ssize_t _legal, _forced, _passes
    cdef public object _unplayable  # The entry of an illegal play that left no board.
    cdef public object _unreadable  # That of a play which is cut off, or made on a board that cannot be.
    cdef readonly tuple _wrong_values  # The entries of the doubles and beavers that name a wrong value.
    # The entry, action, cube, position and legality of each cube action, and of each turn after any other entry.
    cdef readonly list _trail
    cdef readonly bint _has_opening_roll
    cdef public Py_ssize_t _unchecked_from  # The board is unknown after this entry, whatever the trail says.
    cdef readonly bint _is_edited  # Whether the board or the cube was set anew in the middle.
