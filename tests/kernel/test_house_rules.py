"""A worked example of each house rule, and how they are named."""

import pickle

import pytest

from nardy_core import RULE_SETS, IllegalPlayError, InvalidPositionError, NotationError, Position, rule_set
from nardy_core.position import every_mix, rule_set_of_mix

from .helpers import after, results


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Classic+Walls-Home+KOKS", "classic+koks+walls-home"),
        ("длинные нарды + free head", "classic+free-head"),
        ("backgammon+no_koks+nackgammon", "short+nackgammon+no-koks"),
        ("Hypergammon", "short+hypergammon"),
        ("nackgammon+no-koks", "short+nackgammon+no-koks"),
    ],
)
def test_any_spelling_gives_one_name(written, name):
    rules = rule_set(written)
    assert Position.start(written).rules == rules.name == name
    assert "+".join([rules.base.name, *rules.house_rules]) == name
    assert rules.base in RULE_SETS
    assert rule_set(rules.russian) == pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("fevga+kox", "unknown house rule 'kox': fevga takes koks$"),
        ("classic+", "unknown house rule '': classic takes clean-steps, .*, walls-home$"),
        ("+koks", "unknown rule set '.koks'"),
        ("short+koks", "koks does not apply to short: short takes hypergammon, nackgammon, no-koks$"),
        ("sport+clean-steps", "clean-steps does not apply to sport: sport takes first-roll-any"),
        ("tbilisi+free-head", "does not apply"),
        ("classic+koks+koks", "koks is named twice"),
        ("classic+free-head+first-roll-any", "first-roll-any and free-head exclude each other"),
        ("classic+walls-free+koks+clean-steps", "clean-steps and walls-free exclude each other"),
        ("hypergammon+nackgammon", "hypergammon and nackgammon exclude each other"),
    ],
)
def test_a_wrong_name_is_refused_with_those_that_fit(name, message):
    with pytest.raises(NotationError, match=message):
        Position.start(name)


def test_bytes_hold_exactly_the_mixes_that_have_names():
    def is_valid(rule_set_id, house):
        packed = 1 | rule_set_id << 104 | 1 << 112 | house << 117 | 1 << 128
        try:
            return bool(Position.from_bytes(packed.to_bytes(32, "little")))
        except InvalidPositionError:
            return False

    assert {index | house << 21 for index in range(10) for house in range(2048) if is_valid(index, house)} == {
        *every_mix()
    }


def test_text_and_bytes_keep_every_mix():
    for mix in every_mix():
        position = Position.start(rule_set_of_mix(mix).name).plays("2-2")[0].position
        assert Position.parse(str(position)) == Position.from_bytes(position.to_bytes()) == position


@pytest.mark.parametrize(
    ("rules", "left_on_the_head"),
    [
        ("classic", [14, 14, 13, 13, 14, 13]),
        ("classic+first-roll-none", [14] * 6),
        ("crazy+first-roll-none", [14] * 6),
        ("classic+first-roll-any", [13] * 6),
        ("sport+first-roll-any", [14] * 6),
        ("classic+free-head", [11] * 6),
        ("crazy+free-head", [11] * 6),
    ],
)
def test_the_head_on_whites_first_doubles(rules, left_on_the_head):
    start = Position.start(rules)
    fewest = [min(play.position.checkers(0)[24] for play in start.plays((die, die))) for die in range(1, 7)]
    assert fewest == left_on_the_head


def test_a_state_that_cannot_matter_is_not_recorded():
    assert str(Position.parse("classic+first-roll-none 24:15/24:15 w rolls=1/0")).endswith(" w")
    assert str(after("crazy+free-head 24:15/24:15 w", "2-1: 24/21")).endswith("rolls=1/0")
    assert str(after("crazy-gulbar+free-head 24:15/24:15 w", "2-2: 24/22(4)")).endswith("owed=3,3,3,3")
    with pytest.raises(InvalidPositionError, match="never under free-head"):
        Position.parse("crazy-gulbar+free-head 24:11,22:4/24:15 w owed=3,3,3,3 head-spent=yes")


@pytest.mark.parametrize(
    ("rules", "theirs", "is_allowed"),
    [
        ("classic", "24:15", False),
        ("classic+walls-free", "24:15", True),
        ("classic", "24:14,7", True),
        ("classic+walls-home", "24:14,7", False),
        ("classic+walls-home", "12:15", False),
        ("classic+walls-home", "24:14,6", True),
        ("classic+walls-home", "24:14", True),
    ],
)
def test_who_must_have_passed_a_wall(rules, theirs, is_allowed):
    wall = "6,5,4,3,2,1"
    assert (wall in results(f"{rules} 9,5,4,3,2,1/{theirs} w", "2-1")) is is_allowed
    if not is_allowed:
        with pytest.raises(InvalidPositionError, match="a wall of six points may not stand"):
            Position.parse(f"{rules} {wall}/{theirs} w")


@pytest.mark.parametrize(
    ("rules", "theirs", "why"),
    [("classic", "19:15", "with all 15 opposing"), ("gulbar+walls-home", "19:14,7", "until an opposing checker")],
)
def test_clean_steps_ban_a_wall_in_passing(rules, theirs, why):
    board = f"12,5,4,3,2,1/{theirs} w"
    assert results(f"{rules} {board}", "6-6") == {"3,2,1"}
    with pytest.raises(IllegalPlayError, match=f"no step may leave a wall {why}"):
        Position.parse(f"{rules}+clean-steps {board}").play("12/6 6/off 5/off 4/off", "6-6")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("classic -/19,6:14 b", "mars"),
        ("classic+koks -/19,6:14 b", "koks"),
        ("fevga+koks -/18,6:14 b", "mars"),
        ("classic+koks -/24,6:13 b", "oin"),
        ("short+no-koks -/bar,6:14 b", "mars"),
        ("short+hypergammon -/19,6:2 b", "koks"),
        ("short+hypergammon -/6:3 b", "mars"),
        ("short+hypergammon -/24:2 b", "oin"),
        ("short+hypergammon+no-koks -/24:3 b", "mars"),
    ],
)
def test_results(text, kind):
    assert Position.parse(text).outcome() == (0, kind, ["oin", "mars", "koks"].index(kind) + 1)


def test_the_other_starts():
    assert str(Position.start("nackgammon")).split()[1].split("/") == ["24:2,23:2,13:4,8:3,6:4"] * 2
    assert str(Position.start("hypergammon")) == "short+hypergammon 24,23,22/24,23,22 w"


@pytest.mark.parametrize("count", [4, 15, 16])
def test_hypergammon_has_three_checkers(count):
    with pytest.raises(InvalidPositionError, match=r"at most 3 checkers in hypergammon \(Black\)"):
        Position({6: 3}, {6: count}, rules="hypergammon")
