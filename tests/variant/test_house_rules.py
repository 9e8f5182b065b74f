import re
from enum import StrEnum
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bideuchre import InvalidVariant, SpecialBid, Variant, load_variant, presets
from bideuchre.testing.strategies import variants
from tests.table import codes, each_preset, refusal

CLUB = 'base = "ontario"\nname = "Café"\nmin_bid = 3\nwin_by = "points"\n'
RULES = presets.ONTARIO.derive(name="Café", min_bid=3, win_by="points")


@pytest.mark.parametrize(
    "data",
    [
        *(CLUB.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLUB.replace("\n", "\r\n").encode(),
        CLUB.upper().replace("CAFÉ", "Café").encode(),
    ],
    ids=range(6),
)
def test_a_file_is_read_however_it_was_saved(tmp_path, data):
    (tmp_path / "club.toml").write_bytes(data)
    assert load_variant(tmp_path / "club.toml") == RULES


@pytest.mark.parametrize("name", ["Åsa", "ÉÉÉ ÅÄÖ ÜÜ ÑÑ", "Bob\u2019s", "é", "Müller & Søn"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("line_end", ["", "\r\n"])
def test_a_very_short_file_keeps_its_letters(name, encoding, line_end):
    assert Variant.from_toml(f'name = "{name}"{line_end}'.encode(encoding)).name == name


def test_the_word_none_clears_a_field():
    assert Variant.from_toml('win_by = "points"\noutright_target = "none"').outright_target is None


def test_all_faults_of_a_file_come_at_once_each_with_its_field():
    text = 'min_bidd = 3\nallow_low = "false"\npacket = 3.9\ncopies = true\nwin_by = "point"'
    problems = {p.field: p.message for p in refusal(Variant.from_toml, text).problems}
    assert list(problems) == ["min_bidd", "allow_low", "packet", "copies", "win_by"]
    assert 'Did you mean "min_bid"?' in problems["min_bidd"]
    assert "Leave out the quotes" in problems["allow_low"]
    assert '"making_bid" or "making_or_setting"' in problems["win_by"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("min_bid: 3", "unreadable"),
        ("x = " + "[" * 5000, "unreadable"),
        ("target = " + "9" * 5000, "unreadable"),
        ("min_bid = 3\nMIN_BID = 4", "invalid_variant"),
        ("#" * (64 * 1024 + 1), "too_large"),
        (None, "unreadable"),
    ],
    ids=range(6),
)
def test_what_is_no_variant_file_is_refused(text, code):
    error = refusal(Variant.from_toml, text)
    assert (type(error), codes(error)) == (InvalidVariant, [code])


def test_a_suggestion_never_points_to_the_opposite_rule():
    assert 'Did you mean "target"?' in str(refusal(Variant.from_toml, "winning_score = 50"))


def test_a_missing_file_is_refused(tmp_path):
    assert "none.toml" in str(refusal(load_variant, tmp_path / "none.toml"))


def test_toml_is_the_nearest_preset_and_the_changes():
    assert RULES.to_toml() == CLUB


@given(variants(jokers=True, draws=True), st.text())
def test_any_variant_reads_back_from_its_toml(variant, name):
    variant = variant.derive(name=name)
    assert Variant.from_toml(variant.to_toml()) == variant


def test_diff_gives_both_values_of_each_rule_that_differs():
    assert RULES.diff("ontario") == {"min_bid": (3, 1), "win_by": ("points", "making_bid")}
    assert RULES.diff(RULES.derive(name="Other")) == {}


def moon(name="Moon", **fields):
    return {"name": name, "points": 24, **fields}


# In this variant every field has an effect.
LIVELY = presets.KITTY.derive(
    name="Lively", hand_size=8, special_bids=[moon("First"), moon(exchange=1)]
)
CHANGES = {
    "name": "Other",
    "players": 2,
    "teams": 4,
    "ranks": "8 9 10 J Q K A",
    "copies": 3,
    "hand_size": 9,
    "kitty_size": 3,
    "packet": 3,
    "auction_style": "open",
    "min_bid": 2,
    "max_bid": 7,
    "min_no_trump_bid": 4,
    "allow_high": False,
    "allow_low": False,
    "name_trump": "after_auction",
    "all_pass": "dealer_bids",
    "special_bids": (),
    "kitty_changes_trump": False,
    "exchange_order": "give_first",
    "first_bidder": "dealer",
    "first_lead": "dealer_left",
    "makers_score": "bid",
    "set_penalty": 5,
    "defenders_score": "never",
    "target": 40,
    "win_by": "making_bid",
    "outright_target": 70,
    "both_over": "makers",
    "losing_score": -30,
    "deal_limit": 8,
    "jokers": 1,
    "trump_order": "low_suit_high",
    "dealer_may_match": "any",
    "stuck_bid": 2,
    "made_bonus": 1,
    "shutout_penalty": 5,
    "renege_ruling": "all_tricks",
    "renege_points": 2,
    "ties": "stand",
    "house_rules": ["must_trump"],
}
BID_CHANGES = {
    "name": "Sun",
    "points": 30,
    "penalty": 1,
    "tricks": 7,
    "alone": False,
    "exchange": 2,
}
BID_CHANGES |= {"allow_no_trump": False, "over_previous": True, "shutout_penalty": 5}
BID_CHANGES |= {"also_called": ["Shoot"], "below": 6}
NEEDS = {
    "players": {"special_bids": [moon()]},
    "teams": {"special_bids": [moon()]},
    "jokers": {"allow_high": False, "allow_low": False},
    "stuck_bid": {"all_pass": "dealer_bids", "min_bid": 3},
}


@pytest.mark.parametrize("field", attrs.fields_dict(Variant))
def test_every_field_shows_in_print(field):
    base = LIVELY.derive(name="Lively", **NEEDS.get(field, {}))
    assert base.derive(**{"name": "Lively", field: CHANGES[field]}).describe() != base.describe()


@pytest.mark.parametrize("field", attrs.fields_dict(SpecialBid))
def test_every_field_of_a_special_bid_shows_in_print(field):
    def printed(**change):
        bids = [moon("First", below=5), moon(exchange=1) | change]
        return LIVELY.derive(name="Lively", special_bids=bids).describe()

    assert printed(**{field: BID_CHANGES[field]}) != printed()


@pytest.mark.parametrize(
    "field", [name for name in CHANGES if isinstance(getattr(LIVELY, name), StrEnum)]
)
def test_every_choice_prints_differently(field):
    base = LIVELY.derive(name="Lively", outright_target=70, win_by="points")
    choices = type(getattr(base, field))
    assert len({base.derive(name="Lively", **{field: c}).describe() for c in choices}) == len(
        choices
    )


def test_the_printed_rules_state_the_rules():
    sheet = presets.HOOSIER_3.describe()
    for rule in ("no partners", "40 cards", "kitty of 2", "8 cards out of play", "has 32 or more"):
        assert rule in sheet
    assert "| Moon | all 10 | 16 | -16 |" in sheet
    assert "**low**" not in sheet


@given(variants())
def test_the_printed_rules_speak_only_of_what_the_variant_has(variant):
    sheet = variant.describe()
    assert ("kitty" in sheet) == bool(variant.kitty_size)
    assert ("Partners sit" in sheet) == (variant.players > variant.teams)
    assert not re.search(r"None|\{|\b1 (cards|tricks|points)", sheet)


def test_names_stay_text_in_print():
    sheet = Variant(name="<b>\n# x", special_bids=[moon("a|*b*")]).describe()
    assert sheet.startswith("# &#60;b&#62;&#92;n&#35; x\n")
    assert "| a&#124;&#42;b&#42; |" in sheet


@each_preset
def test_the_presets_give_no_warnings(variant):
    assert variant.warnings() == ()


CHAIN = [moon("Moon 0"), *(moon(f"Moon {n}", over_previous=True) for n in range(1, 5))]


@pytest.mark.parametrize(
    ("changes", "field", "said"),
    [
        ({"special_bids": [moon(points=11)]}, "special_bids", "pays less"),
        ({"special_bids": [moon(), moon("Sun", points=20)]}, "special_bids", "pays less"),
        ({"special_bids": CHAIN}, "special_bids", "never be called"),
        ({"special_bids": [], "max_bid": 5, "min_no_trump_bid": 6}, "min_no_trump_bid", "never"),
        ({"min_bid": 4, "min_no_trump_bid": 4}, "min_no_trump_bid", "no effect"),
        ({"kitty_changes_trump": False}, "kitty_changes_trump", "no kitty"),
        ({"special_bids": [], "exchange_order": "give_first"}, "exchange_order", "no effect"),
        ({"win_by": "points"}, "outright_target", "no effect"),
        ({"both_over": "makers"}, "both_over", "no effect"),
        ({"target": 32}, "outright_target", "must still reach 60"),
        ({"made_bonus": 13}, "special_bids", "pays less"),
        ({"special_bids": [], "dealer_may_match": "special"}, "dealer_may_match", "no effect"),
        ({"special_bids": [], "name_trump": "specials_after"}, "name_trump", "no effect"),
        ({"renege_ruling": "all_tricks", "renege_points": 2}, "renege_ruling", "no effect"),
        (
            {"trump_order": "low_suit_high", "allow_high": False, "allow_low": False},
            "trump_order",
            "no effect",
        ),
        ({"packet": 13}, "packet", "no effect"),
        ({"special_bids": [], "set_penalty": 0, "losing_score": -9}, "losing_score", "no effect"),
        ({"teams": 4, "special_bids": [moon(alone=False)]}, "special_bids", "no partners"),
    ],
)
def test_a_doubtful_rule_gets_one_warning(changes, field, said):
    (warning,) = Variant(**changes).warnings()
    assert (warning.code, warning.field) == ("doubtful_rule", field)
    assert said in warning.message


@pytest.mark.parametrize("text", ["", b"", "# To do\n"])
def test_an_empty_file_is_the_standard_game_with_a_warning(text):
    variant = Variant.from_toml(text)
    assert (variant, [p.field for p in variant.warnings()]) == (presets.STANDARD, ["base"])
    assert not Variant.from_toml('base = "standard"').warnings()


@pytest.mark.parametrize("name", ["“Ann’s club”", "‘Ann’s club’", "„Ann’s club“", '"Ann’s club"'])
def test_what_a_phone_makes_of_a_file_is_read(name):
    text = f"name\u00a0= {name}  # “ours”\rbase = “kitty”\rlosing_score = –30"
    assert Variant.from_toml(text) == presets.KITTY.derive(name="Ann’s club", losing_score=-30)


@pytest.mark.parametrize("dash", "−–—")
def test_any_dash_is_a_minus(dash):
    assert Variant.from_toml(f"losing_score = {dash}30").losing_score == -30


def test_curly_quotes_are_named_only_where_they_are_the_cause():
    assert "curly" in str(refusal(Variant.from_toml, 'name = "Club”'))
    assert "curly" not in str(refusal(Variant.from_toml, "# Ann’s\nname = Club"))


def test_clearing_the_target_clears_the_inherited_higher_one_and_nothing_else():
    variant = Variant.from_toml('target = "none"\ndeal_limit = 8')
    assert variant.diff("standard").keys() == {"target", "outright_target", "deal_limit"}
    assert presets.ONTARIO.derive(target=None, deal_limit=8).warnings() == ()


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"jokers": 1}, "jokers"),
        ({"jokers": 2, "allow_high": False, "allow_low": False}, "jokers"),
        ({"made_bonus": -1}, "made_bonus"),
        ({"shutout_penalty": 0}, "shutout_penalty"),
        ({"renege_points": 0}, "renege_points"),
        ({"stuck_bid": 2, "min_bid": 3}, "stuck_bid"),
        ({"stuck_bid": 3, "min_bid": 3, "all_pass": "dealer_bids"}, "stuck_bid"),
        ({"trump_order": "low_suit_high", "name_trump": "after_auction"}, "trump_order"),
        ({"renege_ruling": "all_tricks", "teams": 4, "special_bids": []}, "renege_ruling"),
        (
            {"exchange_order": "with_kitty", "special_bids": [moon(exchange=1, alone=False)]},
            "special_bids",
        ),
        ({"special_bids": [moon("12")]}, "special_bids"),
        ({"special_bids": [moon(24)]}, "special_bids"),
        ({"special_bids": [moon("24"), moon("24 hearts")]}, "special_bids"),
        ({"special_bids": [moon(also_called=["pass"])]}, "special_bids"),
        ({"special_bids": [moon(also_called=["Moon high"])]}, "special_bids"),
        ({"special_bids": [moon(), moon("Sun", also_called=["moon"])]}, "special_bids"),
        ({"special_bids": [moon(also_called=7)]}, "special_bids"),
    ],
)
def test_a_house_rule_that_cannot_be_played_is_one_fault_of_its_field(changes, field):
    assert [problem.field for problem in refusal(Variant, **changes).problems] == [field]


def test_every_line_that_the_manual_offers_can_be_played():
    page = (Path(__file__).parents[2] / "docs/guides/at-our-table.md").read_text(encoding="utf-8")
    rows = [re.findall("`(.*?)`", line) for line in page.splitlines() if line.startswith('| "')]
    assert len(rows) > 30
    for lines in rows:
        variant = Variant.from_toml("\n".join(lines))
        assert (bool(variant.diff("standard")), variant.warnings()) == (True, ()), lines
