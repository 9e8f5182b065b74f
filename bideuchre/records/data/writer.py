"""Writing a parsed record as data. Every line of a record has a place in it.

A deal that has every action, in a legal order, becomes a log. Any other keeps its bids, its moves
and its tricks under keys of their own, just as they are written.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from attrs import evolve

from bideuchre.basics.values import to_json_data
from bideuchre.basics.words import capitalized, spaced
from bideuchre.dealing.dealt import Owner
from bideuchre.moves.actions import Play, as_called
from bideuchre.problems import Code
from bideuchre.records import parsed
from bideuchre.records.data.reader import REMARK_KEYS
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.interpretation import follow_deals
from bideuchre.records.text.values import FORGOTTEN
from bideuchre.records.text.writer import closing_lines, ending_lines, ruling_line, written_names
from bideuchre.rulings.kinds import Adjustment


def write_data(record: parsed.ParsedRecord) -> dict[str, Any]:
    followed = zip(record.deals, follow_deals(record), strict=True)
    deals = [written if written.log else _completed(deal) for written, deal in followed]
    return {"variant": record.variant.to_dict()} | as_data(evolve(record, deals=deals))


def as_data(record: parsed.ParsedRecord) -> dict[str, Any]:
    """The record just as it is, without its variant."""
    writer = _Writer(record)
    return _present(
        players=record.names,
        teams=record.teams or None,
        start=record.start_to_write,
        **_remarks(
            [*(parsed.Remark("note", title) for title in record.title), *record.remarks], "date"
        ),
    ) | {"deals": [writer.deal(deal) for deal in record.deals]}


def _completed(deal: Findings) -> parsed.ParsedDeal:
    """The deal as a log if it can be one, and with the result that its other lines imply."""
    written = evolve(deal.written)
    if deal.took and min(deal.took.value) >= 0:
        written.took = deal.took
    if _has_every_action(deal):
        written.log = [*map(parsed.Located, _log(deal))]
    is_sound = not (deal.problems or deal.is_void)
    has_no_cards = deal.result.on_trust or deal.result.needs_points
    if deal.contract and is_sound and (has_no_cards or not written.log):
        stated = parsed.ParsedContract(deal.contract.maker, deal.contract.bid)
        written.contract = written.contract or parsed.Located(stated)
        if deal.all_played:
            written.took = parsed.Located(deal.tricks_counted)
    return written


def _has_every_action(deal: Findings) -> bool:
    """Whether a log would say all that the deal's lines do.

    A log is taken at its word, so it cannot hold a deal whose lines contradict each other.
    """
    play = deal.play
    is_in_doubt = any(
        each.code in (Code.WRONG_DEALER, Code.WRONG_CONTRACT) for each in deal.problems
    )
    has_mistakes = deal.is_broken or deal.is_excused or is_in_doubt or play.has_wrong_taker
    has_gaps = deal.preparation.moves_left_out or play.has_gaps
    return deal.bidding.auction is not None and not (has_mistakes or has_gaps)


def _log(deal: Findings) -> Iterator[parsed.LogEntry]:
    assert deal.bidding.auction
    # People write passes after a bid that ends the auction, but a log has none.
    calls = deal.written.bids[: len(deal.bidding.auction.history)]
    yield from (parsed.LogEntry(call, seat) for (seat, call), _ in calls)
    yield from (parsed.LogEntry(move) for _, move in deal.preparation.moves)
    for trick, _ in deal.written.trick:
        plays = zip_longest(trick.cards, trick.seats)
        yield from (parsed.LogEntry(Play(card), seat) for card, seat in plays)


class _Writer:
    def __init__(self, record: parsed.ParsedRecord) -> None:
        self._record = record
        self._names, self._teams = written_names(record)

    def deal(self, deal: parsed.ParsedDeal) -> dict[str, Any]:
        hands = [_pile(deal, seat) for seat in range(self._record.variant.players)]
        rulings = (
            *ending_lines(deal, self._names, self._teams),
            *(ruling_line(Adjustment(points), self._names) for points, _ in deal.adjust),
            *closing_lines(deal, self._names),
        )
        took = deal.took and deal.took.value
        return _present(
            number=deal.number,
            dealer=deal.dealer and deal.dealer.value,
            hands=None if hands.count(None) == len(hands) else hands,
            kitty=_pile(deal, "kitty"),
            actions=[_entry(entry) for entry, _ in deal.log] or None,
            contract=self._contract(deal),
            **({} if deal.log else self._parts(deal)),
            ruling="; ".join(rulings) or None,
            made=deal.made and deal.made.value,
            took=took[0] if took and len(took) == 1 else took,
            points=deal.points and deal.points.value,
            total=deal.total and deal.total.value,
            sums=deal.sums and deal.sums.value,
            **_remarks(deal.remarks, *REMARK_KEYS.keys() - {"note"}),
        )

    def _parts(self, deal: parsed.ParsedDeal) -> dict[str, object]:
        has_a_contract = deal.contract and deal.contract.value
        return {
            "bids": [_entry(parsed.LogEntry(call, seat)) for (seat, call), _ in deal.bids] or None,
            "trump": deal.trump and deal.trump.value,
            "declarations": None if has_a_contract else self._declarations(deal),
            "declined": [seat for seat, _ in deal.declined] or None,
            "discards": _all_cards(deal.discard),
            "gifts": _all_cards(deal.give),
            "tricks": [
                _present(number=number, cards=cards, seats=seats or None, winner=taker)
                for (number, cards, taker, seats, _), _ in deal.trick
            ]
            or None,
        }

    def _contract(self, deal: parsed.ParsedDeal) -> object:
        if deal.contract is None:
            return FORGOTTEN if deal.is_forgotten else None
        if deal.contract.value is None:
            return "none"
        maker, bid, by_team, is_final = deal.contract.value
        return _present(
            maker=self._side(maker, by_team),
            bid=str(bid) if bid.special else as_called(bid),
            declarations=None if deal.log else self._declarations(deal),
            is_final=True if is_final and deal.trump else None,
        )

    def _declarations(self, deal: parsed.ParsedDeal) -> list[dict[str, Any]] | None:
        return [
            _present(seat=self._side(seat, by_team), name=name)
            for (name, seat, by_team), _ in deal.declared
        ] or None

    def _side(self, seat: int | None, by_team: bool) -> int | str | None:
        return self._record.team_names[seat] if by_team and seat is not None else seat


def _pile(deal: parsed.ParsedDeal, owner: Owner) -> parsed.Cards | str | None:
    if (pile := deal.piles.get(owner)) is None:
        return None
    return f"{spaced(pile.value)} ..." if owner in deal.in_part else pile.value


def _all_cards(lines: Iterable[parsed.Located[parsed.Cards]]) -> list[object] | None:
    return [card for cards, _ in lines for card in cards] if lines else None


def _entry(entry: parsed.LogEntry) -> object:
    if entry.seat is None and entry.legal is None:
        return str(entry.action)
    legal = None if entry.legal is None else list(map(str, entry.legal))
    return _present(seat=entry.seat, action=str(entry.action), legal=legal)


def _remarks(remarks: Sequence[parsed.Remark], *keys: str) -> dict[str, str | None]:
    """The first remark for each of these keys, and every other as a line of the note."""
    key_of = {REMARK_KEYS[key]: key for key in keys}
    found, lines = dict[str, str | None](), []
    for keyword, text in remarks:
        if key := key_of.pop(keyword, None):
            found[key] = text
        else:
            lines.append(text if keyword == "note" else f"{capitalized(keyword)}: {text}")
    return found | {"note": "\n".join(lines) or None}


def _present(**values: object) -> dict[str, Any]:
    return {key: to_json_data(value) for key, value in values.items() if value is not None}
