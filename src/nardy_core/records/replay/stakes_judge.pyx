"""Puts a record's doubles and resignations to the table's own Stakes, and reports what those object to."""

cimport cython

from nardy_core.records.replay.transcript cimport Transcript
from nardy_core.records.replay.script cimport (
    ACCEPT, BEAVER, DOUBLE, DROP, FORFEIT, NO_VALUE, NOBODY, REFUSE, RESIGN, TAKE, entry_t,
)
from nardy_core.table.stakes cimport Stakes

from nardy_core._language import phrase
from nardy_core.records._model import FindingKind
from nardy_core.records.replay.leniency import Leniency
from nardy_core.table import Action, Cube
from nardy_core.table.internal import CENTRED, CONCESSIONS, drop_result


cdef enum:
    LARGEST_CUBE = 1 << 30  # It is turned no further, so that points fit a table's column.

ACTIONS = {
    DOUBLE: Action.DOUBLE,
    TAKE: Action.TAKE,
    DROP: Action.DROP,
    BEAVER: Action.BEAVER,
    RESIGN: Action.RESIGN,
    ACCEPT: Action.ACCEPT,
    REFUSE: Action.REFUSE,
    FORFEIT: Action.FORFEIT,
}
cdef dict actions = ACTIONS
cdef object rolling = Action.ROLL


@cython.final
@cython.no_gc
@cython.freelist(2)
cdef class StakesJudge:
    """An action that has an objection is reported, and then takes effect as far as it can, as for the players."""

    def __cinit__(self, Transcript game not None, Stakes stakes not None, /):
        self.game, self.stakes, self.beaverer = game, stakes, NOBODY

    cdef int object_to(self, const entry_t* entry, object rule) except -1:
        if rule:
            self.game.report(entry.line, FindingKind.ILLEGAL_CUBE, rule, entry - self.game.script.entries)
        return 0

    cdef bint is_new_double(self, const entry_t* entry) except -1:
        """False of a beaver or a raccoon that is written as a double."""
        if entry.act != DOUBLE:
            return False
        answers = self.beaverer == 1 - entry.seat or self.stakes.doubler == 1 - entry.seat
        return not (answers and self.game.allows(Leniency.ANSWERED_BEAVERS))

    cdef int note(self, Py_ssize_t index, object action, object moment, bint is_legal) except -1:
        self.game.trail.append((index, action, self.stakes.cube, moment.position, is_legal))
        return 0

    cdef int before_turn(self, Py_ssize_t index, const entry_t* entry, object moment) except -1:
        """Where the game goes on, a double has been taken and a resignation refused."""
        self.beaverer = NOBODY
        if rule := self.stakes.objection(rolling, entry.seat, moment):
            self.object_to(entry, rule)
            self.stakes = self.stakes.after(Action.REFUSE, entry.seat, moment).after(Action.TAKE, entry.seat, moment)
        return self.note(index, rolling, moment, True)

    cdef int act(self, Py_ssize_t index, const entry_t* entry, object moment) except -1:
        cdef int act = BEAVER if entry.act == DOUBLE and not self.is_new_double(entry) else entry.act
        cdef Stakes stakes = self.stakes
        if act in (DOUBLE, BEAVER) and stakes.cube.value > LARGEST_CUBE:
            return self.object_to(entry, phrase("the cube is past any limit"))
        cdef bint is_answer = self.beaverer == 1 - entry.seat and act in (TAKE, DROP, BEAVER)
        if is_answer and self.game.allows(Leniency.ANSWERED_BEAVERS):
            self.note(index, actions[act], moment, True)
            return self.answer_beaver(entry)
        game, action = self.game, actions[act]
        if act == DOUBLE and entry.value > 2 and not entry.value & entry.value - 1 and stakes.cube == CENTRED:
            if not game.match_length and self.game.allows(Leniency.UNWRITTEN_AUTOMATIC_DOUBLES):
                game.first_cube = Cube(entry.value // 2)
                stakes = self.stakes = stakes.with_cube(game.first_cube)
                game.trail = [(at, noted, stakes.cube, *rest) for at, noted, _, *rest in game.trail]
        kind, rule = None, stakes.objection(action, entry.seat, moment)
        if act in (DOUBLE, TAKE, DROP, BEAVER):
            self.note(index, action, moment, not rule)
        if act in (RESIGN, FORFEIT):
            kind = CONCESSIONS[entry.value]
            rule = rule or stakes.why_no_concession(entry.seat, kind, moment, phrase("the player"))
        elif act in (DOUBLE, BEAVER) and not rule and entry.value != NO_VALUE:
            due = stakes.cube.value * (2 if act == DOUBLE else 4)
            if entry.value != due:
                rule = phrase("the cube goes to {due}, not to {written}", due=due, written=entry.value)
                game.wrong_values += (index,)
        self.beaverer = 1 - stakes.doubler if act == BEAVER and stakes.doubler is not None else NOBODY
        self.stakes = stakes.after(action, entry.seat, moment, kind)
        return self.object_to(entry, rule)

    cdef int answer_beaver(self, const entry_t* entry) except -1:
        cube = self.stakes.cube
        if entry.act == DROP:
            self.stakes = self.stakes.ended(drop_result(Cube(cube.value // 2), self.beaverer))
        elif entry.act != TAKE:
            self.stakes = self.stakes.with_cube(Cube(cube.value * 2, cube.owner))
        self.beaverer = NOBODY if entry.act in (TAKE, DROP) else entry.seat
        return 0
