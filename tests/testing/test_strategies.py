from contextlib import suppress
from enum import StrEnum

import attrs
import pytest
from hypothesis import Phase as Stage
from hypothesis import find, given, settings
from hypothesis.errors import InvalidArgument, NoSuchExample

from bideuchre import Deck, Phase, Scorer, Variant, presets, validate_deal, validate_hand
from bideuchre.testing import LAW_NAMES, check_variant, strategies
from tests.table import each_preset


def sample(strategy, size):
    drawn = []

    @settings(max_examples=size, derandomize=True, phases=[Stage.generate])
    @given(strategy)
    def draw(value):
        drawn.append(value)

    draw()
    return drawn


def reaches(strategy, kind_of, kinds):
    """Whether each kind comes up within 500 examples."""
    wanted = set(kinds)
    hunt = settings(max_examples=500, derandomize=True, phases=[Stage.generate])
    with suppress(NoSuchExample):
        find(strategy, lambda value: wanted.discard(kind_of(value)) or not wanted, settings=hunt)
    return not wanted


def test_the_small_strategies_give_valid_values():
    kitty = presets.KITTY
    assert set(sample(strategies.cards(kitty), 50)) == set(Deck(kitty))
    assert all(validate_hand(kitty, hand) for hand in sample(strategies.hands(kitty), 10))
    assert all(validate_deal(kitty, *dealt) for dealt in sample(strategies.dealt_cards(kitty), 10))
    assert all(Scorer(kitty).score(c, (11, 0)) for c in sample(strategies.contracts(kitty), 20))
    assert reaches(strategies.tricks(kitty), lambda trick: len(trick.cards), range(5))
    assert all(trick.is_over for trick in sample(strategies.tricks(complete=True), 10))


@pytest.mark.parametrize("phase", Phase)
def test_deals_and_games_come_at_the_chosen_phase(phase):
    assert {game.phase for game in sample(strategies.games(phase=phase), 8)} == {phase}
    if phase is not Phase.DEAL:
        assert {deal.phase for deal in sample(strategies.deals(phase=phase), 8)} == {phase}


@pytest.mark.parametrize("phase", ["give", "deal", "bidding"])
def test_a_phase_that_cannot_come_is_refused(phase):
    with pytest.raises(InvalidArgument):
        strategies.deals("hoosier", phase=phase)


@each_preset
def test_deals_reach_each_special_bid_made_and_set_and_a_round_of_passes(variant):
    def kind(deal):
        if all(str(call) == "pass" for _, call in deal.auction.history[: variant.players - 1]):
            return "dealer" if deal.contract else "thrown in"
        return deal.contract.special, deal.score.made

    kinds = [(bid, made) for bid in (None, *variant.special_bids) for made in (True, False)]
    kinds += ["thrown in" if variant.all_pass == "redeal" else "dealer"]
    assert reaches(strategies.deals(variant, phase="over"), kind, kinds)


def test_deals_reach_the_top_of_a_chain_of_bids():
    chain = [{"name": f"Moon {n}", "points": 9, "over_previous": n > 0} for n in range(3)]
    deals = strategies.deals(presets.KITTY_3.derive(special_bids=chain), phase="play")
    assert reaches(deals, lambda deal: deal.contract.bid.special, ["Moon 2"])


def test_games_reach_each_ending():
    def ending(game):
        row = game.sheet.rows[-1]
        if (
            row.made
            and row.scores[row.makers] - row.points[row.makers] < 52 <= row.scores[row.makers]
        ):
            return "target"
        return (
            "outright" if max(row.scores) >= 60 else "losing" if min(row.scores) <= -30 else "limit"
        )

    variant = Variant(hand_size=4, losing_score=-30, deal_limit=20)
    games = strategies.games(variant, phase="over")
    assert reaches(games, ending, ["target", "outright", "losing", "limit"])


def test_variants_vary_in_every_field():
    drawn = sample(strategies.variants(jokers=True, draws=True, house_rules=True), 100)
    fixed = [
        name for name in attrs.fields_dict(Variant) if len({getattr(v, name) for v in drawn}) < 2
    ]
    assert fixed == ["name"]


def test_failures_shrink_to_small_cases():
    quickly = settings(phases=[Stage.generate, Stage.shrink])
    variant = find(strategies.variants(), lambda v: v.kitty_size > 0, settings=quickly)
    assert (variant.players, variant.hand_size, variant.special_bids) == (2, 1, ())
    game = find(
        strategies.games("kitty_3"), lambda game: game.deal.contract is not None, settings=quickly
    )
    assert (game.scores, game.deal.contract.tricks, game.deal.tricks) == ((0, 0, 0), 1, ())


def test_a_failing_example_is_shown_briefly_and_as_a_record():
    @given(strategies.deals("ontario", phase="play"))
    def nobody_bids(deal):
        assert deal.contract is None

    with pytest.raises(AssertionError) as caught:
        nobody_bids()
    shown = "\n".join(caught.value.__notes__)
    assert "Bids: 1 clubs, pass, pass, pass" in shown
    assert len(shown) < 2000


def test_jokers_and_draws_come_only_when_asked_for():
    assert {(v.jokers, v.ties) for v in sample(strategies.variants(), 100)} == {(0, "play_on")}


def test_variants_reach_every_choice():
    drawn = sample(strategies.variants(jokers=True, draws=True), 200)
    for name in attrs.fields_dict(Variant):
        if isinstance(choice := getattr(drawn[0], name), StrEnum):
            assert {getattr(variant, name) for variant in drawn} == set(type(choice))


def test_deals_reach_a_match_a_stuck_bid_and_a_second_round():
    def kind(deal):
        bids = [call for _, call in deal.auction.history if call.type == "bid"]
        if len(bids) > 1 and bids[-1].special and bids[-1].special == bids[-2].special:
            return "match"
        return "stuck" if bids[-1].tricks == 2 else "late" if len(deal.auction.history) > 5 else ""

    variant = presets.MORE.derive(stuck_bid=2, dealer_may_match="special", auction_style="twice")
    assert reaches(strategies.deals(variant, phase="play"), kind, ["match", "stuck", "late"])


def test_rulings_come_only_when_asked_for_and_then_each_does():
    assert not any(game.rulings for game in sample(strategies.games("ontario"), 20))
    kinds = ["claim", "concede", "settle", "renege", "misdeal", "adjust", "resign"]
    games = strategies.games("ontario", rulings=True)
    assert reaches(games, lambda game: game.rulings and game.rulings[0].type, kinds)


def test_a_law_of_ones_own_meets_rulings_unless_they_are_turned_off():
    laws, skip = [lambda game: not game.rulings], LAW_NAMES
    check_variant("kitty_3", laws=laws, skip=skip, examples=10, rulings=False)
    with pytest.raises(AssertionError):
        check_variant("kitty_3", laws=laws, skip=skip, examples=10)
