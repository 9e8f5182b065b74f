"""Parsing cards and trumps as people type them, into the one spelling that we print."""

import re
from contextlib import suppress

from bideuchre.basics.words import did_you_mean, fold, quote, squash
from bideuchre.problems import ParseError, unreadable

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_RANK_SYMBOLS = {rank.lower(): rank for rank in RANKS} | {"t": "10", "0": "10"}
RANK_WORDS = (
    _RANK_SYMBOLS
    | dict(zip(_RANK_NAMES.split(), RANKS, strict=True))
    | {"knave": "J", "deuce": "2"}
)

_SIGNS_BY_SUIT = {"clubs": "♣♧", "diamonds": "♦♢", "hearts": "♥♡❤", "spades": "♠♤"}
_SIGNS = {sign: suit for suit, signs in _SIGNS_BY_SUIT.items() for sign in signs}
_SUIT_NAMES = {word: suit for suit in _SIGNS_BY_SUIT for word in (suit, suit[:-1])}
SUIT_WORDS = _SIGNS | _SUIT_NAMES | {suit[0]: suit for suit in _SIGNS_BY_SUIT}

_NO_TRUMP = ("nt", "notrump", "notrumps")
_TRUMP_WORDS = SUIT_WORDS | dict.fromkeys(_NO_TRUMP, "high")
for _trump, _words in (("high", ("high", "hi", "↑")), ("low", ("low", "lo", "↓"))):
    for _word in _words:
        for _plain in ("", "no", *_NO_TRUMP):
            _TRUMP_WORDS[_word + _plain] = _TRUMP_WORDS[_plain + _word] = _trump

# Each row of Unicode's playing cards runs ace to king, with a knight that is no card of ours.
_PICTURES = {
    chr(row + column): f"{rank}{suit}"
    for row, suit in ((0x1F0A0, "s"), (0x1F0B0, "h"), (0x1F0C0, "d"), (0x1F0D0, "c"))
    for column, rank in enumerate(("a", *RANKS[:9], "j", None, "q", "k"), start=1)
    if rank
}

JOKER = "Joker"
_JOKER = re.compile("joker|jkr|[🃏🂿🃟]")

_RANK = "10|[02-9tjqka]"
_SIGN = f"[{''.join(_SIGNS)}]"
_SUIT = f"[cdhs]|{_SIGN}"
_CARD = f"({_RANK})({_SUIT})|({_SUIT})({_RANK})"
_GROUP_PART = f"{_RANK}|{_SIGN}|[-–—]"
_ANY_RANK, _SUIT_NAME = "|".join(RANK_WORDS), "|".join(_SUIT_NAMES)
_IN_WORDS = rf"\b({_ANY_RANK}) (?:(?:of )?({_SUIT_NAME})\b|of ({_SIGN}))"
# One card as programs name it, such as "jack_of_hearts" or "spades-10".
_JOINED = (
    rf"(?<![\w-])(?:({_ANY_RANK})[_-](?:of[_-])?({_SUIT_NAME})|({_SUIT_NAME})[_-]({_ANY_RANK}))"
    r"(?![\w-])"
)
_SPACED = rf"\b({_RANK}) ({_SUIT})(?!\w)"
_SEPARATORS = "[ ,:;]+"
_HOW = 'Write a rank and a suit, as in "JS", "10♥" or "nine of clubs".'


def read_trump(text: str) -> str | None:
    """'hearts', 'high' and so on, or None if the text names no trump."""
    return _TRUMP_WORDS.get(squash(text).replace("-", ""))


def unreadable_trump(value: object) -> ParseError:
    hint = did_you_mean(value, (*_SIGNS_BY_SUIT, "high", "low"))
    return unreadable(
        f"{quote(value)} is not a trump.{hint} Trump is clubs, diamonds, hearts, spades, "
        "high or low."
    )


def read_cards(text: str) -> list[str]:
    """Each card in the text, spelled like 'JS' or '10H'."""
    folded = fold(text)
    if "." in folded:
        dotted, jokers = _JOKER.subn("", folded)
        return _read_dotted(dotted.strip(" ,+"), text) + [JOKER] * jokers
    folded = _JOKER.sub(f" {JOKER} ", folded)
    folded = re.sub(_JOINED, lambda m: _as_symbols(m[1] or m[4], m[2] or m[3]), folded)
    folded = re.sub(_IN_WORDS, lambda m: _as_symbols(m[1], m[2] or m[3]), folded)
    if not folded.isascii():
        folded = "".join(f" {_PICTURES[char]} " if char in _PICTURES else char for char in folded)
    if re.search(_SPACED, folded) and not re.match(rf"\s*{_SIGN}", folded):  # As in "J ♥".
        with suppress(ParseError):
            return _read_words(folded, text)
        folded = re.sub(_SPACED, r"\1\2", folded)
    return _read_words(folded, text)


def _as_symbols(rank: str, suit: str) -> str:
    return f" {RANK_WORDS[rank].lower()}{SUIT_WORDS[suit][0]} "


def _read_words(folded: str, text: str) -> list[str]:
    words = [word for word in re.split(_SEPARATORS, folded) if word]
    reader = _Reader(text, by_suit=_is_by_suit(words))
    for word in words:
        reader.read(word)
    return reader.finish()


def _is_by_suit(words: list[str]) -> bool:
    """Whether the text is laid out suit by suit, with each sign before the ranks of its suit.

    If so, the ♥ in "♠AK♥ ♦Q" is an empty suit, and does not belong to the king.
    """
    joined = "".join(word for word in words if word != JOKER)
    if not re.fullmatch(f"{_SIGN}(?:{_GROUP_PART})*", joined):
        return False
    suits = sorted(_SIGNS[char] for char in joined if char in _SIGNS)
    is_whole_hand = suits == sorted(_SIGNS_BY_SUIT) and len(re.findall(_RANK, joined)) > len(suits)
    return is_whole_hand or any(re.match(f"{_SIGN}(?:{_RANK}){{2}}", word) for word in words)


def _spell(rank: str, suit: str) -> str:
    return _RANK_SYMBOLS[rank] + SUIT_WORDS[suit][0].upper()


def _read_dotted(folded: str, text: str) -> list[str]:
    groups = [group.replace(" ", "").strip("-–—") for group in folded.split(".")]
    ranks = [re.findall(_RANK, group) for group in groups]
    if len(groups) != 4 or groups != ["".join(found) for found in ranks]:
        raise unreadable(
            f"{quote(text)} cannot be read as cards. With dots, write the ranks of all four "
            'suits as spades.hearts.diamonds.clubs, as in "AK9.JJ..QT".'
        )
    return [_spell(rank, suit) for suit, found in zip("shdc", ranks, strict=True) for rank in found]


class _Reader:
    """Reads word by word, since a suit sign holds for the bare ranks that come after it."""

    def __init__(self, text: str, *, by_suit: bool) -> None:
        self._text, self._by_suit = text, by_suit
        self._cards: list[str] = []
        self._sign: str | None = None
        self._headings: list[str] = []
        self._empty_headings = 0
        self._awaiting_rank = False

    def read(self, word: str) -> None:
        if word == JOKER:
            self._cards.append(JOKER)
            return
        whole_cards = re.findall(_CARD, word)
        if not self._by_suit and "".join(map("".join, whole_cards)) == word:
            for rank, suit, suit_first, rank_last in whole_cards:
                self._head(suit_first if suit_first in _SIGNS else None)
                self._add(rank or rank_last, suit or suit_first)
            return
        parts = re.findall(_GROUP_PART, word)
        if "".join(parts) != word:
            raise self._not_a_card(word)
        for part in parts:
            if part in _SIGNS:
                self._head(part)
            elif self._sign and part in _RANK_SYMBOLS:
                self._add(part, self._sign)
            elif self._awaiting_rank:  # A dash: no cards of this suit.
                self._sign, self._awaiting_rank = None, False
            else:
                raise self._not_a_card(word)

    def finish(self) -> list[str]:
        self._head(None)
        # A bare sign is a void only in a hand that is laid out suit by suit.
        if self._empty_headings and sorted(self._headings) != sorted(_SIGNS_BY_SUIT):
            raise unreadable(f"{quote(self._text)} has a suit sign with no rank. {_HOW}")
        return self._cards

    def _head(self, sign: str | None) -> None:
        self._empty_headings += self._awaiting_rank
        self._sign, self._awaiting_rank = sign, sign is not None
        if sign:
            self._headings.append(_SIGNS[sign])

    def _add(self, rank: str, suit: str) -> None:
        self._cards.append(_spell(rank, suit))
        self._awaiting_rank = False

    def _not_a_card(self, word: str) -> ParseError:
        typed = next((w for w in re.split(_SEPARATORS, self._text) if fold(w) == word), word)
        where = "" if typed == self._text.strip() else f" in {quote(self._text)}"
        return unreadable(f"{quote(typed)}{where} is not a card. {_HOW}")


_PLAIN_RANK = "10|[2-9tjqka]"
_ANY_SUIT = "|".join(sorted(SUIT_WORDS, key=len, reverse=True))
_RUN = re.compile(rf"((?:{_PLAIN_RANK})+)({_ANY_SUIT})")
# A single letter needs a colon to be a heading. A suit's name or sign needs only ranks after it.
_HEADING = re.compile(rf"(?<!\w)({_ANY_SUIT})(?: ?[:=]|(?<!\b[cdhs]) (?=\S))")
_NO_CARDS = ("none", "void", "-", "–", "—")


def read_by_suit(text: str) -> list[str] | None:
    """The cards of a hand that is written suit by suit, as "AQ9h KJs" or "hearts A-K-9", or None.

    Try this only after `read_cards`, because some words and names, such as "Tad", read as cards.
    """
    folded, jokers = re.subn(r"\bjoker\b", " ", fold(text))
    before, *parts = _HEADING.split(folded)
    suits: list[tuple[str, list[str]]] = []
    if parts and not before.strip(" ,;"):
        suits = list(zip(parts[::2], map(_words_in, parts[1::2]), strict=True))
    elif all(runs := [_RUN.fullmatch(word) for word in _words_in(folded)]):
        suits = [(run[2], [run[1]]) for run in runs if run]
    cards: list[str] = []
    for suit, words in suits:
        for word in words:
            if (ranks := _ranks_in(word)) is None:
                return None
            cards += (rank + SUIT_WORDS[suit][0].upper() for rank in ranks)
    return cards + [JOKER] * jokers if suits else None


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^ ,;/|]+", re.sub(r"(?<=\w)[-–](?=\w)", " ", text))


def _ranks_in(word: str) -> list[str] | None:
    if word in _NO_CARDS:
        return []
    if len(word) > 2 and word in RANK_WORDS:
        return [RANK_WORDS[word]]
    ranks = re.findall(_PLAIN_RANK, word)
    return [RANK_WORDS[rank] for rank in ranks] if "".join(ranks) == word else None
