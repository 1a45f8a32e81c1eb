"""The table through which every other module calls the networks' arithmetic. The CPU's own path fills it."""

from libc.math cimport exp2

from nardy_core.kernel.dice cimport ROLL_COUNT, dice_t, nth_roll, roll_ways

from importlib import import_module

from nardy_core.engine.cpu import PATH


cdef void fill_constants() noexcept:
    cdef dice_t dice
    cdef int at
    for at in range(ROLL_COUNT):
        dice = nth_roll(at)
        path.rolls.large[at], path.rolls.small[at], path.rolls.ways[at] = dice.large, dice.small, roll_ways(dice)
    for at in range(OCTAVE):
        path.falling_odds[at] = <unsigned>(exp2(24 - <double>at / <double>OCTAVE) + 0.5)


fill_constants()
import_module(f"nardy_core.engine.network._path_{PATH}")
