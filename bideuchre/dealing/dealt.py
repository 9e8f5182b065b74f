"""Whether some hands and a kitty, or a whole deck, are the cards of a variant."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeAlias

from attrs import define, field

from bideuchre import presets
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import capitalized, counted, listed, quote, spaced
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Cards, CardsLike, parse_cards
from bideuchre.cards.packed import Hand
from bideuchre.moves.seats import read_names
from bideuchre.problems import (
    BidEuchreError,
    Code,
    InvalidDeal,
    ParseError,
    Problem,
    Report,
    unreadable,
)
from bideuchre.variant.facts import cards_out_of_play, copies_of, deck_of
from bideuchre.variant.variant import Variant

# Whose cards they are: a seat's, the kitty's, or those of a hand that is checked alone.
Owner: TypeAlias = int | Literal["kitty", "hand"]
Piles: TypeAlias = Mapping[Owner, tuple[Card, ...]]


class DealtCards(NamedTuple):
    """What `Deck.deal` hands out.

    Attributes:
        hands: The cards of each seat, in the order dealt.
        kitty: The kitty; empty where the variant has none.

    Examples:
        >>> from bideuchre import Deck
        >>> hands, kitty = Deck("kitty").deal(dealer=0)
        >>> len(hands), len(kitty)
        (4, 4)
    """

    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]


@lru_cache(maxsize=64)
def cards_in_deck(variant: Variant) -> frozenset[Card]:
    return frozenset(deck_of(variant))


def size_of(variant: Variant, owner: Owner) -> int:
    return variant.kitty_size if owner == "kitty" else variant.hand_size


def label(owner: Owner, names: Sequence[str]) -> str:
    return f"{names[owner]}'s hand" if isinstance(owner, int) else f"the {owner}"


@lru_cache(maxsize=64)
def _whole_deck(variant: Variant) -> tuple[Hand, int]:
    return packed.pack(deck_of(variant)), cards_out_of_play(variant)


@define(repr=False, unsafe_hash=True)
class AsDealt:
    """What stays the same through a deal.

    Attributes:
        phases_with_rules: The phases in which a house rule is asked for the legal actions.
        totals: The totals and the number of scored deals before this one, if they were given.
    """

    variant: Variant
    names: tuple[str, ...]
    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]
    packed_hands: list[Hand] = field(eq=False)
    phases_with_rules: Container[str] = field(eq=False)
    totals: tuple[tuple[int, ...], int] | None = None

    def in_order(self, held: list[Hand]) -> tuple[tuple[Card, ...], ...]:
        """The cards of each hand: in the order dealt, and then any that it received."""
        return tuple(map(Cards, map(packed.in_order_of, held, self.hands)))


def read_as_dealt(variant: Variant, hands: Any, kitty: Any, names: tuple[str, ...]) -> AsDealt:
    """The hands and the kitty, checked as `read_deal` checks them."""
    if not (held := pack_if_sound(variant, hands, kitty)):
        hands, kitty = read_deal(variant, hands, kitty, names)
        held = list(map(packed.pack, hands))
    return AsDealt(variant, names, hands, kitty, held, variant.house_rules.by_phase)


def pack_if_sound(variant: Variant, hands: object, kitty: object) -> list[Hand] | None:
    """A fast path for cards that a `Deck` dealt. None if `read_deal` must check them in full."""
    if type(hands) is not tuple or not isinstance(kitty, tuple):
        return None
    if len(hands) != variant.players or len(kitty) != variant.kitty_size:
        return None
    held = []
    try:
        for hand in hands:
            if not isinstance(hand, tuple) or len(hand) != variant.hand_size:
                return None
            held.append(packed.pack(hand))
        packed_kitty = packed.pack(kitty)
    except (KeyError, TypeError):  # Not all of them are cards.
        return None
    deck, spare = _whole_deck(variant)
    return held if packed.comes_from(deck, [*held, packed_kitty], spare) else None


def read_deal(
    variant: Variant, hands: Iterable[CardsLike], kitty: CardsLike | None, names: Sequence[str]
) -> DealtCards:
    """The cards, typed, if they could have been dealt. Raises InvalidDeal."""
    given = as_sequence(hands)
    if given is None:
        message = f"The hands must be a list with the cards of each seat, not {quote(hands)}."
        raise InvalidDeal(Problem(Code.UNREADABLE, message, field="hands"))
    problems = list(filter(None, [hand_count_problem(variant, len(given))]))
    unread: dict[Owner, CardsLike] = dict(enumerate(given[: variant.players]))
    unread["kitty"] = () if kitty is None else kitty
    piles = {}
    for owner, cards in unread.items():
        try:
            piles[owner] = parse_cards(cards)
        except ParseError as error:
            problems.append(_about(owner, Code.UNREADABLE, f"In {label(owner, names)}: {error}"))
    problems += pile_problems(variant, piles, names)
    if problems:
        raise InvalidDeal(*problems)
    kitty = piles.pop("kitty")
    return DealtCards(tuple(piles.values()), kitty)


def hand_count_problem(variant: Variant, count: int) -> Problem | None:
    if count == variant.players:
        return None
    message = f"There must be a hand for each of {variant.players} players, not {count}."
    return Problem(
        Code.WRONG_CARD_COUNT, message, field="hands", expected=variant.players, found=count
    )


def read_deck(variant: Variant, cards: CardsLike) -> tuple[Card, ...]:
    """The cards, typed, if they are exactly the variant's deck. Raises InvalidDeal."""
    if isinstance(cards, Set):
        message = "A deck has an order, so give its cards as a list, not as a set."
        raise InvalidDeal(Problem(Code.UNREADABLE, message, field="cards"))
    try:
        given = parse_cards(cards)
    except ParseError as error:
        raise InvalidDeal(
            Problem(Code.UNREADABLE, f"In the deck: {error}", field="cards")
        ) from None
    counts, whole, problems = Counter(given), Counter(deck_of(variant)), []
    if strays := tuple(card for card in counts if card not in whole):
        message = f"These cards include {not_in_deck(variant, strays)}"
        problems.append(Problem(Code.NOT_IN_DECK, message, field="cards", cards=strays))
    for card in counts - whole:
        if card in whole:
            problems.append(too_many_copies(variant, card, counts[card], "in these cards"))
    if missing := tuple((whole - counts).elements()):
        message = f"Missing from the deck: {spaced(missing)}."
        sizes: dict[str, Any] = {"expected": whole.total(), "found": len(given)}
        problems.append(
            Problem(Code.WRONG_CARD_COUNT, message, field="cards", cards=missing, **sizes)
        )
    if problems:
        raise InvalidDeal(*problems)
    return given


def pile_problems(
    variant: Variant, piles: Piles, names: Sequence[str], in_part: Collection[Owner] = ()
) -> Iterator[Problem]:
    """Everything wrong with some or all of a deal's piles. Those `in_part` may be short."""
    whole = {owner: cards for owner, cards in piles.items() if owner not in in_part}
    deck, counts = cards_in_deck(variant), Counter(chain(*piles.values()))
    all_in_deck = deck.issuperset(counts)
    for owner, cards in piles.items():
        if not all_in_deck and (strays := tuple(card for card in cards if card not in deck)):
            message = f"{capitalized(label(owner, names))} has {not_in_deck(variant, strays)}"
            message += _missing(variant, whole, counts)
            yield _about(owner, Code.NOT_IN_DECK, message, strays)
        if len(cards) > (size := size_of(variant, owner)) or (len(cards) < size and owner in whole):
            message = (
                f"{capitalized(label(owner, names))} has {counted(len(cards), 'card')}, but "
                f"should have {size or 'none'}.{_missing(variant, whole, counts)}"
            )
            yield _about(owner, Code.WRONG_CARD_COUNT, message, (), size, len(cards))
    for card, count in counts.items():
        if count > copies_of(variant, card) and card in deck:
            holders = [owner for owner, cards in piles.items() if card in cards]
            where = listed(label(owner, names) for owner in holders)
            problem = too_many_copies(variant, card, count, f"in {where}")
            message = problem.message + _missing(variant, whole, counts)
            owner = holders[0] if len(holders) == 1 else "hand"
            yield _about(owner, Code.TOO_MANY_COPIES, message, (card,), problem.expected, count)


def not_in_deck(variant: Variant, cards: Sequence[Card]) -> str:
    joker = ", and no joker" if Card.JOKER in cards else ""
    return f"{spaced(cards)}, but this deck has only the ranks {spaced(variant.ranks)}{joker}."


def too_many_copies(variant: Variant, card: Card, count: int, where: str) -> Problem:
    copies = copies_of(variant, card)
    message = f"There are {count} copies of {card} {where}, but the deck has only {copies}."
    return Problem(Code.TOO_MANY_COPIES, message, cards=(card,), expected=copies, found=count)


def _missing(variant: Variant, piles: Piles, counts: Counter[Card]) -> str:
    """A sentence on the cards that are in no pile, where every pile is known."""
    missing = list((Counter(deck_of(variant)) - counts).elements())
    if len(piles.keys() - {"kitty"}) < variant.players or not missing:
        return ""
    if variant.kitty_size and "kitty" not in piles:
        return ""
    if spare := cards_out_of_play(variant):
        return f" Not dealt: {spaced(missing)}, of which {spare} may be out of play."
    return f" Missing from the deal: {spaced(missing)}."


def _about(
    owner: Owner,
    code: Code,
    message: str,
    cards: tuple[Card, ...] = (),
    expected: object = None,
    found: int | None = None,
) -> Problem:
    seat = owner if isinstance(owner, int) else None
    field = "kitty" if owner == "kitty" else None
    return Problem(
        code, message, seat=seat, field=field, cards=cards, expected=expected, found=found
    )


def validate_hand(variant: Variant | str, hand: CardsLike) -> Report:
    """Everything that is wrong with one hand as dealt. It never raises.

    Args:
        variant: The rules, or a preset's name.
        hand: The cards, or their text.

    Examples:
        >>> print(validate_hand("ontario", "JS JS JS KS QH AD KC QC"))
        There are 3 copies of JS in the hand, but the deck has only 2.
    """
    try:
        return Report(
            problems=tuple(pile_problems(presets.get(variant), {"hand": parse_cards(hand)}, ()))
        )
    except BidEuchreError as error:
        return Report(problems=error.problems)


def validate_deal(
    variant: Variant | str,
    hands: Iterable[CardsLike] | Mapping[str, CardsLike],
    kitty: CardsLike | None = None,
    *,
    names: Iterable[str] | None = None,
) -> Report:
    """Everything that is wrong with the hands and the kitty as dealt. It never raises.

    The messages name the cards in surplus and the cards that are missing.

    Args:
        variant: The rules, or a preset's name.
        hands: The cards of each seat, or a mapping from the players' names to their cards.
        kitty: The kitty, where the variant has one.
        names: What messages call the players, by seat. A mapping's keys are used by default.

    Examples:
        >>> from bideuchre import Deck
        >>> hands, kitty = Deck("kitty").shuffled(seed=1).deal(dealer=0)
        >>> validate_deal("kitty", hands, kitty).ok
        True
        >>> validate_deal("kitty", hands).problems[0].code
        <Code.WRONG_CARD_COUNT: 'wrong_card_count'>
    """
    try:
        variant = presets.get(variant)
        if isinstance(hands, Mapping):
            names, hands = _by_seat(variant, hands, names)
        read_deal(variant, hands, kitty, read_names(variant, names))
    except BidEuchreError as error:
        return Report(problems=error.problems)
    return Report(problems=())


def _by_seat(
    variant: Variant, hands: Mapping[str, CardsLike], names: Iterable[str] | None
) -> tuple[tuple[str, ...], list[CardsLike]]:
    """The names and the hands by seat: in the order of `names`, or else in that of the mapping."""
    if problem := hand_count_problem(variant, len(hands)):
        raise InvalidDeal(problem)
    names = read_names(variant, list(hands) if names is None else names)
    if absent := [name for name in names if name not in hands]:
        raise unreadable(f"There is no hand for {listed(map(quote, absent))}.", "hands")
    return names, [hands[name] for name in names]
