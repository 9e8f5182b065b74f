import pickle

import pytest

from bideuchre import Game, Record, presets, validate_record
from tests.records.samples import FULL, HEADER, edited, found, pad
from tests.table import codes, played_on, refusal

CLEAN = Record.parse(FULL)


def test_the_clean_form():
    assert str(CLEAN) == f"Format: 5\n{FULL}"
    assert pickle.loads(pickle.dumps(CLEAN)) == CLEAN


@pytest.mark.parametrize(
    "typed",
    [
        FULL.replace("\n", "\r\n"),
        FULL.replace("\n", "\r"),
        FULL.replace("\n", "  # a remark: really\n\n"),
        FULL.replace(" ", " \t\u00a0"),
        FULL.replace("->", "→"),
        FULL.replace("Hand ", ""),
        FULL.replace("Deal 1\n", ""),
        FULL.replace("Deal 1\nDealer: Dee", "Dealer: Dee\nDeal 1:"),
        FULL.replace("Deal 1", "Deal: 1"),
        FULL.replace("Trick 3", "Trick"),
        FULL.replace("Took: 6, 2", "Took: 6-2"),
        FULL.replace("Took: 6, 2", "Took: 6 to 2"),
        FULL.replace("5 hearts, pass,", "bid five ♥, P\nBids:"),
        FULL.replace("JD JH AH KH AS KS QC QC", "♦ J ♥ J A K ♠ A K ♣ Q Q"),
        FULL.replace("Ann", '"Ann"'),
        HEADER + FULL.removeprefix(HEADER).upper(),
        HEADER + FULL.removeprefix(HEADER).lower(),
        "\ufeff" + FULL,
        *(FULL.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")),
        FULL.replace(" ", "\u00a0").encode("cp1252"),
    ],
    ids=range(22),
)
def test_every_way_of_typing_gives_the_same_record(typed):
    assert Record.parse(typed) == CLEAN


@pytest.mark.parametrize("minus", "-−–")
def test_any_dash_is_a_minus_but_after_took(minus):
    assert validate_record(pad(f"Contract: Ann 5; Took: 4{minus}4; Points: {minus}5, 4"))
    assert "minus sign" in str(validate_record(pad(f"Contract: Ann 5; Points: 6{minus}2")))


def test_a_title_is_kept():
    assert str(Record.parse(f"Club night\n\n{FULL}")) == f"Club night\n{CLEAN}"


def test_calls_may_be_named_and_late_passes_are_ignored():
    assert validate_record(edited(FULL, "5 hearts, pass, pass", "Ann 5H, Bob: p, cy passes, p, p"))


def test_a_call_is_a_call_even_if_it_begins_with_a_name():
    text = "Variant: More\nPlayers: A, 7, C, D\nDealer: D\nBids: 7 Alone H"
    assert Record.parse(text) == Record.parse(text.replace("7 Alone H", "bid 7alone♥"))


def test_rules_apply_together_in_any_case():
    text = f'RULE: TARGET = 100\nRule: outright_target = 110 # both\nRule: name = "No. #1"\n{FULL}'
    variant = Record.parse(f"{text}".replace("Deal 1", "Rule: Allow_Low = TRUE\nDeal 1")).variant
    assert (variant.target, variant.name, variant.allow_low) == (100, "No. #1", True)


def test_the_callers_variant_replaces_the_line():
    assert found(edited(FULL, "Ontario", "Ours"), variant="ontario") == []


def test_players_have_default_names():
    assert validate_record("Contract: player 2 5\nTook: 3, 5", "ontario").scores == (3, 5)


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("Dealer:", "Delaer:", 5, 'Did you mean "Dealer"?'),
        ("Variant:", "Varaint:", 1, 'Did you mean "Variant"?'),
        ("Trick 3:", "Trik 3:", 13, 'Did you mean "Trick"?'),
        ("Trick 3:", "Trick 3", 13, "no colon"),
        ("Trick 3:", "", 13, "no colon"),
        ("Took: 6, 2", "Real nice play", 19, "no colon"),
        ("Took:", "Weather:", 19, "neither a keyword nor a player"),
        ("Hand Bob", "Hand Bobb", 7, 'Did you mean "Bob"?'),
        ("Hand Bob", "Bobb", 7, 'Did you mean "Bob"?'),
        ("Hand Bob", "Hand Ann", 7, "Line 6 gives"),
        ("5 hearts", "shooter H", 10, '"Alone 2", "Alone 1" or "Moon"'),
        ("5 hearts", "Anne 5 hearts", 10, 'Did you mean "Ann"?'),
        ("AS KS KS QS", "AS KS KX QS", 13, '"KX"'),
        ("Took: 6, 2", "Took: 6, 1, 1", 19, "2 teams"),
        ("Points: 6, 2", "Points: 6.0, 2", 20, "whole numbers"),
        ("Cy, Dee", "Cy", 2, "4 seats"),
        ("Cy, Dee", "Cy, ANN", 2, "read alike"),
        ("Cy, Dee", 'Cy, "Dee', 2, "quoted name"),
        ("Dee\n\n", "Dee\nRule: min_bid 3\n", 3, "not valid TOML"),
        ("Dee\n\n", "Dee\nVariant: Kitty\n", 3, "Line 1 gives"),
        ("Total: 6, 2", "Deal 3", 21, "deal 2 by the count"),
    ],
)
def test_what_cannot_be_read_gets_one_message_with_its_cause(old, new, line, said):
    text = edited(FULL, old, new)
    assert found(text) == [("unreadable", line)]
    assert said in str(refusal(Record.parse, text))


@pytest.mark.parametrize(
    "text", ["", "A title", "# nothing", HEADER, pad(""), f"{HEADER}Dealer: Ann"]
)
def test_a_file_with_no_deal_is_a_problem(text):
    assert "no deal" in str(validate_record(text))


@pytest.mark.parametrize("value", [None, 7, b"\x81\x8d\xff", "x".encode("utf-16")[:-1]])
def test_what_is_not_text_is_unreadable(value):
    assert codes(validate_record(value)) == ["unreadable"]


def test_the_limits():
    assert found(FULL + "#" * 10_000) == []
    assert found(FULL + "#" * 10_001) == [("too_large", 22)]
    assert found(b"\n" * (20 * 2**20 + 1)) == [("too_large", None)]


def test_control_characters_in_a_variants_name_are_spelled_out():
    variant = presets.ONTARIO.derive(name="a\x9b\u202e\u2028\t\x1bb")
    text = str(Record.from_game(Game(variant)))
    assert (text + variant.to_toml()).replace("\n", "").isprintable()
    assert Record.parse(text).variant == variant


def test_the_largest_starting_numbers_are_read_back():
    game = Game("ontario", seed=1, scores=(-(2**63), -(10**18)), deals_played=2 * 10**18)
    game = played_on(game, limit=80)
    assert Record.parse(str(Record.from_game(game))).to_game().scores == game.scores


@pytest.mark.parametrize("name", ["Олег", "Bob™", "★Dee★", "דוד"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_one_foreign_name_in_a_short_record_is_read_right(name, encoding):
    record = Record.from_game(Game("ontario", dealer=1, names=["A", "B", "C", name]))
    assert Record.parse(str(record).encode(encoding)).names[3] == name
