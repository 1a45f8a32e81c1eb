from libc.stdint cimport int32_t, uint64_t

from nardy_core.engine.cube_map cimport CubeMap
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.two_sided cimport TwoSidedTable
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t


cdef struct trial_t:
    # One game of a rollout. The dtype TRIAL has the same fields.
    position_t position
    uint64_t number  # Trials with the same one have the same dice.
    double value  # White's, on the scale of the map's first cube. It and the chances have the luck taken off.
    float chances[<int>RESULTS]
    int32_t place


cdef struct trial_terms_t:
    uint64_t seed
    int stages  # After which the judge's word is taken.
    int table_checkers  # With at most so many a side, a bear-off ends at the two-sided table.


cdef bint play_trial(
    Job job, CubeMap map, TwoSidedTable table, const trial_terms_t* terms, trial_t* trial
) noexcept nogil
