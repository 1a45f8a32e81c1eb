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
    NARDY_ILLEGAL_ACTION, NARDY_MAX_DEPTH, NARDY_NO_MEMORY, NARDY_NO_ROOM, NARDY_NOT_LOADED, nardy_api, nardy_fields,
    nardy_outcome, nardy_position,
)
from nardy_core.engine.decisions cimport open_decision
from nardy_core.engine.evaluator cimport NativeEvaluator, choose, counted, question_t, verdict_t, write_results
from nardy_core.engine.games cimport play_out
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.system cimport shared_load, shared_store
from nardy_core.kernel.actions cimport allows, decision_t, take_action
from nardy_core.kernel.bits cimport nibble_at
from nardy_core.kernel.board cimport BAR_INDEX
from nardy_core.kernel.dice cimport is_playable
from nardy_core.kernel.drafts cimport finish_walk
from nardy_core.kernel.outcome cimport borne_off, outcome_t
from nardy_core.kernel.position cimport (
    ending_of, house_rules_of, mix_of, owed_die, owed_steps, position_t, progress_of, rule_set_of, turn_of,
)
from nardy_core.kernel.stage cimport PLAY_ROOM
from nardy_core.kernel.validity cimport position_fault

from nardy_core.position import every_mix, rule_set_of_mix
from nardy_core._values import Ending
from nardy_core.errors import NardyError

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


cdef int api_chances(const nardy_position* given, int depth, float* out) noexcept nogil:
    cdef position_t position
    cdef verdict_t verdict
    cdef int error = search_fault(depth, out) or read_position(given, &position)
    if error:
        return error
    if not (<NativeEvaluator>searches[depth]).judge(None, &position, 1, &verdict):
        return NARDY_NO_MEMORY
    verdict = counted(verdict, &position)
    write_results(&verdict, out)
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
)

table = PyCapsule_New(&entries, NARDY_CAPSULE_NAME, NULL)
