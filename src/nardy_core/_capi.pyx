# distutils: include_dirs = src/nardy_core/include
"""Fills the table that include/nardy_core.h declares. Each entry works on a checked copy of its position."""

from cpython.pycapsule cimport PyCapsule_New
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from nardy_core.position.packing cimport require_valid
from nardy_core.position.objects cimport Position, new_position
from nardy_core.capi cimport (
    NARDY_ABI_VERSION, NARDY_BAD_ARGUMENT, NARDY_BAD_POSITION, NARDY_BAD_ROLL, NARDY_CAPSULE_NAME,
    NARDY_ILLEGAL_ACTION, NARDY_MAX_DEPTH, NARDY_NO_MEMORY, NARDY_NO_ROOM, NARDY_NOT_LOADED, NARDY_BEAVER, NARDY_DROP,
    NARDY_PLAY_ROOM, NARDY_TAKE, nardy_api, nardy_cube, nardy_fields, nardy_outcome, nardy_position, nardy_stakes,
)
from nardy_core.engine.decisions cimport open_decision
from nardy_core.engine.evaluator cimport NativeEvaluator, choose, counted, question_t, verdict_t, write_results
from nardy_core.engine.games cimport play_out
from nardy_core.engine.generator cimport generator
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.system cimport shared_load, shared_store
from nardy_core.kernel.actions cimport allows, decision_t, take_action
from nardy_core.kernel.bits cimport nibble_at, side_of
from nardy_core.kernel.board cimport BAR_INDEX, CHECKERS, with_checkers
from nardy_core.kernel.dice cimport is_playable
from nardy_core.kernel.drafts cimport finish_walk
from nardy_core.kernel.outcome cimport borne_off, outcome_t
from nardy_core.kernel.position cimport (
    BLACK, WHITE, ending_of, game_bits, house_rules_of, mix_of, owed_die, owed_steps, position_t, progress_of,
    rule_set_of, toggled, turn_of,
)
from nardy_core.kernel.setting_up cimport mark_early_rolls
from nardy_core.kernel.stage cimport PLAY_ROOM
from nardy_core.kernel.validity cimport position_fault

from nardy_core.position import every_mix, rule_set_of_mix
from nardy_core._integers import checked_integer
from nardy_core._values import Ending
from nardy_core.errors import NardyError


cdef enum:
    ROWS_AT_A_TIME = 32  # They wait on the stack.


# Every game's start, packed end to end.
cdef bytes start_bytes = b"".join(
    [Position.start(rule_set_of_mix(mix).name, ending).to_bytes() for mix in every_mix() for ending in Ending]
)
Py_INCREF(start_bytes)  # Threads may outlive Python.
cdef const char* starts = start_bytes
cdef Py_ssize_t start_count = len(start_bytes) // sizeof(position_t)
# The network's search to each depth. Each holds a reference that is never given back, since threads may outlive Python.
cdef void* searches[<int>NARDY_MAX_DEPTH + 1]
cdef int64_t are_networks_loaded = False


cdef inline int read_position(const nardy_position* given, position_t* position) noexcept nogil:
    if not given:
        return NARDY_BAD_ARGUMENT
    memcpy(position, given, sizeof(position_t))
    return NARDY_BAD_POSITION if position_fault(position).why else 0


cdef inline int read_stage(
    const nardy_position* given, uint32_t first, uint32_t second, position_t* position
) noexcept nogil:
    cdef int error = read_position(given, position)
    if error or is_playable(position, first, second):
        return error
    return NARDY_BAD_ROLL


cdef inline int take_room(position_t** scratch) noexcept nogil:
    scratch[0] = take_scratch(PLAY_ROOM * sizeof(position_t))
    return 0 if scratch[0] else NARDY_NO_MEMORY


cdef int api_from_python(object position, nardy_position* out) except -1:
    if <void*>position == NULL or not out:
        raise NardyError("from_python was given a null pointer")
    if not isinstance(position, Position):
        raise TypeError(f"a Position is needed, not {type(position).__name__}")
    memcpy(out, &(<Position>position).packed, sizeof(position_t))
    return 0


cdef object api_to_python(const nardy_position* given):
    cdef position_t position
    if read_position(given, &position) == NARDY_BAD_ARGUMENT:
        raise NardyError("to_python was given a null pointer")
    require_valid(&position, "")
    return new_position(&position)


cdef const char* api_position_fault(const nardy_position* given) noexcept nogil:
    cdef position_t position
    if read_position(given, &position) == NARDY_BAD_ARGUMENT:
        return "the pointer is null"
    return position_fault(&position).why


cdef int api_start(int rules, int ending, nardy_position* out) noexcept nogil:
    cdef position_t position
    cdef Py_ssize_t at
    if not out:
        return NARDY_BAD_ARGUMENT
    for at in range(start_count):
        memcpy(&position, starts + at * sizeof(position_t), sizeof(position_t))
        if mix_of(&position) == <uint32_t>rules and ending_of(&position) == <uint32_t>ending:
            memcpy(out, &position, sizeof(position_t))
            return 0
    return NARDY_BAD_ARGUMENT


cdef int api_from_board(
    int rules, int ending, int turn, const uint8_t* white, const uint8_t* black, nardy_position* out
) noexcept nogil:
    cdef position_t position
    cdef const uint8_t* counts
    cdef int side, index
    if not (white and black and out) or turn not in (WHITE, BLACK):
        return NARDY_BAD_ARGUMENT
    if api_start(rules, ending, <nardy_position*>&position):
        return NARDY_BAD_ARGUMENT
    position.sides[WHITE] = toggled(side_of(0, 0), game_bits(rules, ending, turn))
    position.sides[BLACK] = side_of(0, 0)
    cdef bint fits = True
    for side in range(2):
        counts = black if side else white
        for index in range(BAR_INDEX + 1):
            fits &= counts[index + 1] <= CHECKERS
            position.sides[side] = with_checkers(position.sides[side], index, min(counts[index + 1], <int>CHECKERS))
    mark_early_rolls(&position)
    if not fits:  # No point can hold the count, so the excess is spread for `position_fault` to find.
        position.sides[WHITE] = toggled(side_of(~<uint64_t>0, 0), game_bits(rules, ending, turn))
    memcpy(out, &position, sizeof(position_t))
    return NARDY_BAD_POSITION if position_fault(&position).why else 0


cdef int api_house_rules(const nardy_position* given) noexcept nogil:
    cdef position_t position
    return read_position(given, &position) or <int>house_rules_of(&position)


cdef int api_fields(const nardy_position* given, nardy_fields* out) noexcept nogil:
    cdef position_t position
    cdef int side, index, error = read_position(given, &position) if out else NARDY_BAD_ARGUMENT
    if error:
        return error
    out.rules, out.ending, out.turn = rule_set_of(&position), ending_of(&position), turn_of(&position)
    out.owed_die, out.owed_steps = owed_die(progress_of(&position)), owed_steps(progress_of(&position))
    for side in range(2):
        out.checkers[side][0] = borne_off(&position, side)
        for index in range(BAR_INDEX + 1):
            out.checkers[side][index + 1] = nibble_at(&position.sides[side], index)
    return 0


cdef int api_outcome(const nardy_position* given, nardy_outcome* out) noexcept nogil:
    cdef position_t position
    cdef position_t* scratch
    cdef int error = (read_position(given, &position) or take_room(&scratch)) if out else NARDY_BAD_ARGUMENT
    if error:
        return error
    cdef outcome_t outcome = generator.outcome_of(&position, scratch)
    return_scratch(scratch)
    out.kind, out.winner, out.points = outcome.kind, outcome.winner, outcome.points
    return 0


cdef int api_count(const nardy_position* given, int first, int second) noexcept nogil:
    cdef position_t position
    cdef position_t* scratch
    cdef int count, error = read_stage(given, first, second, &position) or take_room(&scratch)
    if error:
        return error
    count = generator.count_successors(&position, first, second, scratch)
    return_scratch(scratch)
    return count


cdef int api_successors(
    const nardy_position* given, int first, int second, nardy_position* out, size_t room
) noexcept nogil:
    cdef position_t position
    cdef position_t* scratch
    # A negative int that was passed as the room would promise more memory than there is.
    if not out or <Py_ssize_t>room < 0:
        return NARDY_BAD_ARGUMENT
    cdef int error = read_stage(given, first, second, &position)
    if error:
        return error
    if room >= PLAY_ROOM:
        return generator.successors(&position, first, second, <position_t*>out)
    # The generator writes candidates that it later drops, so a small buffer gets a copy.
    if take_room(&scratch):
        return NARDY_NO_MEMORY
    cdef size_t count = generator.successors(&position, first, second, scratch)
    if count <= room:
        memcpy(out, scratch, count * sizeof(position_t))
    return_scratch(scratch)
    return <int>count if count <= room else NARDY_NO_ROOM


cdef int api_playout(const nardy_position* given, uint64_t seed, uint64_t index, nardy_position* out) noexcept nogil:
    cdef position_t position
    cdef position_t* scratch
    cdef int error = (read_position(given, &position) or take_room(&scratch)) if out else NARDY_BAD_ARGUMENT
    if not error:
        play_out(&position, seed, index, scratch)
        return_scratch(scratch)
        memcpy(out, &position, sizeof(position_t))
    return error


cdef int api_take_actions(
    const nardy_position* given, int first, int second, const uint8_t* actions, int length, uint64_t* legal,
    nardy_position* out
) noexcept nogil:
    cdef position_t position
    cdef position_t* scratch
    cdef decision_t decision
    cdef bint whole = False
    cdef uint8_t action
    if not (legal and out) or length < 0 or length and not actions:
        return NARDY_BAD_ARGUMENT
    cdef int taken, error = read_stage(given, first, second, &position) or take_room(&scratch)
    if error:
        return error
    open_decision(&decision, &position, first, second, scratch)
    return_scratch(scratch)
    for taken in range(length):
        action = actions[taken]
        if not allows(&decision, action):
            return NARDY_ILLEGAL_ACTION
        whole = take_action(&decision, action)
    legal[0] = decision.legal
    if whole:
        position = finish_walk(&decision.stage, &decision.walk)
        memcpy(out, &position, sizeof(position_t))
    return whole


cdef int api_load_networks() except -1:
    # Not at import, which an extension that only generates would pay for.
    from nardy_core.bots.internal import EVERY_FAMILY, shipped_evaluator
    from nardy_core.engine.ranking import pruned_search

    made = [pruned_search(shipped_evaluator(EVERY_FAMILY), depth, 1) for depth in range(NARDY_MAX_DEPTH + 1)]
    if not are_networks_loaded:
        for depth, search in enumerate(made):
            Py_INCREF(search)
            searches[depth] = <void*>search
        shared_store(&are_networks_loaded, True)
    return 0


cdef inline int search_fault(int depth, const void* out) noexcept nogil:
    if not (out and 0 <= depth <= NARDY_MAX_DEPTH):
        return NARDY_BAD_ARGUMENT
    return 0 if shared_load(&are_networks_loaded) else NARDY_NOT_LOADED


cdef int api_many_chances(const nardy_position* given, size_t count, int depth, float* out) noexcept nogil:
    cdef position_t positions[<int>ROWS_AT_A_TIME]
    cdef verdict_t verdicts[<int>ROWS_AT_A_TIME]
    cdef size_t row, some
    cdef int error = NARDY_BAD_ARGUMENT if <Py_ssize_t>count < 0 or not given else search_fault(depth, out)
    while count and not error:
        some = min(count, <size_t>ROWS_AT_A_TIME)
        for row in range(some):
            error = error or read_position(given + row, &positions[row])
        if error:
            break
        if not (<NativeEvaluator>searches[depth]).judge(None, positions, some, verdicts):
            return NARDY_NO_MEMORY
        for row in range(some):
            verdicts[row] = counted(verdicts[row], &positions[row])
            write_results(&verdicts[row], out + row * <int>RESULTS)
        given, out, count = given + some, out + some * <int>RESULTS, count - some
    return error


cdef int api_chances(const nardy_position* given, int depth, float* out) noexcept nogil:
    return api_many_chances(given, 1, depth, out)


cdef int api_cube(const nardy_position* given, const nardy_stakes* stakes, int depth, nardy_cube* out) except -1:
    from nardy_core._match_state import MatchState
    from nardy_core.bots import Advisor

    if not (given and out):
        raise NardyError("cube was given a null pointer")
    state = MatchState()
    if stakes:
        owner = None if stakes.cube_owner == -1 or stakes.cube == 1 else stakes.cube_owner
        state = MatchState(
            cube=stakes.cube, cube_owner=owner, cube_limit=stakes.cube_limit or state.cube_limit, length=stakes.length,
            score=(stakes.score[0], stakes.score[1]), crawford=stakes.crawford, jacoby=stakes.jacoby,
            beavers=stakes.beavers,
        )
    found = Advisor(depth=checked_integer(depth, "depth", 0, NARDY_MAX_DEPTH)).cube(api_to_python(given), state)
    out.no_double, out.take, out.drop, out.doubles = found.no_double, found.take, found.drop, found.doubles
    out.answer = {"take": NARDY_TAKE, "drop": NARDY_DROP, "beaver": NARDY_BEAVER}[found.answer]
    out.chances = found.chances
    return 0


cdef int api_choose(const nardy_position* given, int first, int second, int depth, nardy_position* out) noexcept nogil:
    cdef question_t question
    cdef int error = search_fault(depth, out) or read_stage(given, first, second, &question.position)
    if error:
        return error
    question.first, question.second = first, second
    if not choose(None, <NativeEvaluator>searches[depth], &question, 1, False):
        return NARDY_NO_MEMORY
    memcpy(out, &question.child if question.plays else &question.position, sizeof(position_t))
    return question.plays


cdef nardy_api entries = nardy_api(
    abi_version=NARDY_ABI_VERSION,
    size=sizeof(nardy_api),
    from_python=api_from_python,
    to_python=api_to_python,
    position_fault=api_position_fault,
    start=api_start,
    fields=api_fields,
    outcome=api_outcome,
    count=api_count,
    successors=api_successors,
    playout=api_playout,
    take_actions=api_take_actions,
    load_networks=&api_load_networks,
    chances=api_chances,
    choose=api_choose,
    house_rules=api_house_rules,
    from_board=api_from_board,
    many_chances=api_many_chances,
    cube=api_cube,
)

table = PyCapsule_New(&entries, NARDY_CAPSULE_NAME, NULL)
# For Numba, which reads no header.
addresses = {
    "fields": <size_t>entries.fields,
    "outcome": <size_t>entries.outcome,
    "count": <size_t>entries.count,
    "successors": <size_t>entries.successors,
    "playout": <size_t>entries.playout,
    "many_chances": <size_t>entries.many_chances,
    "choose": <size_t>entries.choose,
}
constants = {
    "play_room": NARDY_PLAY_ROOM,
    "bad_position": NARDY_BAD_POSITION,
    "bad_roll": NARDY_BAD_ROLL,
    "no_room": NARDY_NO_ROOM,
    "no_memory": NARDY_NO_MEMORY,
}


def load_networks():
    api_load_networks()
