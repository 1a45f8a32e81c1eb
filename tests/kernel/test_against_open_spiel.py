"""Whole games of backgammon in lockstep with OpenSpiel's own, comparing every set of results on the way."""

import random
import re
from collections import Counter

import pytest

from nardy_core import BAR, Position, Side

pyspiel = pytest.importorskip("pyspiel")

BARS_IN_THE_OBSERVATION = (192, 195)


def board_of(state, player):
    """A player's checkers in his own numbering. Player 0 runs up OpenSpiel's indices, and player 1 down."""
    points = range(1, 25) if player else range(24, 0, -1)
    board = {point: count for index, point in enumerate(points) if (count := state.board(player, index))}
    on_bar = int(state.observation_tensor(0)[BARS_IN_THE_OBSERVATION[player]])
    return board | {BAR: on_bar} if on_bar else board


def ends_of_turn(state):
    """A state for each way that the turn can end. OpenSpiel plays a double as two actions."""
    children = {str(child): child for child in map(state.child, state.legal_actions())}
    ends = {}
    for picture, child in children.items():
        ends |= ends_of_turn(child) if child.is_player_node() else {picture: child}
    return ends


def throw(state, rng):
    outcomes, odds = zip(*state.chance_outcomes(), strict=True)
    (outcome,) = rng.choices(outcomes, odds)
    roll = re.search(r"roll: (\d\d)", state.action_to_string(outcome))[1]
    state.apply_action(outcome)
    return roll


def play_in_lockstep(state, rules, rng, met):
    position, roll = Position.start(rules), throw(state, rng)
    white = state.current_player()
    while True:
        assert state.current_player() == white ^ position.turn
        theirs = {
            Position(board_of(end, white), board_of(end, 1 - white), rules=rules, turn=position.turn.opponent): end
            for end in ends_of_turn(state).values()
        }
        plays = position.plays(roll)
        assert {play.position for play in plays} == theirs.keys(), f"{position} with {roll}"
        play = rng.choice(plays)
        met.update(passes=not play.steps, hits=any(step.hit for step in play.steps), doubles=len(play.steps) == 4)
        position, state = play.position, theirs[play.position]
        outcome = position.outcome()
        assert state.is_terminal() == (outcome is not None)
        if outcome:
            # OpenSpiel pays nothing for any game of hypergammon. The tests of records have gnubg's scores for those.
            if rules == "short":
                assert state.returns()[white] == outcome.points * (1 if outcome.winner == Side.WHITE else -1)
            met[outcome.kind] += 1
            return
        roll = throw(state, rng)


@pytest.mark.parametrize(("rules", "games"), [("short", 30), ("hypergammon", 300)])
def test_whole_games_in_lockstep(rules, games):
    terms = {"scoring_type": "full_scoring", "hyper_backgammon": rules == "hypergammon", "max_player_turns": 10_000}
    game = pyspiel.load_game("backgammon", terms)
    rng, met = random.Random(1), Counter()
    for _ in range(games):
        play_in_lockstep(game.new_initial_state(), rules, rng, met)
    assert min(met["hits"], met["doubles"]) > 50, met
    assert met["passes"] > (50 if rules == "short" else 0), met
    assert min(met["oin"], met["mars"], met["koks"]) > 0, met
