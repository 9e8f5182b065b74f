from collections import Counter
from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from bideuchre import Bid, Deck, Discard, Give, NameTrump, Pass, Play, StartDeal, Trump
from bideuchre.testing._variants import variants
from tests.table import played_on, shuffled_deal, states


@given(variants(), st.integers())
def test_cards_are_conserved(variant, seed):
    for deal in states(shuffled_deal(variant, seed), seed):
        played = [action.card for _, action in deal.history if isinstance(action, Play)]
        now = Counter(chain(*deal.hands, deal.face_down, played))
        assert now == Counter(chain(*deal.dealt, deal.kitty))


@given(variants(), st.integers())
def test_a_deal_ends(variant, seed):
    assert played_on(shuffled_deal(variant, seed), seed, limit=500).is_over


@given(variants(), st.integers())
def test_check_agrees_with_legal_actions(variant, seed):
    trumps = (None, *Trump)
    actions = [StartDeal(), Pass(), *map(NameTrump, Trump)]
    actions += [Bid(tricks, trump) for tricks in range(variant.hand_size + 2) for trump in trumps]
    actions += [Bid(special=bid.name, trump=t) for bid in variant.special_bids for t in trumps]
    actions += [kind(card) for kind in (Discard, Give, Play) for card in set(Deck(variant))]
    for deal in states(shuffled_deal(variant, seed), seed, limit=20):
        assert set(filter(deal.is_legal, actions)) == set(deal.legal_actions())
