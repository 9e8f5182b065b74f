"""Whatever a record says is still there after it is written in another form."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bideuchre import Game, InvalidDeal, Record, presets, validate_record
from bideuchre.records.text.lines import KEYWORDS
from bideuchre.testing import strategies
from tests.records.samples import FULL, HEADER, without
from tests.records.test_data_out import PAD, SCHEMA
from tests.table import HANDS, after, codes, played_on

CHOICES = ["may_go_alone", {"rule": "defenders_may_fold", "each": True, "after_exchange": True}]
VARIANTS = strategies.variants(house_rules=True, table_rules=True) | st.sampled_from(
    [*presets.ALL, presets.KITTY.derive(house_rules=CHOICES)]
)


def whole_report(source):
    """All of it but what tells the forms apart: where a problem is, and how to mend it."""
    report = validate_record(source).to_dict()
    # Text reports lines that are unreadable for one cause just once.
    report["problems"] = {
        (each["code"], None if each["code"] == "unreadable" else each["deal"], each["trick"])
        for each in report["problems"]
    }
    for deal in report["deals"]:
        deal["unproved"] = [sentence.split(". ")[0] for sentence in deal["unproved"]]
    return report | {"columns": None}


def as_json(record):
    SCHEMA.validate(data := json.loads(json.dumps(record.to_dict())))
    return data


@settings(max_examples=120)
@given(VARIANTS.flatmap(lambda each: strategies.games(each, rulings=True)), st.integers())
def test_a_record_with_lines_left_out_has_the_same_report_in_every_form(game, seed):
    header, first, deals = str(Record.from_game(game)).partition("\nDeal ")
    rng = random.Random(seed)
    chance = rng.choice([0.02, 0.1, 0.4])
    kinds = rng.sample(["Hand", "Bids", "Discard", "Give", "Trump", "Trick", "Took", "Dealer"], 2)
    if rng.random() < 0.5:
        deals = with_contract_lines(game, deals)
    lines = without(deals, *kinds[: rng.randrange(3)] or ["-"]).split("\n")
    kept = [line for line in lines if ":" not in line or rng.random() > chance]
    text = header + first + "\n".join(kept)
    record, report = Record.parse(text), whole_report(text)
    assert whole_report(str(record)) == report
    assert whole_report(as_json(record)) == report
    try:
        pad = record.to_csv()
    except InvalidDeal:
        assert report["problems"]
        return
    has_a_row = any(deal["dealer_name"] or deal["points"] for deal in report["deals"])
    if has_a_row and not report["problems"]:
        assert validate_record(pad).to_rows() == validate_record(text).to_rows()


def with_contract_lines(game, deals):
    parts = deals.split("\nDeal ")
    for place, deal in enumerate(game.deals):
        if contract := deal.auction.contract:
            parts[place] += f"\nContract: {game.names[contract.maker]} {contract}"
    return "\nDeal ".join(parts)


@pytest.mark.parametrize(
    "lines",
    [
        without(FULL, "Variant", "Players", "Bids") + "Contract: Ann 5 hearts",
        "Trump: hearts\nTrick 5: Bob JD, Cy AH, Dee JD, Ann KS",
        "Contract: Ann 5 hearts\nHand Ann: JD ...\nTook: 6, 2",
        "Contract: Ann 5 hearts\nTrick 1: JH AH AH KH",
        "Dealer: Dee\nBids: 5 hearts, p, p, p\nTrick 1: JH AH AH KH -> Bob",
        "Dealer: Dee\nBids: 5 hearts, 4 clubs, 6 spades, p\nTook: 9",
        "Contract: ?\nTotal: 3, 4",
        "Contract: none\nDeclared: Bob fold",
        "Bidder,Bid,Tricks,Result\nAnn,5 hearts,6,set",
        "Bidder,Bid,Tricks,Us,Them\nAnn,5 hearts,6,6,2\nTotal,,,7,2",
    ],
    ids=range(10),
)
def test_a_mistake_or_a_fragment_has_a_place_in_text_and_in_data(lines):
    record, report = Record.parse(HEADER + lines), whole_report(HEADER + lines)
    assert whole_report(str(record)) == whole_report(as_json(record)) == report
    assert Record.parse(record.to_dict()).to_dict() == record.to_dict()


def test_a_kitty_deal_without_its_discards_keeps_its_bids_and_tricks():
    game = played_on(Game("kitty", seed=1), 1, limit=70)
    text = without(str(Record.from_game(game)), "Discard")
    deal = Record.parse(text).to_dict()["deals"][0]
    assert (len(deal["bids"]), len(deal["tricks"]), "actions" in deal) == (4, 11, False)
    assert {"contract", "took"} <= deal.keys()


@pytest.mark.parametrize(
    ("deal", "field"),
    [
        ({"dealer": 0, "actions": ["pass"], "bids": ["pass"]}, "bids"),
        ({"dealer": 0, "bids": ["pass", "play JS"]}, "bids[1]"),
        ({"trump": "hearts", "tricks": [{"cards": "JS QS", "seats": [0]}]}, "tricks[0]"),
        ({"trump": "hearts", "tricks": [{"card": "JS"}]}, "tricks[0]"),
        ({"contract": "none", "made": "yes"}, "made"),
    ],
)
def test_a_mistake_in_the_parts_of_a_deal_has_its_path(deal, field):
    (problem,) = validate_record(deal, "ontario").problems
    assert (problem.code, problem.field) == ("unreadable", field)


@pytest.mark.parametrize(
    "pad",
    [
        PAD,
        "Variant:,Ontario\nDealer,Bidder,Bid,Tricks,Ann & Cy,Bob & Dee\nCy,Ann,5H,6,6,2\nAnn,,,,,",
        "Variant:,Kitty 3\nBidder,Bid,Tricks,A total,B total,C total\nA,3H,3,3,2,2\n?,?,?,5,5,5",
    ],
    ids=range(3),
)
def test_a_pad_has_the_same_rows_in_every_form(pad):
    record, rows = Record.parse(pad), validate_record(pad).to_rows()
    for form in (record.to_csv(), str(record), as_json(record)):
        assert validate_record(form).to_rows() == rows
        assert validate_record(Record.parse(form).to_csv()).to_rows() == rows


@pytest.mark.parametrize("keyword", KEYWORDS)
def test_a_player_may_have_the_name_of_any_keyword(keyword):
    variant = presets.ONTARIO.derive(house_rules=[{"rule": "defenders_may_fold", "each": True}])
    game = Game(variant, dealer=3, names=[keyword.capitalize(), "Bob", "Cy", "Dee"])
    game = after(game.deal_cards(HANDS), "Moon hearts", "declare fold", "decline").concede(0)
    game = after(game.deal_cards(HANDS).misdeal().deal_cards(HANDS), "Moon high", "decline")
    data = Record.from_game(game.resign(0)).to_dict() | {"teams": ["Us", "Them"], "note": "AS"}
    record = Record.parse(data | {"date": "today"})
    for form in (str(record), record.to_csv()):
        report = validate_record(form)
        assert (report.problems, report.to_rows()) == ((), validate_record(record).to_rows())


@pytest.mark.parametrize("below_the_deal", [False, True])
def test_any_number_of_notes_reads_back(below_the_deal):
    notes = "".join(f"Note: Contract: number {n}; Bid, Tricks {'x' * 40}\n" for n in range(500))
    deal = "Deal 1\nContract: Ann 5 hearts\nTook: 6, 2\n"
    record = Record.parse(HEADER + (deal + notes if below_the_deal else notes + deal))
    for form in (str(record), record.to_csv(), record.to_dict()):
        assert (codes(report := validate_record(form)), report.scores) == ([], (6, 2))
        assert str(Record.parse(form)).count("x" * 40) == 500


@given(st.text(st.characters(), max_size=20))
def test_a_second_date_stays_in_a_pad_whatever_it_says(text):
    deal = {"contract": "none", "date": f"today\n{text}"}
    record = Record.parse({"deals": [deal]}, variant="ontario")
    assert Record.parse(record.to_csv()).to_csv() == record.to_csv()


def test_rows_with_very_many_keys_are_refused():
    rows = [{"Bid": "pass", f"Key {n}": 1} for n in range(5000)]
    assert "100 different keys" in str(validate_record(rows, "ontario"))
