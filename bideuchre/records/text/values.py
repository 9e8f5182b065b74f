"""Parsing what comes after the colon: names, hands, calls, contracts, tricks and numbers."""

import re
from contextlib import nullcontext, suppress
from functools import lru_cache
from itertools import islice

from bideuchre.basics.words import counted, did_you_mean, fold, listed, quote, straightened
from bideuchre.cards.card import Card, parse_cards, parse_plain_cards
from bideuchre.moves.action_reading import find_call, how_to_call
from bideuchre.moves.actions import Bid, Pass
from bideuchre.moves.seats import team_names
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records import parsed
from bideuchre.records.parsed import ParsedRecord
from bideuchre.records.text.lines import first_word, leading_names, read_name, split_outside_strings
from bideuchre.rulings.kinds import Claim, Concession, Misdeal, Settlement
from bideuchre.variant.facts import declarations_of, partners_each, team_of
from bideuchre.variant.variant import Variant

_AND = re.compile(r"(?i)\s+and\s+|[&+/,]")
FORGOTTEN = "?"
_MADE = re.compile(r"ma[dk]e(?: it)?|yes|y")
_SET = re.compile(r"(?:went |got )?(?:set|euchred?|down)|failed|no|n")
_ARROW = re.compile("[-−–—=]{1,2}>|→")
_MOST_WORDS_IN_A_SIDE = 16
_MINUS = str.maketrans("−–—", "---")
# A game starts from 64-bit totals and can grow past them, so there is room for more digits.
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
_MONTHS = "jan|feb|m[aä]r|apr|avr|ma[iy]|ju[nli]|aug|sep|o[ck]t|nov|de[cz]|fév"
# What spreadsheets in various languages turn "6-2" into, such as "6-Feb" or the day number 45328.
_DATE = re.compile(
    rf"[0-9]+[-./ ]+(?:{_MONTHS}).*|(?:{_MONTHS})\w*[-./ ]+[0-9].*|.*[0-9]/[0-9].*"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]+\.[0-9]+\.[0-9]+|4[0-9]{4}|0[0-9]-[0-9]{2}-[0-9]+"
)


def split_partners(text: str) -> list[str]:
    """Split "Ann & Cy" into its names. A separator inside quotes is part of the name."""
    masked = re.sub(r'"(?:[^"\\]|\\.?)*"?', lambda match: "_" * len(match[0]), text)
    cuts = [0, *(end for match in _AND.finditer(masked) for end in match.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _loosely(name: str) -> str:
    """The name without the differences that typing adds: case, quotes and a final full stop."""
    return straightened(fold(name)).strip('". ')


class Roster:
    """The players and teams of one record.

    For an unknown name, the `find_` methods return None and the others raise ParseError.
    """

    def __init__(self, record: ParsedRecord) -> None:
        self._record, self._variant = record, record.variant
        self._seats = {fold(name): seat for seat, name in enumerate(record.names)}
        self._loose_seats = {_loosely(name): seat for seat, name in enumerate(record.names)}
        if len(self._loose_seats) < len(self._seats):
            # Two names such as "Jr" and "Jr." match loosely, so only exact names are accepted.
            self._loose_seats = {}
        teams = {fold(name): team for team, name in enumerate(record.teams)}
        self._teams = {straightened(name): team for name, team in teams.items()} | teams
        # The lookup is cached, because a long record repeats the same few names.
        self.seat = lru_cache(maxsize=64)(self._seat)

    def is_name(self, text: str) -> bool:
        return fold(text) in self._seats

    def hides_keyword(self, keyword: str) -> bool:
        """Whether a line that begins with this keyword is the hand of a player of that name.

        We write such a name in quotes. A record that does so never means the player without them.
        """
        return self.is_name(keyword) and keyword not in map(fold, self._record.quoted_names)

    def find_seat(self, name: str) -> int | None:
        seat = self._seats.get(fold(name))
        return self._loose_seats.get(_loosely(name)) if seat is None else seat

    def find_team(self, text: str) -> int | None:
        """The team with this name, or the team of the player or partners that the text names."""
        with suppress(ParseError):
            name = fold(read_name(text))
            if (team := self._teams.get(name, self._teams.get(straightened(name)))) is not None:
                return team
        for parts in ([text], split_partners(text)):
            with suppress(ParseError):
                seats = [self.find_seat(read_name(part)) for part in parts]
                teams = {None if seat is None else team_of(self._variant, seat) for seat in seats}
                if len(teams) == 1 and None not in teams:
                    return teams.pop()
        return None

    def side(self, text: str) -> tuple[int, bool]:
        """The seat that a player's or a team's name means, and whether only the team is known.

        A team is given as its first seat.
        """
        with suppress(ParseError):
            if (seat := self.find_seat(read_name(text))) is not None:
                return seat, False
        if (team := self.find_team(text)) is not None:
            return team, partners_each(self._variant) > 0
        if all(self.find_seat(part) is not None for part in split_partners(text)):
            sides = listed(map(quote, team_names(self._variant, self._record.names)))
            raise unreadable(f"{quote(text)} are not partners. The sides are {sides}.")
        return self.seat(text), False

    def _seat(self, text: str) -> int:
        name, record = read_name(text), self._record
        if (seat := self.find_seat(name)) is not None:
            return seat
        if fold(name) in self._teams:
            raise unreadable(f"{quote(name)} is a team, but this needs one of its players.")
        hint = did_you_mean(name, (*record.names, *record.teams))
        if record.has_players or hint or not name:
            known = f" They are {listed(map(quote, record.names))}." if record.has_players else ""
            raise unreadable(f"{quote(name)} is not one of the players.{hint}{known}")
        message = f"Nothing says where {quote(name)} sits. {record.advice.players}"
        message += "" if record.teams else record.advice.teams
        raise ParseError(Problem(Code.UNREADABLE, message, rule="players_unknown"))


class ValueParser:
    """Parses values with one record's rules and names. Each method may raise ParseError."""

    def __init__(self, record: parsed.ParsedRecord) -> None:
        self._variant, self._names, self.roster = record.variant, record.names, Roster(record)
        self._word_counts = {1, *(len(name.replace(":", " ").split()) for name in record.names)}
        self._quotes_none = "none" in map(fold, record.quoted_names)
        # These are cached, because a long record repeats the same few calls.
        self.call = lru_cache(maxsize=1024)(self._call)
        self.contract = lru_cache(maxsize=1024)(self._contract)

    def side(self, text: str) -> int:
        """The seat of a player, or the first seat of a team."""
        return self.roster.side(text)[0]

    def winner(self, text: str) -> int | None:
        """A seat of the winning team, or None for a draw."""
        if fold(text) == "none":
            # We write a player called None in quotes, and a draw as the bare word in lower case.
            is_a_player = self.roster.is_name(text) and not (text == "none" and self._quotes_none)
            return self.side(text) if is_a_player else None
        is_draw = re.fullmatch("(?:a )?(?:tied?|drawn?)|nobody|no one", fold(text))
        return None if is_draw and self.roster.find_team(text) is None else self.side(text)

    def by_team(self, text: str) -> parsed.ByTeam:
        return read_by_team(self._variant, self.roster, text)

    def tricks_taken(self, text: str) -> parsed.ByTeam:
        return read_tricks_taken(self._variant, self.roster, text)

    def early_end(self, keyword: str, text: str) -> parsed.EarlyEnding:
        if keyword == "settled":
            return Settlement(self.tricks_taken(text))
        if keyword == "misdeal":
            return Misdeal()
        return Claim(self.side(text)) if keyword == "claimed" else Concession(self.side(text))

    def pile(self, text: str) -> tuple[parsed.Cards, bool]:
        """The cards of a hand or the kitty, and whether "..." says that there were more."""
        before, dots, after = fold(text).partition("...")
        with suppress(ParseError) if dots else nullcontext():
            # Dots also separate the four suits, so "AAKKQQJJ..." is first tried as a whole hand.
            if (cards := parse_cards(text)) or not dots:
                return cards, False
        return parse_cards(f"{before} {after.lstrip('.')}"), True

    def calls(self, text: str) -> list[parsed.ParsedCall]:
        parts = [part.strip() for part in split_outside_strings(text, ",")]
        if len(parts) == 1:
            parts = [part.strip() for part in split_outside_strings(text, ";")]
            with suppress(ParseError):
                return [self.call(text)] if text else []
        return [self.call(part) for part in (parts if parts[-1] else parts[:-1])]

    def _call(self, text: str) -> parsed.ParsedCall:
        if call := find_call(self._variant, text):
            return parsed.ParsedCall(None, call)
        return parsed.ParsedCall(*self._named_call(text, "a call"))

    def _contract(self, text: str) -> parsed.ParsedContract | None:
        if fold(text) == "none":
            return None
        try:
            maker, call = self._named_call(text, 'a contract, which is a name and a bid, or "none"')
        except ParseError:
            if means_thrown_in(text):
                return None
            if contract := self._looser_contract(text):
                return contract
            raise
        if isinstance(call, Pass):
            raise unreadable('A pass is no contract. For a deal that was thrown in, write "none".')
        return parsed.ParsedContract(maker, call)

    def _looser_contract(self, text: str) -> parsed.ParsedContract | None:
        """Parse forms such as "Them 5 hearts", "Ann - 5 hearts" and "5 hearts by Ann"."""
        gaps = islice(re.finditer(r"[\s:,–—-]+", text), _MOST_WORDS_IN_A_SIDE)
        splits = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
        first, _, last = re.sub(r" \((.+)\)$", r" by \1", " ".join(text.split())).partition(" by ")
        for who, bid in [*splits, (last, first)]:
            if isinstance(call := find_call(self._variant, bid), Bid):
                with suppress(ParseError):
                    maker, by_team = self.roster.side(who)
                    return parsed.ParsedContract(maker, call, by_team)
        return None

    def _named_call(self, text: str, what: str) -> tuple[int, Pass | Bid]:
        """Parse a name and then a call. A name may have several words, so each split is tried."""
        splits = [
            (self.roster.find_seat(name), name, rest, find_call(self._variant, rest))
            for name, rest in leading_names(text, self._word_counts)
        ]
        readings = [(seat, call) for seat, _, _, call in splits if seat is not None and call]
        if len(readings) == 1:
            return readings[0]
        if readings:
            who = listed((quote(self._names[seat]) for seat, _ in readings), "or")
            raise unreadable(f"{quote(text)} could be said by {who}. Put the name in quotes.")
        said = next((rest for seat, _, rest, _ in splits if seat is not None), None)
        if said is None and (name := next((n for _, n, _, call in splits if call), None)):
            self.roster.seat(name)  # The call is valid, so this raises the error about the name.
        if said is None and find_call(self._variant, text):
            raise unreadable(f"{quote(text)} does not say who bid it. Put the name first.")
        commas = " Calls are separated by commas." if what == "a call" else ""
        raise unreadable(
            f"{quote(text)} is not {what}. {how_to_call(self._variant, said or text)}{commas}"
        )

    def declared(self, text: str) -> list[parsed.ParsedDeclaration]:
        """Parse declarations such as "Bob fold", "Them fold" and "fold", between semicolons."""
        try:
            return [self.declaration(part.strip()) for part in split_outside_strings(text, ";")]
        except ParseError:
            with suppress(ParseError):
                return [self.declaration(part.strip()) for part in split_outside_strings(text, ",")]
            raise

    def declaration(self, text: str) -> parsed.ParsedDeclaration:
        """A name that no rule has is kept as it is, for the referee to refuse."""
        gaps = islice(re.finditer(r"[\s:–—-]+", text), _MOST_WORDS_IN_A_SIDE)
        splits = [("", text), *((text[: gap.start()], text[gap.end() :]) for gap in gaps)]
        named = [(who, declaration_named(self._variant, said)) for who, said in splits]
        known = [(who, name) for who, name in named if name]
        for who, name in known:
            with suppress(ParseError) if (who, name) != known[-1] else nullcontext():
                return parsed.ParsedDeclaration(name, *(self.roster.side(who) if who else ()))
        for who, said in (*splits[1:], ("", text)):
            if re.fullmatch("[a-z0-9 ]+", fold(said)):
                with suppress(ParseError):
                    return parsed.ParsedDeclaration(
                        fold(said), *(self.roster.side(who) if who else ())
                    )
        raise unreadable(f'{quote(text)} is not a declaration. Write one as in "Bob fold".')

    def trick(self, number: str, text: str) -> parsed.ParsedTrick:
        played, *taker = _ARROW.split(text, maxsplit=1)
        try:
            seats, cards = tuple[int, ...](), parse_plain_cards(played)
        except ParseError:
            if not (plays := self._named_plays(played)):
                raise
            seats, cards = zip(*plays, strict=True)
        winner = self.roster.seat(taker[0]) if taker else None
        return parsed.ParsedTrick(int(number) if number else None, cards, winner, seats)

    def _named_plays(self, text: str) -> list[tuple[int, Card]]:
        """Parse plays such as "Ann JS, Bob QS". The list is empty if the text has no names."""
        plays: list[tuple[int, Card]] = []
        for part in split_outside_strings(text, ","):
            while part := part.strip(" ;\t"):
                if len(plays) > len(self._names) or not (play := self._first_play(part)):
                    if plays or re.fullmatch(r"[^\W\d]{3,}:? (?:10|\w)\S", part):
                        raise self._not_a_play(part)
                    return []
                seat, card, part = play
                plays.append((seat, card))
        return plays

    def _first_play(self, text: str) -> tuple[int, Card, str] | None:
        """The seat and the card at the start of the text, and the rest of the text."""
        for name, rest in reversed(list(leading_names(text, self._word_counts))):
            if (seat := self.roster.find_seat(name)) is None:
                continue
            words = re.sub(r"(?i)^\s*(?:led|leads|played|plays)\s+(?:the\s)?", "", rest).split(
                None, 3
            )
            for count in (1, 2, 3):  # "JS", "J ♠" or "jack of spades"
                with suppress(ParseError):
                    return seat, Card.parse(" ".join(words[:count])), " ".join(words[count:])
        return None

    def _not_a_play(self, text: str) -> ParseError:
        name, _ = first_word(text)
        if len(text.split()) == 2:
            self.roster.seat(name.removesuffix(":"))  # Raises if it is the name that is wrong.
        return unreadable(
            f"{quote(text)} is not a player and one card. "
            'Name everyone, as in "Ann JS, Bob QS", or nobody.'
        )


def declaration_named(variant: Variant, text: str) -> str | None:
    """The variant's declaration that the text names. "Folds" and "folded" also name "fold"."""
    names, word = declarations_of(variant), fold(text)
    forms = (word, *(word.removesuffix(ending) for ending in ("s", "d", "ed")))
    return next((form for form in forms if form in names), None)


def means_thrown_in(text: str) -> bool:
    return (
        re.fullmatch("none|p|(?:all )?pass(?:ed)?(?: out)?|thrown in|no bid|redeal", fold(text))
        is not None
    )


def read_result(text: str) -> bool | None:
    """Whether the bid was made. None if the text says that no bid was played."""
    word = fold(text).rstrip(".!")
    if _MADE.fullmatch(word) or _SET.fullmatch(word):
        return _MADE.fullmatch(word) is not None
    if means_thrown_in(word) or word == "misdeal":
        return None
    raise unreadable(
        f'{quote(text)} is not a result. Write "made", "set" or "euchred". A column of tricks is '
        'headed "Tricks".'
    )


def read_tricks_taken(variant: Variant, roster: Roster, text: str) -> parsed.ByTeam:
    """The tricks of each team, or one number if the text gives only the makers' tricks."""
    plain = fold(text := re.sub(r"(?i)(?<=[0-9]) tricks?\b", "", text))
    if _DATE.fullmatch(plain):
        message = (
            f"{quote(text)} looks like a date, which is what a spreadsheet makes of 6-2. "
            "Write the makers' tricks alone, or both sides' as \"6 to 2\"."
        )
        raise ParseError(Problem(Code.UNREADABLE, message, rule="tricks_as_date"))
    if plain.isdecimal() and _NUMBER.fullmatch(plain):
        return (int(plain),)
    if variant.teams == 2 and (one := re.fullmatch(r"([^,;]+?):? ([0-9]{1,3})", text.strip())):
        count, team = int(one[2]), roster.find_team(one[1])
        if team is not None and count <= variant.hand_size:
            rest = variant.hand_size - count
            return (count, rest) if team == 0 else (rest, count)
    if re.fullmatch(r"[^\d,;]*\d+[^\d,;]*", plain):
        raise unreadable(
            f"{quote(text)} is not a count of tricks. Write the makers' tricks as a whole number, "
            'or a number for each team, as in "6, 2".'
        )
    # No count is negative, so here a dash between numbers can only separate them.
    return read_by_team(variant, roster, re.sub(r"(?<=[0-9]) ?[-−–—] ?(?=[0-9])", ",", text))


def read_by_team(variant: Variant, roster: Roster, text: str) -> parsed.ByTeam:
    plainer = re.sub("(^|[,;] ?)- ", r"\1-", fold(text).translate(_MINUS))
    words = re.findall("[^ ,;]+", re.sub(r"(?<=[0-9]) ?to ?(?=[-+0-9])", ",", plainer))
    if not all(map(_NUMBER.fullmatch, words)):
        if named := _by_name(variant, roster, text):
            return named
        dash = " Here a dash is a minus sign." if re.search("[0-9] ?-", plainer) else ""
        raise unreadable(
            f'{quote(text)} is not whole numbers with commas between, as in "6, -2".{dash}'
        )
    if len(words) != variant.teams:
        raise unreadable(
            f"{quote(text)} is {counted(len(words), 'number')}, but there are {variant.teams} "
            "teams. Write one for each."
        )
    return tuple(map(int, words))


def _by_name(variant: Variant, roster: Roster, text: str) -> parsed.ByTeam | None:
    """Parse numbers that follow the teams' names, as in "Them 6, Us 2". None for any other form."""
    parts = [
        part
        for piece in split_outside_strings(text, ";")
        for part in split_outside_strings(piece, ",")
    ]
    if len(parts) == 1:
        parts = re.split(r"(?<=[0-9])\s+(?=[^\W\d])", text)
    numbers: dict[int, int] = {}
    for part in filter(str.strip, parts):
        match = re.search(r"(?<![-+−–—0-9])[-+−–—]?[0-9]{1,30}$", part := part.strip())
        name = part[: match.start()].rstrip(" \t\u00a0:=") if match else ""
        if not match or not re.search(r"[^\W\d]|\"", name):
            return None
        if (team := roster.find_team(name)) is None:
            if name == part[: match.start()]:
                return None  # With no space before the number, it is something like 6E+00.
            team = team_of(variant, roster.side(name)[0])
        if team in numbers:
            raise unreadable(f"{quote(text)} gives two numbers for the side of {quote(name)}.")
        numbers[team] = int(match[0].translate(_MINUS))
    if len(numbers) < variant.teams:
        raise unreadable(f"{quote(text)} leaves out a team. Write a number for each.")
    return tuple(numbers[team] for team in range(variant.teams))
