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
    Py_ssize_t games, rolls, legal_plays, forced, passes
    Py_ssize_t unchecked_games, games_with_seed, dated_games, won, won_by_first


cdef struct account_t:
    # One player's, in the order of RESULTS.
    long long games, wins, losses, draws, points_won, points_lost
    long long[ROLL_COUNT] rolls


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


cdef inline account_t* account_of(dict accounts, tuple player) except NULL:
    account = accounts.get(player)
    if account is None:
        account = accounts[player] = bytearray(sizeof(account_t))
    return <account_t*><char*><bytearray>account


cdef int count_result(account_t** seats, bytearray scores, Transcript game) except -1:
    cdef int winner
    cdef long long points = game.points or 0
    seats[0].games += 1
    seats[1].games += 1
    if game.winner is not None:
        winner = <int>game.winner & 1
        seats[winner].wins += 1
        seats[winner].points_won += points
        seats[1 - winner].losses += 1
        seats[1 - winner].points_lost += points
        scores.append(c"0" if winner else c"2")
    elif game.kind in ("draw", "stalemate"):
        seats[0].draws += 1
        seats[1].draws += 1
        scores.append(c"1")
    return 0


cdef int count_dice(Py_ssize_t* throws, account_t** seats, Transcript game) except -1:
    """A game's first roll may be a lot, so it is left out."""
    cdef const entry_t* entry
    cdef Py_ssize_t index
    cdef bint opened = False
    cdef int kind, large
    for index in range(game.start, game.stop):
        entry = &game.script.entries[index]
        if is_turn(entry) and entry.first:
            kind, large = kind_of_turn(entry), max(entry.first, entry.second)
            throws[36 * kind + entry.first * 6 + entry.second - 7] += opened
            if kind == SURE:
                seats[entry.seat & 1].rolls[large * (large - 1) // 2 + min(entry.first, entry.second) - 1] += opened
            opened = True
    return 0


def digest_of(list items not None, Py_ssize_t files, list skipped, list tallies):
    """`items` are games, and findings about what could not be read."""
    cdef counts_t counts
    cdef Py_ssize_t[36 * KINDS_OF_TURN] throws
    memset(&counts, 0, sizeof(counts))
    memset(throws, 0, sizeof(throws))
    cdef account_t* seats[2]
    cdef Transcript game
    kinds, lengths, met, findings, inferred, points_written = [], [], [], [], {}, 0
    last_heading, players, date, scores, accounts = None, None, None, None, {}
    for item in items:
        if not isinstance(item, Transcript):
            findings.append(item)
            continue
        game, heading = item, (<Transcript>item).heading
        # The games of a match stand together, so its players are looked up once.
        if heading is not last_heading or game.players != players:
            last_heading, players, rules = heading, game.players, heading.settings.rules
            date, scores = date_and_time(heading.tags), bytearray()
            seats[0], seats[1] = account_of(accounts, (rules, players[0])), account_of(accounts, (rules, players[1]))
            met.append((date, rules, players, scores))
            if heading.is_inferred:
                inferred[heading.file] = None
        count_game(&counts, game)
        count_result(seats, scores, game)
        count_dice(throws, seats, game)
        counts.dated_games += bool(date)
        findings += game.findings
        kinds.append(game.kind)
        if game.kind != "unfinished":
            lengths.append(game.rolls)
        if game.written_result is not None:
            points_written += game.written_result.points
    totals = dict(counts, files=files, points_written=points_written)
    by_length = [*Counter(lengths).items()]
    encounters = [(date, rules, *players, scores.decode()) for date, rules, players, scores in met if scores]
    own = [(*player, memoryview(account).cast("q").tolist()) for player, account in accounts.items()]
    return Digest(totals, Counter(kinds), by_length, throws, encounters, findings, [*inferred], skipped, tallies, own)
