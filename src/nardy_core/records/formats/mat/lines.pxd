"""The kinds of line in a .mat text."""

from libc.string cimport memchr, memset

from nardy_core.kernel.notation cimport cursor_t, take, take_number, take_word
from nardy_core.records.formats.mat.cells cimport (
    NO_CELL, is_blank, skip_blanks, take_cell, take_keyword, take_row_number,
)
from nardy_core.table.stakes cimport LARGEST_NUMBER


cdef enum:
    BLANK_LINE, COMMENT_LINE, GAME_LINE, MATCH_LINE, ROW_LINE, OTHER_LINE


cdef enum:
    MOST_COLONS = 8  # Before a remark. Each costs a pass over the line.


cdef inline cursor_t next_line(cursor_t* text) noexcept nogil:
    cdef const char* end = <const char*>memchr(text.at, c"\n", text.end - text.at)
    cdef cursor_t line = text[0]
    text.at = text.end
    if end:
        line.end, text.at = end, end + 1
    return line


cdef inline str decoded(cursor_t span):
    return span.at[:span.end - span.at].decode("utf-8", "replace")


cdef inline int game_number(cursor_t line) noexcept nogil:
    """The number of a line such as `Game 3`, or -1. Prose may begin that way too, but goes on in words."""
    if not take_word(&line, "game"):
        return -1
    while line.at < line.end and line.at[0] in b" \t#":
        line.at += 1
    cdef int number = take_number(&line, LARGEST_NUMBER)
    skip_blanks(&line)
    if take_word(&line, "of"):
        skip_blanks(&line)
        take_number(&line, LARGEST_NUMBER)
    while line.at < line.end and line.at[0] in b" \t:.":
        line.at += 1
    return number if line.at == line.end or line.at[0] in b";(" else -1


cdef inline int match_length(cursor_t line) noexcept nogil:
    """The number of a line such as `7 point match`, or -1."""
    cdef int length = take_number(&line, LARGEST_NUMBER)
    take(&line, c"-")
    skip_blanks(&line)
    if length < 0 or not take_keyword(&line, "point"):
        return -1
    skip_blanks(&line)
    return length if take_word(&line, "match") else -1


cdef struct scores_t:
    cursor_t names[2]
    int points[2]


cdef inline bint read_scores(cursor_t line, scores_t* scores) noexcept nogil:
    """Reads `left : 3   right : 0`. A name may hold a colon and a number too, so the widest gap parts the two."""
    cdef const char* start = line.at
    cdef const char* colon
    cdef const char* gap
    cdef Py_ssize_t widest = 0
    cdef int points
    memset(scores, 0, sizeof(scores_t))
    while True:
        colon = <const char*>memchr(line.at, c":", line.end - line.at)
        if not colon:
            return False
        line.at = colon + 1
        skip_blanks(&line)
        points = take_number(&line, LARGEST_NUMBER)
        gap = line.at
        skip_blanks(&line)
        if points >= 0 and line.at == line.end:
            scores.names[1].end, scores.points[1] = colon, points
            return widest > 0
        if points >= 0 and line.at - gap > widest:
            widest = line.at - gap
            scores.names[0].at, scores.names[0].end, scores.points[0] = start, colon, points
            scores.names[1].at = line.at


cdef inline bint opens_remark(const cursor_t* line) noexcept nogil:
    return line.at < line.end and line.at[0] in b"([{;#*"


cdef inline bint read_remarked_scores(cursor_t line, scores_t* scores, cursor_t* remark) noexcept nogil:
    """Reads a score line that goes on after the second score, as in `left : 3   right : 0 (Crawford)`."""
    cdef const char* colon
    cdef int tries = 0
    remark[0] = line
    while tries < MOST_COLONS:
        colon = <const char*>memchr(remark.at, c":", line.end - remark.at)
        if not colon:
            break
        remark.at, tries = colon + 1, tries + 1
        skip_blanks(remark)
        if take_number(remark, LARGEST_NUMBER) < 0 or remark.at == line.end:
            continue
        if opens_remark(remark) or remark.at[0] in b" \t,":
            if read_scores(cursor_t(line.at, remark.at), scores):
                skip_blanks(remark)
                return True
    return False


cdef inline void skip_first_players_remark(cursor_t* second_name) noexcept nogil:
    """A name may begin with brackets too, but no wide gap follows those."""
    cdef char closing = c")" if second_name.at[0] == c"(" else c"]"
    cdef const char* close = <const char*>memchr(second_name.at, closing, second_name.end - second_name.at)
    if close and second_name.at[0] in b"([" and second_name.end - close > 3:
        if is_blank(close[1]) and is_blank(close[2]):
            second_name.at = close + 1


cdef inline int classify(cursor_t line) noexcept nogil:
    skip_blanks(&line)
    if line.at == line.end:
        return BLANK_LINE
    if line.at[0] in b";#[":
        return COMMENT_LINE
    if take_row_number(&line) >= 0 or take_cell(&line, False).act != NO_CELL:
        return ROW_LINE
    return GAME_LINE if game_number(line) >= 0 else MATCH_LINE if match_length(line) >= 0 else OTHER_LINE


cdef inline bint sets_position(cursor_t line) noexcept nogil:
    """Whether it is a comment such as `; Set Pos=...`."""
    while line.at < line.end and line.at[0] in b" \t;#":
        line.at += 1
    if not take_word(&line, "set"):
        return False
    skip_blanks(&line)
    if not take_word(&line, "pos"):
        return False
    skip_blanks(&line)
    return take(&line, c"=")


cdef inline bint read_tag(cursor_t line, cursor_t* name, cursor_t* value) noexcept nogil:
    """Reads `; [Name "value"]`."""
    while line.at < line.end and line.at[0] in b" \t;#":
        line.at += 1
    if not take(&line, c"["):
        return False
    skip_blanks(&line)
    cdef const char* quote = <const char*>memchr(line.at, c'"', line.end - line.at)
    if not quote:
        return False
    name.at, name.end, value.at, value.end = line.at, quote, quote + 1, line.end
    while value.end > value.at and (value.end - 1)[0] != c'"':
        value.end -= 1
    if value.end == value.at:
        return False
    value.end -= 1
    trim(name)
    trim(value)
    return True


cdef inline void trim(cursor_t* span) noexcept nogil:
    skip_blanks(span)
    while span.end > span.at and is_blank((span.end - 1)[0]):
        span.end -= 1
