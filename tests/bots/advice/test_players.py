"""The computer players at games and matches."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bots.networks.samples import random_weights
from nardy_core import RULE_SETS, InvalidRollError, NardyError, Position, Side, bots, records
from nardy_core.bots import Player
from nardy_core.bots.advice.advisor import reports
from nardy_core.bots.advice.decisions import decided
from nardy_core.bots.advice.wager import wager_of
from nardy_core.bots.internal import shipped_path
from nardy_core.ids import MatchState
from nardy_core.position import Variant
from nardy_core.table import Dice, Game, GivenDice, IllegalActionError, Match, SeededDice, Settings, dumps, loads


def game_at(text, white=0, **terms):
    position = Position.parse(text)
    return Game(Settings(position.rules, ending=position.ending, **terms), position=position, white=white)


def action_of(game, level=5):
    Player(level).act(game)
    return game.history[-1].action


def played_out(match, player):
    while not match.is_over:
        player.act(match)
    return match


@pytest.mark.parametrize("ending", ["normal", "draw", "giveaway"])
@pytest.mark.parametrize("rules", [*(rules.name for rules in RULE_SETS), "classic+koks", "hypergammon"])
def test_it_plays_a_match_of_every_game(rules, ending):
    settings = Settings(rules, ending=ending, cube=ending != "giveaway")
    match = played_out(Match(settings, length=2, dice=SeededDice(1)), Player(2, seed=1))
    assert loads(dumps(match)).winner == match.winner
    with pytest.raises(IllegalActionError, match="nothing to do"):
        Player().act(match)


@pytest.mark.parametrize("length", [0, 20])
@pytest.mark.parametrize("terms", [{"stake": "checker"}, {"mars": False}, {"cube": True, "cube_limit": 2}], ids=str)
def test_it_plays_on_other_terms(terms, length):
    match = Match(Settings(**terms), length=length, dice=SeededDice(2))
    while len(match.games) < 2 and not match.is_over:
        Player(3).act(match)
    assert sum(match.score) > 0


@pytest.mark.parametrize("white", [0, 1])
@pytest.mark.parametrize(
    ("text", "terms", "action", "answer"),
    [
        ("short 6:15/6:15 w", {}, "roll", "take"),
        ("short 6:9/6:8 b", {}, "double", "drop"),
        ("classic 5,2/1 w", {}, "double", "take"),
        ("classic 4,3/1 w", {"beavers": True}, "roll", "beaver"),
        ("short 1:2/6:15 w", {}, "roll", "drop"),
        ("short 1:2/6:15 w", {"jacoby": True}, "double", "drop"),
        ("short 1:2/6:15 w", {"mars": False}, "double", "drop"),
    ],
)
def test_the_cube(text, terms, action, answer, white):
    assert action_of(game_at(text, white, cube=True, **terms)) == action
    game = game_at(text, white, cube=True, **terms)
    game.double()
    assert action_of(game) == answer


@pytest.mark.parametrize(
    ("text", "terms", "action"),
    [
        ("classic 1:5/1 w", {}, "resign"),
        ("classic 1/1:5 b", {}, "resign"),
        ("classic 1:4/1 w", {}, "roll"),
        ("classic 1:15/1 w", {}, "roll"),
        ("classic 1:5/1 w", {"stake": "checker"}, "roll"),
        ("gulbar 1:5/1 w", {}, "roll"),
        ("classic 1:5/1 w ending=giveaway", {}, "roll"),
    ],
)
def test_it_resigns_only_a_certain_oin(text, terms, action):
    assert action_of(game_at(text, **terms)) == action


def test_it_plays_on_after_a_refusal():
    game = game_at("classic 1:5/1 w")
    Player().act(game)
    game.refuse()
    assert action_of(game) == "roll"


@pytest.mark.parametrize("white", [0, 1])
@pytest.mark.parametrize("rolled", [False, True])
@pytest.mark.parametrize(
    ("text", "terms", "kind", "action"),
    [
        ("classic 12:15/1:3 w", {}, "oin", "refuse"),
        ("classic 12:15/1:3 w", {}, "mars", "accept"),
        ("classic 12:15/1:3 w", {"cube": True, "jacoby": True}, "oin", "accept"),
        ("classic 6:15/6:15 w", {}, "oin", "accept"),
    ],
)
def test_it_accepts_no_less_than_it_expects(text, terms, kind, action, rolled, white):
    game = game_at(text, white, **terms)
    if rolled:
        game.roll()
    game.resign(kind, seat=white)
    assert action_of(game) == action


def test_it_accepts_an_oin_that_wins_the_match():
    match = Match("classic", length=1, position=Position.parse("classic 12:15/1:3 w"), dice=SeededDice(1))
    while match.games[0].white is None:
        Player().act(match)
    match.games[0].resign("oin", seat=match.games[0].white)
    Player().act(match)
    assert match.is_over


@pytest.mark.parametrize("text", ["classic 6:15/6:15 w", "classic 6/6 w", "classic 6:8/1 w"])
def test_it_leaves_the_other_seats_turn_alone(text):
    game = game_at(text, cube=True)
    with pytest.raises(IllegalActionError, match="opponent's turn"):
        Player().act(game, seat=1)
    assert not game.history


@pytest.mark.parametrize(("score", "cube"), [((4, 4), 1), ((4, 1), 1), ((3, 1), 2)])
def test_no_level_drops_the_match_away(score, cube):
    position = Position.parse("classic 6:3,5:2,3/6:4,5:2,4 w")
    state = MatchState(length=5, score=score, cube=cube, cube_owner=None if cube == 1 else Side.WHITE)
    wager = wager_of(position, state)
    [report] = reports(bots.Advisor(depth=0), [(position, wager)])
    assert [decided(position, wager, report, error).answer for error in (0.3, 3)] == ["take", "take"]


def test_with_dice_thrown_elsewhere_it_doubles_first_and_then_asks_for_the_roll():
    game = Game(Settings(cube=True), position=Position.parse("classic 6/6 w"), white=0, dice=GivenDice([]))
    Player().act(game)
    game.take()
    with pytest.raises(InvalidRollError):
        Player().act(game)
    game.roll((6, 5))
    Player().act(game)
    assert (game.result.winner, game.result.points) == (0, 2)


def test_it_asks_the_dice_only_for_the_throws_that_it_makes():
    class Watched(Dice):
        asked = 0

        def throw(self, throw):
            self.asked += 1
            return SeededDice(4).throw(throw)

    dice = Watched()
    game = Game(Settings(cube=True), dice=dice)
    while not game.result:
        Player(4).act(game)
    assert dice.asked == sum(event.roll is not None for event in game.history)


def test_the_dice_to_come_change_nothing():
    games = [Game("short", white=0, dice=GivenDice(["21", roll])) for roll in ("66", "43")]
    for game in games * 2:
        Player(1, seed=1).act(game)
    assert games[0].history == games[1].history


def test_one_seeded_player_serves_many_threads_alike():
    def history(number, player):
        match = played_out(Match(Settings("short", cube=True), length=1, dice=SeededDice(number)), player)
        return match.games[0].history

    player = Player(1, seed=7)
    with ThreadPoolExecutor(4) as workers:
        together = list(workers.map(history, range(4), [player] * 4))
    assert together == [history(number, Player(1, seed=7)) for number in range(4)]
    assert together[0] != history(0, Player(1, seed=8))


def test_level_1_loses_to_the_heuristic_and_by_far_to_level_4():
    start = Position.start("short")
    assert bots.duel(start, Player(1, seed=1), "heuristic", games=30, seed=1).win_rate < 0.5
    assert bots.duel(start, Player(4), Player(1, seed=1), games=10, seed=1, match_length=5).win_rate >= 0.8


@pytest.mark.parametrize("match_length", [0, 3])
def test_a_duel_at_tables_is_mirrored_on_any_threads(match_length):
    start = Position.start("hypergammon")
    even = bots.duel(start, Player(3), "network", games=6, seed=1, match_length=match_length)
    assert (even.wins, even.losses, even.points.mean) == (3, 3, 0)
    one, two = (
        bots.duel(start, "heuristic", "random", games=7, seed=1, threads=threads, match_length=match_length)
        for threads in (1, 2)
    )
    assert one == two


@pytest.mark.parametrize("suffix", ["mat", "jsonl"])
@pytest.mark.parametrize("match_length", [0, 3])
@pytest.mark.parametrize("rules", ["classic", "short"])
def test_self_played_matches_read_back_without_findings(rules, match_length, suffix, tmp_path):
    games = list(records.selfplay(3, rules=rules, bots=(Player(3), "heuristic"), seed=1, match_length=match_length))
    records.write(games, path := tmp_path / f"games.{suffix}")
    again = list(records.read(path))
    assert [finding for game in games + again for finding in game.findings] == []
    assert [(game.winner, game.points) for game in again] == [(game.winner, game.points) for game in games]
    assert "double" in (tmp_path / f"games.{suffix}").read_text().lower()


@pytest.mark.parametrize("arguments", [{"level": 0}, {"level": 7}, {"seed": -1}])
def test_wrong_arguments(arguments):
    with pytest.raises(NardyError, match=f"{next(iter(arguments))} must be"):
        Player(**arguments)


def test_only_a_table_will_do():
    with pytest.raises(TypeError, match="Game or a Match"):
        Player().act(Position.start())


def test_a_player_judges_by_the_bot_that_it_is_given():
    def history(**options):
        match = Match(Settings("short", cube=True), length=2, dice=SeededDice(1))
        return [game.history for game in played_out(match, Player(3, **options)).games]

    own, other = bots.Network.load(shipped_path(Variant.of(Position.start("short")))), bots.Network(random_weights(8))
    assert history(bot=other) != history(bot=own) == history() != history(bot="heuristic")


@pytest.mark.parametrize("bot", ["random", "mine.npz", bots.Policy(bots.choose), None])
def test_a_bot_without_values_is_refused_at_once(bot):
    with pytest.raises((NardyError, TypeError)):
        Player(bot=bot)


def test_a_players_own_evaluator_stays_on_the_calling_thread_in_a_duel():
    threads = set()

    def evaluator(rows):
        threads.add(threading.get_ident())
        return bots.heuristic(rows)

    bots.duel(Position.start("short"), Player(3, bot=evaluator), Player(3), games=4, seed=1, threads=2)
    assert threads == {threading.get_ident()}
