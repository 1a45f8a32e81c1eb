"""Draft: a play half made, for user interfaces."""

cimport cython
from libc.stdint cimport uint32_t

from nardy_core.position.packing cimport counts_of, side_index
from nardy_core.position.objects cimport Position, new_position
from nardy_core.position.stages cimport dice_for, dice_left, explain, read_written, settle_stage, step_object
from nardy_core.kernel.board cimport BAR_INDEX, bit
from nardy_core.kernel.dice cimport dice_t
from nardy_core.kernel.drafts cimport finish_walk, is_wrong_lone_die, next_sources
from nardy_core.kernel.notation cimport written_t
from nardy_core.kernel.paths cimport no_refusal, refusal_t, try_step
from nardy_core.kernel.position cimport BLACK, WHITE, position_t
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport broken_walls, start_walk, step_t, stepped, walk_t
from nardy_core.kernel.walls cimport wall_ban

from operator import index

from nardy_core.position._notation import write_dice, write_play, write_point
from nardy_core.errors import IllegalPlayError, NotationError, excerpt


@cython.final
cdef class Draft:
    """A play in the making, from `Position.begin`. Immutable: keep the earlier draft to take a step back."""

    cdef Position start
    cdef stage_t stage
    cdef walk_t walk
    cdef tuple made

    def __init__(self):
        raise TypeError("a Draft comes from Position.begin")

    @property
    def steps(self):
        """The steps made so far."""
        return self.made

    @property
    def dice_left(self):
        """The dice not yet used, whether or not they can be played."""
        return dice_left(&self.stage, &self.walk)

    @property
    def next_steps(self):
        """The steps that lead on to a whole legal play. There are none once the play is whole."""
        cdef uint32_t sources
        cdef int at
        steps = []
        for die in dict.fromkeys(self.dice_left):
            sources = next_sources(&self.stage, &self.walk, die)
            for at in range(BAR_INDEX, -1, -1):
                if sources & bit(at):
                    steps.append(step_object(&self.walk, step_t(at, die)))
        return tuple(steps)

    def step(self, step):
        """A new draft with one more step: one of `next_steps`, or text such as "24/18"."""
        source, target, dice = self.read_step(step)
        offered = self.next_steps
        fitting = [die for die in dice if 1 <= source <= BAR_INDEX + 1 and max(source - die, 0) == target]
        # Where either die bears a checker off, both leave the same options, and players name the smaller.
        for candidate in reversed(offered):
            if candidate.source == source and candidate.die in fitting:
                return self.extended(candidate)
        if not offered:
            why = "the play is already whole"
        elif not fitting:
            why = f"it does not fit a die that is left ({write_dice(self.dice_left)})"
        else:
            why = self.ban(step_t(source - 1, min(fitting)))
        shown = excerpt(step) if max(abs(source), abs(target)) > 99 else f"{write_point(source)}/{write_point(target)}"
        raise IllegalPlayError(f"the step {shown} is illegal: {why}")

    def finish(self):
        """The position after the play, once `next_steps` is empty."""
        if self.walk.played < self.stage.length:
            raise IllegalPlayError(
                f"the play is not whole: as many dice as possible must be played ({write_dice(self.dice_left)} left)"
            )
        cdef position_t child = finish_walk(&self.stage, &self.walk)
        return new_position(&child)

    def checkers(self, side):
        """A side's checkers as they stand after the steps so far."""
        return counts_of(&self.walk.mine if side_index(side) == <int>self.stage.turn else &self.walk.theirs)

    def diagram(self, numbering="own"):
        """The board after the steps so far, as text."""
        from nardy_core.position import pictures
        return pictures.text(self.start, self.checkers(WHITE), self.checkers(BLACK), self.dice_left, numbering)

    def svg(self, numbering="own"):
        """The board after the steps so far, as an SVG picture."""
        from nardy_core.position import pictures
        return pictures.svg(self.start, self.checkers(WHITE), self.checkers(BLACK), self.dice_left, numbering)

    def _repr_svg_(self):
        return self.svg()

    def __repr__(self):
        return f"<Draft {write_play(self.made) if self.made else 'with no steps'} in {self.start}>"

    def __eq__(self, other):
        return self.identity() == (<Draft>other).identity() if isinstance(other, Draft) else NotImplemented

    def __hash__(self):
        return hash(self.identity())

    def __reduce__(self):
        return _load_draft, self.identity()

    cdef tuple identity(self):
        roll = None if self.start.owed else (self.stage.large, self.stage.small)
        return self.start, roll, tuple([tuple(step) for step in self.made])

    cdef tuple read_step(self, object step):
        """The step's source and target, and the dice that it may use."""
        cdef written_t written
        if isinstance(step, str):
            read_written(step, &written)
            if written.count != 1:
                raise NotationError(f"{excerpt(step)} is not a single step such as 24/18")
            return written.hops[0].source, written.hops[0].target, self.dice_left
        if not (isinstance(step, tuple) and 3 <= len(step) <= 4):
            raise TypeError(f"a step is a Step or text such as '24/18', not {excerpt(step)}")
        return index(step[0]), index(step[1]), [die for die in self.dice_left if die == index(step[2])]

    cdef Draft extended(self, object step):
        cdef Draft draft = Draft.__new__(Draft)
        draft.start, draft.stage, draft.made = self.start, self.stage, (*self.made, step)
        draft.walk = stepped(&self.walk, step.source - 1, step.die)
        return draft

    cdef str ban(self, step_t step):
        cdef refusal_t refusal = no_refusal()
        cdef walk_t after
        if not try_step(&self.stage, &self.walk, step, &after, &refusal):
            refusal.step.die = 0
            return explain(refusal)
        if broken_walls(&self.stage, after.own):
            return wall_ban(self.stage.rules, broken_walls(&self.stage, after.own)).decode()
        if is_wrong_lone_die(&self.stage, step.die):
            return "when only one die can be played, it must be the larger"
        return "no legal play with as many dice as possible goes on from it"


def begin(Position position not None, roll):
    cdef Draft draft = Draft.__new__(Draft)
    cdef dice_t dice
    dice_for(&position.packed, roll, &dice)
    settle_stage(&draft.stage, &position.packed, dice)
    draft.start, draft.walk, draft.made = position, start_walk(&draft.stage), ()
    return draft


# Stored pickles name this function, so it keeps its name and its arguments.
def _load_draft(position, roll, steps):
    draft = begin(position, roll)
    for step in steps:
        draft = draft.step(step)
    return draft
