"""From a record's text to its notes. A line that cannot be read is a problem, never skipped."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

from bideuchre.basics.problems import BidEuchreError, Code, ParseError, Problem, unreadable
from bideuchre.basics.words import capitalized, did_you_mean, fold, nearest, quote
from bideuchre.cards.card import parse_cards
from bideuchre.cards.trump import Trump
from bideuchre.records.notes import NO_DEAL, DealNotes, Noted, Notes, by_line
from bideuchre.records.text.header import check_format, read_header
from bideuchre.records.text.lines import (
    HEADER_KEYWORDS,
    KEYWORDS,
    LATER_KEYWORDS,
    Line,
    near_miss,
    read_head,
    read_lines,
)
from bideuchre.records.text.values import Values
from bideuchre.rules.dealt import Owner
from bideuchre.variant.variant import Variant

_LACKS_ITS_COLON = re.compile(r"rule \w+ ?=|start [-−–0-9, ]+$|players .*,")
# A deal's lines in their usual order. One of the first few, if repeated, may open another deal.
_STAGES = ("dealer", "piles", "bids", "contract", "trick", "took", "points", "total")


def read_notes(data: str | bytes, variant: Variant | str | None) -> Notes:
    """Raises BidEuchreError if no deal can be read at all; lesser problems are in the notes."""
    lines = read_lines(data)
    check_format(lines)
    title = list(takewhile(_is_title, lines))
    if len(title) == len(lines):
        raise ParseError(NO_DEAL)
    header, body, slips = _sort_lines(lines[len(title) :])
    try:
        notes = read_header(header, variant)
    except BidEuchreError as error:
        raise type(error)(*sorted((*slips, *error.problems), key=by_line)) from None
    notes.title = tuple(line.head for line in title)
    notes.problems += slips
    reader = _DealReader(notes)
    for line in body:
        reader.read(line)
    return notes


def _is_title(line: Line) -> bool:
    return (
        line.value is None
        and line.keyword != "deal"
        and not _LACKS_ITS_COLON.match(fold(line.head))
    )


def _sort_lines(lines: list[Line]) -> tuple[list[Line], list[Line], list[Problem]]:
    """The header's lines, the deals' lines, and the header's misspelt keywords."""
    header, body, slips = [], list[Line](), []
    in_a_deal = past_first_deal = False
    for line in lines:
        past_first_deal |= in_a_deal and line.keyword == "deal"
        in_a_deal |= line.keyword not in (*HEADER_KEYWORDS, "dealer") and bool(line.keyword or body)
        meant = None if line.keyword or body else near_miss(line.head)
        if meant and meant[0] in HEADER_KEYWORDS and line.value is not None:
            slips.append(Problem(Code.UNREADABLE, _misspelt(line, meant[0]), line=line.number))
            header.append(line._replace(keyword=meant[0]))
        elif line.keyword in HEADER_KEYWORDS and not past_first_deal:
            header.append(line)
        else:
            body.append(line)
    return header, body, slips


def _misspelt(line: Line, keyword: str) -> str:
    return f"{quote(line.head)} is not a keyword. Did you mean {quote(capitalized(keyword))}?"


class _DealReader:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._values = Values(notes.variant, notes.names)
        self._previous: str | None = None

    def read(self, line: Line) -> None:
        if (
            line.keyword in (None, *LATER_KEYWORDS)
            and line.value is not None
            and self._values.is_name(line.head)
        ):
            line = line._replace(keyword="hand", argument=line.head)
        if line.keyword == "deal":
            self._begin_deal(line)
        elif line.keyword is None:
            self._read_unknown(line)
        else:
            self._read_known(line)
        self._previous = line.keyword

    def _deal(self, line: Line) -> DealNotes:
        if not self._notes.deals:
            self._notes.deals.append(DealNotes(1, line.number))
        return self._notes.deals[-1]

    def _report(self, line: Line, message: str) -> None:
        deal = self._notes.deals[-1].number if self._notes.deals else None
        self._notes.problems.append(Problem(Code.UNREADABLE, message, line=line.number, deal=deal))

    def _begin_deal(self, line: Line) -> None:
        deals = self._notes.deals
        if not line.argument and (numbered := read_head(f"deal {line.value or ''}"))[0]:
            line = line._replace(argument=numbered[1], value=None)  # "Deal: 2"
        # A dealer may be named above the first "Deal" line.
        dealer = (
            deals.pop().dealer if deals and not self._notes.numbered and deals[0].is_blank else None
        )
        if (
            self._previous == "deal"
            and deals[-1].is_blank
            and line.argument == str(deals[-1].number)
        ):
            self._report(line, f"{quote(line.head)} is written twice. Keep one.")
            return
        expected = [deals[-1].number + 1, deals[0].number + len(deals)] if deals else [1]
        number = int(line.argument or expected[0])
        deal = DealNotes(number or expected[0], line.number, dealer)
        deal.follows_gap = bool(deals) and number not in expected
        deals.append(deal)
        self._notes.numbered = True
        if deal.follows_gap or not number:
            self._report(
                line,
                f"This is deal {expected[0]} by the count, not deal {number}. "
                "Is a deal missing, or numbered twice?",
            )
        elif line.value:
            self._report(line, f"Nothing may follow {quote(line.head)} but a # comment.")

    def _read_unknown(self, line: Line) -> None:
        keyword, _ = near_miss(line.head) or (None, "")
        closest = nearest(line.head, (*self._notes.names, *KEYWORDS))
        a_name = did_you_mean(line.head, [closest]) if closest in self._notes.names else ""
        word, *rest = line.head.split() or [""]
        if not line.value and len(rest) < 2 and near_miss(word) == ("deal", ""):
            self._begin_deal(line._replace(argument=""))
            self._report(
                line,
                f'{quote(line.head)} is not a keyword. Did you mean "Deal"? '
                'Write it with its number, as in "Deal 2".',
            )
            return
        if line.value is None:
            message = f'{quote(line.head)} has no colon. A line is a keyword, ":" and its value.'
            keyword, _ = near_miss(word) or ("trick", "")
        elif keyword and not a_name:
            message = _misspelt(line, keyword)
        else:
            message = f"{quote(line.head)} is neither a keyword nor a player.{a_name}"
            message += "" if a_name else ' Begin a remark with "#".'
            keyword = None
        if self._notes.deals or keyword not in (None, "trick", *HEADER_KEYWORDS):
            self._deal(line).lost.add(keyword or "unknown")
        self._report(line, message)

    def _read_known(self, line: Line) -> None:
        assert line.keyword
        deal = self._deal(line)
        if self._opens_another_deal(deal, line):
            deal = DealNotes(deal.number + 1, line.number)
            self._notes.deals.append(deal)
            self._report(line, f'Another deal seems to begin here. Add "Deal {deal.number}" above.')
        try:
            self._note(deal, line.keyword, line, line.value or "")
        except ParseError as error:
            deal.lost.add(line.keyword)
            self._report(line, str(error))

    def _opens_another_deal(self, deal: DealNotes, line: Line) -> bool:
        """Whether the line repeats one of a deal that has since moved on."""
        if line.keyword == "hand":
            stage, repeats = "piles", self._gives_another_hand(deal, line)
        elif line.keyword in ("dealer", "bids", "contract"):
            stage = line.keyword
            repeats = bool(getattr(deal, stage)) and stage != self._previous
        else:
            return False
        return repeats and any(
            getattr(deal, later) for later in _STAGES[_STAGES.index(stage) + 1 :]
        )

    def _gives_another_hand(self, deal: DealNotes, line: Line) -> bool:
        with suppress(ParseError):
            earlier = deal.piles.get(self._values.seat(line.argument))
            return earlier is not None and earlier.value != parse_cards(line.value or "")
        return False

    def _note(self, deal: DealNotes, keyword: str, line: Line, text: str) -> None:
        values, at = self._values, line.number
        if keyword in HEADER_KEYWORDS:
            raise unreadable(
                f"{quote(line.head)} belongs above the first deal. A record is one game."
            )
        if keyword in ("hand", "kitty"):
            owner: Owner = "kitty" if keyword == "kitty" else values.seat(line.argument)
            _only_once(deal.piles.pop(owner, None), line)  # Of two, nobody knows which is right.
            deal.piles[owner] = Noted(parse_cards(text), at)
        elif keyword == "bids":
            # A long auction may run on over the next line.
            _only_once(deal.bids[0] if deal.bids and self._previous != "bids" else None, line)
            deal.bids += (Noted(call, at) for call in values.calls(text))
        elif keyword == "trick":
            trick = values.trick(line.argument, text)
            if "trick" not in deal.lost:  # After a lost trick nobody knows who led.
                deal.trick.append(Noted(trick, at))
        elif keyword in ("discard", "give"):
            getattr(deal, keyword).append(Noted(parse_cards(text), at))
        elif keyword == "adjust":
            deal.adjust.append(Noted(values.by_team(text), at))
        elif keyword in ("claimed", "conceded", "settled", "misdeal"):
            _only_once(deal.early_end, line)
            deal.early_end = Noted(values.early_end(keyword, text), at)
        elif keyword == "renege":
            deal.renege.append(Noted(values.seat(text), at))
        else:
            _only_once(getattr(deal, keyword), line)
            readers: dict[str, Callable[[str], object]] = {
                "dealer": values.seat,
                "resigned": values.seat,
                "winner": values.winner,
                "contract": values.contract,
                "trump": Trump.parse,
                "took": values.tricks_taken,
            }
            read = readers.get(keyword, values.by_team)
            setattr(deal, keyword, Noted(read(text), at))


def _only_once(earlier: Noted[object] | None, line: Line) -> None:
    if earlier:
        raise unreadable(f"Line {earlier.line} gives {quote(line.head)} for this deal already.")
