"""Draft: a play half made, for user interfaces."""

cimport cython
from libc.stdint cimport uint32_t

from nardy_core.position.packing cimport side_index
from nardy_core.position.points cimport Points, points_in
from nardy_core.position.objects cimport Position, new_position
from nardy_core.position.stages cimport (
    dice_for, dice_left, numbers_for, read_written, settle_stage, steps_between,
)
from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.board cimport BAR_INDEX, bit
from nardy_core.kernel.dice cimport dice_t
from nardy_core.kernel.drafts cimport finish_walk, is_wrong_lone_die, next_sources
from nardy_core.kernel.matching cimport match_play
from nardy_core.kernel.notation cimport BAR_POINT, hop_t, written_t
from nardy_core.kernel.paths cimport no_refusal, refusal_t, try_step
from nardy_core.kernel.position cimport WHITE, position_t, rules_of
from nardy_core.kernel.rules cimport full_side
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport broken_walls, start_walk, step_t, stepped, walk_t
from nardy_core.kernel.walls cimport wall_ban

from itertools import accumulate, pairwise
from operator import index

from nardy_core.position._notation import write_dice, write_play, write_point
from nardy_core.position._refusals import rule_phrase, rule_with_code
from nardy_core._integers import checked_integer
from nardy_core._language import phrase, refusal
from nardy_core.errors import IllegalPlayError, NotationError, excerpt


cdef inline object own_step(const walk_t* walk, step_t step):
    return points_in(0, WHITE, "own").step(walk, step)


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
                    steps.append(own_step(&self.walk, step_t(at, die)))
        return tuple(steps)

    def step(self, step, *, numbering="own"):
        """A new draft with one checker moved: by one of `next_steps`, a pair of points, or text such as "24/18".

        A pair or text may take several dice, as 24/13 and 24/18/13 do with 6-5. A list serves as a tuple does.
        """
        cdef Draft draft = self
        own = self.numbers(numbering, "own").point
        for source, target, die in read_route(step):
            moved = draft.moved(own(source), own(target), die, numbering)
            if not isinstance(moved, Draft):
                is_short = max(abs(source), abs(target)) <= 99
                shown = f"{write_point(source)}/{write_point(target)}" if is_short else excerpt(step)
                raise IllegalPlayError(phrase("the step {step} is illegal: {why}", step=shown, why=moved))
            draft = moved
        return draft

    def destinations(self, point, numbering="own"):
        """Every point to which `step` can take a checker from this one, the nearest first. Off is 0.

        A point is left out if each route to it hits a different checker, since the player must then choose the route.
        """
        source = self.numbers(numbering, "own").point(checked_integer(point, "point", 0, BAR_POINT))
        targets = sorted({max(source - way, 0) for way in (*self.dice_left, *accumulate(self.dice_left))}, reverse=True)
        reached = [target for target in targets if isinstance(self.moved(source, target, None, "own"), Draft)]
        return tuple(map(self.numbers("own", numbering).point, reached))

    def finish(self):
        """The position after the play, once `next_steps` is empty."""
        if self.walk.played < self.stage.length:
            why, left = rule_with_code("dice_unplayed"), write_dice(self.dice_left)
            raise IllegalPlayError(phrase("the play is not whole: {why} ({dice} left)", why=why, dice=left))
        cdef position_t child = finish_walk(&self.stage, &self.walk)
        return new_position(&child)

    def checkers(self, side, numbering="own"):
        """A side's checkers as they stand after the steps so far."""
        return points_in(rules_of(&self.start.packed), side_index(side), numbering).by_point(self.side_now(side))

    def counts(self, side, numbering="own"):
        """The same as a list, as `Position.counts` gives it."""
        cdef Points points = points_in(rules_of(&self.start.packed), side_index(side), numbering)
        return points.counts(self.side_now(side), full_side(rules_of(&self.start.packed)))

    cdef const side_t* side_now(self, object side) except NULL:
        return &self.walk.mine if side_index(side) == <int>self.stage.turn else &self.walk.theirs

    def diagram(self, numbering="own", **options):
        """The board after the steps so far, as text, with the arguments of `Position.diagram`."""
        from nardy_core.position import pictures
        return pictures.draw_text(pictures.compose(self.start, numbering, self, **options))

    def svg(self, numbering="own", **options):
        """The board after the steps so far, as an SVG picture, with the arguments of `Position.diagram`."""
        from nardy_core.position import pictures
        return pictures.draw_svg(pictures.compose(self.start, numbering, self, **options))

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

    cdef object numbers(self, object source, object target):
        return numbers_for(&self.start.packed, self.stage.turn, source, target)

    cdef object moved(self, object source, object target, object named_die, object numbering):
        """The draft after a checker's move, or else the Phrase of the rule that forbids it."""
        offered = self.next_steps
        if not offered:
            return refusal("play_whole", "the play is already whole")
        if 0 < source <= target <= BAR_POINT:
            return rule_with_code("backwards", numbering)
        left = self.dice_left
        dice = [die for die in left if named_die in (None, die)] if 0 <= target < source <= BAR_POINT else []
        fitting = [die for die in dice if max(source - die, 0) == target]
        # Where either die bears a checker off, both leave the same options, and players name the smaller.
        for candidate in reversed(offered):
            if candidate.source == source and candidate.die in fitting:
                return self.extended(candidate)
        if named_die is None and dice and target in [max(source - way, 0) for way in accumulate(dice)][1:]:
            dragged = self.dragged(source, target, numbering)
            if isinstance(dragged, Draft) or not fitting:
                return dragged
        if fitting:
            return self.ban(step_t(source - 1, min(fitting)), numbering)
        return refusal("wrong_distance", "it does not fit a die that is left ({dice})", dice=write_dice(left))

    cdef object dragged(self, int source, int target, object numbering):
        """`moved`, by several dice. Two that differ make a whole play, which takes the way that its notation would."""
        cdef written_t written
        cdef position_t child
        if self.stage.large == self.stage.small:
            between = max(source - <int>self.stage.large, 0)
            first = self.moved(source, between, self.stage.large, numbering)
            if between == target or not isinstance(first, Draft):
                return first
            return (<Draft>first).dragged(between, target, numbering)
        written.hops[0], written.count = hop_t(source, target, False), 1
        cdef refusal_t refused = match_play(&self.stage, &written, &child)
        if refused.why:
            return rule_phrase(refused.why.decode(), numbering)
        steps = steps_between(&self.start.packed, dice_t(self.stage.large, self.stage.small), &child, "own")
        # Where a checker stands on the point between, that one may move first. It does so only if it must.
        cdef Draft draft = self
        if steps[0].source != source and (first := max(steps)) in self.next_steps:
            steps = (first, min(steps)) if min(steps) in self.extended(first).next_steps else steps
        for step in steps:
            draft = draft.extended(own_step(&draft.walk, step_t(step.source - 1, step.die)))
        return draft

    cdef Draft extended(self, object step):
        cdef Draft draft = Draft.__new__(Draft)
        draft.start, draft.stage, draft.made = self.start, self.stage, (*self.made, step)
        draft.walk = stepped(&self.walk, step.source - 1, step.die)
        return draft

    cdef object ban(self, step_t step, object numbering):
        cdef refusal_t refused = no_refusal()
        cdef walk_t after
        if not try_step(&self.stage, &self.walk, step, &after, &refused):
            return rule_phrase(refused.why.decode(), numbering)
        if broken_walls(&self.stage, after.own):
            return rule_phrase(wall_ban(self.stage.rules, broken_walls(&self.stage, after.own)).decode(), numbering)
        if is_wrong_lone_die(&self.stage, step.die):
            return rule_with_code("larger_die")
        return refusal("dead_end", "no legal play with as many dice as possible goes on from it")


cdef list read_route(object step):
    """The source and the target of each of one checker's moves, and its die or None."""
    cdef written_t written
    if isinstance(step, str):
        read_written(step, &written)
        route = [(written.hops[hop].source, written.hops[hop].target, None) for hop in range(written.count)]
        if not route or any([earlier[1] != later[0] for earlier, later in pairwise(route)]):
            why = refusal("not_a_step", "{given} is not a single step such as 24/18", given=excerpt(step))
            raise NotationError(why)
        return route
    if not (isinstance(step, (tuple, list)) and 2 <= len(step) <= 4):
        raise TypeError(f"a step is a Step or text such as '24/18', or a pair of points, not {excerpt(step)}")
    return [(index(step[0]), index(step[1]), index(step[2]) if len(step) > 2 else None)]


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
