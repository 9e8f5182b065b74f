import json

import pytest

from bideuchre import Record, analyse, solver
from tests.records.samples import FULL, PLAYS, pad, reneged, without
from tests.records.test_referee import deal_with_moves


@pytest.mark.parametrize("text", [FULL, PLAYS], ids=["hands", "plays"])
def test_a_deal_is_analysed_from_its_hands_or_from_all_its_tricks(run, text):
    result = run("analyse", "--json", "-", stdin=text)
    right = analyse(Record.parse(FULL).to_game().deal).to_dict()
    assert (result.exit_code, json.loads(result.stdout)["analysis"]) == (0, right)


def test_the_discards_are_taken_as_they_were_made(run):
    text = deal_with_moves("ontario", "alone 2 H")
    right = analyse(Record.parse(text).to_game().deal).best_tricks
    cut = without(text, "Trick", "Took", "Points", "Total")
    assert (
        json.loads(run("analyse", "--json", "-", stdin=cut).stdout)["analysis"]["best_tricks"]
        == right
    )


def test_hands_alone_give_the_table_and_what_it_assumes(run):
    output = run("analyse", "-", stdin=FULL[: FULL.index("Bids")]).output
    assert all(said in output for said in ("clubs  diamonds", "assumes open hands"))


def test_what_cannot_be_analysed_says_why(run):
    result = run("analyse", "-", stdin=pad("Contract: Ann 5; Took: 6"))
    assert (result.exit_code, "needs all the tricks" in result.output) == (2, True)
    assert "no answer after 1 " in run("analyse", "--max-work", "1", "-", stdin=FULL).output
    assert "only up to" in run("analyse", "-", stdin=reneged(FULL)).output


def test_a_solver_that_is_not_compiled_is_mentioned(run, monkeypatch):
    monkeypatch.setattr(solver, "COMPILED", False)
    assert "not compiled" in run("analyse", "-", stdin=FULL).stderr


def test_the_dealer_is_not_guessed_where_it_decides_the_lead(run):
    hands = without(FULL, "Dealer", "Bids", "Trick", "Took", "Points", "Total")
    result = run("analyse", "-", stdin=f'Rule: first_lead = "dealer_left"\n{hands}')
    assert (result.exit_code, "who leads" in result.output) == (2, True)
