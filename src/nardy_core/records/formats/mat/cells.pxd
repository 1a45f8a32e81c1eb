"""The words that begin a cell of a .mat row."""

from nardy_core.kernel.notation cimport cursor_t, take, take_number, take_word
from nardy_core.records.replay.script cimport BEAVER, DOUBLE, DROP, LOSES, NO_VALUE, ROLL, TAKE, WINS, is_die
from nardy_core.table.stakes cimport LARGEST_NUMBER


cdef enum:
    NO_CELL = -1


cdef struct cell_t:
    int act
    int value
    int first
    int second


cdef inline bint is_blank(char letter) noexcept nogil:
    return letter == c" " or letter == c"\t"


cdef inline void skip_blanks(cursor_t* cursor) noexcept nogil:
    while cursor.at < cursor.end and is_blank(cursor.at[0]):
        cursor.at += 1


cdef inline bint take_keyword(cursor_t* cursor, const char* stem) noexcept nogil:
    """Takes a whole word, with or without a final s."""
    cdef cursor_t ahead = cursor[0]
    if not take_word(&ahead, stem):
        return False
    take_word(&ahead, "s")
    if ahead.at < ahead.end and c"a" <= ahead.at[0] | 32 <= c"z":
        return False
    cursor[0] = ahead
    return True


cdef inline int take_row_number(cursor_t* cursor) noexcept nogil:
    """Takes `12)`, or gives -1."""
    cdef cursor_t ahead = cursor[0]
    cdef int number = take_number(&ahead, LARGEST_NUMBER)
    if number < 0:
        return -1
    if not (take(&ahead, c")") or take(&ahead, c".") and (ahead.at == ahead.end or is_blank(ahead.at[0]))):
        return -1
    cursor[0] = ahead
    return number


cdef inline bint take_roll(cursor_t* cursor, cell_t* cell) noexcept nogil:
    """Takes `63:`, `6-3:` or `63 :`."""
    cdef cursor_t ahead = cursor[0]
    if ahead.end - ahead.at < 3 or not is_die(ahead.at[0]):
        return False
    cell.first = ahead.at[0] - c"0"
    ahead.at += 1
    take(&ahead, c"-")
    if not is_die(ahead.at[0]):
        return False
    cell.second = ahead.at[0] - c"0"
    ahead.at += 1
    take(&ahead, c" ")
    if not take(&ahead, c":"):
        return False
    cursor[0] = ahead
    return True


cdef inline int take_amount(cursor_t* cursor) noexcept nogil:
    """Takes the number after a keyword, as in `=> 4` or `to 4`, unless it is the next cell's roll."""
    cdef cursor_t ahead = cursor[0]
    skip_blanks(&ahead)
    take_word(&ahead, "to")
    while ahead.at < ahead.end and ahead.at[0] in b" \t=->":
        ahead.at += 1
    cdef int amount = take_number(&ahead, LARGEST_NUMBER)
    if amount < 0 or take(&ahead, c":") or take(&ahead, c")"):
        return NO_VALUE
    cursor[0] = ahead
    return amount


cdef inline int take_action(cursor_t* cursor) noexcept nogil:
    if take_keyword(cursor, "double") or take_keyword(cursor, "redouble"):
        return DOUBLE
    if take_keyword(cursor, "take") or take_keyword(cursor, "accept"):
        return TAKE
    if take_keyword(cursor, "drop") or take_keyword(cursor, "passe") or take_keyword(cursor, "reject"):
        return DROP
    if take_keyword(cursor, "beaver") or take_keyword(cursor, "raccoon"):
        return BEAVER
    if take_keyword(cursor, "win"):
        return WINS
    if take_keyword(cursor, "losse") or take_keyword(cursor, "lose") or take_keyword(cursor, "resign"):
        return LOSES
    return NO_CELL


cdef inline cell_t take_cell(cursor_t* cursor, bint after_roll) noexcept nogil:
    """Takes the head of the cell that begins here, if one does. After a roll, `pass` is its play and not a drop."""
    cdef cell_t cell = cell_t(NO_CELL, NO_VALUE, 0, 0)
    if cursor.at == cursor.end:
        return cell
    if cursor.at[0] <= c"9":
        if take_roll(cursor, &cell):
            cell.act = ROLL
        return cell
    cell.act = DROP if not after_roll and take_keyword(cursor, "pas") else take_action(cursor)
    if cell.act in (DOUBLE, BEAVER, WINS, LOSES):
        cell.value = take_amount(cursor)
    return cell
