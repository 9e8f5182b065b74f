"""A `Trump:` line changes the trump only where the rules ask the maker to name one."""

from tests.records.samples import found, pad


def test_an_exchange_gives_the_maker_no_new_choice_of_trump():
    deal = "Dealer: Dee; Bids: Alone 2 hearts, pass, pass, pass; Trump: {}; Took: 8, 0"
    assert found(pad(deal.format("hearts"))) == []
    assert [code for code, _ in found(pad(deal.format("spades")))] == ["wrong_phase"]
