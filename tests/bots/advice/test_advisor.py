"""The Advisor, and the views that must agree with it."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from bots.samples import RULES, nardy, pip_lead
from nardy_core import InvalidRollError, NardyError, Position, Side, batch, bots, ids, records, table
from nardy_core.bots import Advisor
from nardy_core.table import Action, Game, GivenDice, Match, MatchState, SeededDice, Settings

START = Position.start("short")
STATES = [None, MatchState(), MatchState(length=5, score=(3, 1), cube=2, cube_owner=Side.BLACK)]


def test_the_cube_and_the_score_have_one_type():
    assert ids.MatchState is table.MatchState


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize("state", STATES)
def test_every_play_is_listed_once_with_a_loss_that_fits_its_value(situations, depth, state):
    for position, roll in situations[:40]:
        advice, sign = Advisor(depth=depth).plays(position, roll, state), 1 - 2 * position.turn
        assert sorted(str(one.play) for one in advice) == sorted(map(str, position.plays(roll)))
        losses = [one.loss for one in advice]
        assert losses == sorted(losses)
        assert losses == pytest.approx([sign * (advice[0].value - one.value) for one in advice], abs=1e-9)
        assert advice[0].depth == depth
        assert all(one.searched == (one.depth == depth) and one.error is None for one in advice)


@pytest.mark.parametrize("rules", RULES)
def test_the_player_the_hint_and_the_review_name_the_same_play(rules):
    match = Match(Settings(rules, cube=True), length=3, dice=SeededDice(3))
    player, advisor, advised = bots.Player(4), Advisor(depth=1), []
    while not match.game.result and len(advised) < 30:
        game = match.game
        if Action.PLAY not in game.actions():
            player.act(match)
            continue
        position, roll = game.position, game.to_play
        best = advisor.plays(position, state=match)[0]
        assert bots.rank_plays(position, roll, depth=1, prune=True, state=match)[0] == (best.play, best.value)
        player.act(match)
        assert game.position == best.play.position
        advised.append(str(best.play))
    reviewed = [one for one in records.review(match, depth=1).decisions if one.kind == "play"]
    assert [one.best for one in reviewed] == advised
    assert not any(one.loss for one in reviewed)


def test_the_command_prints_what_the_call_gives(situations):
    for position, roll in situations[:15]:
        dice = [f"{roll[0]}-{roll[1]}"] if roll else []
        printed = json.loads(nardy("hint", *dice, "--position", str(position), "--match", "5", "--json"))["plays"]
        advice = Advisor().plays(position, roll, MatchState(length=5))[:5]
        assert [(one["play"], one["value"], one["searched"]) for one in printed] == [
            (str(one.play), one.value, one.searched) for one in advice
        ]
    printed = json.loads(nardy("hint", "--position", str(START), "--json"))["cube"]
    assert printed == json.loads(json.dumps(asdict(Advisor().cube(START))))
    assert bots.cube_decision(START) == Advisor().cube(START)


def test_a_play_that_was_not_searched_says_so_everywhere():
    advice = Advisor().plays(START, "3-1")
    assert advice[0].searched
    assert not advice[-1].searched
    pairs = bots.rank_plays(START, "3-1", depth=2, prune=True)
    assert ["NotSearched" not in repr(pair) for pair in pairs] == [one.searched for one in advice]
    text = nardy("hint", "3-1", "--rules", "short", "--top", "99")
    assert text.count("~") == 2 * sum(not one.searched for one in advice) + 1
    assert "~ Not searched to depth 2" in text
    assert "~" not in nardy("hint", "3-1", "--rules", "short", "--depth", "0")


def test_the_review_searches_a_poor_play_apart():
    game = Game("short", dice=GivenDice())
    game.throw_lot("3-1")
    advice = Advisor().plays(START, state=game)
    game.play(advice[-1].play)
    [decision] = records.review(game).decisions
    *listed, made = decision.options
    assert [(one.choice, one.depth) for one in listed] == [(str(one.play), one.depth) for one in advice[:4]]
    in_full = dict(bots.rank_plays(START, "3-1", depth=2, state=MatchState(cube_limit=1)))
    assert (made.depth, made.value) == (2, pytest.approx(in_full[advice[-1].play], abs=1e-6))


@pytest.mark.parametrize("threads", [1, 3])
def test_many_decisions_at_once_are_answered_as_each_alone(situations, threads):
    questions = [(*situation, STATES[nth % 3]) for nth, situation in enumerate(situations[:300])]
    alone, together = Advisor(depth=1), Advisor(depth=1, threads=threads)
    assert [list(each) for each in together.plays_of(questions)] == [alone.plays(*each) for each in questions]
    cubes = [(position, STATES[nth % 2]) for nth, (position, roll) in enumerate(situations[:300]) if roll]
    cubes = [(position, state) for position, state in cubes if not position.is_reroll]
    assert together.cubes_of(cubes) == [alone.cube(*each) for each in cubes]
    assert together.plays_of([]) == together.cubes_of([]) == []


def test_threads_within_one_search_and_threads_that_share_an_advisor_change_nothing(situations):
    advisor = Advisor()
    expected = [advisor.plays(*each) for each in situations[:12]]
    assert [Advisor(threads=4).plays(*each) for each in situations[:12]] == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda each: advisor.plays(*each), situations[:12])) == expected


def test_choose_plays_as_the_advisor_does(situations):
    rows, rolls = batch.pack(each for each, _ in situations[:100]), [roll or (0, 0) for _, roll in situations[:100]]
    advised = [plays[0].play.position for plays in Advisor(depth=1).plays_of(situations[:100])]
    assert batch.unpack(bots.choose(rows, rolls, depth=1)) == advised


def test_an_evaluator_of_your_own_has_values_and_no_chances():
    advice = Advisor(pip_lead, depth=0, threads=2).plays(START, "6-5")
    assert {one.chances for one in advice} == {None}
    assert advice[0].value == pytest.approx(11 / 400)


def test_the_roll_comes_from_the_state():
    assert Advisor(depth=0).plays(START, state=MatchState(roll=(3, 1))) == Advisor(depth=0).plays(
        START, "3-1", MatchState()
    )
    with pytest.raises(InvalidRollError):
        Advisor().plays(START, state=MatchState())


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Advisor("random"), NardyError, "no values"),
        (lambda: Advisor(depth=-1), NardyError, "depth"),
        (lambda: Advisor(depth=True), TypeError, "depth"),
        (lambda: Advisor(threads=0), NardyError, "threads"),
        (lambda: Advisor().plays(str(START), "3-1"), TypeError, "Position"),
        (lambda: Advisor().plays(START, "3-1", "money"), TypeError, "MatchState"),
        (lambda: Advisor().cubes_of([(START, Game("classic"))]), NardyError, "not of the game"),
    ],
)
def test_bad_input_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()
