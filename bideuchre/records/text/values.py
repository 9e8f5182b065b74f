"""What stands after the colon: hands, calls, contracts and tricks."""

import re
from contextlib import nullcontext, suppress
from functools import lru_cache
from itertools import islice

from bideuchre.basics.words import fold, listed, quote
from bideuchre.cards.card import Card, parse_cards
from bideuchre.problems import ParseError, unreadable
from bideuchre.records.notes import ByTeam, CallNote, Cards, ContractNote, EndNote, Notes, TrickNote
from bideuchre.records.text.company import Company
from bideuchre.records.text.lines import first_word, leading_names, split_outside_strings
from bideuchre.records.text.numbers import read_by_team, read_tricks_taken
from bideuchre.rules.action_reading import find_call, how_to_call
from bideuchre.rules.actions import Bid, Pass

_ARROW = re.compile("[-−–—=]{1,2}>|→")
_MOST_WORDS_IN_A_SIDE = 16


class Values:
    """Reads values for one table. Each method raises ParseError."""

    def __init__(self, notes: Notes) -> None:
        self._variant, self._names, self.company = notes.variant, notes.names, Company(notes)
        self._word_counts = {1, *(len(name.replace(":", " ").split()) for name in notes.names)}
        # A long record says the same few calls again and again.
        self.call = lru_cache(maxsize=1024)(self._call)
        self.contract = lru_cache(maxsize=1024)(self._contract)

    def side(self, text: str) -> int:
        """A player, or a team as its first seat."""
        return self.company.side(text)[0]

    def winner(self, text: str) -> int | None:
        is_draw = fold(text) == "none" and not self.company.is_name(text)
        return None if is_draw else self.side(text)

    def by_team(self, text: str) -> ByTeam:
        return read_by_team(self._variant, self.company, text)

    def tricks_taken(self, text: str) -> ByTeam:
        return read_tricks_taken(self._variant, self.company, text)

    def early_end(self, keyword: str, text: str) -> EndNote:
        if keyword == "settled":
            return EndNote("settle", tricks_won=self.tricks_taken(text))
        if keyword == "misdeal":
            return EndNote(keyword)
        return EndNote("claim" if keyword == "claimed" else "concede", self.side(text))

    def pile(self, text: str) -> tuple[Cards, bool]:
        """The cards, and whether three dots say that there were more."""
        before, dots, after = fold(text).partition("...")
        with suppress(ParseError) if dots else nullcontext():
            if (cards := parse_cards(text)) or not dots:  # Dots can also part the four suits.
                return cards, False
        return parse_cards(f"{before} {after.lstrip('.')}"), True

    def calls(self, text: str) -> list[CallNote]:
        parts = [part.strip() for part in split_outside_strings(text, ",")]
        if len(parts) == 1:
            parts = [part.strip() for part in split_outside_strings(text, ";")]
            with suppress(ParseError):
                return [self.call(text)] if text else []
        return [self.call(part) for part in (parts if parts[-1] else parts[:-1])]

    def _call(self, text: str) -> CallNote:
        if call := find_call(self._variant, text):
            return CallNote(None, call)
        return CallNote(*self._named_call(text, "a call"))

    def _contract(self, text: str) -> ContractNote | None:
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
        return ContractNote(maker, call)

    def _looser_contract(self, text: str) -> ContractNote | None:
        """'Them 5 hearts', 'Ann - 5 hearts', '5 hearts by Ann' or '5 hearts (Ann)'."""
        gaps = islice(re.finditer(r"[\s:,–—-]+", text), _MOST_WORDS_IN_A_SIDE)
        splits = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
        first, _, last = re.sub(r" \((.+)\)$", r" by \1", " ".join(text.split())).partition(" by ")
        for who, bid in [*splits, (last, first)]:
            if isinstance(call := find_call(self._variant, bid), Bid):
                with suppress(ParseError):
                    maker, by_team = self.company.side(who)
                    return ContractNote(maker, call, by_team)
        return None

    def _named_call(self, text: str, what: str) -> tuple[int, Pass | Bid]:
        splits = [
            (self.company.find_seat(name), name, rest, find_call(self._variant, rest))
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
            self.company.seat(name)  # Raises: the call is sound, so it is the name that is wrong.
        if said is None and find_call(self._variant, text):
            raise unreadable(f"{quote(text)} does not say who bid it. Put the name first.")
        commas = " Calls are separated by commas." if what == "a call" else ""
        raise unreadable(
            f"{quote(text)} is not {what}. {how_to_call(self._variant, said or text)}{commas}"
        )

    def trick(self, number: str, text: str) -> TrickNote:
        played, *taker = _ARROW.split(text, maxsplit=1)
        try:
            seats, cards = tuple[int, ...](), parse_cards(played)
        except ParseError:
            if not (plays := self._named_plays(played)):
                raise
            seats, cards = zip(*plays, strict=True)
        winner = self.company.seat(taker[0]) if taker else None
        return TrickNote(int(number) if number else None, cards, winner, seats)

    def _named_plays(self, text: str) -> list[tuple[int, Card]]:
        """'Ann JS, Bob QS'. Empty if no card in the text has a name before it."""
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
        for name, rest in reversed(list(leading_names(text, self._word_counts))):
            if (seat := self.company.find_seat(name)) is None:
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
            self.company.seat(name.removesuffix(":"))  # Raises if it is the name that is wrong.
        return unreadable(
            f"{quote(text)} is not a player and one card. "
            'Name everyone, as in "Ann JS, Bob QS", or nobody.'
        )


def means_thrown_in(text: str) -> bool:
    return (
        re.fullmatch("none|p|(?:all )?pass(?:ed)?(?: out)?|thrown in|no bid|redeal", fold(text))
        is not None
    )
