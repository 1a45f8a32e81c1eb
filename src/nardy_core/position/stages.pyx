"""One stage in Python's terms: its roll, its steps, its written plays, and the errors that they can raise."""

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint32_t
from libc.string cimport memcmp

from nardy_core.position.packing cimport owed_dice
from nardy_core.position.points cimport Points, points_in
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport FREE_THREADED, Scratch, borrow_scratch
from nardy_core.kernel.dice cimport ROLL_COUNT, dice_t, nth_roll, roll_chance
from nardy_core.kernel.drafts cimport is_die_left
from nardy_core.kernel.matching cimport match_play
from nardy_core.kernel.notation cimport cursor_t, read_play, written_t
from nardy_core.kernel.outcome cimport OIN, UNFINISHED, outcome_t
from nardy_core.kernel.paths cimport path_t, refusal_t, trace
from nardy_core.kernel.position cimport REROLLING, owed_die, position_t, progress_of, rules_of, turn_of
from nardy_core.kernel.rules cimport HITS
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport start_walk, stepped, walk_t

from nardy_core.position._notation import PASS, PASS_WORDS, write_dice, write_point
from nardy_core.position._numbering import renumbering
from nardy_core.position._refusals import GAME_OVER, rule_phrase
from nardy_core.position._rolls import parse_roll
from nardy_core._language import arranged, phrase, refusal
from nardy_core._values import Outcome, OutcomeKind, Side
from nardy_core.errors import IllegalPlayError, InvalidRollError, NotationError, excerpt

cdef tuple KINDS = tuple(OutcomeKind)
cdef tuple SIDES = tuple(Side)


cdef dict roll_chances():
    cdef uint32_t nth
    chances = {}
    for nth in range(<uint32_t>ROLL_COUNT):
        chances[nth_roll(nth).large, nth_roll(nth).small] = roll_chance(nth_roll(nth))
    return chances


ROLL_CHANCES = roll_chances()


cdef object outcome_object(const position_t* position):
    cdef Scratch scratch = borrow_scratch()
    cdef outcome_t outcome = generator.outcome_of(position, scratch.rows)
    if outcome.kind == UNFINISHED:
        return None
    return Outcome(SIDES[outcome.winner] if outcome.winner >= 0 else None, KINDS[outcome.kind - OIN], outcome.points)


cdef int dice_for(const position_t* position, object roll, dice_t* dice) except -1:
    """The dice of the stage that is due. In a finished game nothing is due, so nothing can be out of place."""
    cdef uint32_t owed = owed_die(progress_of(position)), first = owed or 1, second = first
    if roll is not None:
        first, second = parse_roll(roll)
    if (roll is None) != (owed != 0) and outcome_object(position) is None:
        raise InvalidRollError(what_is_due(position))
    dice[0] = dice_t(max(first, second), min(first, second))
    return 0


cdef object what_is_due(const position_t* position):
    mover = SIDES[turn_of(position)]
    if owed := write_dice(owed_dice(position)):
        return refusal("dice_owed", "no roll is due: {mover} owes {dice}", mover=mover, dice=owed)
    if progress_of(position) & REROLLING:
        return refusal("roll_due", "a re-roll is due: {mover} owes no dice", mover=mover)
    return refusal("roll_due", "a roll is due: {mover} owes no dice", mover=mover)


cdef object numbers_for(const position_t* position, int side, object source, object target):
    return renumbering(rules_of(position) & HITS != 0, side, source, target)


cdef int settle_stage(stage_t* stage, const position_t* position, dice_t dice) except -1:
    cdef Scratch scratch = borrow_scratch()
    if not generator.settle(stage, position, dice.large, dice.small, scratch.rows):
        raise IllegalPlayError(GAME_OVER)
    return 0


cdef tuple dice_left(const stage_t* stage, const walk_t* walk):
    if stage.large == stage.small:
        return (stage.large,) * (stage.dice - walk.played)
    return tuple([die for die in (stage.large, stage.small) if is_die_left(stage, walk, die)])


cdef int read_written(object text, written_t* written) except -1:
    if not isinstance(text, str):
        raise TypeError(f"a play is written as a str, not as {type(text).__name__}")
    # Every kind of space counts as one, and whatever else is not ASCII keeps its place for the error.
    spaced = " ".join(str.split(text))
    cdef bytes raw = b"" if spaced.lower() in PASS_WORDS else spaced.encode("ascii", "replace")
    cdef const char* first = raw
    cdef cursor_t cursor = cursor_t(first, first + len(raw))
    cdef const char* why = read_play(&cursor, written)
    if why:
        place = excerpt(spaced[cursor.at - first:], 20) if cursor.at < cursor.end else phrase("its end")
        shown, rule = excerpt(spaced), rule_phrase(why.decode())
        raise NotationError(phrase("cannot read the play {play} at {place}: {why}", play=shown, place=place, why=rule))
    return 0


cdef object explain(refusal_t refused, const position_t* position, object numbering):
    """The broken rule as a Phrase, with the step that breaks it."""
    cdef int source = refused.step.index + 1
    rule = rule_phrase(refused.why.decode(), numbering)
    if not refused.step.die:
        return rule
    step = f"{write_point(source)}/{write_point(max(source - refused.step.die, 0))}"
    step = numbers_for(position, turn_of(position), "own", numbering).notation(step)
    return arranged("{rule} ({step})", rule=rule, step=step)


cdef int play_written(
    const position_t* position, object text, object numbering, dice_t dice, position_t* child
) except -1:
    cdef written_t written
    cdef stage_t stage
    cdef int hop
    read_written(text, &written)
    if numbering != "own":
        own = numbers_for(position, turn_of(position), numbering, "own").point
        for hop in range(written.count):
            written.hops[hop].source = own(written.hops[hop].source)
            written.hops[hop].target = own(written.hops[hop].target)
    settle_stage(&stage, position, dice)
    cdef refusal_t refused = match_play(&stage, &written, child)
    if refused.why:
        shown, why = excerpt(text.strip() or PASS), explain(refused, position, numbering)
        offered = write_dice(owed_dice(position) or (dice.large, dice.small))
        raise IllegalPlayError(phrase("{play} is illegal with {dice}: {why}", play=shown, dice=offered, why=why))
    return 0


# The plays of a roll are mostly asked for their steps one after another. Only the GIL guards these.
cdef position_t last_position
cdef dice_t last_dice = dice_t(0, 0)
cdef stage_t last_stage


cdef inline int settle_as_before(stage_t* stage, const position_t* position, dice_t dice) except -1:
    global last_position, last_dice, last_stage
    if FREE_THREADED:
        return settle_stage(stage, position, dice)
    if memcmp(&dice, &last_dice, sizeof(dice_t)) or memcmp(position, &last_position, sizeof(position_t)):
        settle_stage(stage, position, dice)
        last_position, last_dice, last_stage = position[0], dice, stage[0]
    stage[0] = last_stage
    return 0


cdef tuple steps_between(const position_t* position, dice_t dice, const position_t* child, object numbering):
    """The steps of a play that is known to be legal."""
    cdef Points points = points_in(rules_of(position), turn_of(position), numbering)
    cdef stage_t stage
    cdef path_t path
    cdef uint32_t made
    settle_as_before(&stage, position, dice)
    trace(&stage, child, &path)
    cdef walk_t walk = start_walk(&stage)
    cdef tuple steps = PyTuple_New(path.length)
    for made in range(path.length):
        step = points.step(&walk, path.steps[made])
        Py_INCREF(step)
        PyTuple_SET_ITEM(steps, made, step)
        walk = stepped(&walk, path.steps[made].index, path.steps[made].die)
    return steps
