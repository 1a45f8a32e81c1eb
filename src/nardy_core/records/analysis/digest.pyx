"""Boils the games of one task down to what a summary needs."""

cimport cython
from libc.stdint cimport uint32_t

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
    cdef bint has_each = True
    for die in range(1, 7):
        has_each &= allowed_sources(&stage, &walk, die) != 0
    return has_each


cdef inline int kind_of_turn(const entry_t* entry) noexcept nogil:
    if entry.verdict == UNCHECKED:
        return NOT_CHECKED
    cdef uint32_t rules = rules_of(&entry.before)
    cdef bint is_sure
    if plays_like(rules, SHORT):  # A constant compiles the other games' work away.
        is_sure = has_step_of_each_die(&entry.before, switches(SHORT))
    else:
        is_sure = has_step_of_each_die(&entry.before, rules)
    return (not is_sure) * (PASSED - (entry.written.count != 0))  # A branch would often be mispredicted.


@cython.final
@cython.internal
cdef class Account:
    cdef account_t counts

    cdef list listed(self):
        cdef const long long* counts = <const long long*>&self.counts
        return [counts[index] for index in range(<Py_ssize_t>(sizeof(account_t) // sizeof(long long)))]


cdef inline account_t* account_of(dict accounts, tuple player) except NULL:
    account = accounts.get(player)
    if account is None:
        account = accounts[player] = Account.__new__(Account)
    return &(<Account>account).counts


cdef int count_result(account_t** seats, list scores, Transcript game) except -1:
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
        scores.append("0" if winner else "2")
    elif game.kind in ("draw", "stalemate"):
        seats[0].draws += 1
        seats[1].draws += 1
        scores.append("1")
    return 0


cdef int count_dice(Py_ssize_t* throws, account_t** seats, Transcript game) except -1:
    """A game's first roll may be a lot, so it is left out."""
    cdef const entry_t* entry
    cdef Py_ssize_t index
    cdef bint opened = False
    cdef int kind, large, roll
    for index in range(game.start, game.stop):
        entry = &game.script.entries[index]
        if is_turn(entry) and entry.first:
            kind, large = kind_of_turn(entry), max(entry.first, entry.second)
            throws[36 * kind + entry.first * 6 + entry.second - 7] += opened
            roll = large * (large - 1) // 2 + min(entry.first, entry.second) - 1
            seats[entry.seat & 1].rolls[roll] += opened & (kind == SURE)
            opened = True
    return 0


@cython.final
cdef class Digesting:
    """Takes games a few at a time, and keeps none. So their memory serves the next ones while it is in the cache."""

    cdef counts_t counts
    cdef Py_ssize_t[36 * KINDS_OF_TURN] throws
    cdef list kinds, lengths, met, findings
    cdef dict accounts, inferred
    cdef object points_written

    # The games of a match stand together, so these are looked up once for them all.
    cdef object heading
    cdef tuple players
    cdef account_t* seats[2]
    cdef list scores
    cdef bint is_dated

    def __cinit__(self):
        self.kinds, self.lengths, self.met, self.findings = [], [], [], []
        self.accounts, self.inferred, self.points_written = {}, {}, 0

    def add(self, list items not None):
        """They are games, and findings about what could not be read."""
        for item in items:
            if isinstance(item, Transcript):
                self.add_game(item)
            else:
                self.findings.append(item)

    cdef int add_game(self, Transcript game) except -1:
        if game.heading is not self.heading or game.players != self.players:
            self.begin_match(game.heading, game.players)
        count_game(&self.counts, game)
        count_result(self.seats, self.scores, game)
        count_dice(self.throws, self.seats, game)
        self.counts.dated_games += self.is_dated
        self.findings.extend(game.findings)
        self.kinds.append(game.kind)
        if game.kind != "unfinished":
            self.lengths.append(game.rolls)
        if game.written_result is not None:
            self.points_written += game.written_result.points
        return 0

    cdef int begin_match(self, heading, tuple players) except -1:
        rules, date = heading.settings.rules, date_and_time(heading.tags)
        self.seats[0] = account_of(self.accounts, (rules, players[0]))
        self.seats[1] = account_of(self.accounts, (rules, players[1]))
        self.heading, self.players, self.scores, self.is_dated = heading, players, [], bool(date)
        self.met.append((date, rules, players, self.scores))
        if heading.is_inferred:
            self.inferred[heading.file] = None
        return 0

    def digest(self, Py_ssize_t files, list skipped, list tallies):
        totals = dict(self.counts, files=files, points_written=self.points_written)
        kinds, lengths = Counter(self.kinds), [*Counter(self.lengths).items()]
        encounters = [(date, rules, one, other, "".join(own)) for date, rules, (one, other), own in self.met if own]
        accounts = [(rules, name, (<Account>own).listed()) for (rules, name), own in self.accounts.items()]
        return Digest(
            totals, kinds, lengths, self.throws, encounters, self.findings, [*self.inferred], skipped, tallies, accounts
        )
