"""Who sits where: seats, teams and names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bideuchre.basics.values import as_int, as_sequence, is_collection, is_whole
from bideuchre.basics.words import counted, fold, listed, quote
from bideuchre.moves.refusals import refusal
from bideuchre.problems import InvalidDeal, Problem, unreadable
from bideuchre.variant.choices import AllPass
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

DEFAULT_NAMES = tuple(f"Player {number}" for number in range(1, 9))


def count_by_team(variant: Variant, seats: Iterable[int]) -> tuple[int, ...]:
    """How many of the seats, such as the winners of tricks, belong to each team."""
    counts = [0] * variant.teams
    for seat in seats:
        counts[team_of(variant, seat)] += 1
    return tuple(counts)


def left_of(variant: Variant, seat: int) -> int:
    return (seat + 1) % variant.players


def next_dealer(variant: Variant, dealer: int, *, thrown_in: bool) -> int:
    deals_again = thrown_in and variant.all_pass is AllPass.SAME_DEALER
    return dealer if deals_again else left_of(variant, dealer)


def clockwise_from(variant: Variant, seat: int) -> tuple[int, ...]:
    """Every seat, beginning with this one."""
    return (*range(seat, variant.players), *range(seat))


@lru_cache(maxsize=256)
def turns_of_trick(variant: Variant, sitting_out: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """For each leader, the seats that play, in order."""
    return tuple(
        tuple(seat for seat in clockwise_from(variant, leader) if seat not in sitting_out)
        for leader in range(variant.players)
    )


def partners_of(variant: Variant, seat: int) -> tuple[int, ...]:
    """The seat's partners, from its left."""
    return clockwise_from(variant, seat)[variant.teams :: variant.teams]


def seats_of(variant: Variant, team: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(variant.players) if team_of(variant, seat) == team)


def team_name(variant: Variant, names: tuple[str, ...], team: int) -> str:
    return listed(names[seat] for seat in seats_of(variant, team))


def team_names(variant: Variant, names: tuple[str, ...]) -> list[str]:
    return [team_name(variant, names, team) for team in range(variant.teams)]


def shares(teams: Sequence[str], numbers: Sequence[int], joint: str = " ") -> str:
    """Each team with its number, as "Ann and Cy 6, Bob and Dee 2"."""
    return ", ".join(f"{team}{joint}{n}" for team, n in zip(teams, numbers, strict=True))


def seat_problem(variant: Variant, seat: object, field: str = "seat") -> Problem | None:
    if is_whole(seat := as_int(seat)) and 0 <= seat < variant.players:
        return None
    return refusal("no_such_seat", field=field, given=quote(seat), last_seat=variant.players - 1)


def read_seat(variant: Variant, seat: int, field: str) -> int:
    if type(seat) is int and 0 <= seat < variant.players:
        return seat
    if problem := seat_problem(variant, seat, field):
        raise InvalidDeal(problem)
    return int(seat)


def read_sitting_out(variant: Variant, seats: Iterable[int]) -> tuple[int, ...]:
    if not is_collection(seats):
        raise unreadable(f"sitting_out lists seats, so it cannot be {quote(seats)}.", "sitting_out")
    return tuple(sorted({read_seat(variant, seat, "sitting_out") for seat in seats}))


def read_names(variant: Variant, names: Iterable[str] | None) -> tuple[str, ...]:
    """One name for each seat, none of them empty and no two alike."""
    if names is None:
        return DEFAULT_NAMES[: variant.players]
    given = as_sequence(names)
    if given is None or not all(isinstance(name, str) for name in given):
        raise unreadable(f"The names must be a list of texts, not {quote(names)}.", "names")
    if len(given) != variant.players:
        raise unreadable(
            f"{counted(len(given), 'name')} cannot fill {variant.players} seats. "
            "Give one name for each seat, clockwise, so that partners do not stand together.",
            "names",
        )
    seen: dict[str, str] = {}
    for name in given:
        folded = fold(name)
        if not folded:
            raise unreadable("A name is empty. Give each player one.", "names")
        if folded in seen:
            raise unreadable(
                f"The names {quote(seen[folded])} and {quote(name)} read alike. Tell them apart.",
                "names",
            )
        seen[folded] = name
    return given
