"""What any Python program may do to our objects, or hand to our functions."""

import inspect
import itertools
import typing

import attrs
import numpy as np
import pytest

import bideuchre as be
from tests.records.samples import FULL
from tests.table import HANDS, after, codes, ontario, refusal, states
from tests.test_public_api import members, public

CONTRACT = be.Contract.parse("ontario", "5 spades", maker=0)
GAME = be.Game("ontario", seed=1)
TRICK = be.Trick("ontario", trump="hearts", leader=0)


def test_asdict_works_in_every_phase():
    start = after(be.Game("kitty", seed=1), "deal", "4H")
    for game in {state.phase: state for state in (GAME, *states(start, limit=60))}.values():
        for value in filter(None, (game, game.deal, game.view(0), game.sheet)):
            assert attrs.asdict(value)


def test_every_public_annotation_can_be_resolved():
    things = [value for _, value in public() if inspect.isclass(value) or inspect.isfunction(value)]
    for cls in filter(inspect.isclass, things.copy()):
        things += [cls.__init__] * inspect.isfunction(cls.__init__)
        for name, member in members(cls):
            if isinstance(member, property | classmethod) or inspect.isfunction(member):
                things.append(getattr(member, "fget", None) or getattr(cls, name))
    hints = {thing: typing.get_type_hints(thing) for thing in things}
    assert hints[be.Game.events]["return"] == tuple[be.events.Event, ...]
    assert hints[be.Problem]["cards"] == tuple[be.Card, ...]


@pytest.mark.parametrize(
    "value",
    [
        *(CONTRACT, CONTRACT.bid, be.Pass(), be.Play("JS"), be.Card("J", "S"), be.Rank.JACK),
        *(GAME.variant, GAME.check("pass"), be.validate_hand("ontario", ""), be.Record.parse(FULL)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_whatever_has_a_text_can_be_laid_out(value):
    assert f"{value:>2000}" == str(value).rjust(2000)


TAKERS = {
    "rank": be.Rank,
    "suit": be.Suit,
    "trump": be.Trump,
    "card": lambda value: be.Card(value, value),
    "cards": be.parse_cards,
    "sort": lambda value: be.sort_cards("JS", value),
    "bid": lambda value: be.Bid(value, value),
    "hand": lambda value: be.validate_hand("ontario", value),
    "hands": lambda value: be.validate_deal("ontario", value, value),
    "one hand": lambda value: be.Deal("ontario", (value, *HANDS[1:]), dealer=0),
    "action": ontario().apply,
    "seat": lambda value: ontario().apply("pass", seat=value),
    "viewer": GAME.view,
    "trick": lambda value: TRICK.play("JH", hand=value),
    "absent": lambda value: be.Trick("ontario", trump="H", leader=0, sitting_out=value),
    "tricks": lambda value: be.Scorer("ontario").score(CONTRACT, value),
    "contract": lambda value: be.Contract.parse("ontario", value, maker=0),
    "record": be.validate_record,
    "save": be.Game.from_dict,
    **{k: lambda v, k=k: be.Game("ontario", **{k: v}) for k in ("names", "scores", "dealer")},
    **{f.name: lambda v, name=f.name: be.Variant(**{name: v}) for f in attrs.fields(be.Variant)},
}


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
def test_an_odd_value_is_read_or_refused_but_raises_nothing_raw(take):
    arrays = map(np.array, ([11, 12], [[1, 2], [3, 4]], [], "JS", ["JS", "AS"], 1.5))
    raw = []
    for value in (*arrays, 10**5000, range(10**12), itertools.repeat("JS"), {}, object()):
        try:
            take(value)
        except Exception as error:
            raw += [] if isinstance(error, be.BidEuchreError) else [error]
    assert raw == []


def test_an_array_of_texts_is_a_hand():
    assert be.validate_deal("ontario", np.array([hand.split() for hand in HANDS]))
    assert codes(refusal(be.Rank, np.array([11, 12]))) == ["unreadable"]
