import pickle

import attrs
import pytest
import tomli_w

from bideuchre import AuctionStyle, InvalidVariant, SpecialBid, Variant, presets
from bideuchre.variant.changes import Changes
from tests.table import codes, each_preset, refusal


def bid(name="Moon", **fields):
    return {"name": name, "points": 12, **fields}


def faults(**changes):
    error = refusal(Variant, **changes)
    assert isinstance(error, InvalidVariant)
    assert set(codes(error)) == {"invalid_variant"}
    return [problem.field for problem in error.problems]


def test_a_variant_alone_is_the_standard_game():
    assert Variant() == presets.STANDARD
    assert hash(Variant()) == hash(presets.STANDARD)


@pytest.mark.parametrize(
    ("name", "players", "deck", "hand", "kitty", "target", "special_bids"),
    [
        ("Standard", 4, 48, 12, 0, 52, {"Alone": 24}),
        ("Ontario", 4, 32, 8, 0, 52, {"Alone 2": 12, "Alone 1": 18, "Moon": 24}),
        ("Hoosier", 4, 40, 10, 0, 32, {"Moon": 16, "Alone": 32}),
        ("Hoosier 3-player", 3, 40, 10, 2, 32, {"Moon": 16}),
        ("Kitty", 4, 48, 11, 4, 52, {"Shooter": 22}),
        ("3-player kitty", 3, 24, 7, 3, 32, {"Moon": 17}),
        ("More Bid Euchre", 4, 32, 8, 0, 32, {"7 Alone": 14, "8 Alone": 16}),
        ("Double Bid Euchre", 4, 48, 12, 0, 52, {}),
    ],
)
def test_the_presets_are_as_published(name, players, deck, hand, kitty, target, special_bids):
    v = presets.get(name.upper())
    assert (v.name, v.players, v.deck_size, v.hand_size) == (name, players, deck, hand)
    assert (v.kitty_size, v.target) == (kitty, target)
    assert {special.name: special.points for special in v.special_bids} == special_bids


def test_an_unknown_preset_gets_a_suggestion():
    error = refusal(presets.get, "Ontaro")
    assert codes(error) == ["unknown_variant"]
    assert 'Did you mean "Ontario"?' in str(error)


@each_preset
def test_a_variant_survives_plain_data_and_pickling(variant):
    assert Variant.from_dict(variant.to_dict()) == variant == pickle.loads(pickle.dumps(variant))


def test_a_changed_variant_with_no_name_is_called_modified():
    assert presets.ONTARIO.derive(min_bid=3).derive(min_bid=4).name == "Ontario (modified)"
    assert Variant.from_dict({"base": "ontario", "min_bid": 3}).name == "Ontario (modified)"
    assert presets.ONTARIO.derive(min_bid=1).name == "Ontario"


def test_choices_come_back_typed():
    assert Variant(auction_style="open").auction_style is AuctionStyle.OPEN


def test_a_variant_is_immutable():
    with pytest.raises(AttributeError):
        presets.ONTARIO.min_bid = 3


def test_the_typed_keywords_are_the_fields():
    assert list(Changes.__annotations__) == list(attrs.fields_dict(Variant))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", 7),
        ("players", 1),
        ("players", 9),
        ("players", "4"),
        ("teams", 1),
        ("teams", 3),
        ("ranks", "9 10 Q K A"),
        ("ranks", "J J Q K A"),
        ("ranks", "1 J"),
        ("ranks", 11),
        ("copies", 0),
        ("copies", 5),
        ("copies", True),
        ("hand_size", 0),
        ("hand_size", 3.9),
        ("hand_size", 13),
        ("kitty_size", -1),
        ("packet", 0),
        ("auction_style", "thrice"),
        ("min_bid", 0),
        ("min_bid", 13),
        ("min_bid", None),
        ("max_bid", 13),
        ("min_no_trump_bid", 0),
        ("min_no_trump_bid", 13),
        ("allow_low", "false"),
        ("allow_low", 0),
        ("set_penalty", -1),
        ("target", 0),
        pytest.param("target", 10**5000, id="huge"),
        ("outright_target", 52),
        ("outright_target", None),
        ("losing_score", 0),
        ("deal_limit", 0),
        ("special_bids", None),
        ("special_bids", ["Moon"]),
        ("special_bids", [{"name": "Moon"}]),
        ("special_bids", [bid(points=0)]),
        ("special_bids", [bid(penalty=-1)]),
        ("special_bids", [bid(tricks=13)]),
        ("special_bids", [bid(exchange=13)]),
        ("special_bids", [bid(exchnage=1)]),
        ("special_bids", [bid(over_previous=True)]),
        ("special_bids", [bid(f"Moon {n}") for n in range(21)]),
        ("special_bids", [bid("Moon"), bid("moon")]),
        ("special_bids", [bid("Moon High"), bid("Moon")]),
        *(
            ("special_bids", [SpecialBid(name=name, points=1)])
            for name in ("", " ", "a,b", "a:b", "#1", 'a"', "a\n", "Pass", "5", "6 high", "play AS")
        ),
        ("min_bidd", 3),
    ],
)
def test_one_mistake_is_one_fault_with_its_field(field, value):
    assert faults(**{field: value}) == [field]


SIX = {"players": 6, "hand_size": 8}


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"min_bid": 6, "max_bid": 5}, "min_bid"),
        ({"teams": 4}, "special_bids"),
        ({**SIX, "special_bids": [bid(exchange=5)]}, "special_bids"),
        ({**SIX, "special_bids": [bid(exchange=1, alone=False)]}, "special_bids"),
        ({**SIX, "exchange_order": "give_first"}, "special_bids"),
        ({"target": None, "deal_limit": 4, "outright_target": 60}, "outright_target"),
        ({"target": None, "outright_target": None}, "target"),
    ],
)
def test_sound_values_that_conflict_are_refused(changes, field):
    assert faults(**changes) == [field]


def test_every_fault_is_listed_at_once():
    assert faults(copies=9, teams=3, win_by="luck", max_bid=20) == [
        "copies",
        "win_by",
        "teams",
        "max_bid",
    ]


def test_a_fault_says_when_its_cause_is_inherited():
    assert 'outright_target = 60 (inherited from "Standard")' in str(refusal(Variant, target=100))


def test_an_unknown_base_does_not_hide_other_faults():
    error = refusal(Variant.from_dict, {"base": "ontaro", "copies": 9})
    assert codes(error) == ["unknown_variant", "invalid_variant"]


def test_oddities_are_no_faults():
    odd = Variant(
        packet=99,
        allow_high=False,
        allow_low=False,
        min_no_trump_bid=3,
        special_bids=[bid("Play Alone", tricks=1, penalty=0)],
    )
    assert odd.special_bids[0].tricks == 1


def test_the_name_does_not_decide_whether_a_dict_is_whole():
    variant = presets.ONTARIO.derive(target=None, deal_limit=8)
    stored = {key: value for key, value in variant.to_dict().items() if value and key != "name"}
    stored |= {key: value for key, value in variant.to_dict().items() if value in (0, False)}
    assert Variant.from_dict(stored).diff(variant) == {}


def test_a_toml_file_with_every_field_but_the_target_has_the_standard_target():
    fields = {key: value for key, value in Variant().to_dict().items() if value not in (None, [])}
    del fields["target"], fields["special_bids"]
    assert Variant.from_toml(tomli_w.dumps(fields)) == Variant()
