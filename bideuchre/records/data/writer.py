"""Writing a parsed record as data: each deal as a log if it has every action, or as a result."""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any

from bideuchre.basics.values import to_json_data
from bideuchre.basics.words import capitalized
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.data.reader import read_data
from bideuchre.records.parsed import (
    LogEntry,
    ParsedContract,
    ParsedDeal,
    ParsedRecord,
    Remark,
    date_in,
)
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.referee import referee
from bideuchre.records.report import RecordReport
from bideuchre.records.text.writer import closing_lines, ending_lines, ruling_line, written_names
from bideuchre.rules.actions import Declare, Discard, Give, Move, NameTrump, Play, as_called
from bideuchre.rules.rulings import Adjustment


def write_data(record: ParsedRecord) -> dict[str, Any]:
    """Raises InvalidDeal if the data would lose tricks or cards, or would get another verdict."""
    deals: list[Findings] = []
    report = referee(record, keep_findings=deals)
    writer = _Writer(record)
    data = writer.game(
        writer.deal(written) | (_as_followed(deal) if deal and not written.log else {})
        for written, deal in zip_longest(record.deals, deals)
    )
    _check_same_verdict(report, referee(read_data(data, record.variant)))
    return {"variant": record.variant.to_dict()} | data


def logs_as_data(record: ParsedRecord) -> dict[str, Any]:
    """The data of a game's own record, without its variant. Such a record needs no checking."""
    writer = _Writer(record)
    return writer.game(map(writer.deal, record.deals))


class _Writer:
    """Writes the parts that data holds just as a parsed record does."""

    def __init__(self, record: ParsedRecord) -> None:
        self._record = record
        self._names, self._teams = written_names(record)

    def game(self, deals: Iterable[dict[str, Any]]) -> dict[str, Any]:
        record = self._record
        return _present(
            players=record.names,
            teams=record.teams or None,
            start=record.start if any(record.start) else None,
            **_remarks([*(Remark("note", title) for title in record.title), *record.remarks]),
        ) | {"deals": [_present(**deal) for deal in deals]}

    def deal(self, deal: ParsedDeal) -> dict[str, Any]:
        if deal.in_part:
            raise _cannot_hold(deal, "a hand that is only partly known")
        piles = {owner: cards for owner, (cards, _) in deal.piles.items()}
        hands = [piles.get(seat) for seat in range(self._record.variant.players)]
        rulings = (
            *ending_lines(deal, self._names, self._teams),
            *(ruling_line(Adjustment(points), self._names) for points, _ in deal.adjust),
            *closing_lines(deal, self._names),
        )
        return {
            "number": deal.number,
            "dealer": deal.dealer and deal.dealer.value,
            "hands": None if hands.count(None) == len(hands) else hands,
            "kitty": piles.get("kitty"),
            "actions": [_entry(entry) for entry, _ in deal.log] or None,
            "contract": deal.contract and _contract(self._record, deal, deal.contract.value),
            "ruling": "; ".join(rulings) or None,
            "took": deal.took and deal.took.value,
            "points": deal.points and deal.points.value,
            "total": deal.total and deal.total.value,
            **_remarks(deal.remarks),
        }


def _as_followed(deal: Findings) -> dict[str, Any]:
    """The keys that replace the lines of bids, moves and tricks, for a deal that is not a log."""
    written, contract = deal.written, deal.contract
    if deal.play.has_gaps or (written.trick and not (contract or deal.problems)):
        raise _cannot_hold(written, "tricks that are remembered out of order, or on their own")
    took = deal.took.value if deal.took else None
    result = None
    if contract:
        stated = ParsedContract(contract.maker, contract.bid, not deal.maker_is_known)
        result = _contract(deal.record, written, stated)
    if written.bids and not deal.preparation.moves_left_out:
        is_result_too = deal.result.on_trust and not written.contract
        keys = {"actions": [*map(_entry, _log(deal))], "took": took}
        return keys | ({"contract": result} if is_result_too else {})
    if written.trick and deal.result.tricks_won is None:
        raise _cannot_hold(written, "tricks without all the actions before them, or a result")
    took = took or (deal.result.tricks_won if written.trick else None)
    return {"took": took} | ({"contract": result} if result else {})


def _log(deal: Findings) -> Iterator[LogEntry]:
    """The written actions in order, up to the first call or move that is illegal."""
    written, bidding = deal.written, deal.bidding
    calls = [LogEntry(call, seat) for (seat, call), _ in written.bids]
    # People write passes after a bid that ends the auction, but a log has none.
    is_whole = bidding.auction and bidding.auction.is_over and not deal.has_stopped_broken
    yield from calls[: len(bidding.auction.history)] if bidding.auction and is_whole else calls
    yield from (LogEntry(move) for _, move in deal.preparation.moves)
    if (stop := deal.preparation.stop) and stop.problem:
        yield from map(LogEntry, islice(_moves_blamed(written, stop.problem), 1))
    for trick, _ in written.trick:
        yield from (
            LogEntry(Play(card), seat) for card, seat in zip_longest(trick.cards, trick.seats)
        )


def _moves_blamed(deal: ParsedDeal, problem: Problem) -> Iterator[Move]:
    """The moves on the problem's line that it could be about."""
    if deal.trump and deal.trump.line == problem.line:
        yield NameTrump(deal.trump.value)
    yield from (Declare(each.name) for each, line in deal.declared if line == problem.line)
    for move, lines in ((Discard, deal.discard), (Give, deal.give)):
        for cards, line in lines:
            if line == problem.line:
                yield from map(move, problem.cards or cards)


def _entry(entry: LogEntry) -> object:
    if entry.seat is None and entry.legal is None:
        return str(entry.action)
    legal = None if entry.legal is None else list(map(str, entry.legal))
    return _present(seat=entry.seat, action=str(entry.action), legal=legal)


def _contract(record: ParsedRecord, deal: ParsedDeal, contract: ParsedContract | None) -> object:
    def side(seat: int | None, by_team: bool) -> int | str | None:
        return record.team_names[seat] if by_team and seat is not None else seat

    if contract is None:
        return "none"
    bid = contract.bid
    declared = [_present(seat=side(*each[1:]), name=each.name) for each, _ in deal.declared]
    return _present(
        maker=side(contract.maker, contract.by_team),
        bid=str(bid) if bid.special else as_called(bid),
        declarations=None if deal.bids and deal.log else declared or None,
    )


def _remarks(remarks: list[Remark]) -> dict[str, str | None]:
    """The date, and every other remark as a line of the note."""
    date = date_in(remarks)
    others = (each for each in remarks if each != ("date", date))
    lines = (text if kind == "note" else f"{capitalized(kind)}: {text}" for kind, text in others)
    return {"date": date, "note": "\n".join(lines) or None}


def _present(**values: object) -> dict[str, Any]:
    return {key: to_json_data(value) for key, value in values.items() if value is not None}


def _check_same_verdict(own: RecordReport, copy: RecordReport) -> None:
    """Raise InvalidDeal if the data gets other problems or scores than the record did.

    That happens when the mistake is in something that data leaves out, such as who took a trick.
    """
    for one, other, how in ((own, copy, "would be lost"), (copy, own, "would be new")):
        kinds = set(map(_kind, other.problems))
        if odd := next((each for each in one.problems if _kind(each) not in kinds), None):
            message = f"Data cannot hold this record, since this problem {how}: {odd.message}"
            raise InvalidDeal(Problem(odd.code, message, deal=odd.deal))
    for deal, twin in zip(own.deals, copy.deals, strict=False):
        if (deal.points, deal.scores) != (twin.points, twin.scores):
            message = f"Data cannot hold the lines that decide the score of deal {deal.number}."
            raise InvalidDeal(Problem(Code.WRONG_SCORE, message, deal=deal.number))


def _kind(problem: Problem) -> object:
    """What must match for two reports to have the same problem: its code and its deal.

    The deal is ignored for an unreadable line, since text reports that once for all the deals.
    """
    return problem.code, None if problem.code is Code.UNREADABLE else problem.deal


def _cannot_hold(deal: ParsedDeal, what: str) -> InvalidDeal:
    message = f"Data cannot hold deal {deal.number}, because it has {what}. Keep it as text."
    return InvalidDeal(Problem(Code.WRONG_CARD_COUNT, message, deal=deal.number))
