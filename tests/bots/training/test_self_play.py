"""What games against itself give a network to learn from."""

import numpy as np
import pytest

from nardy_core import Position, batch, bots
from nardy_core.bots.networks.families import family_bit
from nardy_core.bots.networks.layers import SIDES_SWAPPED
from nardy_core.bots.networks.network import shipped_evaluator
from nardy_core.bots.training.self_play import SelfPlay
from nardy_core.position import Variant


def lessons(rules, carry, all_rolls):
    variant = Variant.of(Position.start(rules))
    return SelfPlay(variant, np.random.default_rng(1), 1).play(
        shipped_evaluator(family_bit(variant)), 4, carry, all_rolls
    )


def for_mover(rows, chances):
    return np.where(batch.turns(rows)[:, None], chances[:, SIDES_SWAPPED], chances)


@pytest.mark.parametrize("rules", ["short", "gulbar"])
def test_rivals_are_different_plays_that_are_nearly_as_good(rules):
    rows, _, are_rivals = lessons(rules, 0, True)
    made, rivals = rows.reshape(-1, 2)[are_rivals].T
    assert len(made) > 100
    assert (made != rivals).all()
    assert (batch.turns(made) == batch.turns(rivals)).all()
    assert np.quantile(np.abs(bots.network(made) - bots.network(rivals)), 0.99) <= 0.06


def test_each_position_of_a_couple_gets_its_own_search():
    rows, targets, _ = lessons("short", 0, True)
    searched = for_mover(rows, bots.chances(rows, depth=1))
    np.testing.assert_allclose(targets[:, :3].sum(1), searched[:, :3].sum(1), atol=1e-3)


def test_rivals_share_the_error_that_is_carried_back():
    (_, plain, are_rivals), (_, carried, _) = (lessons("short", carry, True) for carry in (0, 0.5))
    made, rivals = (carried - plain)[:, 0].reshape(-1, 2)[are_rivals].T
    assert np.abs(made - rivals).mean() < 0.1 * np.abs(made).mean()


def test_targets_of_one_roll_are_too_noisy_for_rivals():
    rows, targets, are_rivals = lessons("classic", 0.7, False)
    assert (len(rows), len(targets), are_rivals.any()) == (2 * len(are_rivals), len(rows), False)
