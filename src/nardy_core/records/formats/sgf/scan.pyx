"""The compiled half of reading SGF: where its trees end, and the moves and properties on a tree's main line."""

from libc.string cimport memchr

from nardy_core.kernel.notation cimport BAR_POINT, MAX_HOPS, cursor_t, hop_t, take_word
from nardy_core.records.replay.script cimport (
    BEAVER, BLURRED, DOUBLE, DROP, JUNK, PLAY, ROLL, SETUP, TAKE, Script, entry_t, is_die,
)

from nardy_core.records._errors import RecordError


cpdef enum:
    MAX_NESTING = 1000


cdef frozenset GAME_PROPERTIES = frozenset(b"GM AP MI PW PB RE RU DT EV RO PC CO".split())
cdef frozenset SETUP_PROPERTIES = frozenset(b"AE AW AB PL CV CO CP".split())


cdef inline const char* value_end(const char* at, const char* end) noexcept nogil:
    """The `]` that closes a value which begins at `at`, or NULL."""
    cdef const char* close
    cdef const char* escapes
    while True:
        close = escapes = <const char*>memchr(at, c"]", end - at)
        if not close:
            return NULL
        while escapes > at and (escapes - 1)[0] == c"\\":
            escapes -= 1
        if (close - escapes) % 2 == 0:
            return close
        at = close + 1


def trees(bytes text not None, Py_ssize_t line):
    """The start and end of each whole tree, and the start of one that the text leaves open, or -1."""
    cdef const char* first = text
    cdef const char* end = first + len(text)
    cdef const char* at = first
    cdef const char* ahead
    cdef Py_ssize_t start = -1
    cdef int depth = 0
    found = []
    while at and at < end:
        if at[0] == c"(":
            ahead = at + 1
            while not depth and ahead < end and ahead[0] in b" \t\n":
                ahead += 1
            # Between trees anything may stand, so only `(;` opens one.
            if not depth and (ahead == end or ahead[0] in b";("):
                start, depth = at - first, 1
            elif depth:
                depth += 1
            if depth > MAX_NESTING:
                line += text.count(b"\n", 0, at - first)
                raise RecordError(f"the SGF is nested more than {MAX_NESTING:,} deep", line)
        elif depth and at[0] == c")":
            depth -= 1
            if not depth:
                found.append((start, at + 1 - first))
        elif depth and at[0] == c"[":
            at = value_end(at + 1, end)
            continue
        at += 1
    return found, start if depth else -1


cdef inline int point_of(char letter, int seat) noexcept nogil:
    """In the mover's own numbering, or -1."""
    letter |= 32
    if c"a" <= letter <= c"x":
        return c"x" - letter + 1 if seat else letter - c"a" + 1
    return BAR_POINT if letter == c"y" else 0 if letter == c"z" else -1


cdef inline void read_points(entry_t* entry, cursor_t value) noexcept nogil:
    cdef int point, source = -1
    cdef char letter
    while value.at < value.end:
        letter = value.at[0]
        value.at += 1
        if letter in b" \t\n":
            continue
        point = point_of(letter, entry.seat)
        if point < 0 or entry.written.count == MAX_HOPS:
            entry.act = BLURRED
            return
        if source < 0:
            source = point
        else:
            entry.written.hops[entry.written.count] = hop_t(source, point, False)
            entry.written.count += 1
            source = -1
    entry.act = BLURRED if source >= 0 else PLAY if entry.written.count else ROLL


cdef int add_move(Script script, int seat, cursor_t value, Py_ssize_t line) except -1:
    while value.at < value.end and value.at[0] in b" \t\n":
        value.at += 1
    cdef entry_t* entry = script.append(JUNK, seat, line)
    if value.end - value.at >= 2 and is_die(value.at[0]) and is_die(value.at[1]):
        entry.first, entry.second = value.at[0] - c"0", value.at[1] - c"0"
        read_points(entry, cursor_t(value.at + 2, value.end))
    elif take_word(&value, "double"):
        entry.act = DOUBLE
    elif take_word(&value, "take"):
        entry.act = TAKE
    elif take_word(&value, "drop") or take_word(&value, "pass"):
        entry.act = DROP
    elif take_word(&value, "beaver") or take_word(&value, "raccoon"):
        entry.act = BEAVER
    return 0


def read_tree(Script script not None, bytes tree not None, Py_ssize_t line):
    """Adds the moves of the main line, and gives the properties that describe the game, and the root's set-up or None.

    The note of each SETUP entry is left as the properties of its node.
    """
    cdef const char* at = tree
    cdef const char* end = at + len(tree)
    cdef const char* close
    cdef cursor_t name = cursor_t(at, at)
    cdef dict properties = {}, setup = None, root_setup = None
    cdef Py_ssize_t nodes = 0
    cdef int note
    while at < end and at[0] != c")":  # The first variation to end is the main line.
        if at[0] == c"[":
            close = value_end(at + 1, end)
            if not close:
                break
            if name.end - name.at == 1 and name.at[0] in b"WwBb":
                add_move(script, name.at[0] in b"Bb", cursor_t(at + 1, close), line)
                setup = None
            elif name.end - name.at == 2:
                key = name.at[:2].upper()
                if key in GAME_PROPERTIES:
                    properties.setdefault(key, []).append(at[1:close - at])
                if key in SETUP_PROPERTIES:
                    if setup is None:
                        setup = {}
                        root_setup = setup if nodes == 1 and root_setup is None else root_setup
                        note = script.keep(setup)
                        script.append(SETUP, 0, line).value = note
                    setup.setdefault(key, []).append(at[1:close - at])
            while at < close:
                line += at[0] == c"\n"
                at += 1
        elif c"a" <= at[0] | 32 <= c"z":
            if name.end != at:
                name.at = at
            name.end = at + 1
        elif at[0] == c"\n":
            line += 1
        elif at[0] == c";":
            setup, nodes = None, nodes + 1
        at += 1
    return properties, root_setup
