"""Boils the games of one task down to what a summary needs."""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from nardy_core.kernel.dice cimport ROLL_COUNT
from nardy_core.kernel.position cimport position_t, rules_of
from nardy_core.kernel.rules cimport SHORT, plays_like, switches
from nardy_core.kernel.stage cimport lay_out_stage, stage_t
from nardy_core.kernel.steps cimport allowed_sources, start_walk, walk_t
from nardy_core.records.replay.transcript cimport Transcript
from nardy_core.records.replay.script cimport UNCHECKED, entry_t, is_turn

from collections import Counter

from nardy_core.records.analysis.model import Digest
from nardy_core.records.formats.occasion import date_and_time


cdef enum:
    # The kinds of turn that fairness.py tells apart.
    SURE, PLAYED, PASSED, NOT_CHECKED, KINDS_OF_TURN


cdef struct counts_t:
    # Cython turns it into a dict of these names.
    Py_ssize_t files, games, rolls, legal_plays, forced, passes
    Py_ssize_t unchecked_games, games_with_seed, won, won_by_first


cdef void count_game(counts_t* counts, Transcript game) noexcept:
    counts.games += 1
    counts.rolls += game.rolls
    counts.legal_plays += game.legal
    counts.forced += game.forced
    counts.passes += game.passes
    counts.unchecked_games += not game.checked
    counts.games_with_seed += game.dice_seed is not None
    if game.winner is not None and game.white is not None:
        counts.won += 1
        counts.won_by_first += <int>game.winner == <int>game.white


cdef inline bint __fastcall has_step_of_each_die(const position_t* position, uint32_t rules) noexcept nogil:
    cdef stage_t stage
    cdef uint32_t die
    lay_out_stage(&stage, position, rules, 0, 0, 2, 1)
    cdef walk_t walk = start_walk(&stage)
    for die in range(1, 7):
        if not allowed_sources(&stage, &walk, die):
            return False
    return True


cdef inline int kind_of_turn(const entry_t* entry) noexcept nogil:
    if entry.verdict == UNCHECKED:
        return NOT_CHECKED
    cdef uint32_t rules = rules_of(&entry.before)
    if plays_like(rules, SHORT):  # A constant compiles the other games' work away.
        if has_step_of_each_die(&entry.before, switches(SHORT)):
            return SURE
    elif has_step_of_each_die(&entry.before, rules):
        return SURE
    return PLAYED if entry.written.count else PASSED


cdef inline Py_ssize_t* rolls_of(dict by_player, Transcript game, int seat) except NULL:
    key = game.heading.settings.rules, game.players[seat]
    counts = by_player.get(key)
    if counts is None:
        counts = by_player[key] = bytearray(ROLL_COUNT * sizeof(Py_ssize_t))
    return <Py_ssize_t*><char*><bytearray>counts


cdef int count_dice(Py_ssize_t* throws, dict by_player, Transcript game) except -1:
    """A game's first roll may be a lot, so it is left out."""
    cdef const entry_t* entry
    cdef Py_ssize_t index
    cdef Py_ssize_t* own[2]
    cdef bint opened = False
    cdef int kind, large
    own[0], own[1] = rolls_of(by_player, game, 0), rolls_of(by_player, game, 1)
    for index in range(game.start, game.stop):
        entry = &game.script.entries[index]
        if is_turn(entry) and entry.first:
            kind, large = kind_of_turn(entry), max(entry.first, entry.second)
            throws[36 * kind + entry.first * 6 + entry.second - 7] += opened
            if kind == SURE:
                own[entry.seat & 1][large * (large - 1) // 2 + min(entry.first, entry.second) - 1] += opened
            opened = True
    return 0


def digest_of(list items not None, Py_ssize_t files, list skipped, list tallies):
    """`items` are games, and findings about what could not be read."""
    cdef counts_t counts = counts_t(files, 0, 0, 0, 0, 0, 0, 0, 0, 0)
    cdef Py_ssize_t[36 * KINDS_OF_TURN] throws
    memset(throws, 0, sizeof(throws))
    cdef Transcript game
    kinds, lengths, outcomes, findings, inferred, points_written = [], [], [], [], {}, 0
    dated, when, by_player = None, None, {}
    for item in items:
        if not isinstance(item, Transcript):
            findings.append(item)
            continue
        game, heading = item, (<Transcript>item).heading
        count_game(&counts, game)
        count_dice(throws, by_player, game)
        findings += game.findings
        kinds.append(game.kind)
        if game.kind != "unfinished":
            lengths.append(game.rolls)
        if game.written_result is not None:
            points_written += game.written_result.points
        if heading.is_inferred:
            inferred[heading.file] = None
        if heading is not dated:
            dated, when = heading, date_and_time(heading.tags)
        is_decided = game.winner is not None or game.kind in ("draw", "stalemate")
        outcomes.append((heading.settings.rules, game.players, when, game.winner, game.points or 0, is_decided))
    totals = dict(counts, points_written=points_written)
    by_length = [*Counter(lengths).items()]
    own = [(*player, memoryview(rolls).cast("n").tolist()) for player, rolls in by_player.items()]
    return Digest(totals, Counter(kinds), by_length, throws, outcomes, findings, [*inferred], skipped, tallies, own)
