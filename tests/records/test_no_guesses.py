"""Where a record leaves something open, the referee says so, and reports no guess as a fact."""

import pytest

from bideuchre import Contract, Game, HouseRule, Record, Variant, presets, validate_record
from tests.records.samples import FULL, HEADER, without
from tests.table import after, codes

PLAYERS = "Players:,Ann,Bob,Cy,Dee\n"
HANDS_ONLY = without(FULL, "Bids", "Trick", "Took", "Points", "Total")


def pad(rows, variant="ontario"):
    return validate_record(PLAYERS + rows.replace(" | ", "\n"), variant)


def text(lines, variant="ontario"):
    return validate_record(HEADER + lines.replace(" | ", "\n"), variant)


def without_partners(players, **changes):
    rules = {"ranks": "2 3 4 5 6 7 8 9 10 J Q K A", "special_bids": []} | changes
    return Variant(players=players, teams=players, **rules)


@pytest.mark.parametrize(
    ("rows", "scores"),
    [
        ("Bidder,Bid,Tricks | Ann,5 spades,6-2 | Bob,4 clubs,4-4", (10, 6)),
        ("Bidder,Bid,Tricks,Us,Them | Bob,5 spades,6-2,2,6 | Dee,2 clubs,5 to 3,5,11", (5, 11)),
        ("Bidder,Bid,Tricks,Us,Them | Bob,5 spades,6-2,6,-5", (6, -5)),
        ("Bidder,Bid,Tricks,Result | Bob,5 spades,6-2,made | Dee,2 clubs,5-3,", (5, 11)),
        ("Bidder,Bid,Tricks,Result | Bob,5 spades,6-2,set", (6, -5)),
        ('Bidder,Bid,Tricks | Bob,5 spades,"Ann 6, Bob 2"', (6, -5)),
        ("Bidder,Bid,Tricks,Ruling | Bob,5 spades,3 to 1,Renege: Bob", (3, -5)),
    ],
)
def test_the_scores_or_a_result_decide_the_order_of_a_pair_for_the_whole_pad(rows, scores):
    assert (pad(rows).problems, pad(rows).scores) == ((), scores)


@pytest.mark.parametrize("result", ["", "made"])
def test_a_pair_that_nothing_decides_is_one_problem_that_quotes_it(result):
    report = pad(f"Bidder,Bid,Tricks,Result | Bob,2 spades,6-2,{result} | Dee,3 clubs,5-3,")
    (problem,) = report.problems
    assert (problem.line, '"6-2"' in problem.message, "6 or 2" in problem.message) == (
        3,
        True,
        True,
    )
    assert [deal.tricks_won for deal in report.deals] == [None, None]
    assert text("Contract: Bob 5 spades | Took: 6-2").scores == (6, -5)


@pytest.mark.parametrize(
    ("dates", "makers"),
    [
        (["2025-01-09", "2025-01-08", "2025-01-08"], ["Cy", "Bob", "Ann"]),
        (["2025-01-09T21:05", "", "2025-01-09 20:55:10"], ["Cy", "Bob", "Ann"]),
        (["21:05", "20:55", "20:40"], ["Cy", "Bob", "Ann"]),
        (["2025-01-09", "2025-01-09", "2025-01-09"], ["Ann", "Bob", "Cy"]),
        (["23:40", "23:55", "00:10"], ["Ann", "Bob", "Cy"]),
        (["23:55", "00:05", ""], ["Ann", "Bob", "Cy"]),
        (["12:55", "01:05", "01:05"], ["Ann", "Bob", "Cy"]),
        (["00:10", "23:55", "23:40"], ["Cy", "Bob", "Ann"]),
        (["1:05 PM", "12:55 PM", "11:50 AM"], ["Cy", "Bob", "Ann"]),
        (["03/01/2025", "02/01/2025", "01/01/2025"], ["Ann", "Bob", "Cy"]),
        (["12", "11", "10"], ["Ann", "Bob", "Cy"]),
        (["2025-01-09T21:05Z", "2025-01-08", "2025-01-07"], ["Ann", "Bob", "Cy"]),
    ],
)
def test_rows_are_reversed_if_their_iso_dates_only_go_backwards(dates, makers):
    rows = [f"{date},{name},5H,6" for date, name in zip(dates, ["Ann", "Bob", "Cy"], strict=True)]
    report = pad(" | ".join(["Date,Bidder,Bid,Tricks", *rows]))
    assert (report.problems, [deal.maker_name for deal in report.deals]) == ((), makers)


@pytest.mark.parametrize(
    ("second_date", "makers"), [("3 March", ["Bob", "Ann"]), ("4 March", ["Ann", "Bob"])]
)
def test_the_time_column_gives_the_order_within_one_day(second_date, makers):
    report = pad(
        f"Date,Time,Bidder,Bid,Tricks | 3 March,20:30,Ann,5H,6 | {second_date},20:20,Bob,5H,6"
    )
    assert [deal.maker_name for deal in report.deals] == makers


@pytest.mark.parametrize("row", ["Bob,5S alone,5,,no", "Bob,5S,5,Bob alone,no"])
def test_a_row_that_both_makes_and_denies_a_declaration_is_a_problem(row):
    text = f"Players: Ann, Bob, Cy, Dee\nBidder,Bid,Tricks,Declared,Alone\n{row}"
    variant = presets.ONTARIO.derive(house_rules=["may_go_alone"])
    (problem,) = validate_record(text, variant).problems
    assert (problem.line, problem.message) == (3, 'This row declares alone, but says "no" to it.')
    assert validate_record(text.replace(",no", ",yes"), variant).ok


def test_the_numbers_of_the_deals_come_before_their_dates():
    report = pad("Deal,Date,Bidder,Bid,Tricks | 1,2025-01-09,Ann,5H,6 | 2,2025-01-08,Bob,5H,6")
    assert [deal.maker_name for deal in report.deals] == ["Ann", "Bob"]


def test_a_bare_misdeal_is_a_deal_of_its_own_in_a_pad_that_counts_down():
    report = pad(
        "Deal,Bidder,Bid,Tricks,Ruling | 4,Ann,5H,6, | 3,Ann,5H,6, | ,,,,Misdeal | 1,Bob,5H,4,"
    )
    assert (report.problems, report.deals[1].ended_by) == ((), ("misdeal", None))


def test_every_split_of_the_tricks_is_tried_with_four_teams():
    doubling = {"rule": "multiply_points", "times": 2, "trumps": ["high"]}
    variant = without_partners(4, hand_size=6, house_rules=[doubling])
    report = validate_record("Contract: Player 1 3 high\nPoints: 6, 4, 2, 0", variant)
    assert (report.problems, report.deals[0].tricks_won) == ((), (3, 2, 1, 0))


def test_tricks_that_no_line_gives_are_unknown():
    variant = without_partners(4, hand_size=6, defenders_score="never", makers_score="tricks")
    (deal,) = validate_record("Contract: Player 1 3 high\nPoints: 4, 0, 0, 0", variant).deals
    assert (deal.tricks_won, deal.made, deal.reason) == (None, True, None)


@pytest.mark.parametrize(("result", "made"), [("", None), ("Result: set", False)])
def test_whether_the_bid_was_made_is_unknown_if_the_points_fit_both(result, made):
    class AlwaysFive(HouseRule):
        def points(self, points, variant, outcome, /):
            return [5, 0]

    variant = presets.ONTARIO.derive(house_rules=[AlwaysFive()])
    report = text(f"Start: 50, 0 | Contract: Ann 5 hearts | Points: 5, 0 | {result}", variant)
    (deal,) = report.deals
    assert (report.problems, deal.made, report.is_over) == ((), made, False)
    assert any("ended the game" in sentence for sentence in deal.unproved) == (made is None)


def test_a_deal_with_too_many_splits_is_unproved_and_can_still_end_the_game():
    lines = (
        "Start: 50, 0, 0, 0, 0, 0, 0, 0\nContract: Player 1 3 high\nPoints: 3, 1, 1, 1, 1, 1, 1, 1"
    )
    report = validate_record(lines, without_partners(8))
    (deal,) = report.deals
    assert (report.problems, deal.tricks_won, report.winning_team) == ((), None, 0)
    assert "too many ways" in deal.unproved[0]


@pytest.mark.parametrize("ruling", ["Claimed: Ann", "Conceded: Bob"])
@pytest.mark.parametrize("result", ["Took: 6, 2", "Took: 6", "Points: 6, 2", "Total: 6, 2"])
def test_an_early_end_is_not_put_before_the_first_lead_against_the_written_result(ruling, result):
    report = validate_record(f"{HANDS_ONLY}\nContract: Ann 5 hearts\n{ruling}\n{result}")
    assert (report.problems, report.scores, report.is_proved) == ((), (6, 2), False)


@pytest.mark.parametrize("result", ["", "Took: 8, 0", "Points: 8, 0"])
def test_a_claim_is_judged_at_the_first_lead_if_the_result_agrees(result):
    report = validate_record(f"{HANDS_ONLY}\nContract: Ann 5 hearts\nClaimed: Ann\n{result}")
    assert (codes(report), report.scores) == (["wrong_claim"], (8, 0))


@pytest.mark.parametrize(
    ("contract", "fold", "is_proved"),
    [
        ("Ann 5 hearts", "Bob fold", True),
        ("Ann 5", "Bob fold", False),
        ("Ann & Cy 5 hearts", "Bob fold", False),
        ("Ann & Cy 5 hearts", "fold", True),
    ],
)
def test_a_fold_is_proved_only_if_it_was_on_offer_whatever_is_left_out(contract, fold, is_proved):
    rule = {"rule": "defenders_may_fold", "unless_trump": ["clubs"]}
    lines = f"{HANDS_ONLY}\nContract: {contract}\nDeclared: {fold}"
    report = validate_record(lines, presets.ONTARIO.derive(house_rules=[rule]))
    assert (report.problems, report.is_proved) == ((), is_proved)


@pytest.mark.parametrize(("trump", "is_proved"), [("spades", True), ("hearts", False)])
def test_a_final_contract_must_have_the_trump_that_was_played(trump, is_proved):
    game = after(Game("kitty", dealer=3), "deal", "Shooter hearts", "trump spades")
    while not game.deal.is_over:
        game = game.apply(game.legal_actions()[0])
    data = Record.from_game(game).to_dict()
    data["deals"][0]["contract"] = Contract.parse("kitty", f"Shooter {trump}", maker=0).to_dict()
    assert validate_record(data).is_proved == is_proved
    assert validate_record(Record.parse(data).to_dict()).is_proved == is_proved


@pytest.mark.parametrize("void", ["Contract: none", "Misdeal"])
@pytest.mark.parametrize(("variant", "start"), [("hoosier", 25), ("ontario", 45)])
def test_an_adjustment_in_a_deal_that_does_not_count_can_end_the_game(void, variant, start):
    first = f"Start: {start}, 10 | Deal 1 | Contract: Ann 5 hearts | Took: 6"
    report = text(f"{first} | Deal 2 | {void} | Adjust: 2, 0 | Winner: Ann", variant)
    assert (report.problems, report.winning_team) == ((), 0)


def test_a_deal_after_the_end_counts_for_nothing_in_the_rows_and_in_the_corrected_pad():
    variant = presets.ONTARIO.derive(target=6)
    rows = "Bidder,Bid,Tricks,Us,Them | Ann,5H,6,6,2 | Bob,Moon S,8,6,26"
    report = pad(rows, variant)
    corrected = Record.parse(PLAYERS + rows.replace(" | ", "\n"), variant=variant).to_csv()
    assert corrected.endswith("Bob,Moon,spades,8,6,2,,\r\n")
    for each in (report, validate_record(corrected)):
        last = each.to_rows()[-1]
        assert (codes(each), each.scores) == (["game_over"], (6, 2))
        assert (last["points_1"], last["total_0"], last["total_1"]) == (0, 6, 2)


def test_folds_that_were_made_at_once_may_be_listed_in_any_order():
    variant = without_partners(
        4, hand_size=6, house_rules=[{"rule": "defenders_may_fold", "each": True}]
    )
    lines = "Contract: Ann 3 hearts | Declared: Dee fold | Declared: {} fold | Took: 5, 0, 1, 0"
    assert text(lines.format("Bob"), variant).deals[0].contract.declared("fold") == (1, 3)
    assert codes(text(lines.format("Dee"), variant)) == ["not_offered"]


@pytest.mark.parametrize(
    "heading", ["Total (Us vs Them)", "Us vs. Them", "Score", "Us v Them total"]
)
def test_both_totals_may_be_in_one_cell(heading):
    rows = f"Bidder,Bid,Tricks,{heading} | Bob,5H,6,2 vs 6 | Cy,4S,5,7 vs 9"
    assert (pad(rows).problems, pad(rows).scores) == ((), (7, 9))
    assert '"7 vs 9"' in str(pad(rows.replace("7 vs 9", "7")))


def test_a_shared_cell_is_in_the_order_of_its_heading():
    assert pad("Bidder,Bid,Tricks,Bob & Dee vs Ann & Cy | Bob,5H,6,6 vs 2").problems == ()


def test_bold_cells_of_a_markdown_table_are_read():
    table = (
        "|**Bidder**|**Bid**|Result|Tricks|Us|Them|\n|-|-|-|-|-|-|\n|Ann|6 H|**Set**|5|**-6**|3|"
    )
    report = validate_record(HEADER + table)
    assert (report.problems, report.scores) == ((), (-6, 3))


def test_a_deal_that_nobody_remembers_is_unproved_and_not_wrong():
    report = pad("Bidder,Bid,Tricks,Us,Them | Bob,5H,6,2,6 | ?,?,?,7,9 | Ann,4S,4,11,13")
    assert (report.problems, report.scores, report.deals[1].points) == ((), (11, 13), (5, 3))
    assert (report.deals[1].made, len(report.deals[1].unproved)) == (None, 1)
    assert codes(pad("Bidder,Bid,Tricks | ?,?,? | Ann,4S,4")) == ["wrong_contract"]


@pytest.mark.parametrize(("variant", "winner"), [("hoosier", 0), ("ontario", None)])
def test_a_forgotten_deal_ends_the_game_only_if_any_deal_would(variant, winner):
    report = pad("Bidder,Bid,Us total,Them total | ?,?,55,9", variant)
    assert (report.problems, report.winning_team) == ((), winner)
    assert ("ended the game" in str(report)) == (winner is None)


@pytest.mark.parametrize(
    ("rows", "scores"),
    [
        ("Bidder,Bid,Tricks | Ann,5H alone,5", (10, 3)),
        ("Bid,Tricks | Ann 5 hearts (alone),5", (10, 3)),
        ("Bidder,Bid,Tricks | Ann,5H alone fold,", (16, 0)),
        ("Bidder,Bid,Tricks | Ann,Alone 2 hearts,8", (12, 0)),
        (
            "Bidder,Bid,Alone,Tricks | Ann,5H,X,5 | Ann,5H,no,5 | Ann,5H,,5 | Ann,5H alone,yes,5",
            (30, 12),
        ),
        ("Bidder,Bid,Folded?,Alone,Tricks | Ann,5H,x,x,", (16, 0)),
    ],
)
def test_a_declaration_may_follow_the_bid_or_have_a_column(rows, scores):
    rules = [{"rule": "may_go_alone", "times": 2}, "defenders_may_fold"]
    report = pad(rows, presets.ONTARIO.derive(house_rules=rules))
    assert (report.problems, report.scores) == ((), scores)


def test_a_declarations_column_takes_only_marks_and_only_where_the_variant_has_it():
    rows = "Bidder,Bid,Alone,Tricks | Ann,5H,Cy,5"
    assert "not a mark" in str(pad(rows, presets.ONTARIO.derive(house_rules=["may_go_alone"])))
    assert '"Alone" is not one that a pad has' in str(pad(rows))


@pytest.mark.parametrize("scores", [("", ""), (",Us,Them", ",5,3")])
def test_columns_of_plain_remarks_are_kept(scores):
    rows = "Event,Table,Time,Place,Scorer,Bidder,Bid,Tricks{}\nFinal,3,19:30,Hall,Dee,Ann,5H,5{}"
    record = Record.parse(PLAYERS + rows.format(*scores), variant="ontario")
    assert validate_record(record).scores == (5, 3)
    assert str(record).endswith("Event: Final\nTable: 3\nTime: 19:30\nPlace: Hall\nScorer: Dee\n")
    assert validate_record(PLAYERS + "Table,Time,Bidder,Bid,Tricks\n3,1930,Ann,5H,5", "ontario").ok
