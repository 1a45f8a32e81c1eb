"""A house rule is part of the name, so it reaches every layer that takes one."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from bots.samples import played, rows_of
from nardy_core import InvalidPositionError, NotationError, Position, batch, bots, ids, records
from nardy_core.cli import main
from nardy_core.table import Game, GivenDice, IllegalActionError, Match, Settings, dumps, loads
from places import GOLDEN

MIXES = ["classic+koks+walls-home", "crazy-gulbar+clean-steps+free-head", "short+hypergammon+no-koks", "nackgammon"]
HYPER_ID = "AACgAgAAKgAAAA"  # As GNU Backgammon shows the start of its 3-chequer hypergammon.


def nardy(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


class TestArrays:
    def test_mixes_share_an_array(self):
        rows = np.random.default_rng(1).permutation(np.concatenate([played(name)[::5] for name in ["classic", *MIXES]]))
        children, _ = batch.successors(rows, np.resize([(5, 2), (3, 3)], (len(rows), 2)))
        rolls = [(5, 2), (3, 3)] * len(rows)
        plays = [each.plays(None if each.owed else roll) for each, roll in zip(batch.unpack(rows), rolls, strict=False)]
        assert batch.unpack(children) == [play.position for some in plays for play in some]

    def test_a_fourth_checker_is_refused_among_valid_rows(self):
        rows = rows_of(*["short+hypergammon 6:3/6:3 w"] * 3)
        rows.view(np.uint8)[64] = 1
        with pytest.raises(InvalidPositionError, match="row 2: a side has at most 3 checkers"):
            batch.successors(rows, [(2, 1)] * 3)

    def test_hypergammons_checkers_count_to_three(self):
        position = Position.parse("short+hypergammon 6:2/6:3 w")
        rows = batch.pack([position])
        assert batch.features(rows)[0, 194:196] == pytest.approx([1 / 3, 0])
        assert batch.unpack(batch.from_boards(batch.boards(rows), rules="hypergammon")) == [position]
        assert (position.borne_off(0), position.borne_off(1)) == (1, 0)
        assert "White: pips 12, off 1\nX Black: pips 18, off 0" in position.diagram()


class TestBots:
    @pytest.mark.parametrize("rules", [*MIXES, "sport+first-roll-none+walls-free", "gulbar+first-roll-any"])
    def test_the_network_beats_the_heuristic(self, rules):
        assert bots.duel(Position.start(rules), "network", "heuristic", games=400, seed=1).points.mean > 0.1

    @pytest.mark.parametrize(
        ("without", "with_koks", "board"),
        [("classic", "classic+koks", "1:2/24:10,20:5 w"), ("short+no-koks", "short", "1:2/21:10,20:5 w")],
    )
    @pytest.mark.parametrize("depth", [0, 1])
    def test_a_koks_is_worth_three_only_where_it_counts(self, without, with_koks, board, depth):
        rows = rows_of(f"{without} {board}", f"{with_koks} {board}")
        np.testing.assert_allclose(bots.chances(rows, depth=depth), np.eye(7)[[1, 2]], atol=0.1)
        assert bots.network(rows) == pytest.approx([2, 3], abs=0.1)

    def test_the_bear_off_table_knows_hypergammons_mars(self):
        position = Position.parse("short+hypergammon 1:2/6:3 b")
        # Black loses a mars unless he bears a checker off at once.
        saving = sum(
            any(play.position.borne_off(1) for play in position.plays((one, other)))
            for one in range(1, 7)
            for other in range(1, 7)
        )
        assert bots.bearoff.race(position).white_mars == pytest.approx(1 - saving / 36)
        assert bots.bearoff.race(Position.parse("short 1:2/6:3 b")).white_mars == 0
        assert bots.bearoff.rolls_to_first_off({6: 3}).tolist() == [1]
        assert bots.bearoff.rolls_to_first_off({6: 3}, rules="hypergammon")[1] == pytest.approx(saving / 36)


class TestTables:
    @pytest.mark.parametrize(
        ("text", "points"),
        [
            ("classic 24:15/24:15 w", 2),
            ("classic+koks 24:15/24:15 w", 3),
            ("classic+koks 18:15/24:15 w", 2),
            ("short+no-koks 24:15/24:15 w", 2),
            ("short+hypergammon 24:3/24:3 w", 3),
            ("short+hypergammon 24:2/24:3 w", 1),
        ],
    )
    def test_the_most_that_can_be_given_up(self, text, points):
        position = Position.parse(text)
        game = Game(position.rules, white=0, position=position)
        if points < 3:
            with pytest.raises(IllegalActionError, match="not 'koks'"):
                game.resign("koks", seat=0)
        game.forfeit(seat=0)
        assert game.result.points == loads(dumps(game)).result.points == points

    def test_a_stake_per_checker_counts_three(self):
        settings = Settings("hypergammon", stake="checker")
        game = Game(settings, white=0, position=Position.parse("short+hypergammon 1/6:3 w"), dice=GivenDice(["2-1"]))
        game.roll()
        game.play("1/off")
        assert game.result.points == 3

    def test_the_golden_save_resumes(self):
        text = json.loads((GOLDEN / "house-rules-v1.json").read_text())["table"]
        match = loads(text)
        assert (match.settings.rules, match.score, len(match.games)) == ("short+hypergammon+no-koks", (2, 0), 2)
        assert isinstance(match, Match)
        assert dumps(match) == text.replace('"version":2', '"version":3')


class TestIds:
    def test_an_id_is_read_under_the_rules_that_are_given(self):
        start = Position.start("hypergammon")
        assert ids.position_id(start) == HYPER_ID
        for text in (HYPER_ID, ids.gnu_id(start), ids.xgid(start)):
            assert ids.read(text, rules="hypergammon")[0] == start
            assert ids.read(text)[0].borne_off(0) == 12

    def test_other_rules_are_refused(self):
        with pytest.raises(InvalidPositionError, match="at most 3 checkers"):
            ids.read("4HPwATDgc/ABMA", rules="hypergammon")
        with pytest.raises(NotationError, match=r"not for classic\+koks"):
            ids.read(ids.xgid(Position.start("short")), rules="classic+koks")


class TestRecords:
    @pytest.mark.parametrize("suffix", ["mat", "jsonl"])
    @pytest.mark.parametrize("rules", ["classic+koks+walls-home", "fevga+koks", "short+no-koks", *MIXES[2:]])
    def test_games_come_back_as_written(self, tmp_path, rules, suffix):
        games = list(records.selfplay(5, rules=rules, seed=1))
        records.write(games, tmp_path / f"games.{suffix}")
        again = list(records.read(tmp_path / f"games.{suffix}"))
        assert [(game.rules, game.result, game.findings) for game in again] == [
            (Position.start(rules).rules, game.result, []) for game in games
        ]

    @pytest.mark.parametrize(
        ("header", "given", "rules"),
        [
            ('; [Variation "NackGammon"]', None, "short+nackgammon"),
            ('; [Variation "HyperGammon (3)"]', "classic", "short+hypergammon"),
            ("; Played as Hyper-gammon", None, "short+hypergammon"),
            ('; [Variation "Long Narde"]', "classic+koks", "classic+koks"),
            ('; [Variation "Long Narde+free-head"]', "classic+koks", "classic+free-head"),
            ('; [Variation "Backgammon"]', "hypergammon", "short"),
            ('; [Variation "NackGammon"]', "nackgammon+no-koks", "short+nackgammon+no-koks"),
            ("", "hypergammon", "short+hypergammon"),
        ],
    )
    def test_which_house_rules_a_file_gets(self, tmp_path, header, given, rules):
        (tmp_path / "one.mat").write_text(f"{header}\n 0 point match\n\n Game 1\n a : 0    b : 0\n  1) 21: 24/21\n")
        assert [game.rules for game in records.read(tmp_path / "one.mat", rules=given)] == [rules]

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ('; [Variation "HyperGammon (2)"]\n 0 point match\n\n Game 1\n', "none of the rule sets"),
            ("; Played as Hypergammon 1\n 0 point match\n\n Game 1\n", "none of the rule sets"),
            ('; [Variation "Backgammon+koks"]\n 0 point match\n\n Game 1\n', "koks does not apply to short"),
            ("(;FF[4]GM[6]RU[Crawford:Hypergammon2];W[21xv])", "none of the rule sets"),
        ],
    )
    def test_other_games_are_refused_by_name(self, tmp_path, text, message):
        (tmp_path / "one.txt").write_text(text)
        with pytest.raises(records.RecordError, match=message):
            list(records.read(tmp_path / "one.txt"))

    @pytest.mark.parametrize(
        ("rules", "is_wrong"), [("short", False), ("short+no-koks", True), ("classic", True), ("classic+koks", False)]
    )
    def test_three_points_are_resigned_only_with_koks(self, tmp_path, rules, is_wrong):
        rows = " a : 0                          b : 0\n  1) 21: 24/21\n      Wins 3 points\n"
        (tmp_path / "one.mat").write_text(f" 0 point match\n\n Game 1\n{rows}")
        [game] = records.read(tmp_path / "one.mat", rules=rules)
        assert [finding.kind for finding in game.findings] == ["wrong_score"] * is_wrong


class TestAdapters:
    def test_open_spiel(self):
        pyspiel = pytest.importorskip("pyspiel")
        import nardy_core.adapters.openspiel as adapter

        for rules, most in (("classic+koks", 3), ("short+hypergammon+no-koks", 2)):
            game = pyspiel.load_game(f"{adapter._GAME_TYPE.short_name}(rules={rules})")
            assert game.max_utility() == most
            pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)

    def test_gymnasium_pays_a_koks(self):
        pytest.importorskip("gymnasium")
        from nardy_core.adapters.gymnasium import NardyEnv

        env = NardyEnv(rules="classic+koks")
        _, info = env.reset(seed=1, options={"position": "classic+koks 1/24:15 w", "side": 0})
        assert env.step(int(info["action_mask"].argmax()))[1] == 3

    def test_pettingzoo_pays_a_koks(self):
        pytest.importorskip("pettingzoo")
        from nardy_core.adapters.pettingzoo import raw_env

        env = raw_env(rules="classic+koks")
        env.reset(seed=1, options={"position": "classic+koks 1/24:15 w"})
        env.step(int(env.last()[0]["action_mask"].argmax()))
        assert list(env.rewards.values()) == [3, -3]


class TestCommands:
    def test_rules_lists_them(self):
        assert "+walls-home" in nardy("rules").output
        shown = json.loads(nardy("rules", "hypergammon", "--json").output)
        assert (shown["start"], shown["house_rules"]) == ("24,23,22", ["hypergammon"])

    def test_an_unfit_one_is_refused(self):
        result = nardy("moves", "6-5", "--rules", "giul+free-head")
        assert (result.exit_code, "giul takes koks" in result.output) == (2, True)

    def test_an_id_takes_the_rules(self):
        by_option = nardy("moves", "2-1", "--position", HYPER_ID, "--rules", "hypergammon", "--json")
        by_line = nardy("moves", "-", "--rules", "hypergammon", "--json", input=f"{HYPER_ID} 2-1\n")
        assert by_option.output == by_line.output == nardy("moves", "2-1", "--rules", "hypergammon", "--json").output
        assert nardy("moves", "2-1", "--position", HYPER_ID, "--rules", "classic").exit_code == 2
