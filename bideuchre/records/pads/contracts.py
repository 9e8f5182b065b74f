"""Parsing the cells of a row that give its contract: the maker, the bid and the declarations."""

import re
from contextlib import suppress

from attrs import evolve

from bideuchre.basics.words import fold, quote
from bideuchre.bidding.contract import Contract, Stated, run_rounds
from bideuchre.cards.trump import Trump
from bideuchre.moves.action_reading import find_call, how_to_call
from bideuchre.moves.actions import Bid
from bideuchre.problems import InvalidDeal, ParseError, unreadable
from bideuchre.records.pads.cells import read_mark, without_decimals
from bideuchre.records.parsed import (
    UNSEATED_BIDDER,
    Located,
    ParsedContract,
    ParsedDeal,
    ParsedDeclaration,
)
from bideuchre.records.text.builder import RecordBuilder
from bideuchre.records.text.lines import parse_leniently, parses_as
from bideuchre.records.text.values import declaration_named, means_thrown_in, read_result
from bideuchre.records.text.writer import quoted
from bideuchre.variant.facts import declarations_of, team_of

_MOST_WORDS_IN_A_NAME = 8


class ContractReader:
    """A `row` has the cell of each kind of column, and an empty one for a kind that it lacks."""

    def __init__(self, builder: RecordBuilder) -> None:
        self._builder, self._record = builder, builder.record
        self._teams_of_bidders: dict[str, int] = {}

    def read(self, deal: ParsedDeal, at: int, row: dict[str, str]) -> None:
        builder = self._builder
        row["bid"], names = self._without_declarations(row["bid"])
        with builder.reading(deal, "contract", at):
            self._read_contract(deal, at, row)
        if row["declared"]:
            builder.enter_cell(deal, at, "declared", row["declared"])
        in_result: list[ParsedDeclaration] = []
        if row["result"]:
            with builder.reading(deal, "result", at):
                in_result = self._read_result(deal, at, row["result"])
        made = {*names, *(each.name for each in in_result), *(d.name for d, _ in deal.declared)}
        with builder.reading(deal, "declared", at):
            for name in declarations_of(self._record.variant):
                if (mark := row[f"declare {name}"]) and read_mark(mark, name):
                    names.append(name)
                elif mark and name in made:
                    raise unreadable(f"This row declares {name}, but says {quote(mark)} to it.")
        self._add_declarations(deal, at, [*map(ParsedDeclaration, names), *in_result])

    def _without_declarations(self, cell: str) -> tuple[str, list[str]]:
        """Split a cell such as "5H alone" into its bid and the declarations after it."""
        variant, names = self._record.variant, list[str]()
        for _ in declarations_of(variant):
            if find_call(variant, cell) or parses_as(self._builder.values.contract, cell):
                break  # A special bid may have the name of a declaration.
            gaps = list(re.finditer(r"[\s,(]+", cell))[-_MOST_WORDS_IN_A_NAME:]
            for gap in gaps:
                if name := declaration_named(variant, cell[gap.end() :].removesuffix(")")):
                    cell, names = cell[: gap.start()], [name, *names]
                    break
        return cell, names

    def _read_result(self, deal: ParsedDeal, at: int, cell: str) -> list[ParsedDeclaration]:
        """The cell says whether the bid was made, or else names a declaration such as a fold."""
        values = self._builder.values
        try:
            made = read_result(cell)
        except ParseError:
            if not parses_as(values.declaration, said := cell.rstrip(".!")):
                raise
            declaration = values.declaration(said)
            if not declaration_named(self._record.variant, declaration.name):
                raise
            return [declaration]
        deal.made = None if made is None else Located(made, at)
        return []

    def _add_declarations(self, deal: ParsedDeal, at: int, others: list[ParsedDeclaration]) -> None:
        """Add the declarations from outside the Declared column, unless it has them already."""
        listed = {each.name for each, _ in deal.declared}
        new = {each.name: Located(each, at) for each in others if each.name not in listed}
        deal.declared += new.values()
        if new and len(deal.declared) > 1 and deal.contract and (stated := deal.contract.value):
            # The order of the columns means nothing, so use the one in which the rules ask.
            with suppress(InvalidDeal):  # The referee reports a contract that cannot be.
                order = self._order_of_asking(stated, {*listed, *new})
                deal.declared.sort(key=lambda each: order.get(each.value.name, len(order)))

    def _order_of_asking(self, stated: ParsedContract, names: set[str]) -> dict[str, int]:
        variant = self._record.variant
        contract = Contract.parse(variant, stated.bid, maker=stated.maker)
        by_anyone = [Stated(tuple(range(variant.players)), name) for name in sorted(names)]
        end = run_rounds(variant, [contract], by_anyone, in_order=False).end
        asked = dict.fromkeys(offer.name for _, offer in end.contract.declarations)
        return {name: place for place, name in enumerate(asked)}

    def _read_contract(self, deal: ParsedDeal, at: int, row: dict[str, str]) -> None:
        variant, values = self._record.variant, self._builder.values
        maker, said = row["maker"], without_decimals(row["bid"])
        bid = find_call(variant, said)
        if fold(said or maker) == "misdeal" and not bid:
            self._builder.enter_cell(deal, at, "misdeal", "")
        elif means_thrown_in(said or maker or row["result"]) and not isinstance(bid, Bid):
            deal.contract = Located(None, at)
        elif (maker or row["team"]) and isinstance(bid, Bid):
            seat, by_team = self._maker(maker, row["team"])
            deal.contract = Located(ParsedContract(seat, bid, by_team), at)
        elif maker or (row["team"] and not said):
            raise unreadable(f"{quote(said)} is not a bid. {how_to_call(variant, said)}")
        elif said:
            deal.contract = Located(parse_leniently(values.contract, said), at)
            if row["team"] and (claim := deal.contract.value):
                self._maker(quoted(self._record.names[claim.maker]), row["team"])
        if row["trump"] and deal.contract and (claim := deal.contract.value):
            cell = "no trump" if fold(row["trump"]).rstrip(".") == "none" else row["trump"]
            trump = parse_leniently(Trump.parse, cell)
            if claim.bid.trump is None:
                deal.contract = Located(claim._replace(bid=evolve(claim.bid, trump=trump)), at)
            elif claim.bid.trump is not trump:
                deal.trump = Located(trump, at)

    def _maker(self, bidder: str, team: str) -> tuple[int, bool]:
        """The maker's seat, and whether only the team is known. Either cell may be empty."""
        record, roster = self._record, self._builder.values.roster
        if not team:
            return roster.side(bidder)
        if roster.find_team(numbered := f"Team {without_decimals(team)}") is not None:
            team = numbered
        side = roster.side(team)
        if not bidder:
            return side
        makers = team_of(record.variant, side[0])
        if record.has_players or roster.find_team(bidder) is not None:
            side = roster.side(bidder)
            own_team = team_of(record.variant, side[0])
        else:  # Nothing says where the bidder sits, so the team is the maker.
            own_team = self._teams_of_bidders.setdefault(fold(bidder), makers)
            self._builder.remark(UNSEATED_BIDDER, bidder)
        if own_team != makers:
            right = quote(record.team_names[own_team])
            raise unreadable(f"{quote(bidder)} plays for {right}, not for {quote(team)}.")
        return side
