"""Records as people really write them, and disputes that are only half remembered."""

import pytest

from bideuchre import Record, parse_cards, validate_record
from tests.records.samples import FULL, HEADER, edited, found, pad, reneged
from tests.table import codes, refusal, texts

CLEAN = Record.parse(FULL)
FIVE = "Contract: Ann 5 hearts; Took: 6, 2"


def each_line(change):
    return "".join(f"{change(line)}\n" if line else "\n" for line in FULL.splitlines())


@pytest.mark.parametrize(
    "typed",
    [
        each_line(lambda line: f"> > {line}"),
        each_line(lambda line: f"• {line}"),
        each_line(lambda line: line if "Players" in line else f"- {line}."),
        each_line(lambda line: "**" + line.replace(":", ":**", 1) if ":" in line else line),
        each_line(lambda line: f'"{line}"'),
        each_line(lambda line: line.replace(": ", ":,").replace(", ", ",") + ",,"),
        each_line(lambda line: line.replace(": ", ";").replace(", ", ";")),
        each_line(lambda line: line.replace(": ", "\t").replace(", ", "\t")),
        *(FULL.replace("Deal 1", head) for head in ("Deal #1", "Hand 1", "Round 1:", "Hand #1")),
        *(FULL.replace("Cy, Dee", last) for last in ("Cy, and Dee", "Cy and Dee", "Cy & Dee")),
        FULL.replace("Trick 2", "Trick #2"),
        FULL.replace("pass", "passed"),
        FULL.replace("JH QH AH QH", "J ♥ Q ♥ A ♥ Q ♥"),
        FULL.replace("Total: 6, 2", "Total: Bob and Dee 2, Ann & Cy 6"),
        FULL.replace("Points: 6, 2", "Points: 6 to 2"),
        FULL.replace("Cy, Dee", "Cy, Dee."),
        FULL.replace("Deal 1", "Deal no. 1"),
        FULL.replace("Hand Bob", "Bob’s hand"),
        FULL.replace("Took: 6, 2", "Tricks: 6-2"),
        FULL.replace("Took: 6, 2", "Took: Bob 2 tricks"),
        FULL.replace("hearts, pass, pass, pass", "hearts; pass; pass; pass"),
    ],
    ids=range(26),
)
def test_every_way_of_writing_gives_the_same_record(typed):
    assert Record.parse(typed) == CLEAN


@pytest.mark.parametrize("hand", ["♠AK♥ ♦AKQ ♣AKQ", "♠ A K♥ ♦ A K Q ♣ A K Q", "♠AK ♥ ♦AKQ ♣AKQ"])
def test_a_void_suits_sign_is_not_taken_for_the_card_before_it(hand):
    assert texts(parse_cards(hand))[:3] == ["AS", "KS", "AD"]


@pytest.mark.parametrize(
    "line",
    [
        *("Rule - min_bid = 6", "min_bid = 6", "Start 20 to 10", "Variant Kitty", "Dealer Dee"),
        *("Players - A, B, C, D", "Played to: 32", '"Played to: 32"', "Trick 1 JH QH AH QH"),
        *("Took 6-2", "Trump hearts"),
    ],
)
def test_a_line_that_could_carry_meaning_is_never_a_title(line):
    assert found(f"{line}\n{pad(FIVE)}") == [("unreadable", 1)]


@pytest.mark.parametrize(
    "title",
    [
        "Start of the season",
        "Tuesday, 7:30 pm",
        "Ann wrote:",
        "Round 3",
        "Bid, play, win",
        "Misdeal",
    ],
)
def test_a_title_is_still_a_title(title):
    assert str(Record.parse(f"{title}\n{FULL}")).startswith(f"{title}\nFormat")


@pytest.mark.parametrize("name", ["Teams", "Date", "Misdeal", "Round 3", "Dee Jr.", "-Dee", "JD"])
def test_a_name_comes_before_any_later_form(name):
    text = FULL.replace("Hand Dee", "Dee").replace("Dee", name)
    assert (found(text), validate_record(text).deals[0].depth) == ([], 1)


def test_remarks_are_kept_and_not_judged():
    text = str(Record.parse(f"Date: 3 March\nTable: #4\n{FULL}Note: Bob: late, again"))
    assert text.startswith("Format: 5\nDate: 3 March\nTable: #4\n")
    assert (text.endswith("Note: Bob: late, again\n"), str(Record.parse(text))) == (True, text)


def test_deals_headed_by_hand_keep_their_numbers():
    text = "Hand 7\nContract: Player 1 5\nTook: 6\nHand 8\nContract: Player 2 5\nTook: 7"
    report = validate_record(text, "ontario")
    assert ([deal.number for deal in report.deals], report.scores) == ([7, 8], (7, 9))


def test_one_cause_on_many_lines_is_one_problem():
    (problem,) = validate_record(
        pad(*[FIVE] * 5).replace("Players: Ann, Bob, Cy, Dee", "")
    ).problems
    assert all(said in problem.message for said in ("Players:", "lines 7, 10, 13 and 16"))


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        (pad(FIVE, f"{FIVE}; Variant: Kitty").replace("Variant: Ontario", ""), "Move", "Add"),
        (edited(FULL, "Trick 3", "Third round"), '"Trick 3:"', "remark"),
        (edited(FULL, "Ontario", "club.toml"), "--variant", "load_variant"),
        (reneged(FULL), 'add the line "Renege: Bob"', "Took"),
        (b"PK\x03\x04\x14", "CSV", "UTF"),
        (edited(FULL, "Total", "Score"), '"Total:"', "remark"),
        (f"From: Cy\nSubject: our game\nHi all,\n{FULL}", "e-mail", "Rule"),
        (f"{FULL}Thanks,\nCy\nSent from my phone", "lines 23 and 24", "pad"),
        ("Variant: Ontario\nUs,Them\n6,2\n9,-4", '"Bid"', "remark"),
        ('base = "kitty"\nmin_bid = 3', "--variant", "colon"),
    ],
    ids=range(10),
)
def test_advice_is_safe_to_follow(text, said, unsaid):
    (problem,) = validate_record(text).problems
    assert (said in problem.message, unsaid in problem.message) == (True, False)


@pytest.mark.parametrize(
    ("variant", "lines", "tricks", "scores"),
    [
        ("ontario", "Contract: Bob 5; Took: 6", (2, 6), (2, 6)),
        ("ontario", "Contract: Bob 5; Points: 4, -5", (4, 4), (4, -5)),
        ("standard", "Contract: Ann 5; Total: 5, 3", (9, 3), (5, 3)),
        ("ontario", "Contract: Ann 5; Renege: Cy; Points: -5, 3", None, (-5, 3)),
        ("ontario", "Contract: Ann 5; Adjust: 1, 0; Adjust: 0, -2; Total: 7, 0", (6, 2), (7, 0)),
    ],
)
def test_the_tricks_are_worked_out_as_far_as_they_can_be(variant, lines, tricks, scores):
    report = validate_record(pad(lines), variant)
    assert (report.problems, report.deals[0].tricks_won, report.scores) == ((), tricks, scores)


def test_points_that_no_result_gives_win_nobody_the_game():
    text = pad("Contract: Ann 5; Total: 60, 17", "Contract: Ann 5; Total: 66, 19")
    report = validate_record(text)
    assert (found(text), report.winning_team, report.scores) == ([("wrong_score", 5)], None, (6, 2))


def test_the_next_total_can_show_what_an_impossible_one_should_have_been():
    text = pad("Contract: Ann 5; Total: 60, 2", "Contract: Bob 6; Total: 9, -4")
    assert (found(text), validate_record(text).scores) == ([("wrong_score", 5)], (9, -4))


def test_a_team_may_stand_for_its_maker_only_where_the_seat_does_not_matter():
    text = f"{HEADER}Teams: Us, Them\nContract: Them 5 hearts\n"
    assert validate_record(f"{text}Took: 6\nTotal: Them 6, Us 2").teams == ("Us", "Them")
    assert found(f"{text}Trick 1: JH QH AH QH") == [("unreadable", 4)]
    assert found(f"{text}Trick 1: Dee JH, Ann QH, Bob AH, Cy QH -> Dee") == []


SIX = "Contract: Ann 6 hearts"
OFF_SUIT = "Ann AH, Bob KS, Cy QH, Dee QH"


@pytest.mark.parametrize(
    ("lines", "problems"),
    [
        (f"{SIX}; Trick 5: Bob JD, Cy AH, Dee JD, Ann KH -> Dee", ["wrong_winner"]),
        ("Trump: hearts; Trick: Bob led JD Cy A ♥ Dee JD Ann KH -> Dee", ["wrong_winner"]),
        (f"{SIX}; Trick 1: Bob JD, Cy AH", ["out_of_turn"]),
        (f"{SIX}; Trick: Bob JD, Cy AH", []),
        (f"{SIX}; Trick 2: {OFF_SUIT}; Trick 6: Bob JD", ["must_follow_suit"]),
        (f"{SIX}; Trick 2: {OFF_SUIT}; Trick 3: Bob AS", ["out_of_turn"]),
        (f"{SIX}; Trick 2: {OFF_SUIT}; Trick 1: Ann AS", ["wrong_trick_count"]),
        (f"{SIX}; Trick 2: {OFF_SUIT}; Trick 3: AS AS QS QS -> Ann", []),
        (f"{SIX}; Trick 2: AH KS QH QH", ["wrong_trick_count"]),
        (f"Hand Bob: JD AS ...; {SIX}; Trick 1: {OFF_SUIT}", ["must_follow_suit"]),
        # The left bower may have gone in the first trick, but two trumps cannot have.
        (f"Hand Bob: JD AS ...; {SIX}; Trick 2: {OFF_SUIT}", []),
        (f"Hand Bob: JD KH …; {SIX}; Trick 2: {OFF_SUIT}", ["must_follow_suit"]),
        (f"Hand Bob: JD KH ...; {SIX}; Trick: {OFF_SUIT}", []),
        (f"Hand Bob: QH ...; {SIX}; Trick 4: {OFF_SUIT}", ["too_many_copies"]),
    ],
)
def test_a_dispute_needs_only_what_is_remembered(lines, problems):
    assert codes(validate_record(pad(lines))) == problems
    assert codes(validate_record(Record.parse(pad(lines)))) == problems


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (f"{SIX}; Trick 2: {OFF_SUIT}", "Bob did not follow suit in trick 2"),
        (f"{SIX}; Renege: Ann", "defenders' tricks are missing"),
        (f"{SIX}; Claimed: Ann; Took: 7", "table's word"),
    ],
)
def test_the_report_says_what_could_not_be_proved(lines, said):
    report = validate_record(pad(lines))
    assert (report.ok, said in " ".join(report.deals[0].unproved)) == (True, True)
    assert validate_record(FULL).deals[0].unproved == ()


def test_a_game_cannot_be_made_of_remembered_tricks():
    text = FULL[: FULL.index("Trick 1")] + "Trick 2: Ann AH, Bob JD, Cy JH, Dee KH"
    assert "leaves out tricks" in str(refusal(Record.parse(text).to_game))


@pytest.mark.parametrize(
    ("deals", "problems"),
    [
        (("Dealer: Dee; Hand Ann: JS JS JS; Misdeal", f"Dealer: Dee; {FIVE}"), []),
        (("Dealer: Dee; Misdeal", f"Dealer: Ann; {FIVE}"), ["wrong_dealer"]),
        ((f"Misdeal; {FIVE}",), ["wrong_phase"]),
        ((f"{SIX}; Trick: JH QH AH QH; Settled: 0, 8",), ["wrong_trick_count"]),
        ((f"{SIX}; Trick: JH QH AH QH; Conceded: Cy; Total: -6, 7",), []),
        ((f"{FIVE}; Resigned: Ann and Cy; Winner: Bob",), []),
        ((f"{FIVE}; Resigned: Ann", FIVE), ["game_over"]),
    ],
)
def test_deals_and_games_that_end_early(deals, problems):
    assert codes(validate_record(pad(*deals))) == problems


@pytest.mark.parametrize(
    "line", ["Bid: Ann - 5H", "Contract: 5H by Ann", "Contract: 5 hearts (Ann)"]
)
def test_a_contract_may_be_put_in_other_ways(line):
    assert Record.parse(pad(line)) == Record.parse(pad("Contract: Ann 5 hearts"))
