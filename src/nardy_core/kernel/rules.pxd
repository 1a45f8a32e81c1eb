"""The table of rule sets. Each is a set of switches; with none on, a game is long nardy without exceptions.

House rules turn on more of them.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.board cimport CHECKERS, FEW_CHECKERS


cdef enum:
    # The ids in packed positions, in the order of RULE_SETS in _rule_sets.py.
    CLASSIC, SPORT, TBILISI, GULBAR, KHACHAPURI, CRAZY, CRAZY_GULBAR, FEVGA, GIUL, SHORT
    RULE_SET_COUNT


cdef enum:
    WHITE_OPENS_TWO = 1 << 0  # White's first 3-3, 4-4 or 6-6 takes two from the head,
    BLACK_OPENS_TWO = 1 << 1  # and Black's does;
    OPENS_ON_FIVES = 1 << 2  # so does 5-5 against the board that 3-3 can leave,
    OPENS_ON_ONES = 1 << 3  # and 1-1.
    RUNNER_FIRST = 1 << 4  # No second checker leaves the head until the first has passed the opponent's head.
    HEAD_PER_RUN = 1 << 5  # The head allowance is for a whole run of stages.
    FEVGA_WALLS = 1 << 6  # Fevga's two bans replace the usual one.
    EXACT_BEAR_OFF = 1 << 7
    FROZEN_HOME = 1 << 8  # No step inside home,
    HOME_LOCKS = 1 << 9  # or none once all are home.
    REROLL = 1 << 10
    PROGRESSION = 1 << 11
    LATE_PROGRESSION = 1 << 12  # A side's first five rolls have no progression and no leftovers.
    EXTRA_DIE = 1 << 13  # Coming home on a stage's last step earns one more die.
    DEAD_DOUBLE_BURNS = 1 << 14  # A rolled double of which no step plays leaves nothing over.
    HITS = 1 << 15  # The sides meet, and it takes two checkers to close a point.


cdef enum:
    # A house rule is a switch that a position turns on for itself. These are its bits in White's tail too, so they
    # never change. They are in the order of HOUSE_RULES in _house_rules.py.
    HOUSE_SHIFT = 21
    CLEAN_STEPS = 1 << 21  # A banned wall may not stand even between two steps.
    OPENS_ON_ANY = 1 << 22  # Every double earns the first-roll exception,
    OPENS_ON_NONE = 1 << 23  # or none does.
    FREE_HEAD = 1 << 24  # Any number may leave the head.
    THREE_CHECKERS = 1 << 25
    KOKS_COUNTS = 1 << 26
    NACKGAMMON = 1 << 27  # It changes the start alone.
    NO_KOKS = 1 << 28
    FREE_WALLS = 1 << 29  # No wall is banned,
    WALLS_WAIT_FOR_HOME = 1 << 30  # or every one is, until an opposing checker has come home.
    HOUSE_RULES = 1023 << HOUSE_SHIFT


cdef enum:
    # Of the house rules in each of these groups, a game has one at most.
    HEAD_HOUSE_RULES = OPENS_ON_ANY | OPENS_ON_NONE | FREE_HEAD
    WALL_HOUSE_RULES = FREE_WALLS | WALLS_WAIT_FOR_HOME
    START_HOUSE_RULES = NACKGAMMON | THREE_CHECKERS

    OPENS_TWO = WHITE_OPENS_TWO | BLACK_OPENS_TWO
    LEFTOVERS = REROLL | PROGRESSION
    STEP_RESTRICTIONS = HEAD_PER_RUN | FROZEN_HOME | HOME_LOCKS | RUNNER_FIRST | CLEAN_STEPS
    # The switches that change no play.
    OFF_THE_BOARD = KOKS_COUNTS | NO_KOKS | NACKGAMMON
    # The switches that leave the steps of a later roll as they are in classic, the head and the walls apart.
    CLASSIC_BOARD = OPENS_TWO | OPENS_ON_FIVES | HEAD_HOUSE_RULES | WALL_HOUSE_RULES | REROLL | KOKS_COUNTS
    FEVGA_BOARD = FREE_HEAD | RUNNER_FIRST | FEVGA_WALLS


cdef inline uint32_t switches(uint32_t rule_set) noexcept nogil:
    if rule_set == CLASSIC:
        return OPENS_TWO | OPENS_ON_FIVES
    elif rule_set == SPORT:
        return BLACK_OPENS_TWO | CLEAN_STEPS
    elif rule_set == TBILISI:
        return FREE_HEAD
    elif rule_set == GULBAR:
        return OPENS_TWO | REROLL
    elif rule_set == KHACHAPURI:
        return FREE_HEAD | REROLL
    elif rule_set == CRAZY:
        return (
            OPENS_TWO | OPENS_ON_FIVES | PROGRESSION | LATE_PROGRESSION | DEAD_DOUBLE_BURNS | EXACT_BEAR_OFF
            | FROZEN_HOME
        )
    elif rule_set == CRAZY_GULBAR:
        return OPENS_TWO | OPENS_ON_ONES | PROGRESSION | HEAD_PER_RUN | EXTRA_DIE | EXACT_BEAR_OFF | HOME_LOCKS
    elif rule_set == FEVGA:
        return FEVGA_BOARD
    elif rule_set == GIUL:
        return FEVGA_BOARD | PROGRESSION | DEAD_DOUBLE_BURNS
    elif rule_set == SHORT:
        return HITS | FREE_HEAD | KOKS_COUNTS
    return 0


cdef inline bint plays_like(uint32_t rules, uint32_t rule_set) noexcept nogil:
    return not (rules ^ switches(rule_set)) & ~OFF_THE_BOARD


cdef inline uint32_t fitting_house_rules(uint32_t rule_set) noexcept nogil:
    """Those that would change something. Only the games with a first-roll exception have the usual head and walls."""
    cdef uint32_t rules = switches(rule_set), fitting = NO_KOKS if rules & KOKS_COUNTS else KOKS_COUNTS
    if rules & OPENS_TWO:
        fitting |= HEAD_HOUSE_RULES | WALL_HOUSE_RULES | CLEAN_STEPS
    if rules & HITS:
        fitting |= START_HOUSE_RULES
    return fitting & ~rules


cdef inline uint32_t if_several(uint32_t bits) noexcept nogil:
    return bits if bits & bits - 1 else 0


cdef inline uint32_t clashing_house_rules(uint32_t house) noexcept nogil:
    """Some of these that exclude each other, or zero."""
    return (
        if_several(house & HEAD_HOUSE_RULES) or if_several(house & WALL_HOUSE_RULES)
        or if_several(house & START_HOUSE_RULES) or if_several(house & (FREE_WALLS | CLEAN_STEPS))
    )


cdef inline bint has_first_roll_exception(uint32_t rules, uint32_t side) noexcept nogil:
    return rules >> side & WHITE_OPENS_TWO and not rules & (OPENS_ON_NONE | FREE_HEAD)


cdef inline uint32_t counted_rolls(uint32_t rules, uint32_t side) noexcept nogil:
    """How many of a side's first rolls these rules treat differently from the later ones."""
    return 5 if rules & LATE_PROGRESSION else has_first_roll_exception(rules, side) != 0


cdef inline bint rations_head_by_run(uint32_t rules) noexcept nogil:
    return rules & (HEAD_PER_RUN | FREE_HEAD) == HEAD_PER_RUN


cdef inline bint has_koks(uint32_t rules) noexcept nogil:
    return rules & (KOKS_COUNTS | NO_KOKS) == KOKS_COUNTS


cdef inline uint32_t full_side(uint32_t rules) noexcept nogil:
    """How many checkers each side plays with."""
    return FEW_CHECKERS if rules & THREE_CHECKERS else CHECKERS
