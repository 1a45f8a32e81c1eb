import base64
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nardy_core import InvalidPositionError, NardyError, NotationError, Position, Side, ids
from nardy_core.ids import MatchState

START_ID = "4HPwATDgc/ABMA"
START_BOARD = "-b----E-C---eE---c-e----B-"
RACE = "short 19:2,18,14,6:2,5:2,4:2,3:3,1:2/15,5:3,4:2,3:2,2:2,1:4 w"
RACE_ID = "b9sBCIC5bYDQAA"
RACE_XGID = "XGID=-B-CBBB---a---A---ABcbbbd-:1:-1:1:21:3:6:0:7:10"
RACE_STATE = MatchState(roll=(2, 1), cube=2, cube_owner=Side.BLACK, score=(3, 6), length=7)

sides = st.sampled_from(Side)
powers_of_two = st.integers(0, 15).map(lambda power: 2**power)
points = st.integers(0, 32767)


@st.composite
def positions(draw):
    white = draw(st.lists(st.integers(1, 25), min_size=1, max_size=15))
    free = [point for point in range(1, 26) if 25 - point not in white]
    black = draw(st.lists(st.sampled_from(free), min_size=1, max_size=15))
    boards = [{point: side.count(point) for point in side} for side in (white, black)]
    return Position(*boards, rules="short", turn=draw(sides))


@st.composite
def states(draw):
    """States that both formats can hold."""
    roll = draw(st.none() | st.tuples(st.integers(1, 6), st.integers(1, 6)))
    length = draw(st.just(0) | points)
    return MatchState(
        turn=draw(sides),
        roll=roll,
        cube=draw(powers_of_two),
        cube_owner=draw(st.none() | sides),
        offer=None if roll else draw(st.sampled_from([None, "double", "beaver"])),
        score=(draw(points), draw(points)),
        length=length,
        **{"crawford" if length else "jacoby": draw(st.booleans())},
    )


def match_key(key):
    return base64.b64encode(key.to_bytes(9, "little")).decode()


def test_the_start():
    assert ids.position_id(Position.start("short")) == START_ID
    assert ids.from_position_id(START_ID) == Position.start("short")
    assert ids.xgid(Position.start("short")) == f"XGID={START_BOARD}:0:0:1:00:0:0:0:0:10"


def test_the_side_not_on_roll_comes_first():
    assert ids.read(RACE_ID) == (Position.parse(RACE), MatchState())
    as_black = ids.from_position_id(RACE_ID, turn=Side.BLACK)
    assert as_black.checkers(Side.BLACK) == Position.parse(RACE).checkers(Side.WHITE)
    assert ids.position_id(as_black) == RACE_ID


def test_an_xgid_holds_the_dice_the_cube_and_the_score():
    assert ids.from_xgid(RACE_XGID) == (Position.parse(RACE), RACE_STATE)
    assert ids.xgid(Position.parse(RACE), RACE_STATE) == RACE_XGID


def test_the_top_player_is_black_and_the_bar_is_not_off():
    position, state = ids.read("XGID=-A-Bb-DBB---bBa---bcbbaA-A:0:0:-1:00:4:0:0:0:8")
    assert (position.turn, position.checkers(Side.WHITE)[25], position.borne_off(Side.WHITE)) == (Side.BLACK, 1, 0)
    assert state == MatchState(turn=Side.BLACK, score=(4, 0), cube_limit=256)
    assert ids.gnu_id(position, state) == "GW+DAUi03ZABBg:MAEAAAAAIAAE"
    # GNU Backgammon offers to swap the players, and then writes this.
    swapped, state = ids.read("GW+DAUi03ZABBg:cAkAAEAAAAAE")
    assert (swapped.checkers(Side.WHITE), state.score) == (position.checkers(Side.BLACK), (0, 4))


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("QYkqASAAIAAE", MatchState(roll=(5, 2), cube=2, cube_owner=Side.BLACK, score=(4, 2), length=9)),
        ("sIHuACAAMAAE", MatchState(turn=Side.BLACK, roll=(5, 3), score=(6, 2), length=7, crawford=True)),
        ("cBEAAAAAAAAA", MatchState(offer="double", jacoby=True)),
        ("QRkAAAAAAAAA", MatchState(offer="beaver", cube=2, cube_owner=Side.BLACK, jacoby=True)),
        ("QkEAAAAAAAAA", MatchState(cube=4, cube_owner=Side.BLACK, resigner=Side.WHITE, resignation=2, jacoby=True)),
    ],
)
def test_match_ids_as_gnubg_writes_them(text, state):
    assert ids.from_match_id(text) == state
    assert ids.match_id(state) == text


def test_a_match_id_from_before_the_jacoby_bit_means_the_same():
    assert ids.from_match_id("QYkqASAAIAAA") == ids.from_match_id("QYkqASAAIAAE")


@pytest.mark.parametrize(
    "text",
    [
        f" {RACE_XGID}\r\n",
        RACE_XGID.removeprefix("XGID="),
        RACE_XGID.replace("XGID", "xgid"),
        RACE_XGID.removesuffix(":10"),
        f"{RACE_ID}:QQnlAGAAGAAE",
        f"QQnlAGAAGAAE:{RACE_ID}",
        f"{RACE_ID}== QQnlAGAAGAAA",
        f"GNUbg ID: {RACE_ID}:QQnlAGAAGAAE",
        f"Position ID: {RACE_ID} Match ID: QQnlAGAAGAAE",
        f" GNU Backgammon  Position ID: {RACE_ID}\n                 Match ID   : QQnlAGAAGAAE",
    ],
)
def test_ids_are_read_as_pasted(text):
    assert ids.read(text) == (Position.parse(RACE), RACE_STATE)


@given(positions(), states())
def test_both_formats_round_trip(position, state):
    expected = position, replace(state, turn=position.turn)
    assert ids.read(ids.gnu_id(position, state)) == expected
    assert ids.read(ids.xgid(position, state)) == expected


@given(states(), sides, st.integers(1, 3), st.sampled_from(["unstarted", "playing", "over", "resigned", "dropped"]))
def test_what_only_a_match_id_holds(state, resigner, resignation, game):
    state = replace(state, offer=None, resigner=resigner, resignation=resignation, game=game)
    assert ids.from_match_id(ids.match_id(state)) == state


def test_what_only_an_xgid_holds():
    text = f"XGID={START_BOARD}:1:1:-1:R:0:0:3:0:6"
    position, state = ids.read(text)
    assert (state.offer, state.jacoby, state.beavers, state.cube_limit) == ("raccoon", True, True, 64)
    assert ids.xgid(position, state) == text


def test_a_finished_game_round_trips():
    position = Position.parse("short 1/6:15 w").play("1/off", "21")
    assert ids.read(ids.gnu_id(position))[0] == ids.read(ids.xgid(position))[0] == position


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "is not an XGID"),
        (START_ID[:-1], "must have 14 characters, not 13"),
        ("4HPwATDgc_ABMA", "character 10, '_', is not"),
        ("4HPwATDgc/ABMB", "last character"),
        ("/////////////w", "80 checkers"),
        ("AAAAAAAAAAAAgA", "beyond the last point"),
        ("QYkqASAAIAAA", "Match ID, which holds no checkers"),
        (f"{START_ID}:QYkqASAAIAA", "Match ID .* must have 12 characters, not 11"),
        (f"{START_ID}:{match_key(2 << 4)}", "cube belongs to neither"),
        (f"{START_ID}:{match_key(5 << 8)}", "no game state 5"),
        (f"{START_ID}:{match_key(7 << 15 | 1 << 18)}", "1 to 6, not 7"),
        (f"{START_ID}:{match_key(3 << 15)}", "1 to 6, not 0"),
        (f"{START_ID}:{match_key(1 << 12 | 1 << 15 | 1 << 18)}", "once the dice are rolled"),
        (f"{START_ID}:{match_key(1 << 70)}", "last character"),
        (f"XGID={START_BOARD}:0:0:1", "10 fields .* not 4"),
        (f"XGID={START_BOARD}-:0:0:1:00:0:0:0:0:10", "26 characters, not 27"),
        (f"XGID=-z{START_BOARD[2:]}:0:0:1:00:0:0:0:0:10", "character 2 of the board, 'z'"),
        (f"XGID=A{START_BOARD[1:]}:0:0:1:00:0:0:0:0:10", "other side's bar"),
        (f"XGID={START_BOARD}:16:0:1:00:0:0:0:0:10", "cube's power of two"),
        (f"XGID={START_BOARD}:0:2:1:00:0:0:0:0:10", "owner must be 1, 0 or -1"),
        (f"XGID={START_BOARD}:0:0:0:00:0:0:0:0:10", "turn must be 1 or -1"),
        (f"XGID={START_BOARD}:0:0:1:70:0:0:0:0:10", "dice must be"),
        (f"XGID={START_BOARD}:0:0:1:00:-1:0:0:0:10", "a score must be"),
        (f"XGID={START_BOARD}:0:0:1:00:0:0:2:7:10", "Crawford flag"),
        pytest.param(f"XGID={START_BOARD}:0:0:1:00:0:0:0:{'9' * 5000}:10", "match length", id="huge"),
    ],
)
def test_a_malformed_id_says_what_is_wrong(text, complaint):
    with pytest.raises(NotationError, match=complaint):
        ids.read(text)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"XGID={START_BOARD[:-1]}A:0:0:1:00:0:0:0:0:10", "XGID .*: .*at most 15"),
        ("AQAAAAAAAgAAAA", "Position ID .*: .*both"),
    ],
)
def test_an_id_of_an_impossible_board_is_refused(text, complaint):
    with pytest.raises(InvalidPositionError, match=complaint):
        ids.read(text)


@given(st.sampled_from([RACE_XGID, RACE_ID, f"{RACE_ID}:QQnlAGAAGAAE", ""]), st.integers(0, 50), st.text(), st.data())
def test_damaged_text_gives_only_our_errors(text, at, junk, data):
    letter = data.draw(st.sampled_from("Aap/+-:09= "))
    for damaged in (text[:at] + junk + text[at:], text[:at] + letter + text[at + 1 :], text[:at]):
        for reader in (ids.from_xgid, ids.from_position_id, ids.from_match_id, ids.read):
            with suppress(NotationError, InvalidPositionError):
                assert reader(damaged) is not None


@pytest.mark.parametrize("write", [ids.position_id, ids.gnu_id, ids.xgid])
def test_long_games_have_no_ids(write):
    with pytest.raises(InvalidPositionError, match="for backgammon"):
        write(Position.start())


@pytest.mark.parametrize(
    "call",
    [
        lambda: ids.read(b"4HPwATDgc/ABMA"),
        lambda: ids.xgid(RACE),
        lambda: ids.xgid(Position.start("short"), (6, 5)),
        lambda: ids.match_id(None),
        lambda: MatchState(cube=2.0),
    ],
)
def test_wrong_types_are_type_errors(call):
    with pytest.raises(TypeError):
        call()


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"cube": 3}, "power of two"),
        ({"cube_owner": 2}, "owner"),
        ({"score": (0, -1)}, "a score must be at least 0"),
        ({"score": (1,)}, "White's points and Black's"),
        ({"roll": (7, 1)}, "1 to 6, not 7"),
        ({"offer": "otter"}, "the offer must be one of"),
        ({"game": "paused"}, "state of the game"),
        ({"resignation": 1}, "go together"),
        ({"crawford": True}, "no Crawford"),
        ({"length": 5, "jacoby": True}, "for money play"),
    ],
)
def test_an_impossible_state_is_refused(fields, complaint):
    with pytest.raises(NardyError, match=complaint):
        MatchState(**fields)


@pytest.mark.parametrize("fields", [{"score": (0, 32768)}, {"length": 32768}, {"cube": 2**16, "cube_limit": 2**16}])
@pytest.mark.parametrize("write", [ids.gnu_id, ids.xgid])
def test_a_state_that_an_id_cannot_hold_is_not_written(fields, write):
    state = MatchState(**fields)
    with pytest.raises(NardyError, match=r"3276[78]"):
        write(Position.start("short"), state)


@pytest.mark.parametrize(
    "text",
    [
        "Position-ID: 4HPkQSCw5+ABMA    Match-ID: cAmqACAACAAE",
        "GNUID=4HPkQSCw5+ABMA:cAmqACAACAAE",
        "gnu id = 4HPkQSCw5+ABMA:cAmqACAACAAE",
    ],
)
def test_captions_that_people_paste(text):
    assert ids.read(text) == ids.read("4HPkQSCw5+ABMA:cAmqACAACAAE")


def test_an_xgid_whose_cube_has_no_limit():
    _, state = ids.read("XGID=-a---BDaC---dDa--c-e----B-:2:1:1:42:1:2:0:9:0")
    assert (state.cube, state.cube_limit) == (4, 2**15)
