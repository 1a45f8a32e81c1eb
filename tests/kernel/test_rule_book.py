"""The table of rule sets in docs/rules.md says what the package does."""

import pytest

import nardy_core as nardy
from places import DOCS

BOOK = (DOCS / "rules.md").read_text(encoding="utf-8")
TABLE = BOOK.split("## The ten rule sets")[1].split("\n\n")[1]
ROWS = [[cell.strip(" `") for cell in line.split("|")[1:5]] for line in TABLE.splitlines()[2:]]
HOUSE_TABLE = BOOK.split("## House rules")[1].split("| House rule |")[1].split("\n\n")[0]


def test_the_house_rules_are_listed_with_their_rule_sets():
    names = [rules.name for rules in nardy.RULE_SETS]
    for rules in nardy.RULE_SETS:
        cells = [line.split("|")[1:3] for line in HOUSE_TABLE.splitlines()[2:]]
        fitting = [
            name.strip(" `")
            for name, games in cells
            if f"`{rules.name}`" in games or ("long games" in games and rules.name in names[:-1])
        ]
        assert sorted(fitting) == list(rules.fitting_house_rules)


def test_the_table_lists_every_rule_set():
    assert [row[:3] for row in ROWS] == [[rules.name, rules.russian, rules.ukrainian] for rules in nardy.RULE_SETS]


@pytest.mark.parametrize(("name", "russian", "ukrainian", "side"), ROWS, ids=[row[0] for row in ROWS])
def test_each_name_starts_its_game(name, russian, ukrainian, side):
    for alias in (name, russian, ukrainian, russian.upper(), ukrainian.title()):
        assert str(nardy.Position.start(alias)) == f"{name} {side}/{side} w"
