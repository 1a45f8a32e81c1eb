"""What a released version stored must open for ever: never change a line of the golden file."""

import json
import pickle

import pytest

from nardy_core import RULE_SETS, InvalidPositionError, Position
from places import GOLDEN

STORED = json.loads((GOLDEN / "positions-v1.json").read_text())
HOUSE = json.loads((GOLDEN / "house-rules-v1.json").read_text())


@pytest.mark.parametrize(("text", "packed"), (STORED["positions"] | HOUSE["positions"]).items())
def test_text_and_bytes_of_version_1(text, packed):
    assert Position.parse(text).to_bytes().hex() == packed
    assert str(Position.from_bytes(bytes.fromhex(packed))) == text


def test_the_golden_file_pins_every_rule_set_id():
    assert {text.split()[0] for text in STORED["positions"]} == {rules.name for rules in RULE_SETS}


def test_the_golden_file_pins_every_house_rule():
    pinned = {name for text in HOUSE["positions"] for name in text.split()[0].split("+")[1:]}
    assert pinned == {name for rules in RULE_SETS for name in rules.fitting_house_rules}


def test_pickles_of_version_1():
    start = Position.start("short")
    wanted = [start, start.find_play("8/5 6/5", (3, 1)), start.begin((3, 1)).step("8/5")]
    assert pickle.loads(bytes.fromhex(STORED["pickle"])) == wanted


def test_the_bytes_are_laid_out_as_documented():
    position = Position.parse("crazy 24:2,1:3/2 b ending=giveaway owed=5,5 inherited=yes cancelled=yes rolls=3/5")
    white = 3 | 2 << 92 | 2 << 100 | 5 << 104 | 1 << 112 | 2 << 114 | 1 << 116
    black = 1 << 4 | 5 << 104 | 2 << 107 | 1 << 110 | 1 << 111
    assert int.from_bytes(position.to_bytes(), "little") == white | black << 128


@pytest.mark.parametrize("bit", [103, 127, 231, *range(242, 256)])
def test_reserved_bits_are_refused(bit):
    packed = int.from_bytes(Position.parse("classic 24:14,18/24:14,13 w").to_bytes(), "little")
    with pytest.raises(InvalidPositionError, match="reserved bits"):
        Position.from_bytes((packed | 1 << bit).to_bytes(32, "little"))


@pytest.mark.parametrize(("byte", "value", "cause"), [(13, 10, "rule set id"), (14, 2, "version"), (14, 13, "ending")])
def test_unknown_codes_are_refused(byte, value, cause):
    packed = bytearray(Position.start("short").to_bytes())
    packed[byte] = value
    with pytest.raises(InvalidPositionError, match=cause):
        Position.from_bytes(packed)


def test_a_packed_position_has_32_bytes():
    with pytest.raises(InvalidPositionError, match="32 bytes, not 31"):
        Position.from_bytes(bytes(31))
