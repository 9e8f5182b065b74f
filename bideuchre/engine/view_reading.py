"""From the dict of a view back to its typed fields. `view_checking` then checks that they agree."""

from functools import partial
from typing import Any

from bideuchre.basics.words import quote
from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.cards.card import parse_cards
from bideuchre.engine.table_rules import totals_without
from bideuchre.moves.action_reading import Calls, parse_action
from bideuchre.moves.actions import Phase
from bideuchre.moves.seats import read_names, read_seat
from bideuchre.moves.stored import StoredDict
from bideuchre.play.trick import Trick
from bideuchre.problems import Code, read_count, unreadable
from bideuchre.rulings.reading import read_ruling
from bideuchre.scoring.outcome import Score
from bideuchre.scoring.scorer import Scorer, one_for_each_team
from bideuchre.variant.variant import Variant

_PILES = ("hand", "kitty", "discarded", "given", "received")
_count = partial(read_count, field="It", least=0)


def read_view(variant: Variant, data: Any) -> dict[str, Any]:
    """Raises BidEuchreError, naming the first key that is missing or unfit."""
    stored = StoredDict(data, "this view")
    names = stored.read("names", partial(read_names, variant))
    seat = partial(read_seat, variant, field="seat")
    dealer, absent = stored.read("dealer", seat), stored.read_each("sitting_out", seat)
    contract = stored.read_optional("contract", partial(Contract.from_dict, variant, names=names))

    def trick(data: Any) -> Trick:
        # The tricks in the views of the first two releases lack these two keys.
        lacking = {"trump": contract and contract.trump, "sitting_out": absent}
        return Trick.from_dict(variant, lacking | data if type(data) is dict else data, names=names)

    def calls(_: object) -> object:
        return Auction.from_dict(variant, data, names=names).history

    def ruling(data: Any) -> object:
        return read_ruling(variant, StoredDict(data, "a ruling"))

    def answer(data: Any) -> object:
        entry = StoredDict(data, "an answer")
        return seat(entry["seat"]), parse_action(variant, entry["action"])

    actions = stored.read_each("legal_actions", partial(parse_action, variant))
    parts = {
        "variant": variant,
        "names": names,
        "dealer": dealer,
        "sitting_out": absent,
        "contract": contract,
        "legal_actions": Calls.of(variant, actions),
        **{key: stored.read(key, _count) for key in ("ply", "deal_number", "deals_played")},
        **{key: stored.read(key, parse_cards) for key in _PILES},
        **{key: stored.read_optional(key, seat) for key in ("seat", "to_act")},
        **{key: stored.read(key, partial(_by_team, variant)) for key in ("tricks_won", "scores")},
        **{key: stored.read_optional(key, trick) for key in ("trick", "last_trick")},
        "tricks": stored.read_each("tricks", trick),
        "calls": stored.read("calls", calls),
        "phase": stored.read("phase", partial(_one_of, list(Phase))),
        "winning_team": stored.read_optional(
            "winning_team", partial(_one_of, range(variant.teams))
        ),
        "card_counts": stored.read_each("card_counts", _count),
        # The views of earlier releases lack some of these keys.
        "answers": stored.read_each("answers", answer) if "answers" in stored else (),
        "cards_to_move": stored.read("cards_to_move", _count) if "cards_to_move" in stored else 0,
        "rulings": stored.read_each("rulings", ruling) if "rulings" in stored else (),
    }
    return parts | {"score": stored.read_optional("score", partial(_score, variant, parts))}


def _one_of(choices: Any, value: object) -> Any:
    if isinstance(value, bool) or not isinstance(value, str | int) or value not in choices:
        raise unreadable(f"It cannot be {quote(value)}.")
    return choices[choices.index(value)]


def _by_team(variant: Variant, numbers: Any) -> tuple[int, ...]:
    if (read := one_for_each_team(variant, numbers)) is None:
        raise unreadable(f"{quote(numbers)} is not a whole number for each team.")
    return read


def _score(variant: Variant, view: dict[str, Any], data: Any) -> Score:
    stored = StoredDict(data, "its score")
    contract = Contract.from_dict(variant, stored["contract"])
    gains = [_by_team(variant, stored["points"]), *(r.points for r in view["rulings"] if r.points)]
    totals = totals_without(view["scores"], view["deals_played"], gains)._asdict()
    tricks, reneged_by = stored["tricks_won"], stored["reneged_by"]
    score = Scorer(variant).score(contract, tricks, reneged_by=reneged_by, **totals)
    stored.check_results(
        Code.WRONG_SCORE, makers=score.makers, made=score.made, points=score.points
    )
    return score
