"""The match equity table."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from nardy_core import RULE_SETS, NardyError, Position, batch, bots
from nardy_core.bots import match_equity

KAZAROSS = Path("/usr/share/gnubg/met/Kazaross-XG2.xml")
AWAYS = range(1, 16)


def table(**terms):
    return np.array([[match_equity(away, other, **terms) for other in AWAYS] for away in AWAYS])


@pytest.mark.skipif(not KAZAROSS.exists(), reason="needs GNU Backgammon's tables")
def test_backgammon_is_near_the_published_table():
    before, after = (
        np.array([[float(cell.text) for cell in row] for row in ElementTree.parse(KAZAROSS).iterfind(f"{part}/row")])
        for part in ("pre-crawford-table", "post-crawford-table")
    )
    assert table() == pytest.approx(before[:15, :15], abs=0.012)
    assert [match_equity(away, 1, post_crawford=True) for away in AWAYS] == pytest.approx(after[0, :15], abs=0.012)


@pytest.mark.parametrize("ending", ["normal", "draw", "giveaway"])
@pytest.mark.parametrize("rules", [*(rules.name for rules in RULE_SETS), "classic+koks", "hypergammon"])
def test_the_sides_chances_add_up_and_every_point_helps(rules, ending):
    chances = table(rules=rules, ending=ending)
    assert chances + chances.T == pytest.approx(1)
    assert (np.diff(chances, axis=0) < 0).all()


def test_the_crawford_game_at_two_away_by_hand():
    """The trailer needs a mars now, or an oin and then the last game, in which he has Black."""
    chances = bots.chances(batch.pack([Position.start("classic")]), depth=2)[0]
    expected = chances[1] + chances[0] * chances[3:6].sum()
    assert match_equity(2, 1, rules="classic", white=True) == pytest.approx(expected, abs=1e-5)
    assert match_equity(1, 2, rules="classic", white=False) == pytest.approx(1 - expected, abs=1e-5)


def test_giveaway_is_a_race_of_single_points():
    assert match_equity(3, 2, ending="giveaway") == pytest.approx(5 / 16)


def test_white_matters_only_where_colours_alternate():
    assert match_equity(1, 1, rules="classic", white=True) > 0.55
    assert match_equity(3, 5, white=True) == match_equity(3, 5, white=False)


def test_a_match_may_be_of_any_length():
    chances = [match_equity(away, 120) for away in range(120, 140)]
    assert np.diff(chances) == pytest.approx(np.diff(chances).mean(), rel=0.3)
    assert 0.49 < match_equity(10**6 + 1, 10**6) < 0.5
    assert 0 <= match_equity(10**6, 1) < match_equity(10**6, 10**6 - 5000) < 0.1


@pytest.mark.parametrize(
    ("aways", "terms", "message"),
    [
        ((0, 3), {}, "away must be"),
        ((3, -1), {}, "other_away must be"),
        ((3, 2), {"post_crawford": True}, "a side needs 1 point"),
        ((3, 2), {"rules": "chess"}, "chess"),
    ],
)
def test_an_impossible_score_is_refused(aways, terms, message):
    with pytest.raises(NardyError, match=message):
        match_equity(*aways, **terms)
