"""The compiled half of reading .mat text: where its games are, and what their rows say."""

cimport cython

from nardy_core.kernel.notation cimport cursor_t, take, take_word
from nardy_core.records.formats.mat.cells cimport (
    NO_CELL, cell_t, is_blank, skip_blanks, take_cell, take_roll, take_row_number,
)
from nardy_core.records.formats.mat.columns cimport FAR, assign_seats, drop_echoes, is_aligned, layout_t, measure_pair
from nardy_core.records.formats.mat.lines cimport (
    BLANK_LINE, COMMENT_LINE, GAME_LINE, MATCH_LINE, OTHER_LINE, ROW_LINE, classify, decoded, game_number, next_line,
    opens_remark, read_remarked_scores, read_scores, scores_t, sets_position, skip_first_players_remark, trim,
)
from nardy_core.records.formats.mat.plain_rows cimport skip_padding, take_plain_moves
from nardy_core.records.replay.script cimport (
    BLURRED, DECLARED, JUNK, LOSES, NO_VALUE, NOBODY, PLAY, ROLL, WINS, Script, entry_t, is_die, read_moves,
)

from nardy_core.records._errors import RecordError
from nardy_core.records.formats.mat.boards import read_illegal_play, read_set_pos


cpdef enum:
    MAX_LINE = 65536


cdef enum:
    TAB_STOP = 8
    CELL_GAP = 5  # Moves that stand so far apart may belong to two cells, the second without its roll.


cdef inline bytes text_of(cursor_t span):
    return span.at[:span.end - span.at]


@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Section:
    """One game's share of a text, as offsets: its header, its `Game` line at `title`, and its rows from `body`."""


cpdef list sections(bytes text, Py_ssize_t number):
    """The games of a text whose first line has this number."""
    cdef const char* first = text  # None is refused here.
    cdef cursor_t rest = cursor_t(first, first + len(text)), line, remark
    cdef bint is_scored
    cdef Section game = None
    cdef bint in_game = False, has_rows = False, has_score = False, seen_comment = False, seen_match = False
    cdef Py_ssize_t used = 0
    cdef scores_t scores
    cdef int kind
    found = []
    number -= 1
    while rest.at < rest.end:
        line = next_line(&rest)
        number += 1
        if line.end - line.at > MAX_LINE:
            raise RecordError(f"a line is longer than {MAX_LINE:,} bytes", number)
        kind = classify(line)
        # A player may be called anything, so the score line is known by its shape before its first word.
        if in_game and not (has_rows or has_score) and kind != BLANK_LINE:
            is_scored = has_score = read_scores(line, &scores)
            if not has_score and kind == OTHER_LINE and read_remarked_scores(line, &scores, &remark):
                is_scored, has_score = True, opens_remark(&remark)  # Else it may be prose, with the score line to come.
            if is_scored or kind == OTHER_LINE and not game.names:
                if is_scored:
                    skip_first_players_remark(&scores.names[1])
                    trim(&scores.names[0])
                    trim(&scores.names[1])
                    game.names = text_of(scores.names[0]), text_of(scores.names[1])
                    game.score = scores.points[0], scores.points[1]
                else:
                    game.names = (text_of(line),)
                used = game.body = game.end = rest.at - first
                game.has_header |= seen_comment
                seen_comment = False
                continue
        if kind == ROW_LINE and in_game:
            if not has_rows:
                game.body, game.body_line, has_rows = line.at - first, number, True
                game.has_header |= seen_comment
            used = game.end = rest.at - first
            seen_comment = False
        elif kind == GAME_LINE:
            game = Section.__new__(Section)
            game.start, game.title, game.line, game.names = used, line.at - first, number, ()
            skip_blanks(&line)
            game.number = game_number(line)
            game.has_header = seen_comment or seen_match
            game.opens_match = seen_match or seen_comment and game.number == 1
            used = game.body = game.end = rest.at - first
            found.append(game)
            in_game, has_rows, has_score, seen_comment, seen_match = True, False, False, False, False
        elif kind == MATCH_LINE:
            in_game, seen_match = False, True
        elif in_game and not has_rows and sets_position(line):
            # It is this game's, even if no row follows.
            used = game.body = game.end = rest.at - first
            game.has_header = True
        elif kind == COMMENT_LINE:
            seen_comment = True
    return found


cdef inline void skip_token(cursor_t* line) noexcept nogil:
    """Stops early at a roll that has lost the space before it, as in `16/1433:`."""
    cdef const char* start = line.at
    while line.at < line.end and not is_blank(line.at[0]):
        if line.at[0] == c":" and line.at - start > 4 and is_die((line.at - 1)[0]) and is_die((line.at - 2)[0]):
            line.at -= 2
            return
        line.at += 1


cdef inline bint take_declaration(cursor_t* line, cursor_t* board) noexcept nogil:
    """Takes `Illegal play (...)`, and gives what stands in the brackets."""
    cdef const char* close
    if not take_word(line, "illegal"):
        return False
    skip_blanks(line)
    take_word(line, "play") or take_word(line, "move")
    skip_blanks(line)
    board[0] = cursor_t(line.at, line.at)
    if take(line, c"("):
        close = line.at
        while close < line.end and not (close[0] == c")" and (close - 1)[0] in b"(; .0123456789"):
            close += 1
        board[0] = cursor_t(line.at, close)
        line.at = close
        take(line, c")")
    return True


cdef inline void close_play(entry_t* entry, cursor_t moves, bint spread) noexcept:
    if not (entry and entry.act == ROLL and moves.at):
        return
    if entry.written.count:  # All were plain moves.
        entry.act = PLAY
    else:
        read_moves(entry, moves.at, moves.end)
        if spread and entry.act == PLAY:
            entry.act = BLURRED


cdef int read_row(Script script, cursor_t line, Py_ssize_t number, bint is_numbered, layout_t* layout) except -1:
    """Adds a row's cells, with their columns but no seats yet."""
    cdef const char* origin = line.at
    cdef const char* token
    cdef const char* gap
    cdef Py_ssize_t widened = 0  # By the tabs so far.
    cdef cursor_t moves = cursor_t(NULL, NULL), board
    cdef entry_t* entry = NULL
    cdef cell_t cell
    cdef int column, cells = 0, first_column = 0
    cdef bint spread = False
    while True:
        gap = line.at
        skip_padding(&line)
        while line.at < line.end and is_blank(line.at[0]):
            if line.at[0] == c"\t":
                widened += TAB_STOP - 1 - (line.at - origin + widened) % TAB_STOP
            line.at += 1
        if line.at == line.end or line.at[0] in b";#":
            break
        token, column = line.at, line.at - origin + widened
        cell = take_cell(&line, entry != NULL and entry.act == ROLL)
        if cell.act == WINS and cell.value == NO_VALUE and entry and entry.act == WINS:
            continue  # "and wins the match"
        if cell.act != NO_CELL:
            close_play(entry, moves, spread)
            entry = script.append(cell.act, NOBODY, number)
            entry.column, entry.value, moves.at, spread = column, cell.value, NULL, False
            if cell.act == ROLL:
                entry.first, entry.second = cell.first, cell.second
                take_plain_moves(&line, &moves, &entry.written)
            elif cell.act in (WINS, LOSES):
                entry.is_loose = is_numbered or cells
            cells += 1
            if cells == 1:
                first_column = column
            elif cells == 2:
                measure_pair(layout, first_column, column, token - gap > 1, cell.act == ROLL)
        elif take_row_number(&line) >= 0:
            pass
        elif entry and entry.act == ROLL and take_declaration(&line, &board):
            close_play(entry, moves, False)
            entry.act, entry.value = DECLARED, script.keep(read_illegal_play(text_of(board)))
        else:
            skip_token(&line)
            if not entry:
                entry = script.append(JUNK, NOBODY, number)
            spread |= token - gap >= CELL_GAP
            if not moves.at:
                moves.at = token
            moves.end = line.at
            if entry.act == ROLL:
                entry.written.count = 0
    close_play(entry, moves, spread)
    return 0


cdef int read_rows(Script script, bytes text, Section game) except -1:
    """Adds the entries of a game that `sections` found in this text."""
    if game.end > len(text):
        raise IndexError("the section is of another text")
    cdef cursor_t rest = cursor_t(<const char*>text + game.body, <const char*>text + game.end), line, head
    cdef layout_t layout = layout_t(FAR, FAR, -1)
    cdef Py_ssize_t start = script.length, number = game.body_line - 1
    cdef int row, last_row = 0
    cdef cell_t cell
    while rest.at < rest.end:
        head = line = next_line(&rest)
        number += 1
        skip_blanks(&head)
        row = take_row_number(&head)
        if row >= 0:
            skip_blanks(&head)
            if last_row and row != last_row + 1 and take_roll(&head, &cell):
                script.append(JUNK, NOBODY, number)  # A row is lost or repeated.
            last_row = row
        elif sets_position(line):
            script.add_edit(read_set_pos(decoded(line)), number)
            continue
        elif classify(line) != ROW_LINE or script.length > start and script.entries[script.length - 1].act == WINS:
            continue
        else:
            last_row = 0
        read_row(script, line, number, row >= 0, &layout)
    if script.length > start:
        script.length = start + drop_echoes(script.entries + start, script.length - start, is_aligned(&layout))
        assign_seats(script.entries + start, script.length - start, &layout)
    return 0
