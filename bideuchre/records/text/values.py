"""What stands after the colon: seats, calls, contracts, tricks and numbers."""

import re
from functools import lru_cache

from bideuchre.basics.problems import unreadable
from bideuchre.basics.words import counted, did_you_mean, fold, listed, quote
from bideuchre.cards.card import parse_cards
from bideuchre.records.notes import ByTeam, CallNote, ContractNote, EndNote, TrickNote
from bideuchre.records.text.lines import leading_names, read_name, split_outside_strings
from bideuchre.rules.action_reading import find_call, how_to_call
from bideuchre.rules.actions import Bid, Pass
from bideuchre.variant.variant import Variant

_MINUS = str.maketrans("−–—", "---")
_ARROW = re.compile("[-−–—]>|→")
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")  # Totals can outgrow the 64 bits that a game starts from.


class Values:
    """Reads values for one table. Each method raises ParseError."""

    def __init__(self, variant: Variant, names: tuple[str, ...]) -> None:
        self._variant, self._names = variant, names
        self._seats = {fold(name): seat for seat, name in enumerate(names)}
        self._word_counts = {1, *(len(name.replace(":", " ").split()) for name in names)}
        # A long record says the same few calls and names again and again.
        self.call = lru_cache(maxsize=1024)(self._call)
        self.seat = lru_cache(maxsize=64)(self._seat)

    def is_name(self, text: str) -> bool:
        return text.startswith('"') or fold(text) in self._seats

    def _seat(self, text: str) -> int:
        name = read_name(text)
        if (seat := self._seats.get(fold(name))) is not None:
            return seat
        raise unreadable(
            f"{quote(name)} is not one of the players.{did_you_mean(name, self._names)} "
            f"They are {listed(map(quote, self._names))}."
        )

    def winner(self, text: str) -> int | None:
        return None if fold(text) == "none" and not self.is_name(text) else self.seat(text)

    def early_end(self, keyword: str, text: str) -> EndNote:
        if keyword == "settled":
            return EndNote("settle", tricks_won=self.tricks_taken(text))
        if keyword == "misdeal":
            return EndNote(keyword)
        return EndNote("claim" if keyword == "claimed" else "concede", self.seat(text))

    def calls(self, text: str) -> list[CallNote]:
        parts = [part.strip() for part in split_outside_strings(text, ",")]
        return [self.call(part) for part in (parts if parts[-1] else parts[:-1])]

    def _call(self, text: str) -> CallNote:
        if call := find_call(self._variant, text):
            return CallNote(None, call)
        return CallNote(*self._named_call(text, "a call"))

    def contract(self, text: str) -> ContractNote | None:
        if fold(text) == "none":
            return None
        maker, call = self._named_call(text, 'a contract, which is a name and a bid, or "none"')
        if isinstance(call, Pass):
            raise unreadable('A pass is no contract. For a deal that was thrown in, write "none".')
        return ContractNote(maker, call)

    def _named_call(self, text: str, what: str) -> tuple[int, Pass | Bid]:
        splits = [
            (self._seats.get(fold(name)), name, rest, find_call(self._variant, rest))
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
            self.seat(name)  # Raises: the call is sound, so it is the name that is wrong.
        raise unreadable(
            f"{quote(text)} is not {what}. {how_to_call(self._variant, said or text)} "
            "Calls are separated by commas."
        )

    def trick(self, number: str, text: str) -> TrickNote:
        cards, *taker = _ARROW.split(text, maxsplit=1)
        return TrickNote(
            int(number) if number else None,
            parse_cards(cards),
            self.seat(taker[0]) if taker else None,
        )

    def tricks_taken(self, text: str) -> ByTeam:
        # No count is negative, so here a dash between numbers can only separate them.
        return self.by_team(re.sub(r"(?<=[0-9]) ?(?:[-−–—]|to) ?(?=[0-9])", ",", fold(text)))

    def by_team(self, text: str) -> ByTeam:
        return read_by_team(self._variant, text)


def read_by_team(variant: Variant, text: str) -> ByTeam:
    plainer = re.sub("(^|[,;] ?)- ", r"\1-", fold(text).translate(_MINUS))
    words = re.findall("[^ ,;]+", plainer)
    if not all(map(_NUMBER.fullmatch, words)):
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
