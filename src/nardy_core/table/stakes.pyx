"""What a game is played for, and the offers that change or end it. A table and the replay of records both run on this.

It is compiled because a recorded game is short, so that its few cube actions weigh as much as its rolls.
"""

cimport cython

from functools import lru_cache

from nardy_core import OutcomeKind, Position
from nardy_core._language import arranged, either, refusal
from nardy_core.errors import excerpt
from nardy_core.position import GAME_OVER
from nardy_core.table import _cube, _scoring
from nardy_core.table._events import Action
from nardy_core.table._scoring import Reason, Result

# Looking up a member of an enum, or making a named tuple, takes longer than all the rest of an action.
cdef object DOUBLE = Action.DOUBLE, TAKE = Action.TAKE, DROP = Action.DROP, BEAVER = Action.BEAVER
cdef object RESIGN = Action.RESIGN, ACCEPT = Action.ACCEPT, REFUSE = Action.REFUSE, FORFEIT = Action.FORFEIT
cdef object taken = lru_cache(256)(_cube.taken)
cdef object drop_result = lru_cache(256)(_scoring.drop_result)
cdef object OWN_OFFER = refusal("opponents_turn", "it is the opponent's turn to answer")


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class Stakes:
    """The cube, the offer that waits for its answer, and the result. Each change gives new Stakes.

    The board is not theirs, so some methods are told of the `moment`. It has the `position`, or None if that is not
    known; the seat that is `white`; the `roll` that waits to be played; and whether it `is_opening`.
    """

    def __init__(
        self, settings, cube, bint is_crawford, doubler=None, resigner=None, resignation=None, result=None, /
    ):
        self.settings, self.cube, self.is_crawford, self.result = settings, cube, is_crawford, result
        self.doubler, self.resigner, self.resignation = doubler, resigner, resignation

    cpdef object objection(self, action, seat, moment):
        """Why the stakes do not let `seat` take an action, or None if they do."""
        if self.result is not None:
            return GAME_OVER
        if action is FORFEIT:
            return None
        if action is ACCEPT or action is REFUSE:
            if self.resigner is None:
                return refusal("no_resignation", "no resignation has been offered")
            return OWN_OFFER if seat == self.resigner else None
        if self.resigner is not None:
            return refusal("resignation_unanswered", "the resignation is not answered")
        if action is TAKE or action is DROP or action is BEAVER:
            if self.doubler is None:
                return refusal("no_double", "no double has been offered")
            if seat == self.doubler:
                return OWN_OFFER
            return _cube.why_no_beaver(self.settings, self.cube) if action is BEAVER else None
        if self.doubler is not None:
            return refusal("double_unanswered", "the double is not answered")
        return self.objection_to_double(seat, moment) if action is DOUBLE else None

    cdef object objection_to_double(self, seat, moment):
        if (lasting := why_cube_is_barred(self.settings, self.cube, seat, self.is_crawford)) is not None:
            return lasting  # It comes first, or the player would wait for a better moment in vain.
        position, is_opening = moment.position, moment.is_opening
        if position is not None and not is_opening and seat != moment.white ^ position.turn:
            return refusal("opponents_turn", "it is the opponent's turn, and a player doubles only before his own roll")
        if moment.roll:
            return refusal("double_after_roll", "a player doubles only before his own roll")
        position = self.usual_start() if position is None else position
        return why_not_before_this_roll(position, is_opening)

    def concessions(self, seat, moment, /):
        """The kinds of loss that `seat` can give up, from the smallest."""
        return _scoring.concessions(self.settings, moment.position or self.usual_start(), side_of(seat, moment))

    def why_no_concession(self, seat, kind, moment, player, /):
        """What to say of a `player` who resigns or forfeits a kind of loss that he cannot, or None."""
        possible = self.concessions(seat, moment)
        if kind in possible:
            return None
        if kind in _scoring.CONCESSIONS:
            kinds, given = either(possible), arranged("'{kind}'", kind=OutcomeKind(kind))
        else:  # It may be a translation, so the names that are wanted stay as they are.
            kinds, given = either(map(str, possible)), excerpt(str(kind))
        return refusal(
            "impossible_concession", "{player} can give up {kinds}, not {given}",
            player=player, kinds=kinds, given=given,
        )

    def concession(self, loser, kind, reason, moment, /):
        """The result if `loser` gives up a loss of this kind."""
        left = _scoring.checkers_left(moment.position or self.usual_start(), side_of(loser, moment))
        points = _scoring.win_points(self.settings, kind, self.cube, left, offered=self.doubler is not None)
        return Result(1 - loser, kind, points, reason)

    cpdef Stakes after(self, action, seat, moment, kind=None):
        """The stakes after an action, even one that has an objection. An answer to no offer changes nothing."""
        cdef Stakes changed
        if action is DOUBLE or action is RESIGN or action is REFUSE:
            changed = self.without_offer()
            # A Side equals its seat, so one that was kept would come out of the caches in other games' results.
            changed.doubler = int(seat) if action is DOUBLE else self.doubler
            if action is RESIGN:
                changed.resigner, changed.resignation = int(seat), kind
            return changed
        if action is FORFEIT:
            return self.ended(self.concession(seat, kind, Reason.FORFEIT, moment))
        if action is ACCEPT and self.resigner is not None:
            return self.ended(self.concession(self.resigner, self.resignation, Reason.RESIGNATION, moment))
        if action is DROP and self.doubler is not None:
            return self.ended(drop_result(self.cube, self.doubler))
        if action is TAKE and self.doubler is not None:
            return self.with_cube(taken(self.cube, 1 - self.doubler))
        if action is BEAVER and self.doubler is not None:
            return self.with_cube(_cube.beavered(self.cube, 1 - self.doubler))
        return self

    def after_tied_lot(self, ties, /):
        """The stakes once the lot has been tied for the `ties`-th time."""
        return self.with_cube(_cube.after_tied_lot(self.settings, self.cube, ties))

    cpdef Stakes with_cube(self, cube):
        """The same game with another cube, and no offer."""
        return new_stakes(self.settings, cube, self.is_crawford)

    cpdef Stakes ended(self, result):
        cdef Stakes changed = self.without_offer()
        changed.result = result
        return changed

    cdef Stakes without_offer(self):
        return self.with_cube(self.cube)

    cdef object usual_start(self):
        return Position.start(self.settings.rules, self.settings.ending)


cpdef object why_no_double(settings, cube, seat, position, bint is_opening, bint is_crawford):
    """The rule that forbids a double by `seat`, who is on turn in `position` and has not rolled. None if he may."""
    return why_cube_is_barred(settings, cube, seat, is_crawford) or why_not_before_this_roll(position, is_opening)


cdef object why_cube_is_barred(settings, cube, seat, bint is_crawford):
    if not settings.cube:
        return refusal("no_cube", "this game is played without a cube")
    if is_crawford:
        return refusal("crawford_game", "there is no cube in the Crawford game")
    if (owner := cube.owner) is not None and owner != seat:
        return refusal("opponents_cube", "the opponent owns the cube")
    if cube.value >= settings.cube_limit:
        return refusal("cube_limit", "the cube is at its limit of {limit}", limit=settings.cube_limit)
    return None


cdef object why_not_before_this_roll(position, bint is_opening):
    if is_opening:
        return refusal("double_before_opening", "there is no double before the opening roll")
    if position.owed:
        return refusal("double_with_dice_owed", "owed dice are played before any double")
    if position.is_reroll:
        return refusal("double_before_reroll", "there is no double before a re-roll")
    if position.is_last_roll:
        return refusal("double_before_last_roll", "there is no double before the last roll")
    return None


cdef Stakes new_stakes(settings, cube, bint is_crawford):
    cdef Stakes stakes = Stakes.__new__(Stakes)
    stakes.settings, stakes.cube, stakes.is_crawford = settings, cube, is_crawford
    return stakes


cdef object side_of(seat, moment):
    return seat ^ (moment.white or 0)  # Only a forfeit can ask before the lot, and then seat 0 stands for White.
