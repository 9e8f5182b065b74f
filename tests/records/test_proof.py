"""A report says yes only to what it has checked."""

import json
import tracemalloc

import pytest
from click.testing import CliRunner

from bideuchre import Game, HouseRule, ParseError, Record, Variant, presets, solver, validate_record
from bideuchre.cli import main
from bideuchre.records.referee import result
from tests.records.samples import FULL, HEADER, PLAYS, edited, pad, without
from tests.table import HANDS, after, codes


def at_first_lead(seed, variant="standard"):
    return after(Game(variant, seed=seed, dealer=3), "deal", "5 hearts", "pass", "pass", "pass")


def claimed(game, seat=0):
    return f"{Record.from_game(game)}Claimed: {game.names[seat]}\n"


def unproved(*given):
    report = validate_record(*given)
    assert report.ok
    return " ".join(sentence for deal in report.deals for sentence in deal.unproved)


@pytest.mark.parametrize("seed", range(24))
def test_a_false_claim_at_the_first_lead_is_a_problem(seed):
    report = validate_record(claimed(at_first_lead(seed)))
    assert codes(report) == ([] if seed == 20 else ["wrong_claim"])  # That one deal has them all.
    assert not report.deals[0].unproved


@pytest.mark.parametrize("seed", range(6))
def test_a_claim_holds_exactly_when_the_solver_gives_that_side_the_rest(seed):
    game, verdicts = at_first_lead(seed, "ontario"), set()
    for card in solver.best_line(game.deal):
        deal = game.deal
        still_to_take = solver.best_tricks(deal) - deal.tricks_won[0]
        for seat, holds in ((0, still_to_take == 8 - len(deal.tricks)), (1, still_to_take == 0)):
            assert validate_record(claimed(game, seat)).is_proved is holds
            verdicts.add(holds)
        game = game.apply(f"play {card}")
    assert verdicts == {True, False}


def test_a_claim_that_takes_too_much_work_is_unproved(monkeypatch):
    monkeypatch.setattr(result, "_WORK_FOR_A_CLAIM", 1)
    assert "claim" in unproved(claimed(at_first_lead(0)))


def test_the_work_is_limited_for_the_whole_record(monkeypatch):
    monkeypatch.setattr(result, "_WORK_ADDED_BY_A_CLAIM", 2)
    monkeypatch.setattr(result, "_WORK_FOR_A_RECORD", 100)
    header, deal = claimed(at_first_lead(0)).split("Deal 1")
    deals = validate_record(header + "".join(f"Deal {n}{deal}" for n in range(1, 5))).deals
    assert not deals[0].unproved
    header = header.replace("Players", "Rule: target = 9000\nRule: outright_target = 9999\nPlayers")
    deals = validate_record(header + "".join(f"Deal {n}{deal}" for n in range(1, 40))).deals
    assert "claim" in deals[-1].unproved[0]


def test_a_claim_of_more_cards_than_the_solver_takes_is_unproved():
    game = Game(Variant(copies=4, hand_size=24), seed=0, dealer=3)
    assert "claim" in unproved(claimed(after(game, "deal", "5 hearts", "pass", "pass", "pass")))


@pytest.mark.parametrize("score", ["Points: 5, 3", "Total: 5, 3"])
def test_no_tricks_beside_a_score_is_a_wrong_count_in_the_last_deal_too(score):
    deal = f"Contract: Ann 5 hearts; Took: 0, 0; {score}"
    assert codes(validate_record(pad(deal))) == ["wrong_trick_count"]
    assert codes(validate_record(pad(deal, "Contract: none"))) == ["wrong_trick_count"]


def test_no_tricks_beside_points_in_data():
    deal = {"contract": {"maker": 0, "bid": "5 hearts"}, "took": [0, 0], "points": [5, 3]}
    assert codes(validate_record(deal, "ontario")) == ["wrong_trick_count"]


class NeverPass(HouseRule):
    """The first player must bid."""

    def legal_calls(self, calls, auction, /):
        return calls if auction.history else calls[1:]


@pytest.mark.parametrize("contract", ["Ann 5 hearts; Took: 6", "none"])
def test_a_contract_alone_is_not_judged_by_a_rule_for_the_auction(contract):
    record = pad(f"Contract: {contract}")
    assert "NeverPass" in unproved(record, presets.ONTARIO.derive(house_rules=[NeverPass()]))
    assert not unproved(record)


def test_a_contract_that_needs_a_certain_auction_is_unproved_without_it():
    bids = [{"name": "Moon", "points": 12}, {"name": "Sun", "points": 24, "over_previous": True}]
    rules = presets.ONTARIO.derive(
        special_bids=bids, min_bid=4, stuck_bid=3, all_pass="dealer_bids"
    )
    assert "over the special bid" in unproved(pad("Contract: Ann Sun; Took: 8"), rules)
    assert "dealer" in unproved(pad("Contract: Ann 3; Took: 8"), rules)
    assert not unproved(pad("Dealer: Ann; Contract: Ann 3; Took: 8"), rules)


def test_a_dealer_without_seats_is_unproved():
    rows = "Dealer,Bidder,Bid,Tricks,Us,Them\nAnn,Us,5,6,6,2\nAnn,,pass,,6,2\n"
    report = validate_record(rows, "ontario")
    assert all("dealer" in deal.unproved[0] for deal in report.deals)
    assert "Deals 1 and 2: The dealer was not checked" in str(report)
    assert "dealer" in unproved(Record.parse(rows, variant="ontario"))


def test_a_first_lead_that_depends_on_an_unknown_dealer_is_unproved():
    record = pad("Contract: Ann 5 hearts; Trick 1: Bob JH, Cy QH, Dee AH, Ann QH; Took: 6")
    assert "first lead" in unproved(record, presets.ONTARIO.derive(first_lead="dealer_left"))


def test_a_misdeal_says_that_it_hides_a_mistake():
    assert "misdeal" in unproved(pad("Dealer: Dee; Bids: 5 hearts, 4 clubs; Misdeal"))
    assert validate_record(Record.from_game(at_first_lead(0).misdeal())).is_proved


def test_a_log_without_its_dealer_is_not_passed_unread():
    log = {
        "contract": {"maker": 0, "bid": "5 hearts"},
        "actions": [{"seat": 3, "action": "play JH"}],
    }
    assert [p.rule for p in validate_record(log, "ontario").problems] == ["dealer_unknown"]


@pytest.mark.parametrize(
    "record",
    [
        {"dealer": 0, "actions": []},
        {"dealer": 3, "hands": HANDS, "actions": ["5 hearts"]},
        without(FULL, "Trick 8", "Took", "Points", "Total"),
    ],
)
def test_a_deal_that_stops_early_is_unproved(record):
    assert "unfinished" in unproved(record, "ontario")


@pytest.mark.parametrize("record", [PLAYS, pad("Contract: Ann 5; Took: 6"), pad("Dealer: Ann")])
def test_a_shallow_check_is_not_a_proof_and_says_so(record):
    report = validate_record(record)
    assert (report.ok, report.is_proved, report.to_dict()["is_proved"]) == (True, False, False)
    assert "not checked" in str(report).splitlines()[-1]
    assert "not checked" in report._repr_html_()
    for options, status in (([], 0), (["--strict"], 1)):
        result = CliRunner().invoke(main, ["check", "-", *options], input=record)
        assert result.exit_code == status
        assert "not checked" in result.output.splitlines()[-1]


def test_a_whole_deal_is_proved():
    assert (validate_record(FULL).is_proved, str(validate_record(FULL))) == (True, "No problems.")
    result = CliRunner().invoke(main, ["check", "--strict", "-"], input=FULL)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "<stdin>: no problems.")
    assert not validate_record(edited(FULL, "Total: 6", "Total: 7")).is_proved
    assert not validate_record("").is_proved


def test_the_last_line_for_json_lines_counts_what_was_not_checked():
    lines = 2 * (json.dumps({"variant": "ontario", "dealer": 0, "actions": []}) + "\n")
    output = CliRunner().invoke(main, ["check", "-"], input=lines).output
    assert output.endswith("2 records, no problems found, but 2 not checked in full.\n")


@pytest.mark.parametrize("variant", [None, "ontario", presets.ONTARIO.derive(min_bid=3)])
def test_a_record_keeps_what_its_log_claims_under_any_variant(variant):
    entry = {"action": "5 hearts", "legal": ["pass"]}
    record = Record.parse({"variant": "ontario", "dealer": 3, "actions": [entry]})
    (problem,) = validate_record(record, variant).problems
    assert (problem.code, problem.field) == ("wrong_legal_actions", "actions[0]")
    assert codes(validate_record(record, "hoosier_3")) == ["unreadable"]


@pytest.mark.parametrize("rows", ["Ann,5,6,set,6,2", "Ann,5,6,made,6,2\nTotal,,,,9,9"])
def test_a_record_keeps_what_its_pad_claims(rows):
    text = f"{HEADER}Bidder,Bid,Tricks,Result,Ann & Cy total,Bob & Dee total\n{rows}\n"
    assert codes(validate_record(Record.parse(text))) == codes(validate_record(text))
    assert codes(validate_record(text)) == ["wrong_score"]


RESULT = {"contract": {"maker": 0, "bid": "5"}, "took": [6, 2]}
MANY = 30_000


@pytest.mark.parametrize(
    "record",
    [
        {"deals": [{}] * MANY + [RESULT]},
        {"deals": [{"contract": "none", "took": [1, 1]}] * 3000},
        {"dealer": 0, "actions": ["?"] * MANY},
        {"deals": [RESULT | dict.fromkeys(map(str, range(MANY)))]},
        HEADER + "Deal\n" * MANY + "Contract: none",
        HEADER + "Bidder,Bid,Tricks\n" + "".join(f"Ann,5,x{n}\n" for n in range(MANY)),
    ],
    ids=range(6),
)
def test_checking_stops_at_a_thousand_problems(record):
    tracemalloc.start()
    report = validate_record(record, "ontario")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (len(report.problems), report.problems[-1].code) == (1000, "too_large")
    assert "1,000 problems" in str(report)
    assert peak < 20 * 2**20


def test_a_record_that_was_not_read_to_its_end_is_refused():
    with pytest.raises(ParseError, match="1,000 problems"):
        Record.parse({"deals": [{}] * 2000 + [RESULT]}, variant="ontario")
