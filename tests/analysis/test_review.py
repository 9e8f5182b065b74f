import json

from bideuchre import Deal, Variant, analyse, solver
from tests.table import after, ontario, played_on, texts, won_with

RULES = Variant(players=2, hand_size=2, special_bids=[])


def ending(*cards):
    """Ann makes two only by drawing Bob's trump before she cashes her ace."""
    deal = Deal(RULES, ["JH AS", "9H 9C"], dealer=1, names=["Ann", "Bob"])
    return after(won_with(deal, "2 hearts"), *(f"play {card}" for card in cards))


def test_a_slip_is_named_with_what_it_cost_and_what_was_better():
    found = analyse(ending("AS", "9H"))
    (slip,) = found.slips
    assert (found.best_tricks, found.could_make, texts(found.line[0].cards)) == (
        2,
        True,
        ["JH", "9H"],
    )
    assert str(slip) == "In trick 1 Ann led AS, which cost a trick and the contract. Better was JH."


def test_a_defender_can_slip_too():
    slips = analyse(ending("AS", "9C")).slips
    assert [(slip.seat, slip.cost, texts(slip.better)) for slip in slips] == [
        (0, 1, ["JH"]),
        (1, 1, ["9H"]),
    ]
    assert "let the makers home" in slips[1].message


def test_the_slips_account_for_the_result():
    for seed in range(5):
        deal = played_on(ontario("5H", "p", "p", "p"), seed)
        found = analyse(deal)
        swing = sum(slip.cost * (1 if slip.seat % 2 else -1) for slip in found.slips)
        assert found.best_tricks + swing == deal.tricks_won[0]


def test_with_no_play_there_is_the_table_of_tricks():
    found = analyse(ontario())
    assert (found.could_make, found.table) == (None, solver.trick_table("ontario", ontario().dealt))
    assert len(json.loads(json.dumps(found.to_dict()))["table"]) == 20
