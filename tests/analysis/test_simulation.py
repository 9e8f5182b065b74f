import json
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from bideuchre import Estimate, presets, simulate
from bideuchre.analysis.estimate import mean_of, share, student_t
from bideuchre.bots import HeuristicBot, RandomBot
from tests.table import refusal

SHORT = presets.KITTY_3.derive(target=8)


class Meek:
    def choose(self, view):
        return view.legal_actions[0]


def test_any_executor_gives_the_same_figures():
    alone = simulate(SHORT, games=25, seed=3)
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn"))):
        with pool:
            assert simulate(SHORT, games=25, seed="3", executor=pool) == alone
    assert simulate(SHORT, games=25, seed=4).bids != alone.bids
    assert json.loads(json.dumps(alone.to_dict()))["games"] == 25


def test_games_are_bounded_and_the_unfinished_are_counted():
    ticks = []
    result = simulate(SHORT, games=12, bots=Meek(), max_deals=5, progress=ticks.append)
    assert (result.unfinished, result.deals, result.thrown_in.value, sum(ticks)) == (12, 60, 1, 12)
    assert (result.deals_per_game, result.made, result.first_dealer_wins) == (None, None, None)


def test_figures_that_the_rules_fix_come_out_so():
    # The stuck dealer bids 1 in the only deal, and only the makers can gain or lose.
    variant = SHORT.derive(
        all_pass="dealer_bids", deal_limit=1, defenders_score="never", players=2, teams=2
    )
    result = simulate(variant, games=40, bots=Meek())
    assert (result.deals_per_game.value, result.thrown_in.value) == (1, 0)
    assert [bid.contracts for bid in result.bids] == [40] + [0] * 7
    assert result.first_dealer_wins == result.made == result.bids[0].made


def test_intervals_match_the_textbook():
    assert (share(20, 100).low, share(20, 100).high) == pytest.approx((0.1334, 0.2888), abs=1e-4)
    # 2, 4 and 6 have a standard deviation of 2.
    reach = 4.3027 * 2 / 3**0.5
    assert mean_of(12, 56, 3) == Estimate(
        value=4, low=pytest.approx(4 - reach), high=pytest.approx(4 + reach)
    )


@pytest.mark.parametrize(
    "options",
    [
        {"games": 0},
        {"max_deals": True},
        {"bots": HeuristicBot},
        {"bots": [RandomBot()]},
        {"executor": True},
        {"progress": True},
    ],
)
def test_a_bad_option_is_refused_with_its_name(options):
    assert [p.field for p in refusal(simulate, SHORT, **options).problems] == list(options)


@pytest.mark.parametrize(
    ("freedom", "t"),
    [(1, 12.706), (4, 2.776), (5, 2.571), (7, 2.365), (9, 2.262), (30, 2.042), (10**6, 1.96)],
)
def test_students_t_is_as_in_the_tables(freedom, t):
    assert student_t(freedom) == pytest.approx(t, abs=0.002)


def test_an_error_from_progress_cancels_the_games_to_come():
    begun = []

    class Counting(Meek):
        def choose(self, view):
            begun.extend([1] * (view.ply == 0))
            return super().choose(view)

    def give_up(_):
        raise TimeoutError

    with ThreadPoolExecutor(1) as pool, pytest.raises(TimeoutError):
        simulate(SHORT, games=10**12, bots=Counting(), executor=pool, progress=give_up)
    assert 1 <= len(begun) < 100


def test_a_dask_client_is_told_what_to_pass():
    class Client:
        def map(self, function, items):
            return [object() for _ in items]

        def get_executor(self):
            raise NotImplementedError

    assert "client.get_executor()" in str(refusal(simulate, SHORT, games=1, executor=Client()))
