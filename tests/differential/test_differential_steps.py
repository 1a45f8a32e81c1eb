"""Step sequences: those that `begin` offers, and those that `play` accepts and refuses."""

import random
from collections import defaultdict
from functools import cache
from itertools import permutations

import pytest

import nardy_core as nardy
from nardy_reference import RULE_SETS, after_play

from . import events, games
from .lockstep import expect

MOST_PLAYS = 25  # A longer list has thousands of sequences, and no rule that a shorter one lacks.

# Those in which a house rule meets another rule about the order of steps.
MIXES = ["crazy-gulbar+clean-steps+first-roll-any+walls-home", "crazy+clean-steps+free-head", "sport+walls-home"]

pytestmark = pytest.mark.parametrize("rules", [*RULE_SETS, *MIXES])


@cache
def sample(rules):
    """Stages with their legal sequences: every one that a rule decided, and some of the others."""
    rng = random.Random(rules)
    visits = [*games.stages(rng, rules, "built", 500), *games.stages(rng, rules, "wall-building", 60)]
    small = [visit for visit in visits if len(visit.children) <= MOST_PLAYS]
    chosen = [visit for index, visit in enumerate(small) if index % 5 == 0 or any(events.of_stage(visit.stage))]
    return [(visit, legal_sequences(visit)) for visit in chosen]


def legal_sequences(visit):
    positions = {child.state: child.position for child in visit.children}
    ends = {board: positions[after_play(visit.stage, board)] for board in visit.stage.plays.boards}
    return {steps: ends[board] for steps, board in visit.stage.sequences().items()}


def offered(draft):
    if not draft.next_steps:
        yield draft.steps, draft.finish()
    for step in draft.next_steps:
        yield from offered(draft.step(step))


def test_begin_offers_exactly_the_legal_sequences(rules):
    for (pair, roll, _, _), sequences in sample(rules):
        found = list(offered(pair.position.begin(roll)))
        expect("the sequences", {steps for steps, _ in found}, set(sequences), pair, roll)
        expect("the number of sequences", len(found), len(sequences), pair, roll)
        expect("the ends of the sequences", dict(found), sequences, pair, roll)


def test_each_play_shows_a_legal_sequence(rules):
    for (pair, roll, _, _), sequences in sample(rules):
        for play in pair.position.plays(roll):
            expect(f"the end of {play.steps}", play.position, sequences.get(play.steps), pair, roll)


def moves_of(steps):
    return tuple(sorted((step.source, step.target) for step in steps))


def attempt(visit, moves):
    """The position after the written moves, or None if they are refused."""
    text = " ".join(f"{source}/{target}" for source, target in moves) or "pass"
    try:
        return visit.pair.position.play(text, visit.roll)
    except nardy.IllegalPlayError:
        return None


def test_play_accepts_legal_steps_in_any_order(rules):
    for visit, sequences in sample(rules):
        for moves, end in {moves_of(steps): end for steps, end in sequences.items()}.items():
            for order in set(permutations(moves)):
                expect(f"playing {order}", attempt(visit, order), end, visit.pair, visit.roll)


def spellings(moves):
    """The moves as they are, and with any of a checker's steps run together: 24/18 18/13 is also 24/13."""
    yield moves
    for first, second in permutations(range(len(moves)), 2):
        if moves[first][1] == moves[second][0]:
            others = [move for index, move in enumerate(moves) if index not in (first, second)]
            yield from spellings(tuple(sorted([*others, (moves[first][0], moves[second][1])])))


def lawless(checkers, dice):
    """Every way to move these checkers by all or the first few of the dice, with no rule in force."""
    layer = {(): checkers}
    found = set(layer)
    for die in dice:
        layer = {
            tuple(sorted([*moves, (source, max(source - die, 0))])): (*left[:index], source - die, *left[index + 1 :])
            for moves, left in layer.items()
            for index, source in enumerate(left)
            if source > 0
        }
        found.update(layer)
    return found


def candidates(stage):
    """Plays that ignore the rules, that use a die that was not thrown, or that take a step too many."""
    first, last = stage.dice[0], stage.dice[-1]
    near_dice = [stage.dice, stage.dice[::-1], (first, last % 6 + 1), (last, last)]
    if len(stage.dice) < 4:
        near_dice.append((*stage.dice, last))
    return set().union(*(lawless(stage.mine, dice) for dice in set(near_dice)))


def meant(visit, ends):
    """The end that moves with no hit marked stand for: the one with the fewest hits, if there is just one."""
    opponent = visit.pair.position.turn.opponent
    on_the_bar = {end: end.checkers(opponent).get(nardy.BAR, 0) for end in ends}
    fewest = [end for end in ends if on_the_bar[end] == min(on_the_bar.values())]
    return fewest[0] if len(fewest) == 1 else None


def test_play_accepts_a_candidate_only_if_it_is_legal(rules):
    refused = 0
    for visit, sequences in sample(rules)[::3]:
        ends = defaultdict(set)
        for moves, end in {moves_of(steps): end for steps, end in sequences.items()}.items():
            for spelling in spellings(moves):
                ends[spelling].add(end)
        for moves in candidates(visit.stage) | ends.keys():
            wanted = meant(visit, ends.get(moves, set()))
            expect(f"playing {moves}", attempt(visit, moves), wanted, visit.pair, visit.roll)
            refused += moves not in ends
    assert refused > 1000
