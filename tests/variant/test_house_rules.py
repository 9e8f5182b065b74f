import re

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


@given(variants(), st.text())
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
}
BID_CHANGES = {
    "name": "Sun",
    "points": 30,
    "penalty": 1,
    "tricks": 7,
    "alone": False,
    "exchange": 2,
}
BID_CHANGES |= {"allow_no_trump": False, "over_previous": True}


@pytest.mark.parametrize("field", attrs.fields_dict(Variant))
def test_every_field_shows_on_the_sheet(field):
    base = (
        LIVELY.derive(name="Lively", special_bids=[moon()])
        if field in ("players", "teams")
        else LIVELY
    )
    assert base.derive(**{"name": "Lively", field: CHANGES[field]}).describe() != base.describe()


@pytest.mark.parametrize("field", attrs.fields_dict(SpecialBid))
def test_every_field_of_a_special_bid_shows_on_the_sheet(field):
    bids = [moon("First"), moon(exchange=1) | {field: BID_CHANGES[field]}]
    assert LIVELY.derive(name="Lively", special_bids=bids).describe() != LIVELY.describe()


def test_the_sheet_states_the_rules():
    sheet = presets.HOOSIER_3.describe()
    for rule in ("no partners", "40 cards", "kitty of 2", "8 cards out of play", "has 32 or more"):
        assert rule in sheet
    assert "| Moon | all 10 | 16 | -16 |" in sheet
    assert "**low**" not in sheet


@given(variants())
def test_the_sheet_speaks_only_of_what_the_variant_has(variant):
    sheet = variant.describe()
    assert ("kitty" in sheet) == bool(variant.kitty_size)
    assert ("Partners sit" in sheet) == (variant.players > variant.teams)
    assert not re.search(r"None|\{|\b1 (cards|tricks|points)", sheet)


def test_names_stay_text_on_the_sheet():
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
