"""Putting one keyword's value into the notes. Lines of text and a pad's cells both come here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from attrs import evolve

from bideuchre.basics.words import quote
from bideuchre.cards.card import parse_cards
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records.notes import DealNotes, Noted, Notes, Remark
from bideuchre.records.text.lines import HEADER_KEYWORDS, Line, forgiving
from bideuchre.records.text.values import Values
from bideuchre.rules.dealt import Owner

T = TypeVar("T")


class Entries:
    def __init__(self, notes: Notes) -> None:
        self.notes, self.values = notes, Values(notes)

    def report(self, at: int, message: str) -> None:
        self.report_problem(at, Problem(Code.UNREADABLE, message))

    def report_problem(self, at: int, problem: Problem) -> None:
        deal = self.notes.deals[-1].number if self.notes.deals else None
        self.notes.problems.append(evolve(problem, line=at, deal=deal))

    @contextmanager
    def reading(self, deal: DealNotes, keyword: str, at: int) -> Iterator[None]:
        """What cannot be read is a problem, and leaves its part of the deal unknown."""
        try:
            yield
        except ParseError as error:
            deal.lost.add(keyword)
            self.report_problem(at, error.problems[0])

    def begin_deal(self, number: int | None, at: int) -> DealNotes:
        deals = self.notes.deals
        # After one mistyped number the next is right either by that or by the count.
        expected = [deals[-1].number + 1, deals[0].number + len(deals)] if deals else [1]
        if deals and (
            deals[-1].is_misdeal or (deals[-1].contract and not deals[-1].contract.value)
        ):
            expected.append(deals[-1].number)  # Many tables give the redeal the same number.
        deal = DealNotes(number or expected[0], at)
        deal.follows_gap = bool(deals) and number not in (None, *expected)
        deals.append(deal)
        if deal.follows_gap or number == 0:
            self.report(
                at,
                f"This is deal {expected[0]} by the count, not deal {number}. "
                "Is a deal missing, or numbered twice?",
            )
        return deal

    def remark(self, keyword: str, text: str) -> None:
        remarks = self.notes.deals[-1].remarks if self.notes.deals else self.notes.remarks
        remarks.append(Remark(keyword, " ".join(text.split())))

    def enter(self, deal: DealNotes, line: Line) -> None:
        assert line.keyword
        with self.reading(deal, line.keyword, line.number):
            self._enter(deal, line.keyword, line)

    def _enter(self, deal: DealNotes, keyword: str, line: Line) -> None:
        values = self.values

        def noted(read: Callable[[str], T]) -> Noted[T]:
            return Noted(forgiving(read, line.value or ""), line.number)

        if keyword in HEADER_KEYWORDS:
            raise unreadable(
                f"{quote(line.head)} belongs above the first deal. A record is one game."
            )
        if keyword in ("hand", "kitty"):
            owner: Owner = (
                "kitty" if keyword == "kitty" else forgiving(values.company.seat, line.argument)
            )
            only_once(deal.piles.pop(owner, None), line)  # Of two, nobody knows which is right.
            (cards, is_in_part), at = noted(values.pile)
            deal.piles[owner] = Noted(cards, at)
            deal.in_part |= {owner} if is_in_part else set()
        elif keyword == "bids":
            deal.bids += (Noted(call, line.number) for call in noted(values.calls).value)
        elif keyword == "trick":
            trick = noted(partial(values.trick, line.argument))
            if "trick" not in deal.lost:  # After a lost trick nobody knows who led.
                deal.trick.append(trick)
        elif keyword in ("discard", "give"):
            getattr(deal, keyword).append(noted(parse_cards))
        elif keyword == "adjust":
            deal.adjust.append(noted(values.by_team))
        elif keyword == "renege":
            deal.renege.append(noted(values.company.seat))
        elif keyword in ("claimed", "conceded", "settled", "misdeal"):
            only_once(deal.early_end, line, "how this deal ended")
            deal.early_end = noted(partial(values.early_end, keyword))
            if keyword == "misdeal" and line.value:
                self.remark("note", line.value)
        else:
            only_once(getattr(deal, keyword), line)
            readers: dict[str, Callable[[str], object]] = {
                "dealer": values.company.seat,
                "resigned": values.side,
                "winner": values.winner,
                "contract": values.contract,
                "trump": Trump.parse,
                "took": values.tricks_taken,
            }
            setattr(deal, keyword, noted(readers.get(keyword, values.by_team)))


def only_once(earlier: Noted[object] | None, line: Line, what: str = "") -> None:
    if earlier:
        what = what or f"{quote(line.head)} for this deal"
        raise unreadable(f"Line {earlier.line} gives {what} already.")
