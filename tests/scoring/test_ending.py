from hypothesis import given
from hypothesis import strategies as st

from bideuchre import Contract, Outcome, Standing, presets
from bideuchre.scoring.scorer import leaders, totals_that_play_on
from bideuchre.testing import strategies


@given(strategies.variants(draws=True), st.integers(1, 20), st.data())
def test_no_deal_ends_the_game_at_totals_that_play_on(variant, deals_played, data):
    if not (totals := totals_that_play_on(variant, deals_played)):
        assert deals_played >= variant.deal_limit
        return
    teams = range(variant.teams)
    scores = tuple(data.draw(st.sampled_from([totals[0], totals[-1]])) for _ in teams)
    outcome = Outcome(
        contract=Contract(maker=0, tricks=1),
        makers=0,
        tricks_won=tuple(1 for _ in teams),
        made=data.draw(st.booleans()),
    )
    before = (totals[0],) * variant.teams
    standing = Standing(scores=scores, before=before, outcome=outcome, deals_played=deals_played)
    assert not leaders(variant, standing)


def test_the_totals_that_play_on_stop_just_short_of_each_ending():
    assert totals_that_play_on(presets.HOOSIER.derive(losing_score=-20), 1) == range(-19, 32)
