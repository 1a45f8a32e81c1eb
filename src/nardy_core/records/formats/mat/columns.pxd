"""Tells from the columns of a .mat game whose each cell is. No width is assumed: the game's own rows give it."""

from nardy_core.records.replay.script cimport JUNK, LOSES, NOBODY, ROLL, SETUP, WINS, entry_t, is_turn


cdef enum:
    NARROWEST_MIDDLE = 12  # Left of this, a cell that stands alone is never in the right column.
    WIDEST_LEFT = 28  # A cell that begins further right is seldom a left one.
    ECHO_DISTANCE = 6  # `41: 41: 24/23` has its second roll at most this far from the first.
    USUAL_LEFT = 5  # Where a left cell begins, after a row's number such as `  1) `.
    FAR = 1 << 20


cdef struct layout_t:
    int left  # Where the cells begin, in the rows that have two with padding between.
    int right
    int last_left  # The furthest start of a left cell in any row that has two, or -1.


cdef inline void measure_pair(layout_t* layout, int left, int right, bint padded, bint ends_in_roll) noexcept nogil:
    """Learns from a row of two cells. A roll and a result may both be the right-hand player's, and teach nothing."""
    if left >= WIDEST_LEFT and not ends_in_roll:
        return
    layout.last_left = max(layout.last_left, left)
    if padded and right - left > ECHO_DISTANCE:
        layout.left, layout.right = min(layout.left, left), min(layout.right, right)


cdef inline bint is_aligned(const layout_t* layout) noexcept nogil:
    """False where runs of spaces have been squeezed, so that a lone cell's column means nothing."""
    return layout.right != FAR or layout.last_left < 0


cdef inline bint is_echo(const entry_t* roll, const entry_t* following) noexcept nogil:
    return (
        roll.act == ROLL and is_turn(following) and roll.line == following.line
        and roll.first == following.first and roll.second == following.second
        and following.column - roll.column <= ECHO_DISTANCE
    )


cdef inline Py_ssize_t drop_echoes(entry_t* entries, Py_ssize_t count, bint aligned) noexcept nogil:
    """Removes rolls that were written twice. Unaligned, two equal rolls alone on a row are a pass and a play."""
    cdef Py_ssize_t index, kept = 0
    cdef bint crowded
    for index in range(count):
        if index + 1 < count and is_echo(&entries[index], &entries[index + 1]):
            crowded = kept and entries[kept - 1].line == entries[index].line
            if aligned or crowded or index + 2 < count and entries[index + 2].line == entries[index].line:
                entries[index + 1].column = entries[index].column
                continue
        if kept != index:
            entries[kept] = entries[index]
        kept += 1
    return kept


cdef inline void assign_seats(entry_t* entries, Py_ssize_t count, const layout_t* layout) noexcept nogil:
    cdef int middle = layout.last_left + ECHO_DISTANCE if layout.right == FAR else (layout.left + layout.right) // 2
    cdef bint aligned = is_aligned(layout), is_in_margin = False, alone
    cdef entry_t* entry
    cdef entry_t* previous = NULL
    cdef Py_ssize_t index
    middle = max(middle, NARROWEST_MIDDLE)
    for index in range(count):
        entry = &entries[index]
        if entry.act in (JUNK, SETUP):
            continue
        alone = index + 1 == count or entries[index + 1].line != entry.line
        if previous and previous.line == entry.line:
            entry.seat = 1 if previous.seat == 0 else NOBODY if entry.act in (WINS, LOSES) else 0
        elif entry.column >= middle and (alone or not is_turn(&entries[index + 1])):
            entry.seat, aligned = 1, True
        elif aligned or not alone:
            entry.seat = 0
        elif entry.act in (WINS, LOSES):
            entry.seat = NOBODY
        else:
            entry.seat = not previous  # Only the right-hand player opens a game alone on his row.
        previous = entry
        is_in_margin |= entry.column + 1 < USUAL_LEFT
    if is_in_margin:
        unseat_margin(entries, count)


cdef inline void unseat_margin(entry_t* entries, Py_ssize_t count) noexcept nogil:
    """A result that stands where the rows have their numbers is in neither player's column."""
    cdef Py_ssize_t index
    cdef int left = USUAL_LEFT
    for index in range(count):
        if is_turn(&entries[index]) and entries[index].seat == 0:
            left = min(left, entries[index].column)
    for index in range(count):
        if entries[index].act in (WINS, LOSES) and entries[index].seat == 0:
            entries[index].is_loose |= entries[index].column == 0
            if entries[index].column + 1 < left:
                entries[index].seat = NOBODY
