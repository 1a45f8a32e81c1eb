"""The external player for GNU Backgammon."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from gnubg_program import GNUBG, matches_against, run_gnubg
from nardy_core import ids, records
from nardy_core.server.gnubg import read_board

needs_gnubg = pytest.mark.skipif(not GNUBG, reason="needs GNU Backgammon")
OPENING = (
    "board:a:b:0:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:"
    "-1:3:1:3:1:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1"
)


def conversation(server, sent):
    with socket.create_connection(("127.0.0.1", server.gnubg_port), timeout=60) as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        return connection.makefile().read().splitlines()


def test_each_line_gets_one_answer(server):
    before_roll = OPENING.replace("3:1:3:1", "0:0:0:0")
    assert conversation(server, f"{OPENING}\n\0{before_roll}\r\n".encode()) == ["8/5 6/5", "roll"]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ("POST / HTTP/1.1", "is no `board:` line"),
        ("x" * 2000, "at most 1,024 bytes"),
        (OPENING.replace("3:1:3:1", "7:1:7:1"), "a die shows 1 to 6"),
        (OPENING.replace(":-2:", ":-99999:"), "at most 15 checkers"),
        (OPENING.replace(":2:0:-1", ":1:0:-1"), "15 checkers"),
        (OPENING.replace("3:1:3:1:1", "3:1:3:1:3"), "power of two"),
        (OPENING.replace("b:0:0:0", "b:3:5:0"), "over"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_gets_an_error_and_nothing_after_it_is_read(server, sent, cause):
    [answer] = conversation(server, f"{sent}\n{OPENING}\n".encode())
    assert (answer.startswith("Error: "), cause in answer) == (True, True), answer


def test_three_checkers_a_side_are_hypergammon():
    board = ":".join(map(str, [0, -1, -1, -1, *[0] * 19, 1, 1, 0]))
    position, _ = read_board(f"board:a:b:0:0:0:{board}:1:0:0:0:0:1:1:1:0:1:-1:0:25:1:0:0:0:0:0:0:1", jacoby=True)
    assert str(position) == "short+hypergammon 24,23/24,23,22 w"


@pytest.mark.parametrize("cube_fields", ["1:1:1:1", "2:1:0:1", "2:0:1:1"])
def test_it_neither_beavers_nor_drops_a_beaver(server, cube_fields):
    line = OPENING.replace("3:1:3:1:1:1:1:0", f"0:0:0:0:{cube_fields}")
    assert conversation(server, f"{line}\n".encode()) == ["take"]


@needs_gnubg
@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize(
    ("terms", "is_doubled"),
    [
        ("new match 7\nset score 1 4\n", False),
        ("new match 7\nset score 1 4\n", True),
        ("new match 7\nset score 2 0\nset cube value 2\nset cube owner {turn}\n", True),
        ("new match 5\nset score 4 2\nset crawford on\n", False),
        ("new match 5\nset score 4 4\nset postcrawford on\n", False),
        ("new session\nset cube value 4\nset cube owner {other}\n", False),
    ],
)
def test_a_line_is_read_as_the_ids_of_its_moment(turn, terms, is_doubled):
    """A listener of the test's own takes the place of the player, and stops the game at its first line."""
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        listener.settimeout(60)
        people = "set confirm new off\nset player 0 human\nset player 1 human\nset automatic roll off\n"
        board = f"set turn {turn}\nset board 4HPwCSDgc/ABUA\n" + "double\n" * is_doubled
        player = f"set player {turn ^ is_doubled} external 127.0.0.1:{listener.getsockname()[1]}\nplay\n"
        script = people + terms.format(turn=turn, other=1 - turn) + board + player
        shown = pool.submit(run_gnubg, script)
        with listener.accept()[0] as connection:
            line = connection.makefile().readline()
            connection.sendall(b"Error: seen\n")
        text = shown.result()
    position, state = read_board(line.strip(), jacoby=True)
    board_id, match_id = (re.findall(rf"{name} ID *: (\S+)", text)[-1] for name in ("Position", "Match"))
    wanted, standing = ids.read(f"{board_id}:{match_id}")
    assert position == wanted
    for name in ("cube", "cube_owner", "score", "length", "crawford", "offer"):
        assert getattr(state, name) == getattr(standing, name), name


@needs_gnubg
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("length", "count", "settings"),
    [(5, 1, ""), (0, 4, "set beavers 0"), (3, 1, "set variation nack")],
)
def test_whole_matches_with_no_illegal_play(server, seat, length, count, settings, tmp_path):
    """It takes an illegal play for a pass, which the replay of its record finds."""
    files = matches_against(server.gnubg_port, seat, length=length, count=count, folder=tmp_path, settings=settings)
    matches = [[*records.read(file)] for file in files]
    games = [game for match in matches for game in match]
    assert [game.findings for game in games] == [[]] * len(games)
    assert all(game.checked and game.winner is not None for game in games)
    assert len(games) >= count
    assert all(match[-1].score[match[-1].winner] + match[-1].points >= length for match in matches)
    own = [decision for decision in records.review(games).decisions if decision.seat == seat]
    assert max(decision.loss for decision in own) < (1e-6 if length else 0.1)  # Its record omits the Jacoby rule.
    assert {decision.kind for decision in own} >= {"play", "double"}
