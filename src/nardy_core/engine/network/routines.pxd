"""What each path compiles. No other module should cimport this, or it gets a copy of its own."""

from libc.math cimport NAN
from libc.stdint cimport INT32_MIN, int32_t, int64_t, uint32_t

from nardy_core.engine.bearoff cimport may_be_settled
from nardy_core.engine.evaluator cimport rates_t, verdict_t
from nardy_core.engine.network.arithmetic cimport (
    BLOCK_ROWS, PARTS, adam_steps, begin_first_layer, block_t, first_layer_t, lone_output, net_t, run_layers, sight_t,
    spread_errors, sum_rows, take_first_layer, update_first_layer,
)
from nardy_core.engine.network.inputs cimport glance_at, look_at
from nardy_core.engine.network.path cimport FEWER_PARTS, OCTAVE, RESULTS, path
from nardy_core.kernel.bits cimport rarely
from nardy_core.kernel.outcome cimport most_to_lose
from nardy_core.kernel.position cimport BLACK, DRAW_ENDING, ending_of, position_t, rules_of, turn_of
from nardy_core.kernel.rules cimport EXACT_BEAR_OFF, has_koks


cdef inline void look_at_row(const position_t* position, sight_t* sight) noexcept nogil:
    look_at(&path.rolls, position, PARTS, sight)


cdef inline bint may_draw(const position_t* position) noexcept nogil:
    """A stalemate is worth foreseeing only where bearing off is exact."""
    return ending_of(position) == DRAW_ENDING or rules_of(position) & EXACT_BEAR_OFF


cdef inline void set_from_outputs(verdict_t* verdict, const position_t* position, int32_t* outputs) noexcept nogil:
    """A softmax over the results that are still possible. Only the last step leaves the integers."""
    cdef uint32_t mover = turn_of(position), gap
    cdef int at, most_won = most_to_lose(position, mover ^ 1), most_lost = most_to_lose(position, mover)
    cdef int32_t top = INT32_MIN
    cdef int64_t total = 0
    cdef int64_t odds[RESULTS]
    for at in range(3):
        outputs[at] = outputs[at] if at < most_won else INT32_MIN
        outputs[3 + at] = outputs[3 + at] if at < most_lost else INT32_MIN
    outputs[6] = outputs[6] if may_draw(position) else INT32_MIN
    for at in range(RESULTS):
        top = max(top, outputs[at])
    for at in range(RESULTS):
        gap = <uint32_t>top - <uint32_t>outputs[at]
        odds[at] = path.falling_odds[gap % <uint32_t>OCTAVE] >> min(gap // <uint32_t>OCTAVE, 31u)
        total += odds[at]
    cdef double share = 1.0 / total
    cdef int64_t wins = odds[0] + odds[1] + odds[2], losses = odds[3] + odds[4] + odds[5]
    cdef int64_t points = wins + odds[1] + odds[2] - losses - odds[4] - odds[5]
    points += odds[2] - odds[5] if has_koks(rules_of(position)) else 0
    verdict.sides[mover] = rates_t(wins * share, (odds[1] + odds[2]) * share, odds[2] * share)
    verdict.sides[mover ^ 1] = rates_t(losses * share, (odds[4] + odds[5]) * share, odds[5] * share)
    verdict.draw, verdict.value = odds[6] * share, (-points if mover == BLACK else points) * share


cdef inline void judge_rows(
    const net_t* net, const position_t* rows, Py_ssize_t count, verdict_t* verdicts
) noexcept nogil:
    cdef first_layer_t first_layer
    cdef block_t block
    cdef sight_t sights[BLOCK_ROWS]
    cdef int row, taken
    begin_first_layer(net, &first_layer)
    while count:
        taken = min(count, BLOCK_ROWS)
        for row in range(taken):
            look_at(&path.rolls, &rows[row], net.parts, &sights[row])
        # A short block is filled up with its last row.
        for row in range(BLOCK_ROWS):
            if row < taken:
                update_first_layer(net, net.width, net.parts, &first_layer, &sights[row])
            take_first_layer(net, &first_layer, &block, row)
        run_layers(net, &block)
        for row in range(taken):
            set_from_outputs(&verdicts[row], &rows[row], block.outputs[row])
        rows, verdicts, count = rows + taken, verdicts + taken, count - taken


cdef inline void __fastcall scout_at_width(
    const net_t* net, int width, const position_t* rows, Py_ssize_t count, verdict_t* verdicts
) noexcept nogil:
    cdef first_layer_t first_layer
    cdef sight_t sight
    cdef double unit = 1.0 / (<int64_t>1 << net.layers[0].shift)
    cdef Py_ssize_t row
    begin_first_layer(net, &first_layer)
    for row in range(count):
        if rarely(may_be_settled(&rows[row])):
            verdicts[row].value = NAN
            continue
        glance_at(&rows[row], &sight)
        update_first_layer(net, width, FEWER_PARTS, &first_layer, &sight)
        verdicts[row].value = lone_output(net, width, &first_layer) * (1 - 2 * <int>turn_of(&rows[row])) * unit


cdef inline void scout_rows(
    const net_t* net, const position_t* rows, Py_ssize_t count, verdict_t* verdicts
) noexcept nogil:
    # The shipped scouts' width gets a loop of its own, without the tests that any other needs.
    if net.width == 64:
        scout_at_width(net, 64, rows, count, verdicts)
    else:
        scout_at_width(net, net.width, rows, count, verdicts)


cdef inline void install_routines() noexcept:
    path.look_at_row = look_at_row
    path.judge_rows = judge_rows
    path.scout_rows = scout_rows
    path.sum_rows = sum_rows
    path.adam_steps = adam_steps
    path.spread_errors = spread_errors
