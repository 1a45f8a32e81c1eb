"""Lends each entry of the C API to the tests. Positions are bytes, None is a null pointer, and errors are returned."""

from libc.stdint cimport uint8_t, uint64_t

from nardy_core cimport capi
from nardy_core.capi cimport nardy_fields, nardy_outcome, nardy_position

cdef const capi.nardy_api* nardy = capi.nardy_import()

ERRORS = {
    capi.NARDY_BAD_ARGUMENT: "argument",
    capi.NARDY_BAD_POSITION: "position",
    capi.NARDY_BAD_ROLL: "roll",
    capi.NARDY_NO_ROOM: "room",
    capi.NARDY_ILLEGAL_ACTION: "action",
    capi.NARDY_NOT_LOADED: "not loaded",
}
RULES = {
    "classic": capi.NARDY_CLASSIC, "sport": capi.NARDY_SPORT, "tbilisi": capi.NARDY_TBILISI,
    "gulbar": capi.NARDY_GULBAR, "khachapuri": capi.NARDY_KHACHAPURI, "crazy": capi.NARDY_CRAZY,
    "crazy-gulbar": capi.NARDY_CRAZY_GULBAR, "fevga": capi.NARDY_FEVGA, "giul": capi.NARDY_GIUL,
    "short": capi.NARDY_SHORT,
}
ENDINGS = {"normal": capi.NARDY_ENDING_NORMAL, "draw": capi.NARDY_ENDING_DRAW, "giveaway": capi.NARDY_ENDING_GIVEAWAY}
KINDS = {
    None: capi.NARDY_UNFINISHED, "oin": capi.NARDY_OIN, "mars": capi.NARDY_MARS, "koks": capi.NARDY_KOKS,
    "draw": capi.NARDY_DRAW, "stalemate": capi.NARDY_STALEMATE, "giveaway": capi.NARDY_GIVEAWAY,
}
PLAY_ROOM, ACTION_COUNT, PASS_ACTION = capi.NARDY_PLAY_ROOM, capi.NARDY_ACTION_COUNT, capi.NARDY_PASS_ACTION


cdef nardy_position* at(bytes raw):
    return NULL if raw is None else <nardy_position*><char*>raw


cdef bytes raw_of(nardy_position* position):
    return (<char*>position)[:32]


def import_again():
    capi.nardy_import()


def from_python(position):
    cdef nardy_position out
    nardy.from_python(position, &out)
    return raw_of(&out)


def to_python(raw):
    return nardy.to_python(at(raw))


def position_fault(raw):
    cdef const char* why = nardy.position_fault(at(raw))
    return why.decode() if why else None


def start(rules, ending):
    cdef nardy_position out
    return ERRORS.get(nardy.start(rules, ending, &out)) or raw_of(&out)


HOUSE_RULES = {
    "clean-steps": capi.NARDY_HOUSE_CLEAN_STEPS,
    "first-roll-any": capi.NARDY_HOUSE_FIRST_ROLL_ANY,
    "first-roll-none": capi.NARDY_HOUSE_FIRST_ROLL_NONE,
    "free-head": capi.NARDY_HOUSE_FREE_HEAD,
    "hypergammon": capi.NARDY_HOUSE_HYPERGAMMON,
    "koks": capi.NARDY_HOUSE_KOKS,
    "nackgammon": capi.NARDY_HOUSE_NACKGAMMON,
    "no-koks": capi.NARDY_HOUSE_NO_KOKS,
    "walls-free": capi.NARDY_HOUSE_WALLS_FREE,
    "walls-home": capi.NARDY_HOUSE_WALLS_HOME,
}


def house_rules(raw):
    cdef int bits = nardy.house_rules(at(raw))
    return ERRORS.get(bits, bits)


def fields(raw):
    cdef nardy_fields out
    return ERRORS.get(nardy.fields(at(raw), &out)) or (
        out.rules, out.ending, out.turn, (out.owed_die,) * out.owed_steps,
        [[out.checkers[side][point] for point in range(26)] for side in (capi.NARDY_WHITE, capi.NARDY_BLACK)],
    )


def outcome(raw):
    cdef nardy_outcome out
    return ERRORS.get(nardy.outcome(at(raw), &out)) or (out.kind, out.winner, out.points)


def count(raw, first, second):
    found = nardy.count(at(raw), first, second)
    return ERRORS.get(found, found)


def successors(raw, first, second, bytearray out not None, Py_ssize_t room):
    found = nardy.successors(at(raw), first, second, <nardy_position*><char*>out, room)
    return ERRORS.get(found, found)


def playout(raw, seed, index):
    cdef nardy_position out
    return ERRORS.get(nardy.playout(at(raw), seed, index, &out)) or raw_of(&out)


def take_actions(raw, first, second, bytes actions not None):
    cdef nardy_position out
    cdef uint64_t legal
    whole = nardy.take_actions(at(raw), first, second, <const uint8_t*>actions, len(actions), &legal, &out)
    return ERRORS.get(whole) or (raw_of(&out) if whole else legal)


def load_networks():
    nardy.load_networks()


def chances(raw, int depth):
    cdef const nardy_position* position = at(raw)
    cdef float out[7]
    cdef int error
    with nogil:
        error = nardy.chances(position, depth, out)
    return ERRORS.get(error) or out


def choose(raw, int first, int second, int depth):
    cdef const nardy_position* position = at(raw)
    cdef nardy_position out
    cdef int found
    with nogil:
        found = nardy.choose(position, first, second, depth, &out)
    return ERRORS.get(found) or (found, raw_of(&out))


def from_board(int rules, int ending, int turn, bytes white, bytes black):
    cdef nardy_position out
    error = ERRORS.get(nardy.from_board(rules, ending, turn, <const uint8_t*>white, <const uint8_t*>black, &out))
    return (error, position_fault(raw_of(&out))) if error == "position" else error or raw_of(&out)


def many_chances(bytes rows, int depth, bytearray out):
    cdef const nardy_position* positions = <const nardy_position*><const char*>rows
    return ERRORS.get(nardy.many_chances(positions, len(rows) // 32, depth, <float*><char*>out))


def cube(raw, stakes, int depth):
    cdef capi.nardy_stakes given
    cdef capi.nardy_cube out
    if stakes:
        given = stakes
    nardy.cube(at(raw), &given if stakes else NULL, depth, &out)
    return out


def with_null_outputs(raw):
    cdef nardy_position* position = at(raw)
    cdef nardy_position out
    cdef uint64_t legal
    return {
        ERRORS.get(result) for result in (
            nardy.start(0, 0, NULL), nardy.fields(position, NULL), nardy.outcome(position, NULL),
            nardy.successors(position, 6, 5, NULL, 9), nardy.playout(position, 0, 0, NULL),
            nardy.from_board(0, 0, 0, position.bytes, position.bytes, NULL), nardy.many_chances(position, 1, 0, NULL),
            nardy.from_board(0, 0, 0, NULL, position.bytes, &out), nardy.many_chances(NULL, 1, 0, <float*>&out),
            nardy.chances(position, 0, NULL), nardy.choose(position, 6, 5, 0, NULL),
            nardy.take_actions(position, 6, 5, NULL, 0, NULL, &out),
            nardy.take_actions(position, 6, 5, NULL, 0, &legal, NULL),
            nardy.take_actions(position, 6, 5, NULL, 1, &legal, &out),
            nardy.take_actions(position, 6, 5, NULL, -1, &legal, &out),
        )
    }
