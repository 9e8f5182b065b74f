"""A state that is printed or logged gives away no card."""

from bideuchre import Deck, Game
from tests.table import states, won_with


def test_a_game_and_its_deal_show_no_card_in_any_phase():
    start = won_with(Game("kitty", seed=1).apply("deal"), "6H")
    spellings = {spell(card) for card in Deck("kitty") for spell in (str, repr)}
    for game in states(start, limit=10):
        shown = repr((game, game.deal))
        assert not any(card in shown for card in spellings)


def test_a_shuffled_deck_does_not_show_its_order():
    assert repr(Deck("ontario").shuffled(seed=1)) == repr(Deck("ontario").shuffled(seed=2))
