"""Parsing a hand that is written suit by suit, as on forums: "AQ9h KJs" or "hearts A-K-9".

These forms are tried only after the plain ones in `text`, because some ordinary words and names,
such as "Tad", read as cards here.
"""

import re

from bideuchre.basics.words import fold
from bideuchre.cards.text import JOKER, RANK_WORDS, SUIT_WORDS

_RANK = "10|[2-9tjqka]"
_SUIT = "|".join(sorted(SUIT_WORDS, key=len, reverse=True))
_RUN = re.compile(rf"((?:{_RANK})+)({_SUIT})")
# A single letter needs a colon to be a heading. A suit's name or sign needs only ranks after it.
_HEADING = re.compile(rf"(?<!\w)({_SUIT})(?: ?[:=]|(?<!\b[cdhs]) (?=\S))")
_NO_CARDS = ("none", "void", "-", "–", "—")


def read_by_suit(text: str) -> list[str] | None:
    """Each card, spelled like 'JS' or '10H'. None if the text is in neither form."""
    folded, jokers = re.subn(r"\bjoker\b", " ", fold(text))
    before, *parts = _HEADING.split(folded)
    suits: list[tuple[str, list[str]]] = []
    if parts and not before.strip(" ,;"):
        suits = list(zip(parts[::2], map(_words, parts[1::2]), strict=True))
    elif all(runs := [_RUN.fullmatch(word) for word in _words(folded)]):
        suits = [(run[2], [run[1]]) for run in runs if run]
    cards: list[str] = []
    for suit, words in suits:
        for word in words:
            if (ranks := _ranks_in(word)) is None:
                return None
            cards += (rank + SUIT_WORDS[suit][0].upper() for rank in ranks)
    return cards + [JOKER] * jokers if suits else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^ ,;/|]+", re.sub(r"(?<=\w)[-–](?=\w)", " ", text))


def _ranks_in(word: str) -> list[str] | None:
    if word in _NO_CARDS:
        return []
    if len(word) > 2 and word in RANK_WORDS:
        return [RANK_WORDS[word]]
    ranks = re.findall(_RANK, word)
    return [RANK_WORDS[rank] for rank in ranks] if "".join(ranks) == word else None
