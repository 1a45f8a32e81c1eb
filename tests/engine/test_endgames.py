"""The engine's exact endgames, against the reference's plain recursion and GNU Backgammon's two-sided database."""

from functools import cache
from itertools import product
from math import comb
from pathlib import Path
from random import Random

import numpy as np
import pytest

import nardy_core as nardy
import nardy_reference as reference
from differential import lockstep
from nardy_core import bots
from nardy_core.table import Game, GivenDice, MatchState, Settings
from nardy_reference import BLACK, WHITE, Endgame

DEPTHS = (0, 1, 2)
ADVISORS = [bots.Advisor(depth=depth) for depth in DEPTHS]
ROUNDING = 2e-5  # The engine counts in single precision.
TIE = 1e-4  # Of plays so close, the natural one comes first.
MARS_ERROR = 1e-3  # In each chance. The leader may be that likely to lose, and a koks lost is four points.
MARS_VALUE_ERROR = 4 * MARS_ERROR

GNUBG_DATABASE = next(
    (path for folder in ("/var/lib", "/usr/share") if (path := Path(folder, "gnubg", "gnubg_ts0.bd")).exists()), None
)

MONEY = [
    MatchState(),
    MatchState(cube=2, cube_owner=WHITE),
    MatchState(cube=4, cube_owner=BLACK),
    MatchState(beavers=True),
    MatchState(jacoby=True),
    MatchState(jacoby=True, beavers=True),
    MatchState(cube=2, jacoby=True),  # An automatic double leaves the Jacoby rule in force.
    MatchState(cube_limit=1),
    MatchState(cube_limit=2, beavers=True),
    MatchState(cube_limit=4, beavers=True),
    MatchState(cube=2, cube_owner=BLACK, cube_limit=4, beavers=True),
]
MATCHES = [
    MatchState(length=2),
    MatchState(length=7, score=(5, 3)),
    MatchState(length=7, score=(1, 4), cube=2, cube_owner=WHITE),
    MatchState(length=9, score=(4, 0), cube=2, cube_owner=BLACK),
    MatchState(length=9, score=(0, 2), cube_limit=2),
    MatchState(length=5, score=(4, 3), crawford=True),
    MatchState(length=5, score=(2, 4)),
]


@pytest.fixture(scope="module", autouse=True)
def forget_the_solutions():
    """They would slow the garbage collector in all later tests."""
    yield
    Endgame.of.cache_clear()


def pair_of(text):
    return lockstep.Pair(nardy.Position.parse(text), reference.parse(text))


def pair_with(rules, ending, turn, mover, opponent):
    white, black = (mover, opponent) if turn == WHITE else (opponent, mover)
    return lockstep.build(rules, white, black, turn, ending)


def sign_of(side):
    return 1 if side == WHITE else -1


def seven(chances):
    """The reference's chances in the engine's order."""
    by_result = {(end.winner, end.kind): chance for end, chance in chances.items()}
    results = [*product((WHITE, BLACK), ("oin", "mars", "koks")), (None, "draw")]
    return [by_result.get(result, 0) for result in results]


@cache
def terms_of(rules, ending, state):
    """The reference's cube and stakes, with payoffs on the engine's scale: a plain win now is 1, and a loss -1."""

    def worth(points):
        if not state.length:
            return points
        before = [state.length - score for score in state.score]
        white, black = before[WHITE] - max(points, 0), before[BLACK] + min(points, 0)
        if min(white, black) <= 0:
            return float(white <= 0)
        return bots.match_equity(white, black, rules=rules, ending=ending, post_crawford=1 in before, white=False)

    won, lost = worth(state.cube), worth(-state.cube)
    payoff = cache(lambda points: (2 * worth(points) - won - lost) / (won - lost))
    # Once the cube covers the match a double changes nothing, and the recursion is spared those levels.
    limit = 1 if state.crawford else min(state.cube_limit, 2 * state.length or state.cube_limit)
    return reference.Cube(state.cube, state.cube_owner), reference.Stakes(payoff, limit, state.jacoby, state.beavers)


def terms_for(pair, state):
    return terms_of(pair.state.rules.name, pair.state.ending, state) if state else ()


def endgames_after(pair, roll):
    return {child.position: Endgame.of(child.state) for child in lockstep.compare_stage(pair, roll).children}


def check_plays(pair, roll, state=None, error=ROUNDING):
    """The first play is the best, and every play that was searched in full has its true value."""
    after, sign = endgames_after(pair, roll), sign_of(pair.state.turn)
    values = {position: endgame.value(*terms_for(pair, state)) for position, endgame in after.items()}
    best = max(sign * value for value in values.values())
    for advisor in ADVISORS:
        ranking = advisor.plays(pair.position, roll, state)
        question = f"{pair.position}, roll {roll}, depth {advisor.depth}, {state}"
        assert sign * values[ranking[0].play.position] >= best - TIE - min(error, MARS_ERROR), question
        for advice in (advice for advice in ranking if advice.searched):
            position, where = advice.play.position, f"{advice.play} in {question}"
            assert advice.value == pytest.approx(values[position], abs=error), where
            assert advice.loss == pytest.approx(best - sign * values[position], abs=TIE + 2 * error), where


def check_chances(pair, roll, error=ROUNDING):
    after = endgames_after(pair, roll)
    for advisor in ADVISORS:
        for advice in (advice for advice in advisor.plays(pair.position, roll) if advice.searched):
            wanted = pytest.approx(seven(after[advice.play.position].chances), abs=error)
            assert advice.chances == wanted, f"{advice.play} in {pair.position}, roll {roll}, depth {advisor.depth}"


def check_cube(pair, state):
    endgame, terms, sign = Endgame.of(pair.state), terms_for(pair, state), sign_of(pair.state.turn)
    if not endgame.may_double(*terms):
        with pytest.raises(nardy.NardyError, match="cannot double"):
            ADVISORS[0].cube(pair.position, state)
        return
    no_double = sign * endgame.no_double(*terms)
    answers = {answer: sign * value for answer, value in endgame.answers(*terms).items()}
    take, doubled = min(answers["take"], answers.get("beaver", np.inf)), min(answers.values())
    for advisor in ADVISORS:
        found = advisor.cube(pair.position, state)
        question = f"{pair.position}, depth {advisor.depth}, {state}"
        wanted = pytest.approx((no_double, take, answers["drop"]), abs=2 * ROUNDING, rel=ROUNDING)
        assert (found.no_double, found.take, found.drop) == wanted, question
        assert answers[found.answer] == pytest.approx(doubled, abs=2 * ROUNDING), question
        assert found.doubles == (doubled > no_double) or abs(doubled - no_double) < 4 * ROUNDING, question


# The reference itself, on sums that can be done on paper


def test_the_reference_doubles_on_the_last_roll():
    """19 rolls of 36 take both checkers off, and after any other the opponent wins."""
    endgame = Endgame.of(reference.parse("classic 5,2/1 w"))
    assert seven(endgame.chances) == pytest.approx([19 / 36, 0, 0, 17 / 36, 0, 0, 0])
    assert endgame.value() == pytest.approx(2 / 36)
    assert endgame.value(reference.Cube(), reference.Stakes(cube_limit=2)) == pytest.approx(4 / 36)
    assert endgame.value(reference.Cube(2, BLACK), reference.Stakes(cube_limit=64)) == pytest.approx(4 / 36)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("classic 1:3/1 w", 1 / 6 - 5 / 6),
        ("classic 1:5/1 w", -1),
        ("gulbar 1:5/1 w", 1 / 6 - 5 / 6),
        ("classic 1/1:3 w ending=draw", 5 / 6),
        ("classic 1:3/1 w ending=giveaway", 5 / 6 - 1 / 6),
        ("short+hypergammon 1/1:3 w", 2),
        ("short 1/19,1:14 w", 3),
    ],
)
def test_the_reference_counts_as_the_rules_do(text, value):
    assert Endgame.of(reference.parse(text)).value() == pytest.approx(value)


# Short bear-offs

ORDINARY_BEAR_OFFS = ["classic", "sport", "tbilisi", "gulbar", "khachapuri", "fevga", "short", "short+hypergammon"]


def small_bear_off(random, rules, ending):
    """The sides are about level, so that the cube matters, and have few pips, so that the recursion is quick."""
    most = min(reference.rule_set(rules).checkers, 4)
    while True:
        sides = [random.choices(range(1, 7), k=random.randint(2, most)) for _ in range(2)]
        if all(6 <= sum(side) <= 8 for side in sides):
            return pair_with(rules, ending, random.choice((WHITE, BLACK)), *sides)


@pytest.mark.parametrize("ending", ["normal", "draw"])
@pytest.mark.parametrize("rules", ORDINARY_BEAR_OFFS)
def test_small_bear_offs_are_exact(rules, ending):
    random = Random(f"{rules} {ending}")
    for _ in range(2):
        pair = small_bear_off(random, rules, ending)
        for state in (None, *random.sample(MONEY, 3), random.choice(MATCHES)):
            check_plays(pair, random.choice(reference.ROLLS), state)
            if state:
                check_cube(pair, state)


@pytest.mark.parametrize("ending", ["normal", "draw"])
@pytest.mark.parametrize("rules", ORDINARY_BEAR_OFFS)
def test_small_bear_offs_have_their_true_chances(rules, ending):
    pair = small_bear_off(Random(f"{rules} {ending}"), rules, ending)
    for roll in reference.ROLLS:
        check_chances(pair, roll)
    for advisor in ADVISORS:
        wanted = pytest.approx(seven(Endgame.of(pair.state).chances), abs=ROUNDING)
        assert advisor.cube(pair.position).chances == wanted, f"{pair.position}, depth {advisor.depth}"


@pytest.mark.parametrize(
    "text",
    [
        "classic 2:3,1:3/2:2,1:4 w",
        "short 4,1:5/3,2,1:4 b",
        "gulbar 2:3,1:3/3,1:5 b",
        "sport 2:2,1:4/3,2,1:4 w ending=draw",
        "khachapuri 2,1:5/2:2,1:4 w ending=draw",
        "classic 6,5/2,1:5 b",
        "short+hypergammon 4,1/4:3 b",
        "short+hypergammon 5,4,3/2,1 w",
    ],
)
def test_the_longest_bear_offs_and_those_with_a_mars_are_exact_at_every_stake(text):
    pair = pair_of(text)
    for state in (None, *MONEY, *MATCHES):
        for roll in ((1, 2), (1, 1)):
            check_plays(pair, roll, state)
        if state:
            check_cube(pair, state)


@pytest.mark.parametrize(
    ("text", "roll", "within_a_turn"),
    [
        ("gulbar 4,3,2,1:3/3,2 w", (1, 1), "is_reroll"),
        ("classic 2,1/6,3 w ending=draw", (1, 2), "is_last_roll"),
    ],
)
def test_a_reroll_and_a_last_roll_are_played_exactly_and_allow_no_double(text, roll, within_a_turn):
    for pair in lockstep.compare_stage(pair_of(text), roll).children:
        if getattr(pair.position, within_a_turn):
            check_cube(pair, MatchState())
            for next_roll, state in product(reference.ROLLS, (None, MatchState())):
                check_plays(pair, next_roll, state)
            return
    pytest.fail(f"no play leads to {within_a_turn}")


def gnubg_index(checkers):
    """A side is a choice of six dividers in a row of twelve, and those are numbered in colexicographic order."""
    return sum(comb(k - 1 + sum(point > 6 - k for point in checkers), k) for k in range(1, 7))


@pytest.mark.skipif(GNUBG_DATABASE is None, reason="needs GNU Backgammon's two-sided database")
@pytest.mark.parametrize("advisor", ADVISORS, ids=DEPTHS)
def test_bear_offs_of_up_to_six_checkers_agree_with_gnubg(advisor):
    """It holds four equities of a side that rolls without doubling: no cube, its own, centred, the opponent's."""
    contents, sides = GNUBG_DATABASE.read_bytes(), comb(12, 6)
    assert contents.startswith(b"gnubg-TS-06-06-1")
    equities = np.frombuffer(contents, "<u2", offset=40).reshape(sides, sides, 4)
    random = Random(advisor.depth)
    for _ in range(80):
        count, turn = random.choice((2, 3, 4, 5, 6, 6, 6)), random.choice((WHITE, BLACK))
        mover, opponent = (random.choices(range(1, 7), k=count - random.choice((0, 0, 1))) for _ in range(2))
        position = pair_with(random.choice(("short", "classic")), "normal", turn, mover, opponent).position
        centred, owned = advisor.cubes_of([position, (position, MatchState(cube=2, cube_owner=turn))])
        found = [
            sign_of(turn) * (centred.chances[0] - centred.chances[3]),
            owned.no_double,
            centred.no_double,
            centred.take / 2,
        ]
        wanted = equities[gnubg_index(mover), gnubg_index(opponent)] / 32767.5 - 1
        # Each roll that it works back through can lose the last of the 16 bits.
        assert found == pytest.approx(wanted.tolist(), abs=1.5e-4), position


# Saving a mars or a koks

TURNS_SEEN = {"classic": 3, "sport": 3, "tbilisi": 3, "fevga": 3, "short": 3, "gulbar": 2, "khachapuri": 2, "giul": 1}


def mars_race(random, rules, ending):
    """The trailer is to play, and neither hopeless nor safe. Most of his checkers are on 1, where they cost no time."""
    while True:
        # With re-rolls and a last roll on top of two turns, the trailer could still draw.
        turns = random.randint(1, 1 if (rules, ending) == ("gulbar", "draw") else TURNS_SEEN[rules])
        leader = [1] * random.randint(2 * turns - 1, 2 * turns)
        outside = random.choices(range(7, 12), k=random.randint(turns, turns + 1))
        trailer = [*outside, *[1] * (15 - len(outside))]
        if sum(outside) - 6 * len(outside) <= 8:
            return pair_with(rules, ending, random.choice((WHITE, BLACK)), trailer, leader)


@pytest.mark.parametrize("ending", ["normal", "draw"])
@pytest.mark.parametrize("rules", TURNS_SEEN)
def test_a_mars_is_saved_as_often_as_it_can_be(rules, ending):
    random = Random(f"{rules} {ending}")
    for _ in range(3):
        pair, roll = mars_race(random, rules, ending), random.choice(reference.ROLLS)
        check_chances(pair, roll, MARS_ERROR)
        check_plays(pair, roll, error=MARS_VALUE_ERROR)


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        ("classic 1:4/10,8,7,6:2,1:10 b", (1, 4)),
        ("classic 7:9,1:6/1:5 w", (6, 6)),
        ("sport 1/10,8,6:3,5:3,4:3,3:2,2:2 b ending=draw", (3, 3)),
        ("short 4,3/9,8,1:13 b", (1, 3)),
        ("short 1:4/22,20,1:13 b", (1, 2)),
        ("short 20,19:2,1:12/1:4 w", (1, 2)),
        ("short+no-koks 1:4/19,1:14 b", (5, 6)),
        ("short+hypergammon 1:3/21,20,8 b", (1, 2)),
    ],
)
def test_a_mars_or_a_koks_is_saved_at_any_score(text, roll):
    check_chances(pair_of(text), roll, MARS_ERROR)
    for state in (None, MatchState(length=5, score=(3, 4), crawford=True)):
        check_plays(pair_of(text), roll, state, MARS_VALUE_ERROR)


# Plays that are equally good


def naturalness(state, side):
    checkers = state.sides[side]
    return -len(checkers), -sum(point > 6 for point in checkers)


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        ("classic 6,1/6:10 w", (1, 6)),
        ("classic 5,4,2,1/6:12 w", (1, 2)),
        ("short 6:12/4,3,2:2,1 b", (2, 2)),
        ("classic 6,5,4,3,2,1/1 w", (1, 2)),
        ("gulbar 1/6,5,4,3,2,1 b", (2, 3)),
        ("classic 12:3,9,8,6:5,5:5/1 w", (2, 3)),
        ("short 1/13:3,10,7,6:5,5:5 b", (1, 4)),
    ],
)
def test_the_natural_play_comes_first_when_nothing_can_change_the_result(text, roll):
    pair = pair_of(text)
    children = lockstep.compare_stage(pair, roll).children
    natural = {child.position: naturalness(child.state, pair.state.turn) for child in children}
    assert len(set(natural.values())) > 1
    for advisor, state in product(ADVISORS, (None, MatchState(), MatchState(length=5, score=(1, 3)))):
        first = advisor.plays(pair.position, roll, state)[0].play
        assert natural[first.position] == max(natural.values()), f"{first} at depth {advisor.depth}, {state}"


# Where no checker steps inside home, a roll that can win has no other play.
@pytest.mark.parametrize("rules", [rules for rules in reference.RULE_SETS if not rules.startswith("crazy")])
def test_a_player_wins_at_once_when_it_can(rules):
    random, choices = Random(rules), 0
    while choices < 8:
        turn, roll = random.choice((WHITE, BLACK)), random.choice(reference.ROLLS)
        winner = random.choices(range(1, 7), k=random.randint(2, 4))
        loser = random.choices(range(4, 7), k=random.choice((2, 6, 14)))
        pair = pair_with(rules, "normal", turn, winner, loser)
        if {bool(reference.outcome(after)) for after in reference.successors(pair.state, roll)} == {True, False}:
            choices += 1
            for level, has_cube in product((3, 4, 5), (False, True)):
                dice = GivenDice(["{}-{}".format(*roll)])
                game = Game(Settings(rules, cube=has_cube), white=0, position=pair.position, dice=dice)
                game.roll()
                bots.Player(level).act(game)
                assert game.result, f"level {level} in {pair.position} with {roll}"
