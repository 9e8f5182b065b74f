"""`check_variant`: all the laws in one call."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from hypothesis import HealthCheck, Phase, Verbosity, currently_in_test_context, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable, UnsatisfiedAssumption

from bideuchre import Game, Record, Scorer, Variant, presets
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, listed, quote
from bideuchre.problems import read_count, unreadable
from bideuchre.rules.scoring import read_scorer
from bideuchre.testing import laws, score_laws, secrets
from bideuchre.testing.laws import a_deal_ends, require
from bideuchre.testing.shrinking import Case, smallest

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
    laws.apply_agrees_with_check,
)
LAW_NAMES: Final = tuple(law.__name__ for law in (*_OF_PLAY, *_OF_SCORING))
"""The names of the built-in laws, for `skip`."""

# Fewer games of a bigger variant keep the time about the same.
_CARDS_TO_PLAY, _MOST_EXAMPLES = 2400, 100
_ONCE = settings(
    max_examples=1,
    derandomize=False,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)


def check_variant(
    variant: Variant | str,
    scorer: type[Scorer] | None = None,
    *,
    laws: Iterable[Callable[[Game], object]] = (),
    skip: str | Iterable[str] = (),
    examples: int | None = None,
    rulings: bool = False,
) -> None:
    """Test that a variant, with its scorer, obeys every law. The same call tries the same games.

    Args:
        variant: The rules, or a preset's name.
        scorer: A subclass of `Scorer`, to replace the variant's own scoring.
        laws: Laws of your own: functions that take a `Game`, at any moment of a deal or just
            after one, and fail by raising, as `assert` does, or by returning anything
            false but None. One that calls Hypothesis's `assume` passes over the games that
            it does not fit.
        skip: The names of laws to leave out.
        examples: How many games to try. The default is up to 100, and takes a few seconds.
        rulings: Give your own laws games with claims, misdeals and other rulings too. The built-in
            laws always get some.

    Raises:
        AssertionError: Naming each law that is broken, with the smallest case found.
        Unsatisfiable: A law's `assume` was false in every game, so the law was never tried.

    Examples:
        >>> check_variant(presets.ONTARIO.derive(min_bid=3), examples=5)
    """
    __tracebackhide__ = True
    variant, scorer = presets.get(variant), read_scorer(scorer)
    own, skipped = as_sequence(laws), {skip} if isinstance(skip, str) else skip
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
    every_law: list[_Law] = [*_OF_PLAY, *map(_OwnLaw, own)]
    to_try = [law for law in every_law if _name(law) not in skipped]
    if examples is None:
        examples = min(_CARDS_TO_PLAY // (variant.players * variant.hand_size), _MOST_EXAMPLES)
    examples = read_count(examples, "examples", 1)
    failures += _broken_in_play(variant, scorer, to_try, examples, rulings)
    if failures:
        raise AssertionError("\n\n".join(f"{variant} breaks the law {text}" for text in failures))
    for law in to_try:
        if isinstance(law, _OwnLaw) and not law.has_applied:
            raise Unsatisfiable(f"{_name(law)} was never tried: its assume() was always false.")


def _name(law: _Law) -> str:
    return getattr(law, "__name__", repr(law))


def _why_not(law: Callable[..., object], *arguments: object) -> str | None:
    try:
        answer = law(*arguments)
        return None if answer is None or answer else f"It returned {answer!r}."
    except UnsatisfiedAssumption:
        raise
    except Exception as error:  # Whatever a law trips over is a finding.
        return _told(error)


def _told(error: Exception) -> str:
    if isinstance(error, AssertionError):
        where = traceback.extract_tb(error.__traceback__)[-1]
        return str(error) or f"This failed, at line {where.lineno}: {where.line}"
    return f"{type(error).__name__}: {error}"


def _broken_in_play(
    variant: Variant, scorer: type[Scorer], to_try: list[_Law], examples: int, rulings: bool
) -> Iterator[str]:
    """A report on each law that some game breaks."""
    for seed in range(examples + examples // 3):
        with_rulings = seed >= examples
        due = [law for law in to_try if rulings or not (with_rulings and isinstance(law, _OwnLaw))]
        if not due:
            return
        try:
            case = Case.of_seed(variant, scorer, seed, with_rulings)
        except Exception as error:
            yield f"{a_deal_ends.__name__}: a game could not be played. {_told(error)}"
            return
        for law in due:
            if why := _why_not(law, case.game):
                to_try.remove(law)
                game, why = smallest(case, why, partial(_why_not, law))
                yield f"{_name(law)}: {why}\nThe smallest case found:\n\n{Record.from_game(game)}"


class _OwnLaw:
    """A user's law. It runs as a Hypothesis test of one example, so it may call `assume`."""

    def __init__(self, law: _Law) -> None:
        self._law, self.__name__, self.has_applied = law, _name(law), False

    def __call__(self, game: Game) -> None:
        verdicts: list[str | None] = []

        def run(_: None) -> None:
            with suppress(UnsatisfiedAssumption):
                verdicts.append(_why_not(self._law, game))

        if currently_in_test_context():
            run(None)
        else:
            _ONCE(given(st.none())(run))()
        self.has_applied |= bool(verdicts)
        require(not any(verdicts), "".join(filter(None, verdicts)))
