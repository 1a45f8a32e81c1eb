import pickle

import pytest

from nardy_core import IllegalPlayError, NotationError, Position, Step

parse = Position.parse
START = "classic 24:15/24:15 w"


@pytest.mark.parametrize(
    ("text", "roll", "spellings", "written"),
    [
        (START, "65", ["24/13", "24/18/13", "19/13 24/19", "24-18, 18-13", "\t24/18\xa018/13\n"], "24/13"),
        (START, "66", ["24/18 24/18", "24/18(2)", "24/18 (2)"], "24/18(2)"),
        ("classic 6:2/6:5 w", "65", ["6/off 6/1", "6/1 6/0", "6/OFF 6/1", "6/o 6/1"], "6/1 6/off"),
        ("classic 3/6:5 w", "61", ["3/off", "3/2/off"], "3/off"),
        ("short bar,13/6:5 w", "31", ["bar/22 13/12", "13/12 25/22", "Bar/22 13/12", "b/22 13/12"], "bar/22 13/12"),
        ("short 13/22,18 w", "64", ["13/7*/3*", "13/7/3", "13/7*7/3"], "13/7*/3*"),
        ("short 13/22,18 w", "64", ["13/3", "13/3*", "13/9/3"], "13/3*"),
        ("short 13/18 w", "64", ["13/7*/3", "13/3*"], "13/7*/3"),
        ("short 7:4/20 w", "22", ["7/5*(4)", "7/5(4)*", "7/5(3) 7/5*"], "7/5*(4)"),
        ("short 8,6/20 w", "31", ["6/5* 8/5", "8/5* 6/5*"], "8/5* 6/5"),
        ("short 24:2/6:2 w", "33", ["24/21/18(2)", "24/18 24/18"], "24/18(2)"),
        ("tbilisi 24:4,6:11/24:4,6:11 w", "66", ["", "pass", "Cannot Move", "-"], "pass"),
    ],
)
def test_spellings_of_one_play(text, roll, spellings, written):
    position = parse(text)
    (play,) = {position.find_play(spelling, roll) for spelling in spellings}
    assert play in position.plays(roll)
    assert str(play) == written


@pytest.mark.parametrize(
    ("text", "roll", "play", "rule"),
    [
        (START, "65", "24/18 24/19", r"only one checker may leave the head \(24/19\)"),
        (START, "33", "24/21(3) 21/18", "only two checkers may leave the head"),
        (START, "65", "24/18", "as many dice as possible"),
        (START, "65", "pass", "as many dice as possible"),
        (START, "65", "24/14", "do not fit the dice"),
        (START, "11", "24/19", "do not fit the dice"),
        (START, "65", "18/24 24/19", "only forwards"),
        (START, "65", "24/18 13/8", r"no checker to move \(13/8\)"),
        (START, "65", "24/13*", "no blot"),
        (START, "66", "24/12", r"the point is closed \(18/12\)"),
        ("classic 24:15/24:14,4 w", "53", "24/21", "must be the larger"),
        ("classic 24:11,23,22,21,20/24:15 w", "41", "24/19", "wall of six points"),
        ("sport 24:11,23,22,21,20/24:15 w", "55", "24/4", r"no step may leave a wall.*\(24/19\)"),
        ("fevga 24:15/24:15 w", "65", "24/18 24/19", "until the first has passed"),
        ("fevga 24:10,23,22,21,20,5/24:14,2 w", "51", "24/19 5/4", "starting quarter"),
        ("fevga 24:8,16,11,10,9,8,7,6/24:15 w", "21", "16/13", "directly in front of all 15"),
        ("classic 13,6/6 w", "65", "6/off 13/8", "all checkers at home"),
        ("classic 5:2,2/6 w", "64", "2/off 5/1", "only from the highest"),
        ("crazy 5,2/6 w", "62", "5/off 2/off", "exact die"),
        ("crazy 9,5/6 w", "21", "9/7 5/4", r"no checker may move inside home \(5/4\)"),
        ("crazy-gulbar 5,2/6 w", "21", "2/off 5/4", "inside home once all are home"),
        ("crazy-gulbar 24:14,20/24:15 w owed=2,2,2,2 head-spent=yes", None, "24/22 20/14", "in a whole run"),
        ("short bar,13/6:5 w", "31", "13/9", "on the bar must enter first"),
        ("short 24/6:5,4,2 w", "31", "24/20", "the point between must be written"),
    ],
)
def test_an_illegal_play_names_the_rule_that_it_breaks(text, roll, play, rule):
    with pytest.raises(IllegalPlayError, match=rule):
        parse(text).play(play, roll)


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("24/x", "at 'x': expected a point"),
        ("24/18 é", "at 'é': expected a point"),
        ("24/", "at its end"),
        ("24", "expected '/'"),
        ("26/20", "at '26/20'"),
        ("24/" + "9" * 5000, "expected a point"),
        ("24/18(0)", "a number of checkers"),
        ("24/18(2", "a number of checkers"),
        ("24/18(16) 18/12", "too many steps"),
        ("24/23/22(9)", "too many steps"),
        ("24/18\0", "expected a point"),
        ("\ud800", "expected a point"),
    ],
)
def test_unreadable_notation_names_the_place(play, cause):
    with pytest.raises(NotationError, match=cause):
        Position.start().play(play, (6, 5))


def test_every_play_is_read_back_from_its_notation(situations):
    for position, roll in situations[:500]:
        for play in position.plays(roll)[:20]:
            assert position.play(str(play), roll) == position.play(play, roll) == play.position
        assert pickle.loads(pickle.dumps(play)) == play


def test_steps_mark_hits_and_name_the_bar_and_off():
    assert parse("short bar/3 w").find_play("bar/22*/21", "31").steps == (Step(25, 22, 3, True), Step(22, 21, 1))
    assert parse("classic 5,2/6 w").find_play("5/off 2/1", "61").steps == (Step(5, 0, 6), Step(2, 1, 1))


def test_a_play_object_is_checked_too():
    start = Position.start()
    (play,) = start.plays((6, 5))
    with pytest.raises(IllegalPlayError, match="belongs to another position"):
        play.position.play(play, (6, 5))
    with pytest.raises(IllegalPlayError, match="do not fit the dice"):
        start.play(play, (6, 4))
    with pytest.raises(TypeError, match="as a str"):
        start.play(0, (6, 5))
