"""eXtreme Gammon's .xgp files, against the XGIDs of the same positions."""

import json
import random
from contextlib import suppress

import pytest
from click.testing import CliRunner

from nardy_core import InvalidPositionError, NotationError, Position, ids
from nardy_core.cli import main
from xg_files import START, Game, match_header, packed, record, records_of, sample_match, xg_file

LETTERS = "aB-CBBB-----------ABcbbbdA"
BOARD = tuple(0 if c == "-" else ord(c) - 64 if c.isupper() else 96 - ord(c) for c in LETTERS)
MONEY = match_header(0, switches=(1, 1, 0))


@pytest.fixture
def saved(tmp_path):
    def save(content, name="saved 1.xgp"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


def game(**terms):
    """A position that is saved from a match keeps that game's header, with the starting board."""
    begun = Game(**terms)
    begun.board = BOARD
    return begun


def with_blank_move(begun):
    begun.records.append(record(3, (64, "i", 1)))
    return begun


@pytest.mark.parametrize(
    ("header", "turn", "fields"),
    [
        (match_header(7), game(score=(3, 5), cube=-1).play(1, 21), "1:-1:1:21:3:5:0:7"),
        (match_header(7), game(score=(3, 5), cube=2).play(-1, 56, "25/20"), "2:1:-1:56:3:5:0:7"),
        (match_header(7), game(score=(6, 2), crawford=True).play(-1, 44), "0:0:-1:44:6:2:1:7"),
        (match_header(7, switches=(1, 1, 1)), game().on_roll(1, -1), "0:0:1:00:0:0:0:7"),
        (match_header(7), game(cube=-1).double(-1, 1), "1:-1:-1:00:0:0:0:7"),
        (match_header(7), with_blank_move(game().on_roll(-1)), "0:0:-1:00:0:0:0:7"),
        (MONEY, game(crawford=True).on_roll(-1), "0:0:-1:00:0:0:1:0"),
        (match_header(0, switches=(1, 0, 1)), game(automatic_doubles=1).on_roll(1), "1:0:1:00:0:0:2:0"),
        (MONEY, game(cube=1, automatic_doubles=2).play(1, 31).won(1, 8), "3:1:1:31:0:0:1:0"),
    ],
)
def test_a_file_says_what_its_xgid_does(saved, header, turn, fields):
    assert ids.read(saved(xg_file(header, turn))) == ids.read(f"XGID={LETTERS}:{fields}:10")


def test_a_file_names_its_variation_and_takes_other_house_rules(saved):
    path = saved(xg_file(match_header(variation=2), Game(board=(0, -1, -1, -1, *[0] * 18, 1, 1, 1, 0)).on_roll(1)))
    assert ids.read(path)[0] == ids.read(path, rules="hypergammon")[0] == Position.start("hypergammon")
    assert ids.read(path, rules="short+no-koks")[0].rules == "short+hypergammon+no-koks"
    with pytest.raises(NotationError, match="not for classic"):
        ids.read(path, rules="classic")


SOUND = xg_file(MONEY, game().play(1, 31))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:5:10", "not a file of eXtreme Gammon"),
        (b"RGMH", "damaged or truncated"),
        (SOUND[:-1], "damaged or truncated"),
        (SOUND[:-90] + bytes([SOUND[-90] ^ 1]) + SOUND[-89:], "damaged or truncated"),
        (SOUND[:100] + bytes(4 * 2**20) + SOUND[100:], "larger than 4 MiB"),
        (packed(bytes(2560 * 4000), size=2560 * 4), "stated size"),
        (xg_file(MONEY, *sample_match()), "not one position"),
        (xg_file(MONEY, Game().play(1, 31, "8/5 6/5").play(-1, 21)), "not one position"),
        (xg_file(b"", game().play(1, 31)), "header of a match"),
        (xg_file(MONEY, game()), "no position"),
        (xg_file(MONEY, Game(board=(0,) * 26).on_roll(1)), "no position"),
        (xg_file(MONEY, game().play(1, 71)), "7"),
        (xg_file(MONEY, game(cube=2**31 - 1).on_roll(1)), "cube is past 32768"),
        (xg_file(MONEY, game(score=(-1, 0)).on_roll(1)), "a score"),
        (xg_file(match_header(variation=3), game().on_roll(1)), "LongGammon"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_the_file_and_the_cause(saved, content, cause):
    with pytest.raises(NotationError, match=rf"saved 1\.xgp': .*{cause}"):
        ids.read(saved(content))


def test_files_that_cannot_be_opened_or_hold_no_possible_board(saved, tmp_path):
    with pytest.raises(NotationError, match=r"lost\.xgp': no such file"):
        ids.read(tmp_path / "lost.xgp")
    with pytest.raises(NotationError, match="no file can have such a name"):
        ids.read(tmp_path / "\0.xgp")
    with pytest.raises(InvalidPositionError, match=r"saved 1\.xgp"):
        ids.read(saved(xg_file(MONEY, Game(board=(*START[:25], 1)).on_roll(1))))
    with pytest.raises(NotationError, match=r"pathlib\.Path"):
        ids.read(str(saved(SOUND)))


def test_any_change_of_a_field_gives_an_error_of_ours_or_what_an_xgid_can_hold(saved):
    rng, sound, read = random.Random(1), records_of(match_header(7), game().play(1, 31)), 0
    for _ in range(400):
        changed = bytearray(sound)
        for _ in range(3):
            changed[2560 * rng.randrange(4) + rng.choice([*range(8, 112), 612])] = rng.choice((0, 1, 3, 127, 128, 255))
        pair = None
        with suppress(NotationError, InvalidPositionError):
            pair = ids.read(saved(packed(bytes(changed))))
        if pair:
            assert ids.read(ids.xgid(*pair), rules=pair[0].rules) == pair
            read += 1
    assert 50 < read < 350


def nardy(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


@pytest.mark.parametrize(
    "command", [("moves",), ("hint", "--depth", 0), ("perft", 1), ("moves", "--rules", "short+no-koks")]
)
def test_commands_take_a_file_as_they_take_its_id(saved, command):
    path = saved(xg_file(match_header(7), game(score=(3, 5), cube=-1).play(-1, 21)), "Задача 1.XGP")
    results = [nardy(*command, "--json", "--position", given) for given in (path, ids.xgid(*ids.read(path)))]
    assert [result.exit_code for result in results] == [0, 0]
    from_file, from_id = ({k: v for k, v in json.loads(each.stdout).items() if "second" not in k} for each in results)
    assert from_file == from_id


def test_a_line_of_input_may_name_a_file_and_a_bad_one_costs_only_its_line(saved):
    path, match = saved(SOUND), saved(xg_file(MONEY, *sample_match()), "match.xg")
    result = nardy("moves", "--json", stdin=f'{path}\n{path}x.xgp\n"{path}" 6-5\n{match}\n')
    first, lost, second, whole = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["roll"], second["roll"]) == (2, [3, 1], [6, 5])
    assert "no such file" in lost["error"]
    assert "not one position" in whole["error"]
