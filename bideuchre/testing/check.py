"""`check_variant`: all the laws in one call."""

import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from hypothesis import HealthCheck, Phase, Verbosity, currently_in_test_context, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable, UnsatisfiedAssumption

from bideuchre import BidEuchreError, Game, InvalidVariant, Record, Variant, presets
from bideuchre.basics.tracebacks import user_traceback
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, listed, quote
from bideuchre.problems import read_count, unreadable
from bideuchre.rules.ladder import Ladder
from bideuchre.testing import laws, score_laws, secrets
from bideuchre.testing.hook_watcher import HookWatcher
from bideuchre.testing.laws import a_deal_ends, require
from bideuchre.testing.shrinking import Case, smallest
from bideuchre.variant.house_rule import hooks_of, name_of
from bideuchre.variant.rule_names import resolving_to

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
_PURITY = HookWatcher.the_same_question_gets_the_same_answer
_OF_HOUSE_RULES = (_PURITY, score_laws.more_points_never_make_another_team_win)
LAW_NAMES: Final = tuple(law.__name__ for law in (*_OF_PLAY, *_OF_SCORING, *_OF_HOUSE_RULES))
"""The names of the built-in laws, for `skip`. The last two are for variants with house rules."""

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
    *,
    laws: Iterable[Callable[[Game], object]] = (),
    skip: str | Iterable[str] = (),
    examples: int | None = None,
    rulings: bool = False,
) -> None:
    """Test that a variant obeys every law. The same call tries the same games.

    It gives a `UserWarning` for a house rule that never changed an answer, since that rule was not
    tested.

    Args:
        variant: The rules, or a preset's name.
        laws: Laws of your own: functions that take a `Game`, at any moment of a deal or just
            after one, and fail by raising, as `assert` does, or by returning anything
            false but None. One that calls Hypothesis's `assume` passes over the games that
            it does not fit.
        skip: The names of laws to leave out.
        examples: How many games to try. The default is up to 100, and takes a few seconds.
        rulings: Give your own laws games with claims, misdeals and other rulings too. The built-in
            laws always get some.

    Raises:
        AssertionError: Naming each law that is broken, with the smallest case found, and any
            house rule and hook that had a part in it.
        Unsatisfiable: A law's `assume` was false in every game, so the law was never tried.

    Examples:
        >>> check_variant(presets.ONTARIO.derive(min_bid=3), examples=5)
    """
    __tracebackhide__ = True
    variant = presets.get(variant)
    own, skipped = as_sequence(laws), {skip} if isinstance(skip, str) else skip
    if own is None or not all(map(callable, own)):
        raise unreadable(f"laws must be a list of functions, not {quote(laws)}.", "laws")
    if not isinstance(skipped, Iterable):
        raise unreadable(f"skip must be the names of laws, not {quote(skip)}.", "skip")
    skipped, known = set(skipped), [*LAW_NAMES, *map(_name, own)]
    for name in skipped - set(known):
        hint = did_you_mean(name, known) or f" The laws are {listed(known)}."
        raise unreadable(f"There is no law called {quote(name)}.{hint}", "skip")
    due = set(laws_for(variant)) - skipped
    every_law: list[_Law] = [*_OF_PLAY, *map(_OwnLaw, own)]
    to_try = [law for law in every_law if _name(law) not in skipped]
    if examples is None:
        examples = min(_CARDS_TO_PLAY // (variant.players * variant.hand_size), _MOST_EXAMPLES)
    examples = read_count(examples, "examples", 1)
    watcher = HookWatcher()
    with resolving_to(variant.house_rules), watcher.watching():
        with suppress(InvalidVariant):  # The games report that.
            Ladder(variant)  # The games use a cached ladder, so the watcher would miss its hooks.
        failures = list(_broken_in_play(variant, to_try, examples, rulings))
        failures += _broken_in_scoring(variant, due)
    if _PURITY.__name__ in due and (why := _why_not(_PURITY, watcher)):
        failures.insert(0, (_PURITY.__name__, why))  # It is the likely cause of any others.
    if failures:
        raise AssertionError(_report(variant, failures))
    changers = {rule for rule, _ in watcher.changers()}
    for rule in variant.house_rules:
        if rule not in changers:
            message = (
                f"The house rule {name_of(type(rule))} never changed an answer in these games, so "
                "it was not tested. Check its hooks and its settings, or try more examples."
            )
            warnings.warn(message, stacklevel=2)
    for law in to_try:
        if isinstance(law, _OwnLaw) and not law.has_applied:
            raise Unsatisfiable(f"{_name(law)} was never tried: its assume() was always false.")


def laws_for(variant: Variant) -> tuple[str, ...]:
    """The names of the built-in laws that apply to the variant."""
    return LAW_NAMES if variant.house_rules else LAW_NAMES[: -len(_OF_HOUSE_RULES)]


def _report(variant: Variant, failures: list[tuple[str, str]]) -> str:
    """One crash can break several laws. It is shown only under the first."""
    by_cause: dict[str, str] = {}
    for law, why in failures:
        is_crash = "Traceback" in why or "is faulty" in why
        cause = why.partition("\n")[0] if is_crash else f"{len(by_cause)}"
        by_cause.setdefault(cause, f"{variant} breaks the law {law}: {why}")
    return "\n\n".join(by_cause.values())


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
    shown = user_traceback(error)
    if isinstance(error, InvalidVariant):
        return shown
    summary = f"{type(error).__name__}: {error}"
    return f"{summary}\n{shown}" if shown.startswith("Traceback") else summary


def _with_culprits(why: str, variant: Variant, law: Callable[[], object]) -> str:
    """The reason why a law is broken, with the hooks that change an answer while it runs."""
    if not variant.house_rules or "is faulty" in why:
        return why
    watcher = HookWatcher()
    with watcher.watching(), suppress(Exception):
        law()
    every_hook = [(rule, hook) for rule in variant.house_rules for hook in hooks_of(type(rule))]
    hooks = (f"{name_of(type(rule))}.{hook}" for rule, hook in watcher.changers() or every_hook)
    return f"{why}\nLook at {listed(hooks) or 'the house rules'}."


def _broken_in_scoring(variant: Variant, due: set[str]) -> Iterator[tuple[str, str]]:
    for law in (*_OF_SCORING, score_laws.more_points_never_make_another_team_win):
        if law.__name__ in due and (why := _why_not(law, variant)):
            yield law.__name__, _with_culprits(why, variant, partial(law, variant))


def _broken_in_play(
    variant: Variant, to_try: list[_Law], examples: int, rulings: bool
) -> Iterator[tuple[str, str]]:
    """The name of each law that some game breaks, with a report on it."""
    for seed in range(examples + examples // 3):
        with_rulings = seed >= examples
        due = [law for law in to_try if rulings or not (with_rulings and isinstance(law, _OwnLaw))]
        if not due and not variant.house_rules:  # With house rules, the watcher needs the games.
            return
        case = Case.of_seed(variant, seed, with_rulings)
        if case.crash:
            game, why = smallest(case, _told(case.crash), _crash_in)
            yield a_deal_ends.__name__, _with_record(why, game, "This game cannot go on")
            return
        for law in due:
            if reason := _why_not(law, case.game):
                to_try.remove(law)
                game, why = smallest(case, reason, partial(_breach_in, law))
                why = _with_culprits(why, variant, partial(law, game))
                yield _name(law), _with_record(why, game, "")


def _breach_in(law: _Law, case: Case) -> str | None:
    return None if case.crash else _why_not(law, case.game)


def _crash_in(case: Case) -> str | None:
    """The error that stopped this case, or that any legal move in its game raises."""
    if case.crash:
        return _told(case.crash)
    game = case.game
    moves = game.legal_actions() if not case.picks and game.phase != "deal" else ()
    return next(filter(None, (_why_not(game.apply, move) for move in moves)), None)


def _with_record(why: str, game: Game, remark: str) -> str:
    try:
        record = Record.from_game(game)
    except BidEuchreError:  # A rule that changes its answers can make a game impossible to replay.
        return why
    opening = f"{remark}. The" if remark else "The"
    return f"{why}\n{opening} smallest case found:\n\n{record}"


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
