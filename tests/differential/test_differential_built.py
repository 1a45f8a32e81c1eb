"""Positions that Hypothesis builds, and shrinks if the engines disagree: validity, outcome, and the next stages."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nardy_reference import MIXES, RULE_SETS

from . import built, games

RULES = st.sampled_from(list(RULE_SETS)) | st.sampled_from(MIXES)


@pytest.mark.parametrize("builder", built.BUILDERS, ids=lambda builder: builder.__name__)
def test_built_positions_agree(builder):
    tally = Counter()

    @settings(max_examples=150, deadline=None)
    @given(RULES, st.sampled_from(games.ENDINGS), st.randoms(use_true_random=False))
    def compare(rules, ending, rng):
        tally["stages"] += len(games.built_game(rng, rules, ending, tally, builder))

    compare()
    assert tally["stages"] >= 50
