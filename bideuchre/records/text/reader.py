"""From a record's lines to its notes. A line that cannot be read is a problem, never skipped."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from attrs import evolve

from bideuchre.basics.words import capitalized, did_you_mean, fold, nearest, quote
from bideuchre.cards.trump import Trump
from bideuchre.problems import BidEuchreError, Code, ParseError, Problem
from bideuchre.records.notes import NO_DEAL, DealNotes, Notes, in_order_of_lines
from bideuchre.records.text.entries import Entries, only_once
from bideuchre.records.text.header import check_format, read_header
from bideuchre.records.text.lines import (
    HEADER_KEYWORDS,
    KEYWORDS,
    LATER_KEYWORDS,
    REMARKS,
    Line,
    near_miss,
    read_head,
    read_lines,
    reads_as,
    split_outside_strings,
)
from bideuchre.records.text.titles import is_email_header, keyword_without_colon, split_titles
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant

# A deal's lines in their usual order. One of the first few, if repeated, may open another deal.
_STAGES = ("dealer", "piles", "bids", "contract", "trick", "took", "points", "total")
_EXAMPLES = {"rule": "min_bid = 3", "start": "20, 10", "variant": "Ontario", "format": "1"}


def read_notes(
    texts: Iterable[str], variant: Variant | str | None, *, above_a_pad: bool = False
) -> Notes:
    """Raises BidEuchreError if no deal can be read at all; lesser problems are in the notes."""
    lines = read_lines(texts)
    check_format(lines)
    titles, lines = split_titles(lines, anywhere=above_a_pad)
    if not lines and not above_a_pad:
        raise ParseError(NO_DEAL)
    header, body, slips = _sort_lines(lines, lacks_variant=variant is None)
    try:
        notes = read_header(header, variant)
    except BidEuchreError as error:
        raise type(error)(*in_order_of_lines((*slips, *error.problems))) from None
    notes.title = tuple(line.as_typed for line in titles)
    notes.problems += slips
    _drop_full_stop(notes, body)
    reader, in_header = _DealReader(notes), {line.number for line in header}
    for line in body:
        reader.read(line, is_in_header=line.number in in_header)
    return notes


def _drop_full_stop(notes: Notes, body: list[Line]) -> None:
    """The dot after the last player ends a sentence if the name is used without it."""
    *others, last = notes.names
    if last.endswith(".") and (name := last[:-1]) and fold(name) not in ("", *map(fold, others)):
        without = re.compile(rf"(?i)(?<!\w){re.escape(name)}(?![\w.])")
        if any(without.search(line.as_typed) for line in body):
            notes.names = (*others, name)


def _sort_lines(
    lines: list[Line], lacks_variant: bool
) -> tuple[list[Line], list[Line], list[Problem]]:
    """The header's lines, the deals' lines, and the header's misspelt keywords."""
    header, body, slips = [], [], []
    has_begun = in_a_deal = past_first_deal = False
    for line in lines:
        past_first_deal |= in_a_deal and line.keyword in ("deal", "round")
        if line.keyword not in (*HEADER_KEYWORDS, *REMARKS, "dealer"):
            in_a_deal |= bool(line.keyword) or has_begun
        if not (line.keyword or in_a_deal) and (meant := _header_keyword_meant(line)):
            slips.append(Problem(Code.UNREADABLE, _misspelt(line, meant), line=line.number))
            header += [] if meant == "teams" else [line._replace(keyword=meant)]
        elif line.keyword in HEADER_KEYWORDS and not past_first_deal:
            header.append(line)
            body += [line] if line.keyword == "teams" else []  # It may be a player's hand.
        elif (
            line.keyword == "variant"
            and lacks_variant
            and all(h.keyword != "variant" for h in header)
        ):
            raise _stop(line, "Move this line above the first deal.")
        else:
            body.append(line)
            has_begun |= line.keyword not in (None, *REMARKS)
    return header, body, slips


def _header_keyword_meant(line: Line) -> str | None:
    """Raises ParseError if it lacks its colon, since the deals would be judged without it."""
    if (keyword := keyword_without_colon(line)) in HEADER_KEYWORDS:
        example = f"{capitalized(keyword)}: {_EXAMPLES.get(keyword, '...')}"
        raise _stop(line, f'{quote(line.head)} has no colon. Write it as in "{example}".')
    if line.value is None:
        return None
    if fold(line.head) == "game" and reads_as(presets.get, line.value):
        return "variant"
    meant, _ = near_miss(line.head) or (None, "")
    return meant if meant in HEADER_KEYWORDS else None


def _stop(line: Line, message: str) -> ParseError:
    return ParseError(Problem(Code.UNREADABLE, message, line=line.number))


def _misspelt(line: Line, keyword: str) -> str:
    return f"{quote(line.head)} is not a keyword. Did you mean {quote(capitalized(keyword))}?"


class _DealReader:
    def __init__(self, notes: Notes) -> None:
        self._notes, self._entries = notes, Entries(notes)
        self._company = self._entries.values.company
        self._previous: str | None = None

    def read(self, line: Line, is_in_header: bool) -> None:
        if line.keyword in (None, *LATER_KEYWORDS) and (name := self._player_heading(line)):
            line = line._replace(keyword="hand", argument=name)
        if line.keyword is None:
            line = self._by_a_pads_word(line)
        if line.keyword in REMARKS:
            self._entries.remark(line.keyword, line.text.partition(":")[2])
            return
        if line.keyword in ("deal", "round"):
            self._begin_deal(line := line._replace(keyword="deal"))
        elif line.keyword is None:
            self._read_unknown(line)
        elif not (is_in_header and line.keyword == "teams"):
            self._read_known(line)
        self._previous = line.keyword

    def _player_heading(self, line: Line) -> str | None:
        """The name in a line such as "Ann: JS AS"."""
        with_bullet = split_outside_strings(line.as_typed, ":", 1)[0]
        owner = re.sub(r"(?i)['’]s (?:hand|cards)$", "", line.head)
        for head in (with_bullet, line.head, owner) if line.value is not None else ():
            is_loosely = line.keyword is None and self._company.find_seat(head) is not None
            if head.startswith('"') or self._company.is_name(head) or is_loosely:
                return head
        return None

    def _by_a_pads_word(self, line: Line) -> Line:
        """A pad's headings are keywords too, where what follows fits."""
        values = self._entries.values
        readers: dict[str, tuple[str, Callable[[str], object]]] = {
            "bid": ("contract", values.contract),
            "tricks": ("took", values.tricks_taken),
            "suit": ("trump", Trump.parse),
        }
        keyword, read = readers.get(fold(line.head), (None, bool))
        return line._replace(keyword=keyword) if reads_as(read, line.value or "") else line

    def _deal(self, line: Line) -> DealNotes:
        return (
            self._notes.deals[-1] if self._notes.deals else self._entries.begin_deal(1, line.number)
        )

    def _begin_deal(self, line: Line) -> None:
        notes, deals = self._notes, self._notes.deals
        if not line.argument and (numbered := read_head(f"deal {line.value or ''}"))[0]:
            line = line._replace(argument=numbered[1], value=None)  # "Deal: 2"
        # A dealer may be named above the first "Deal" line.
        above = (
            deals.pop()
            if deals and not notes.numbered and evolve(deals[0], lost=set()).is_blank
            else None
        )
        if (
            self._previous == "deal"
            and deals[-1].is_blank
            and line.argument == str(deals[-1].number)
        ):
            self._entries.report(line.number, f"{quote(line.head)} is written twice. Keep one.")
            return
        deal = self._entries.begin_deal(int(line.argument) if line.argument else None, line.number)
        if above:
            deal.dealer, deal.remarks, deal.lost = above.dealer, above.remarks, above.lost
        notes.numbered = True
        if line.value and not deal.follows_gap:
            message = f"Nothing may follow {quote(line.head)} on its line. Move the rest below it."
            self._entries.report(line.number, message)

    def _read_unknown(self, line: Line) -> None:
        word, *rest = line.head.split() or [""]
        is_numbered = bool(rest) and rest[0].strip(".,").isdecimal()
        meant, _ = near_miss(word) or (None, "")
        if (
            not line.value
            and (meant == "deal" or (meant == "round" and is_numbered))
            and (is_numbered or len(rest) < 2)
        ):
            self._begin_deal(line._replace(argument=""))
            self._entries.report(
                line.number,
                f'{quote(line.head)} is not a keyword. Did you mean "Deal"? '
                'Write it alone with its number, as in "Deal 2".',
            )
            return
        keyword, message = self._unknown(line, meant)
        if self._notes.deals or keyword not in (None, "trick", *HEADER_KEYWORDS, *REMARKS):
            self._deal(line).lost.add(keyword or "unknown")
        # A signature, or a table that is not read, is one cause however many lines it has.
        is_prose = (
            line.value is None
            and not self._holds_cards(line.head)
            and not keyword_without_colon(line)
        )
        rule = "email_header" if is_email_header(line) else "prose" if is_prose else Code.UNREADABLE
        self._entries.report_problem(line.number, Problem(Code.UNREADABLE, message, rule=str(rule)))

    def _unknown(self, line: Line, by_first_word: str | None) -> tuple[str | None, str]:
        """The keyword that the line may have been meant to have, and what to say of it."""
        head = quote(line.head)
        if line.value is None:
            message = f'{head} has no colon. A line is a keyword, ":" and its value.'
            if re.search(r"\S[,;\t|]\S|\S {2,}\S", line.head):
                message += (
                    ' A score pad needs a header row with "Bid", and commas between its cells.'
                )
            return by_first_word or "trick", message
        if is_email_header(line):
            return None, f"{head} is a line of an e-mail's header. Delete it."
        if fold(line.head) in ("score", "scores"):
            return (
                "total",
                f'{head} could be the deal\'s "Points:" or the running "Total:". Say which.',
            )
        closest = nearest(line.head, (*self._notes.names, *KEYWORDS))
        if closest in self._notes.names:
            return (
                None,
                f"{head} is neither a keyword nor a player.{did_you_mean(line.head, [closest])}",
            )
        if near := near_miss(line.head):
            return near[0], _misspelt(line, near[0])
        message = f"{head} is neither a keyword nor a player."
        if self._holds_cards(line.value):
            how = 'For a trick write "Trick 3:", and for a hand list its owner in "Players:".'
            return "trick" if self._notes.has_players else None, f"{message} {how}"
        how = 'If it changes a rule, use "Rule:". ' if not self._notes.deals else ""
        return None, f'{message} {how}If it is only a remark, begin it with "Note:".'

    def _holds_cards(self, text: str) -> bool:
        values = self._entries.values
        return bool(text) and any(
            reads_as(read, text) for read in (partial(values.trick, ""), values.pile)
        )

    def _read_known(self, line: Line) -> None:
        deal = self._deal(line)
        if self._opens_another_deal(deal, line):
            deal = self._entries.begin_deal(None, line.number)
            message = f'Another deal seems to begin here. Add "Deal {deal.number}" above.'
            self._entries.report_problem(
                line.number, Problem(Code.UNREADABLE, message, rule="deal_line_missing")
            )
        if line.keyword == "bids" and deal.bids and self._previous != "bids":
            with self._entries.reading(deal, "bids", line.number):
                only_once(deal.bids[0], line)  # An auction may run on only to the next line.
        else:
            self._entries.enter(deal, line)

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
            earlier = deal.piles.get(self._company.seat(line.argument))
            return (
                earlier is not None
                and earlier.value != self._entries.values.pile(line.value or "")[0]
            )
        return False
