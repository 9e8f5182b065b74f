"""Parsing the lines of a text record. A line that cannot be read is reported, never skipped.

A title above the first keyword is not judged, so a line that could have a meaning is never one.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice

from attrs import evolve, fields_dict

from bideuchre import presets
from bideuchre.basics.words import capitalized, did_you_mean, fold, nearest, quote
from bideuchre.cards.card import parse_plain_cards
from bideuchre.cards.trump import Trump
from bideuchre.problems import BidEuchreError, Code, ParseError, Problem
from bideuchre.records import parsed
from bideuchre.records.text.builder import RecordBuilder, only_once
from bideuchre.records.text.header import read_format, read_header
from bideuchre.records.text.lines import (
    GAME_KEYWORDS,
    HEADER_KEYWORDS,
    KEYWORDS,
    LATER_KEYWORDS,
    REMARKS,
    Line,
    near_miss,
    parses_as,
    read_head,
    read_line,
    read_lines,
    split_outside_strings,
)
from bideuchre.variant.variant import Variant

# The fields of a deal, in the order in which their lines are usually written.
_STAGES = ("dealer", "piles", "bids", "contract", "trick", "took", "points", "total")
_TRICK_AND_DASH = re.compile(r"(?i)^(trick ?[0-9]{1,3})\s*[-–—]\s*(?![->])")

_EXAMPLES = {"rule": "min_bid = 3", "start": "20, 10", "variant": "Ontario", "format": "1"}


def parse_text(
    texts: Iterable[str], variant: Variant | str | None, *, above_a_pad: bool = False
) -> parsed.ParsedRecord:
    """Parse these lines. Those that cannot be read go in the result's `problems`.

    With `above_a_pad`, they are the lines above a score pad's header, and need have no deal.
    Raises BidEuchreError if no deal can be read at all.
    """
    lines = read_lines(texts)
    version = read_format(lines)
    titles, lines = split_titles(lines, anywhere=above_a_pad)
    if not lines and not above_a_pad:
        raise ParseError(parsed.no_deal(parsed.FOR_TEXT))
    header, body, typos = _sort_lines(lines, lacks_variant=variant is None)
    try:
        record = read_header(header, variant, version)
    except BidEuchreError as error:
        raise type(error)(*parsed.sorted_by_line((*typos, *error.problems))) from None
    record.title = tuple(line.as_typed for line in titles)
    record.problems += typos
    _drop_full_stop(record, body)
    builder, in_header = RecordBuilder(record), {line.number for line in header}
    reader = _DealReader(builder)
    with builder.until_too_many_problems():
        for line in body:
            reader.read(line, is_in_header=line.number in in_header)
    return record


def _drop_full_stop(record: parsed.ParsedRecord, body: list[Line]) -> None:
    """Remove a full stop from the last player's name, if the deals use the name without it.

    In "Players: Ann, Bob, Cy, Dee." it ends the sentence, but in "Dee Jr." it is part of the name.
    """
    *others, last = record.names
    if last.endswith(".") and (name := last[:-1]) and fold(name) not in ("", *map(fold, others)):
        without = re.compile(rf"(?i)(?<!\w){re.escape(name)}(?![\w.])")
        if any(without.search(line.as_typed) for line in body):
            record.names = (*others, name)


def _sort_lines(
    lines: list[Line], lacks_variant: bool
) -> tuple[list[Line], list[Line], list[Problem]]:
    """Split the lines into the header and the deals, and report misspelt keywords in the header."""
    header, body, typos, given_above = [], [], [], set[str | None]()
    # A "Dealer:" line sets `has_begun` but not `in_a_deal`, since it may stand in the header.
    has_begun = in_a_deal = past_first_deal = False
    for line in lines:
        past_first_deal |= in_a_deal and line.keyword in ("deal", "round")
        if line.keyword not in (*HEADER_KEYWORDS, *REMARKS, "dealer"):
            in_a_deal |= bool(line.keyword) or has_begun
        if in_a_deal and line.keyword in GAME_KEYWORDS and line.keyword in given_above:
            raise parsed.second_game(line.number)
        if not in_a_deal:
            given_above.add(line.keyword)
        if not (line.keyword or in_a_deal) and (meant := _header_keyword_meant(line)):
            typos.append(Problem(Code.UNREADABLE, _misspelt(line, meant), line=line.number))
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
    return header, body, typos


def _header_keyword_meant(line: Line) -> str | None:
    """The header keyword that a line with no keyword was probably meant to have.

    Raises ParseError if only its colon is missing, rather than judge the deals by the wrong rules.
    """
    if (keyword := keyword_without_colon(line)) in HEADER_KEYWORDS:
        example = f"{capitalized(keyword)}: {_EXAMPLES.get(keyword, '...')}"
        raise _stop(line, f'{quote(line.head)} has no colon. Write it as in "{example}".')
    if line.value is None:
        return None
    if fold(line.head) == "game" and parses_as(presets.get, line.value):
        return "variant"
    meant, _ = near_miss(line.head) or (None, "")
    return meant if meant in HEADER_KEYWORDS else None


def _stop(line: Line, message: str) -> ParseError:
    return ParseError(Problem(Code.UNREADABLE, message, line=line.number))


def _misspelt(line: Line, keyword: str) -> str:
    return f"{quote(line.head)} is not a keyword. Did you mean {quote(capitalized(keyword))}?"


class _DealReader:
    """Reads the lines of the deals in order, and finds where each deal begins."""

    def __init__(self, builder: RecordBuilder) -> None:
        self._record, self._builder = builder.record, builder
        self._roster = self._builder.values.roster
        self._previous: str | None = None

    def read(self, line: Line, is_in_header: bool) -> None:
        is_hidden = line.keyword in LATER_KEYWORDS and self._roster.hides_keyword(fold(line.head))
        if (line.keyword is None or is_hidden) and (name := self._player_heading(line)):
            line = line._replace(keyword="hand", argument=name)
        if line.keyword is None:
            line = self._as_trick(line) or self._with_pad_keyword(line)
        if line.keyword in REMARKS:
            self._builder.remark(line.keyword, line.text.partition(":")[2])
            return
        if line.keyword in ("deal", "round"):
            self._begin_deal(line := line._replace(keyword="deal"))
        elif line.keyword is None:
            self._read_unknown(line)
        elif not (is_in_header and line.keyword == "teams"):
            self._read_known(line)
        self._previous = line.keyword

    def _player_heading(self, line: Line) -> str | None:
        """The player's name, if the line gives a hand in the short form "Ann: JS AS"."""
        with_bullet = split_outside_strings(line.as_typed, ":", 1)[0]
        owner = re.sub(r"(?i)['’]s (?:hand|cards)$", "", line.head)
        for head in (with_bullet, line.head, owner) if line.value is not None else ():
            is_loosely = line.keyword is None and self._roster.find_seat(head) is not None
            if head.startswith('"') or self._roster.is_name(head) or is_loosely:
                return head
        return None

    def _as_trick(self, line: Line) -> Line | None:
        """Accept a dash in place of a trick's colon, as in "Trick 1 - Ann: JH, Bob: QH"."""
        text, dashes = _TRICK_AND_DASH.subn(r"\1: ", line.text, count=1)
        return read_line(line.number, text) if dashes else None

    def _with_pad_keyword(self, line: Line) -> Line:
        """Accept a score pad's heading, such as "Bid:", as a keyword if the value after it fits."""
        values = self._builder.values
        readers: dict[str, tuple[str, Callable[[str], object]]] = {
            "bid": ("contract", values.contract),
            "tricks": ("took", values.tricks_taken),
            "suit": ("trump", Trump.parse),
        }
        keyword, read = readers.get(fold(line.head), (None, bool))
        return line._replace(keyword=keyword) if parses_as(read, line.value or "") else line

    def _deal(self, line: Line) -> parsed.ParsedDeal:
        deals = self._record.deals
        return deals[-1] if deals else self._builder.begin_deal(1, line.number)

    def _begin_deal(self, line: Line) -> None:
        record, deals = self._record, self._record.deals
        if not line.argument and (numbered := read_head(f"deal {line.value or ''}"))[0]:
            line = line._replace(argument=numbered[1], value=None)  # "Deal: 2"
        # A dealer may be named above the first "Deal" line.
        above = None
        if deals and not record.numbered and evolve(deals[0], unreadable=set()).is_blank:
            above = deals.pop()
        follows_a_heading = self._previous == "deal" and deals[-1].is_blank
        if follows_a_heading and line.argument == str(deals[-1].number):
            self._builder.report(line.number, f"{quote(line.head)} is written twice. Keep one.")
            return
        deal = self._builder.begin_deal(int(line.argument) if line.argument else None, line.number)
        if above:
            deal.dealer, deal.remarks = above.dealer, above.remarks
            deal.unreadable = above.unreadable
        record.numbered = True
        if line.value and not deal.follows_gap:
            message = f"Nothing may follow {quote(line.head)} on its line. Move the rest below it."
            self._builder.report(line.number, message)

    def _read_unknown(self, line: Line) -> None:
        """Report a line with no keyword, and mark what it may have said as unknown."""
        word, *rest = line.head.split() or [""]
        is_numbered = bool(rest) and rest[0].strip(".,").isdecimal()
        meant, _ = near_miss(word) or (None, "")
        is_a_heading = meant == "deal" or (meant == "round" and is_numbered)
        if is_a_heading and not line.value and (is_numbered or len(rest) < 2):
            self._begin_deal(line._replace(argument=""))
            self._builder.report(
                line.number,
                f'{quote(line.head)} is not a keyword. Did you mean "Deal"? '
                'Write it alone with its number, as in "Deal 2".',
            )
            return
        keyword, message = self._diagnose(line, meant)
        if self._record.deals or keyword not in (None, "trick", *HEADER_KEYWORDS, *REMARKS):
            self._deal(line).unreadable.add(keyword or "unknown")
        # Problems with the same rule key are merged later. So an e-mail's signature, or a table
        # that cannot be read, is reported once however many lines it has.
        has_a_value = line.value is not None or self._holds_cards(line.head)
        is_prose = not (has_a_value or keyword_without_colon(line))
        rule = "email_header" if is_email_header(line) else "prose" if is_prose else Code.UNREADABLE
        self._builder.report_problem(line.number, Problem(Code.UNREADABLE, message, rule=str(rule)))

    def _diagnose(self, line: Line, by_first_word: str | None) -> tuple[str | None, str]:
        """The keyword that the line was probably meant to have, and a message for the user."""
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
            message = f'{head} could be the deal\'s "Points:" or the running "Total:". Say which.'
            return "total", message
        closest = nearest(line.head, (*self._record.names, *KEYWORDS))
        if closest in self._record.names:
            hint = did_you_mean(line.head, [closest])
            return None, f"{head} is neither a keyword nor a player.{hint}"
        if near := near_miss(line.head):
            return near[0], _misspelt(line, near[0])
        message = f"{head} is neither a keyword nor a player."
        if self._holds_cards(line.value):
            how = 'For a trick write "Trick 3:", and for a hand list its owner in "Players:".'
            return "trick" if self._record.has_players else None, f"{message} {how}"
        how = 'If it changes a rule, use "Rule:". ' if not self._record.deals else ""
        return None, f'{message} {how}If it is only a remark, begin it with "Note:".'

    def _holds_cards(self, text: str) -> bool:
        values = self._builder.values
        return bool(text) and any(
            parses_as(read, text) for read in (partial(values.trick, ""), values.pile)
        )

    def _read_known(self, line: Line) -> None:
        deal = self._deal(line)
        if self._opens_another_deal(deal, line):
            deal = self._builder.begin_deal(None, line.number)
            message = f'Another deal seems to begin here. Add "Deal {deal.number}" above.'
            self._builder.report_problem(
                line.number, Problem(Code.UNREADABLE, message, rule="deal_line_missing")
            )
        if line.keyword == "bids" and deal.bids and self._previous != "bids":
            with self._builder.reading(deal, "bids", line.number):
                # An auction may take several "Bids:" lines, but they must be together.
                only_once(deal.bids[0], line)
        else:
            self._builder.enter(deal, line)

    def _opens_another_deal(self, deal: parsed.ParsedDeal, line: Line) -> bool:
        """Whether a new deal seems to begin here, although there is no "Deal" line.

        It does if this line repeats an early line of the deal, such as its dealer, after later
        ones.
        """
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

    def _gives_another_hand(self, deal: parsed.ParsedDeal, line: Line) -> bool:
        with suppress(ParseError):
            earlier = deal.piles.get(self._roster.seat(line.argument))
            if earlier:
                return earlier.value != self._builder.values.pile(line.value or "")[0]
        return False


_TIME = re.compile(r"\b(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?(?![0-9])")
_NUMBERS = r"[-+−–]?[0-9]+(?:(?:[ ,;/+−–-]|to)+[0-9]+)"
# The pattern of each keyword's value, to recognise a line that lacks only its colon.
_VALUES = {
    "format": "[0-9]+",
    "rule": r".*=.*|\w+_\w+.*",
    "players": ".*,.*",
    "teams": ".*,.*",
    "dealer": r"\S+|player [0-9]",
    "bids": r".*(?:[0-9]|pass).*",
    "contract": ".*[0-9].*",
    "renege": r"\S+",
    **dict.fromkeys(("start", "took", "points", "total", "adjust"), f"{_NUMBERS}+"),
}


def split_titles(lines: list[Line], *, anywhere: bool) -> tuple[list[Line], list[Line]]:
    """The titles, and all the other lines.

    Titles come before any other line, unless `anywhere` is set, as it is above a pad's header.
    """
    titles, others = [], []
    for place, line in enumerate(lines):
        if line.keyword in REMARKS or is_email_header(line):
            others.append(line)
        elif _is_title(line) and not _begins_a_deal(lines, place):
            titles.append(line)
        elif anywhere:
            others.append(line)
        else:
            return titles, others + lines[place:]
    return titles, others


def is_email_header(line: Line) -> bool:
    return line.value is not None and fold(line.head) in ("from", "to", "cc", "sent", "subject")


def _is_title(line: Line) -> bool:
    if line.keyword in ("round", "misdeal"):
        return not line.value
    said = _TIME.sub("", line.as_typed).removesuffix(":")
    is_quoted = re.fullmatch(r'"[^"]*"[,;\s]*', said)
    has_colon = ":" in said if is_quoted else len(split_outside_strings(said, ":", 1)) > 1
    return not (line.keyword or has_colon or keyword_without_colon(line))


def _begins_a_deal(lines: list[Line], place: int) -> bool:
    """Whether a line such as "Round 3" begins a deal, rather than being a title.

    It does if a deal's lines come next, and a later deal is also headed "Round".
    """
    following = lines[place + 1].keyword if place + 1 < len(lines) else None
    if lines[place].keyword != "round" or following in (None, "deal", "round", *HEADER_KEYWORDS):
        return False
    return any(line.keyword == "round" for line in islice(lines, place + 1, None))


def keyword_without_colon(line: Line) -> str | None:
    """The keyword of a line such as "Start 20 to 10" or "min_bid = 3"."""
    match = re.fullmatch(r'"?(\w+)[ ,;=–—-]+(.*?)[",;. ]*', fold(line.head)[:200])
    if line.value is not None or match is None:
        return None
    word, rest = match.groups()
    if word in fields_dict(Variant) and word != "players" and ("_" in word or "=" in line.head):
        return "rule"
    if word in ("hand", "trick", "kitty"):
        fits = parses_as(
            parse_plain_cards, rest if word == "kitty" else rest.partition(" ")[2] or "?"
        )
    elif word in ("variant", "trump"):
        fits = parses_as(presets.get if word == "variant" else Trump.parse, rest)
    else:
        fits = word in _VALUES and re.fullmatch(_VALUES[word], rest.strip('"')) is not None
    return word if fits else None
