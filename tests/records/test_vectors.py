"""The vectors cover every kind of bid, and catch the classic faults of another engine."""

import json
from functools import cache

import pytest
from click.testing import CliRunner

from bideuchre import Contract, presets, validate_record
from bideuchre.cli import inputs, main
from tests.records.test_data import SCHEMA


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


@cache
def written(preset, deals=200):
    return run("vectors", preset, "--deals", str(deals)).output


def deals_of(preset):
    return [json.loads(line)["deals"][0] for line in written(preset).splitlines()]


def last_bid(deal):
    return [e for e in deal["actions"] if e["action"].startswith("bid ")][-1:]


@pytest.mark.parametrize("preset", [variant.name for variant in presets.ALL])
def test_every_kind_of_bid_is_made_and_set(preset):
    variant, seen = presets.get(preset), set()
    for deal in deals_of(preset):
        for entry in last_bid(deal):
            contract = Contract.parse(variant, entry["action"], maker=entry["seat"])
            made = deal["took"][variant.team_of(contract.maker)] >= contract.tricks
            seen.add((contract.special, made))
    kinds = (None, *variant.special_bids)
    assert seen == {(kind, made) for kind in kinds for made in (True, False)}
    for line in written(preset).splitlines()[:8]:
        SCHEMA.validate(json.loads(line))
        report = validate_record(line)
        assert (report.problems, report.variant, report.deals[0].depth) == ((), variant, 1)


FAULTS = [
    "left bower follows its printed suit",
    "second twin wins",
    "bowers count in no-trump",
    "lone maker's partner plays",
    "set scores nothing",
    "must trump",
]
SAME_COLOUR = {"H": "D", "D": "H", "S": "C", "C": "S"}
SPECIAL_BIDS = {"Alone 2": 12, "Alone 1": 18, "Moon": 24}


class OtherEngine:
    """The play and scoring of Ontario, written without the library, with one fault or none."""

    def __init__(self, fault, hands, maker, bid):
        self.fault, self.hands, self.maker = fault, [list(hand) for hand in hands], maker
        self.level, _, trump = bid.removeprefix("bid ").rpartition(" ")
        self.trump = None if trump == "high" else trump[0].upper()
        is_alone = self.level in SPECIAL_BIDS and fault != "lone maker's partner plays"
        self.seats = [seat for seat in range(4) if not (is_alone and seat == (maker + 2) % 4)]
        self.to_act, self.trick, self.took = maker, [], [0, 0]

    def suit(self, card):
        is_left_bower = self.trump and card == f"J{SAME_COLOUR[self.trump]}"
        return self.trump if is_left_bower else card[1]

    def legal(self):
        hand = self.hands[self.to_act]
        if not self.trick:
            return hand
        suit = self.suit if self.fault != FAULTS[0] else lambda card: card[1]
        following = [card for card in hand if suit(card) == suit(self.trick[0][1])]
        trumps = [card for card in hand if suit(card) == self.trump]
        return following or (self.fault == "must trump" and trumps) or hand

    def power(self, card):
        is_trump, led = self.suit(card) == self.trump, self.suit(self.trick[0][1])
        has_bowers = is_trump or (self.fault == "bowers count in no-trump" and not self.trump)
        rank = ("QKAJ" if has_bowers else "JQKA").index(card[0])
        return is_trump, self.suit(card) == led, rank, card[1] == self.trump

    def play(self, card):
        self.hands[self.to_act].remove(card)
        self.trick.append((self.to_act, card))
        self.to_act = self.seats[(self.seats.index(self.to_act) + 1) % len(self.seats)]
        if len(self.trick) == len(self.seats):
            plays = self.trick[::-1] if self.fault == "second twin wins" else self.trick
            self.to_act, _ = max(plays, key=lambda play: self.power(play[1]))
            self.took[self.to_act % 2] += 1
            self.trick = []

    def points(self):
        points, makers, special = self.took.copy(), self.maker % 2, SPECIAL_BIDS.get(self.level)
        if self.took[makers] >= (8 if special else int(self.level)):
            points[makers] = special or self.took[makers]
        else:
            points[makers] = (
                0 if self.fault == "set scores nothing" else -(special or int(self.level))
            )
        return points


def agrees(fault, deal):
    (bid,) = last_bid(deal)
    engine = OtherEngine(fault, deal["hands"], bid["seat"], bid["action"])
    for entry in deal["actions"]:
        verb, _, card = entry["action"].partition(" ")
        if verb in ("discard", "give"):
            engine.hands[entry["seat"]].remove(card)
            engine.hands[engine.maker] += [card] if verb == "give" else []
        elif verb == "play":
            legal = {f"play {card}" for card in engine.legal()}
            if (engine.to_act, legal) != (entry["seat"], set(entry["legal"])):
                return False
            engine.play(card)
    return (engine.took, engine.points()) == (deal["took"], deal["points"])


@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_each_classic_fault_is_caught_and_a_right_engine_passes(fault):
    failures = sum(not agrees(fault, deal) for deal in deals_of("Ontario") if last_bid(deal))
    assert failures >= 5 if fault else failures == 0


def test_a_seed_decides_the_deals():
    assert written("Ontario").startswith(written("Ontario", 3))
    assert run("vectors", "Ontario", "--deals", "3", "--seed", "1").output != written("Ontario", 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_check_reports_each_line_apart(encoding):
    first, second, third = written("Ontario", 3).splitlines()
    wrong = json.loads(second)
    wrong["deals"][0]["points"][0] += 1
    data = "\r\n".join([first, "", json.dumps(wrong), third[:50], third]).encode(encoding)
    result = run("check", "--json", "-", input=data)
    reports = [json.loads(line) for line in result.output.splitlines()]
    assert [(r["line"], [(p["line"], p["field"]) for p in r["problems"]]) for r in reports] == [
        (1, []),
        (3, [(3, "deals[0].points")]),
        (4, [(4, None)]),
        (5, []),
    ]
    said = run("check", "-", input=data).output.splitlines()
    assert said[0].startswith("<stdin>:3: deals[0].points: The points are")
    assert (said[-1], result.exit_code) == ("<stdin>: 4 records, 2 with problems.", 2)


def test_json_lines_may_be_larger_than_one_record_may(monkeypatch):
    monkeypatch.setattr(inputs, "LARGEST_RECORD", 12_000)
    result = run("check", "-", input=written("Ontario", 9))
    assert (result.output, result.exit_code) == ("<stdin>: 9 records, no problems.\n", 0)
