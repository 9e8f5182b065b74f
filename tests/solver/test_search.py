"""The solver against plain minimax on the engine's own play, compiled and not."""

import os
import pickle
import random
import runpy
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bideuchre import BidEuchreError, Code, Deck, Problem, Trump, Variant, presets, solver
from bideuchre.solver import Position, cores
from bideuchre.solver.core import transposition_table as table
from bideuchre.solver.session import Session
from bideuchre.testing import strategies
from tests.table import HANDS, after, codes, ontario, refusal, shuffled_deal, won_with


@pytest.fixture(params=["in use", "plain"], scope="module")
def either_core(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "plain":
            patch.setattr(cores, "IN_USE", cores.PLAIN)
        yield


def minimax(position):
    """The makers' tricks after each legal card."""
    variant = position.variant
    makers = variant.team_of(position.maker)

    @cache
    def after_card(play, card):
        later = play.after(card)
        won = len(later.taken) > len(play.taken) and variant.team_of(later.leader) == makers
        if later.to_act is None:
            return int(won)
        later.taken = ()  # So that equal endings are worked out once.
        best = max if variant.team_of(later.to_act) == makers else min
        return won + best(after_card(later, card) for card in later.legal())

    start = Session(position).play
    return {card: after_card(start, card) for card in start.legal()}


def some_position(rng, most_cards=12, most_tricks=5):
    players, teams = rng.choice(
        [(2, 2), (3, 3), (4, 2), (4, 2), (4, 2), (4, 4), (5, 5), (6, 2), (6, 3), (8, 2)]
    )
    ranks, copies, jokers = (
        rng.choice(["J A", "J Q K A", "9 10 J Q K A"]),
        rng.randint(1, 4),
        rng.random() < 0.2,
    )
    size = max(
        1,
        min(
            most_cards // players + (players > 4),
            most_tricks,
            4 * len(ranks.split()) * copies // players,
        ),
    )
    variant = Variant(
        players=players,
        teams=teams,
        ranks=ranks,
        copies=copies,
        hand_size=size,
        special_bids=[],
        jokers=int(jokers),
        allow_high=not jokers,
        allow_low=not jokers,
    )
    hands = [
        list(hand) for hand in Deck(variant).shuffled(seed=rng.random().hex()).deal(dealer=0).hands
    ]
    maker, trump = rng.randrange(players), rng.choice(variant.trumps)
    absent = [s for s in range(maker % teams, players, teams) if s != maker] * (rng.random() < 0.25)
    defenders = [seat for seat in range(players) if seat % teams != maker % teams]
    absent += rng.sample(defenders, rng.randrange(len(defenders))) * (rng.random() < 0.25)
    seats = [seat for seat in range(players) if seat not in absent]
    where = {"trump": trump, "maker": maker, "leader": rng.choice(seats), "sitting_out": absent}
    play = Session(Position(variant, hands, **where)).play
    for _ in range(rng.randrange(len(seats)) * (rng.random() < 0.4)):
        card = rng.choice(play.legal())
        hands[play.to_act].remove(card)
        play = play.after(card)
    return Position(variant, hands, trick=play.cards, **where)


@settings(max_examples=max(200, settings().max_examples))
@given(st.integers())
def test_every_card_is_worth_what_minimax_says(either_core, seed):
    position = some_position(random.Random(seed))
    right = minimax(position)
    assert solver.tricks_by_card(position) == right
    assert solver.best_tricks(position) == (max if Session(position).is_makers_turn else min)(
        right.values()
    )


@pytest.mark.parametrize("seed", range(30))
def test_the_proofs_cut_no_answer_off_in_larger_positions(seed, monkeypatch):
    """Minimax is too slow here, so the check is a search in which every rank is decisive."""
    position = some_position(random.Random(seed), most_cards=20, most_tricks=7)
    quickly = solver.tricks_by_card(position)
    monkeypatch.setattr(cores, "IN_USE", cores.PLAIN)
    monkeypatch.setattr(cores.Search, "_refuted_with", lambda self, card: 0)
    monkeypatch.setattr(cores.Search, "_no_better_than", lambda self, card: 0)
    monkeypatch.setattr(cores.Search, "_count_sure_tricks", lambda self, need: table.UNKNOWN)
    store = table.TranspositionTable.store

    def store_exactly(self, need, made):
        self.board.decisive = int("7fff" * 4, 16)
        store(self, need, made)

    monkeypatch.setattr(table.TranspositionTable, "store", store_exactly)
    assert solver.tricks_by_card(position) == quickly


def test_ci_has_the_compiled_core():
    assert solver.COMPILED or not os.environ.get("CI")


def test_both_cores_agree_on_whole_deals(monkeypatch):
    deals = [
        won_with(shuffled_deal(presets.MORE, seed), f"3 {trump}")
        for seed, trump in enumerate(Trump)
    ]

    def answers():
        return [(solver.best_line(deal), solver.playouts(deal, 20, seed=1)) for deal in deals]

    in_use = answers()
    monkeypatch.setattr(cores, "IN_USE", cores.PLAIN)
    assert answers() == in_use
    monkeypatch.setattr(table, "MOST_ENTRIES", 50)  # A table that keeps filling up is only slower.
    assert [solver.best_line(deal) for deal in deals[:2]] == [line for line, _ in in_use[:2]]


@pytest.mark.parametrize(("built_from", "is_used"), [("older sources", False), (None, True)])
def test_only_an_editable_install_checks_its_binary_against_the_source(
    monkeypatch, built_from, is_used
):
    compiled = pytest.importorskip("bideuchre.solver._compiled")
    monkeypatch.setattr(compiled, "FINGERPRINT", built_from)
    assert (cores.compiled_core() is not None) == is_used


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_an_editors_lock_file_is_not_taken_for_a_source(tmp_path):
    shutil.copytree(Path(cores.__file__).parent, tmp_path, dirs_exist_ok=True)
    (tmp_path / "core" / ".#board.py").symlink_to("someone@somewhere.1234")
    assert runpy.run_path(tmp_path / "core_sources.py")["fingerprint"]() == cores.fingerprint()


@settings(max_examples=40)
@given(strategies.deals(st.sampled_from([presets.ONTARIO, presets.KITTY_3]), phase="play"))
def test_the_best_line_replays_to_the_best_tricks(deal):
    end = after(deal, *(f"play {card}" for card in solver.best_line(deal)))
    assert end.is_over
    assert end.tricks_won[end.score.makers] == solver.best_tricks(deal) == solver.best_tricks(end)


def test_playouts_are_as_even_as_choices_among_the_legal_cards(either_core):
    # The ace wins only if it is led. Leading the nine first loses the lead, and the ace is thrown.
    rules = Variant(players=2, hand_size=3, special_bids=[])
    position = Position(rules, ["AS 9H 9H", "AH KH QH"], trump="high", maker=0, leader=0)
    counts = solver.playouts(position, 4000, seed=1)
    assert (sum(counts), counts[2:], counts[1] / 4000) == (
        4000,
        (0, 0),
        pytest.approx(0.5, abs=0.03),
    )


def test_the_table_of_tricks_has_each_maker_and_trump():
    found = solver.trick_table("ontario", HANDS)
    assert len(found) == 20
    assert found[1, Trump.CLUBS] == solver.best_tricks(ontario("p", "1C", "p", "p"))


def test_a_cap_on_work_gives_an_error_and_never_a_guess(either_core):
    deal = won_with(shuffled_deal(presets.STANDARD), "6 hearts")
    error = refusal(solver.best_tricks, deal, max_work=50)
    assert (type(error), codes(error)) == (solver.TooMuchWork, ["too_large"])


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_stops_a_search_that_would_take_hours():
    rules = Variant(
        players=8, ranks="2 3 4 5 6 7 8 9 10 J Q K A", copies=3, hand_size=15, special_bids=[]
    )
    position = Position(
        rules, Deck(rules).shuffled(seed=1).deal(dealer=0).hands, trump="H", maker=0, leader=0
    )
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        solver.best_tricks(position, max_work=10**8)
    signal.signal(signal.SIGINT, before)


def test_threads_do_not_share_a_search():
    deals = [won_with(shuffled_deal(presets.ONTARIO, seed), "3H") for seed in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.tricks_by_card, deals)) == list(
            map(solver.tricks_by_card, deals)
        )


SOUND = {
    "hands": ["JH AS", "JD", "QH KS", "AH QS"],
    "trump": "H",
    "maker": 0,
    "leader": 1,
    "trick": "KH",
}


@pytest.mark.parametrize(
    ("changes", "problems"),
    [
        (
            {"trump": "low", "maker": 4, "trick": "9H"},
            ["trump_not_allowed", "no_such_seat", "not_in_deck"],
        ),
        ({"hands": ["JH JH", "JH", "QH", "AH QS"]}, ["too_many_copies", "wrong_card_count"]),
        ({"hands": ["JH AS", "JD", "QH", "AH QS"], "trick": "KH KS"}, ["must_follow_suit"]),
        ({"hands": ["JH", "??", "", "XX"]}, ["unreadable", "unreadable"]),
        ({"hands": ["JH"]}, ["wrong_card_count"]),
        ({"sitting_out": [0]}, ["out_of_turn"]),
        ({"trick": "KH KH KD KD"}, ["wrong_card_count"]),
    ],
)
def test_an_impossible_position_gets_every_problem(changes, problems):
    assert codes(refusal(Position, "ontario", **SOUND | changes)) == problems


def test_a_hand_too_large_or_a_deal_not_in_play_is_refused():
    big = won_with(shuffled_deal(Variant(players=2, hand_size=16, special_bids=[])), "1H")
    assert codes(refusal(solver.best_tricks, big)) == ["too_large"]
    assert codes(refusal(solver.best_tricks, ontario())) == ["wrong_phase"]


@pytest.mark.parametrize("kind", BidEuchreError.__subclasses__())
def test_every_error_can_come_back_from_another_process(kind):
    error = kind(Problem(Code.TOO_LARGE, "Too much."))
    assert pickle.loads(pickle.dumps(error)).problems == error.problems


def test_the_table_is_under_64_mb_and_far_less_for_an_ending():
    def table_for(seats, tricks):
        board = cores.PLAIN.board([[*range(tricks)]] * seats, [1, 0], 0)
        made = table.TranspositionTable(board, None)
        return made.first_entry.nbytes + made.links.nbytes + made.bodies.nbytes

    assert table_for(4, 15) < 63e6  # The caches take less than 1 MB more.
    assert table_for(4, 3) < 1e5
