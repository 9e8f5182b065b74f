import json

import pytest

from bideuchre import Depth, Game, Record, presets, validate_record
from bideuchre.records.report import sheet_rows
from tests.records.samples import FULL, PLAYS, edited, found, pad, reneged, without
from tests.table import codes, played_on, refusal, texts, won_with

RESULTS = without(
    edited(FULL, "Bids: 5 hearts, pass, pass, pass", "Contract: Ann 5"), "Hand", "Trick"
)
both_depths = pytest.mark.parametrize("text", [FULL, PLAYS], ids=["hands", "plays"])


@pytest.mark.parametrize(("text", "depth"), [(FULL, 1), (PLAYS, 2), (RESULTS, 3)])
def test_a_legal_deal_is_clean_at_each_depth(text, depth):
    report = validate_record(text)
    (deal,) = report.deals
    assert (report.ok, deal.depth, deal.tricks_won, report.scores) == (True, depth, (6, 2), (6, 2))
    assert json.loads(json.dumps(report.to_dict()))["deals"][0]["depth"] == depth


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("Variant: Ontario", "Format: 6", "newer_format", 1),
        ("Variant: Ontario", "Variant: Ontaro", "unknown_variant", 1),
        ("Variant: Ontario", "", "unknown_variant", 1),
        ("Dee\n\n", "Dee\nRule: copies = 9\n", "invalid_variant", 3),
        ("Dee\n\n", "Dee\nRule: min_bid = 6\n", "bid_not_allowed", 10),
        ("KS QC QC", "KS QC 9C", "not_in_deck", 6),
        ("KS QC QC", "KS QC", "wrong_card_count", 6),
        ("KS QC QC", "KS QC QC AC", "wrong_card_count", 6),
        ("QS AC JC", "QS AC QC", "too_many_copies", 9),
        ("5 hearts, pass", "5 hearts, 5 spades", "bid_too_low", 10),
        ("5 hearts", "5 low", "trump_not_allowed", 10),
        ("5 hearts", "Bob 5 hearts", "out_of_turn", 10),
        ("pass, pass, pass", "pass, pass, pass, 6 hearts", "wrong_phase", 10),
        ("pass, pass, pass", "pass", "wrong_phase", 11),
        ("5 hearts", "pass", "wrong_phase", 11),
        ("Took", "Contract: Bob 5 hearts\nTook", "wrong_contract", 19),
        ("Took", "Contract: Ann 5 spades\nTook", "wrong_contract", 19),
        ("Took", "Trump: spades\nTook", "wrong_phase", 19),
        ("Took", "Discard: QC\nTook", "wrong_phase", 19),
        ("Took", "Renege: Bob\nTook", "no_renege", 19),
        ("Took", "Trick: AS AS JS JS\nTook", "wrong_trick_count", 19),
        ("Trick 3: AS KS KS QS -> Cy", "", "wrong_trick_count", 14),
        ("AS KS KS QS", "KS KS KS QS", "card_not_held", 13),
        ("AS KS KS QS", "AS KS KS", "wrong_card_count", 13),
        ("JS JS QS -> Ann", "JS JS", "wrong_card_count", 18),
        ("KS QS -> Cy", "KS QS -> Dee", "wrong_winner", 13),
        ("Took: 6, 2", "Took: 5, 3", "wrong_trick_count", 19),
        ("Points: 6, 2", "Points: 5, 2", "wrong_score", 20),
        ("Total: 6, 2", "Total: 6, 3", "wrong_score", 21),
        ("Total: 6, 2", "Winner: Ann", "wrong_winner", 21),
    ],
)
def test_one_slip_is_one_problem_on_its_line(old, new, code, line):
    assert found(edited(FULL, old, new)) == [(code, line)]


@both_depths
def test_a_renege_is_found_with_its_proof_and_its_ruling(text):
    report = validate_record(reneged(text))
    (problem,) = report.problems
    assert (problem.code, problem.line, problem.deal) == ("must_follow_suit", 12, 1)
    assert (problem.trick, problem.seat, texts(problem.cards)) == (2, 1, ["JD"])
    assert "JD, and played it in trick 7" in problem.message
    assert "Ann and Cy 6, Bob and Dee 0" in problem.message
    assert (report.scores, report.deals[0].ruling.points) == ((6, 2), (6, 0))


def test_a_renege_in_an_unfinished_deal_shows_only_with_the_hands():
    cut = [text[: text.index("Trick 3")] for text in (reneged(FULL), reneged(PLAYS))]
    assert [found(text) for text in cut] == [[("must_follow_suit", 12)], []]


def test_one_hand_left_out_is_worked_out_from_the_others():
    text = without(reneged(FULL), "Hand Bob")
    assert found(text[: text.index("Trick 3")]) == [("must_follow_suit", 12)]


@both_depths
def test_a_caught_renege_is_scored_by_the_ruling_and_the_deal_may_stop(text):
    text = reneged(text)
    stopped = text[: text.index(" JH KH")] + "\nRenege: Bob\nPoints: 5, 0"
    finished = without(text, "Points", "Total") + "Renege: Bob"
    reports = [validate_record(stopped), validate_record(finished)]
    assert [(report.problems, report.scores) for report in reports] == [((), (5, 0)), ((), (6, 0))]


def test_the_first_of_two_caught_reneges_decides():
    assert validate_record(pad("Contract: Ann 5; Renege: Cy; Renege: Bob")).scores == (-5, 0)


def test_a_card_seen_too_often_is_not_also_a_renege():
    assert found(edited(PLAYS, "JH QH AH QH", "JH QS AH QH")) == [("too_many_copies", 18)]


@both_depths
def test_after_a_trick_given_to_the_wrong_player_the_tables_claim_goes(text):
    report = validate_record(edited(text, "JS QS -> Ann", "JS QS -> Bob", *("6, 2", "5, 3") * 3))
    assert (codes(report), report.scores) == (["wrong_winner"], (5, 3))


def test_where_bids_and_contract_differ_the_one_that_fits_the_play_goes():
    text = edited(FULL, "5 hearts, pass, pass, pass", "5 spades, p, p, p\nContract: Ann 5 hearts")
    assert (found(text), validate_record(text).scores) == ([("wrong_contract", 11)], (6, 2))


def test_the_wrong_taker_leads_the_next_trick():
    text = edited(
        FULL, "AD -> Ann", "AD -> Bob", "AS JS JS QS", "JS JS QS AS", *("6, 2", "5, 3") * 3
    )
    assert found(text) == [("wrong_winner", 17)]


@pytest.mark.parametrize("third", ["Cy", "Bob"], ids=["by the claim", "by the rotation"])
def test_a_wrong_dealer_is_reported_once(third):
    text = pad(*(f"Dealer: {name}; Contract: none" for name in ("Dee", "Bob", third)))
    assert found(text) == [("wrong_dealer", 7)]


THREE_DEALS = str(Record.from_game(played_on(Game("kitty", seed=1, dealer=3), limit=165)))


@pytest.mark.parametrize("later_dealers", ["", "Dealer: Player [12]"], ids=["written", "left out"])
def test_a_wrong_first_dealer_is_one_problem_and_the_cards_say_who_dealt(later_dealers):
    text = edited(
        without(THREE_DEALS, later_dealers or "-"), "Dealer: Player 4", "Dealer: Player 3"
    )
    report = validate_record(text)
    assert [(p.code, p.line, p.expected) for p in report.problems] == [("wrong_dealer", 6, 3)]
    assert report.scores == validate_record(THREE_DEALS).scores


def test_a_deal_out_of_turn_shows_without_a_dealer_line():
    again = without(FULL[FULL.index("Dealer") :], "Dealer", "Total")
    report = validate_record(f"{FULL}Deal 2\n{again}")
    assert [(p.code, p.line, p.expected) for p in report.problems] == [("wrong_dealer", 22, 3)]
    assert report.scores == (12, 4)


def test_new_hands_open_a_deal_whose_line_is_missing():
    text = without(THREE_DEALS, "Dealer: Player [12]", "Deal 2")
    report = validate_record(text)
    assert (codes(report), report.scores) == (["unreadable"], validate_record(THREE_DEALS).scores)


def test_a_wrong_card_in_a_lone_hand_is_not_also_a_renege():
    start = "Hand Bob: AD JS JS QS QS KS KS AS; Contract: Ann 5H; Trick: KD JS QD QD"
    assert found(pad(start)) == [("must_follow_suit", 6)]
    # Bob plays AC, so AD may have been written for it.
    assert found(pad(f"{start}; Trick: KC AC QC QC")) == [("card_not_held", 7)]


def test_a_wrong_sum_is_reported_where_it_was_made_and_the_report_adds_up():
    text = pad(*(f"Contract: Ann 5; Took: 6, 2; Total: {t}" for t in ("7, 2", "13, 4", "19, 6")))
    assert (found(text), validate_record(text).scores) == ([("wrong_score", 6)], (18, 6))


def test_checking_resumes_at_the_next_deal_from_the_claims():
    text = edited(FULL, "KS QC QC", "KS QC") + "Deal 2\nContract: Bob 4\nTook: 4, 4\nTotal: 10, 7"
    assert found(text) == [("wrong_card_count", 6), ("wrong_score", 25)]
    assert validate_record(text).scores == (10, 6)


def test_totals_that_a_broken_deal_lost_are_taken_from_the_next_claim():
    text = pad("Contract: Ann 9", "Contract: Ann 5; Took: 6, 2; Total: 20, 9")
    assert (found(text), validate_record(text).scores) == ([("bid_not_allowed", 4)], (20, 9))


def test_a_deal_after_the_win_is_reported_once():
    text = pad(*["Contract: Ann Moon; Took: 8, 0"] * 5)
    report = validate_record(text)
    assert (found(text), report.scores, report.winning_team) == ([("game_over", 12)], (72, 0), 0)


def test_playing_on_because_of_a_wrong_sum_is_no_second_problem():
    moon = "Contract: Ann Moon; Took: 8, 0"
    text = pad(moon, moon, f"{moon}; Total: 27, 0", f"{moon}; Total: 51, 0")
    assert found(text) == [("wrong_score", 12)]


def test_start_and_adjust_count_towards_the_win():
    text = pad("Contract: Ann 5; Took: 6, 2; Points: 6, 2; Adjust: 2, -1; Total: 52, 1; Winner: Cy")
    report = validate_record(f"Start: 44, 0\n{text}")
    assert (report.problems, report.scores, report.winning_team) == ((), (52, 1), 0)


def test_only_the_last_deal_may_be_unfinished():
    assert found(pad("Contract: Ann 5")) == []
    assert found(pad("Contract: Ann 5", "Contract: Bob 5")) == [("wrong_trick_count", 3)]
    assert found(pad("Contract: Ann 5H; Trick: JH QH AH QH; Points: 6, 2")) == [
        ("wrong_trick_count", 6)
    ]


def test_took_is_the_evidence_when_tricks_are_missing():
    text = without(FULL, "Trick [4-8]")
    assert (found(text), validate_record(text).deals[0].depth) == ([], Depth.RESULTS)
    assert found(edited(text, "Took: 6, 2", "Took: 2, 6")) == [("wrong_trick_count", 19)]


def test_a_stuck_dealer_cannot_throw_the_deal_in():
    assert found("Contract: none", variant="more") == [("dealer_must_bid", 1)]


def test_a_missing_dealer_is_reported_once():
    assert found(pad(*["Bids: p, p, p, p"] * 3)) == [("unreadable", 4)]


FIVE = "Contract: Ann 5; Took: 6, 2"


@pytest.mark.parametrize("first_line", ["Deal 1", ""])
def test_a_late_rule_never_rescores_earlier_deals(first_line):
    text = pad(FIVE, f'Rule: makers_score = "bid"; {FIVE}').replace("Deal 1", first_line)
    assert (found(text), validate_record(text).scores) == ([("unreadable", 7)], (12, 4))


@pytest.mark.parametrize("stray", ["Weather: nice", "Points: 6-2"])
def test_an_unreadable_line_lets_no_wrong_total_through(stray):
    text = pad(f"{FIVE}; {stray}; Total: 60, 2", f"{FIVE}; Total: 12, 4")
    assert found(text) == [("unreadable", 6), ("wrong_score", 7)]
    assert validate_record(text).scores == (12, 4)


@pytest.mark.parametrize("points", ["6, 2", "6, 0"], ids=["as played", "by the ruling"])
def test_a_disproved_renege_is_scored_as_played(points):
    report = validate_record(
        edited(FULL, "Points: 6, 2\nTotal: 6, 2", f"Renege: Bob\nPoints: {points}")
    )
    assert (codes(report), report.scores) == (["no_renege"], (6, 2))


def test_a_seat_that_sits_out_cannot_renege():
    assert found(pad("Contract: Ann Moon; Renege: Cy; Points: -24, 0")) == [("no_renege", 5)]


@pytest.mark.parametrize("line", ["", "Deal 2 of 3", "Deal two", "Deel 2", "Deal 2\nDeal 2"])
def test_a_missing_or_mistyped_deal_line_is_one_problem_and_loses_no_deal(line):
    report = validate_record(edited(pad(*[f"{FIVE}; Points: 6, 2"] * 3), "Deal 2", line))
    assert (codes(report), report.scores) == (["unreadable"], (18, 6))


def test_a_broken_deal_can_still_end_the_game_by_its_points():
    text = "Start: 50, 0\n" + pad("Contract: Ann 5; Took: 6, 3; Points: 6, 2", FIVE)
    assert codes(validate_record(text)) == ["wrong_trick_count", "game_over"]


def test_an_unreadable_start_hides_no_other_problem():
    text = "Start: 5\n" + pad(f"{FIVE}; Points: 7, 2; Total: 30, 9")
    assert codes(validate_record(text)) == ["unreadable", "wrong_score"]


@pytest.mark.parametrize("line", ["Start 50, 0", "Rule min_bid = 6"])
def test_a_line_that_only_lacks_its_colon_is_no_title(line):
    assert found(f"{line}\n{pad(FIVE)}") == [("unreadable", 1)]


def deal_with_moves(variant, bid):
    game = won_with(Game(variant, seed=4, dealer=3).apply("deal"), bid)
    while game.phase != "deal":
        game = game.apply(game.legal_actions()[-1])
    return str(Record.from_game(game))


def test_a_problem_says_when_it_takes_trump_to_have_stayed():
    report = validate_record(without(deal_with_moves("kitty", "5H"), "Trump"))
    assert 'there is no "Trump:" line' in report.problems[0].message


def test_tricks_need_a_trump():
    text = deal_with_moves(presets.ONTARIO.derive(name_trump="after_auction"), "5")
    assert codes(validate_record(without(text, "Trump"))) == ["trump_not_allowed"]


def test_a_game_that_is_about_to_start_has_a_clean_record():
    game = Game("ontario", seed=1, dealer=2, scores=(3, 4), deals_played=5)
    record = Record.from_game(game)
    assert (found(record), Record.parse(str(record)).to_game(seed=1)) == ([], game)
    assert found(without(str(record), "Deal")) == [("unreadable", 1)]


def test_a_record_becomes_a_game_that_goes_on():
    game = Record.parse(FULL).to_game(seed=1)
    assert (game.scores, game.to_act, game.names[0]) == ((6, 2), 0, "Ann")
    assert played_on(game).is_over


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (PLAYS, "leaves out a hand"),
        (without(FULL, "Trick"), "leaves out tricks"),
        (edited(FULL, "Bids: 5 hearts, pass, pass, pass", "Contract: Ann 5H"), "the bids"),
        (without(FULL, "Trick", "Took", "Points", "Total") + "Adjust: 1, 0", "an adjustment"),
        (without(reneged(FULL), "Points", "Total") + "Renege: Bob", "out of suit"),
        (reneged(FULL), "Bob reneged"),
        (without(deal_with_moves("standard", "alone H"), "Give"), "discarded or given"),
    ],
    ids=range(7),
)
def test_a_record_that_cannot_become_a_game_says_why(text, why):
    assert why in str(refusal(Record.parse(text).to_game))


def test_a_rule_line_applies_house_rules_whatever_the_letter_case_of_its_key():
    rule = 'Rule: "House_Rules" = [{rule = "multiply_points", times = 2, trumps = ["spades"]}]'
    report = validate_record(f"Variant: Standard\n{rule}\nContract: Player 1 6 spades\nTook: 7, 5")
    assert report.scores == (12, 10)


def test_the_printed_sheet_counts_an_adjustment_in_its_deal():
    report = validate_record("Contract: Player 1 6 spades\nTook: 7, 5\nAdjust: 0, -2", "standard")
    assert list(sheet_rows(report))[1][-1].split() == ["+3", "3"]
