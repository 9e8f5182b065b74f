"""`check_variant`: all the laws in one call."""

import traceback
from collections.abc import Callable, Iterable
from typing import Final

from hypothesis import HealthCheck, Phase, Verbosity, given, settings

from bideuchre import Game, Record, Scorer, Variant, presets
from bideuchre.basics.problems import unreadable
from bideuchre.basics.values import as_int, in_order, is_whole
from bideuchre.basics.words import did_you_mean, listed, quote
from bideuchre.rules.scoring import read_scorer
from bideuchre.testing import laws, score_laws, secrets, strategies
from bideuchre.testing.laws import a_deal_ends, single_deals

_Law = Callable[[Game], object]

_OF_SCORING = (score_laws.a_game_can_be_won, score_laws.one_more_trick_never_lowers_points)
_OF_PLAY = (
    laws.cards_are_conserved,
    laws.a_deal_ends,
    laws.check_agrees_with_legal_actions,
    secrets.views_keep_secrets,
    laws.saves_round_trip,
    laws.records_round_trip,
    laws.turning_the_table_turns_the_result,
)
LAW_NAMES: Final = tuple(law.__name__ for law in (*_OF_PLAY, *_OF_SCORING))
"""The names of the built-in laws, for `skip`."""

# Fewer games of a bigger variant keep the time about the same.
_CARDS_TO_PLAY, _MOST_EXAMPLES = 2400, 100


def check_variant(
    variant: Variant | str,
    scorer: type[Scorer] | None = None,
    *,
    laws: Iterable[Callable[[Game], object]] = (),
    skip: str | Iterable[str] = (),
    examples: int | None = None,
) -> None:
    """Test that a variant, with its scorer, obeys every law. The same call tries the same games.

    Args:
        variant: The rules, or a preset's name.
        scorer: A subclass of `Scorer` to use in its place.
        laws: Laws of your own: functions that take a `Game`, at any moment of a deal or just
            after one, and fail by raising, as `assert` does, or by returning anything
            false but None.
        skip: The names of laws to leave out.
        examples: How many games to try. The default is up to 100, and takes a few seconds.

    Raises:
        AssertionError: Naming each law that is broken, with the smallest case found.
    """
    __tracebackhide__ = True
    variant, scorer = presets.get(variant), read_scorer(scorer)
    own, skipped = in_order(laws), {skip} if isinstance(skip, str) else skip
    if own is None or not all(map(callable, own)):
        raise unreadable(f"laws must be a list of functions, not {quote(laws)}.", "laws")
    if not isinstance(skipped, Iterable):
        raise unreadable(f"skip must be the names of laws, not {quote(skip)}.", "skip")
    skipped, known = set(skipped), [*LAW_NAMES, *map(_name, own)]
    for name in skipped - set(known):
        hint = did_you_mean(name, known) or f" The laws are {listed(known)}."
        raise unreadable(f"There is no law called {quote(name)}.{hint}", "skip")
    failures = []
    for score_law in _OF_SCORING:
        if score_law.__name__ not in skipped and (why := _why_not(score_law, variant, scorer)):
            failures.append(f"{score_law.__name__}: {why}")
    to_try = [law for law in (*_OF_PLAY, *own) if _name(law) not in skipped]
    if examples is None:
        examples = min(_CARDS_TO_PLAY // (variant.players * variant.hand_size), _MOST_EXAMPLES)
    elif not is_whole(examples := as_int(examples)) or examples < 1:
        message = f"examples must be a whole number from 1, not {quote(examples)}."
        raise unreadable(message, "examples")
    while to_try and (broken := _first_broken(variant, scorer, to_try, examples)):
        failures.append(broken[1])
        to_try = [law for law in to_try if broken[0] not in (law, None)]
    if failures:
        raise AssertionError("\n\n".join(f"{variant} breaks the law {text}" for text in failures))


def _name(law: _Law) -> str:
    return getattr(law, "__name__", repr(law))


def _why_not(law: Callable[..., object], *arguments: object) -> str | None:
    try:
        answer = law(*arguments)
        return None if answer is None or answer else f"It returned {answer!r}."
    except Exception as error:  # Whatever a law trips over is a finding.
        return _told(error)


def _told(error: Exception) -> str:
    if isinstance(error, AssertionError):
        where = traceback.extract_tb(error.__traceback__)[-1]
        return str(error) or f"This failed, at line {where.lineno}: {where.line}"
    return f"{type(error).__name__}: {error}"


class _Broken(Exception):
    """Carries the law, the reason and the game out of Hypothesis."""


def _first_broken(
    variant: Variant, scorer: type[Scorer], laws: list[_Law], examples: int
) -> tuple[_Law | None, str] | None:
    """A broken law and its story. The law is None if no game could be played."""
    in_hand = laws.copy()

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    @given(strategies.games(variant, scorer=scorer))
    def hold(game: Game) -> None:
        for law in in_hand:
            if why := _why_not(law, game):
                in_hand[:] = [law]  # Shrink against this law alone.
                raise _Broken(law, why, game)

    try:
        hold()
    except _Broken as broken:
        law, why, game = broken.args
        for smaller in single_deals(game):
            if reason := _why_not(law, smaller):
                why, game = reason, smaller
                break
        return law, f"{_name(law)}: {why}\nThe smallest case found:\n\n{Record.from_game(game)}"
    except Exception as error:
        return None, f"{a_deal_ends.__name__}: a game could not be played. {_told(error)}"
    return None
