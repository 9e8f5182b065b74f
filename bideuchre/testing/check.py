"""`check_variant`: all the laws in one call."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Final

from hypothesis import settings
from hypothesis.errors import Unsatisfiable

from bideuchre import BidEuchreError, Game, InvalidVariant, Variant, presets
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, listed, quote
from bideuchre.bidding.ladder import ladder_of
from bideuchre.engine.replay import DealLog, logs_of, replay
from bideuchre.moves.hooks import forget_answers
from bideuchre.problems import read_count, unreadable
from bideuchre.testing import laws, plans, score_laws, secrets
from bideuchre.testing.hook_watcher import HookWatcher
from bideuchre.testing.laws import a_deal_ends, turning_the_table_turns_the_result
from bideuchre.testing.search import Breach, Law, Search, smallest_case, told, why_not
from bideuchre.testing.summary import HookCount, Summary
from bideuchre.variant.house_rule import hooks_of
from bideuchre.variant.rule_data import name_of, resolving_to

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

# The three searches try so many games for each of Hypothesis's examples. The first two are for a
# deal of 48 cards, and try fewer games of a larger variant, so that they take about as long.
_FOR_EVERY_LAW, _PLAYED_OUT, _SETTLED = 0.3, 3.5, 14
_USUAL_CARDS = 48


def check_variant(
    variant: Variant | str,
    *,
    laws: Iterable[Callable[[Game], object]] = (),
    skip: str | Iterable[str] = (),
    examples: int | None = None,
    rulings: bool = True,
) -> Summary:
    """Test that a variant obeys every law. The same call tries the same games.

    It gives a `UserWarning` for a house rule that never changed an answer, since that rule was not
    tested.

    Args:
        variant: The rules, or a preset's name.
        laws: Laws of your own: functions that take a `Game`. Each is run at every state of every
            game, from the first dealing on. It fails by raising, as `assert` does, or by returning
            anything false but None. It may call Hypothesis's `assume` to pass over a state.
        skip: The names of laws to leave out.
        examples: How hard to try. About 20 games are tried for each. The default is `max_examples`
            of your Hypothesis settings, which is usually 100 and takes about ten seconds.
        rulings: Give your own laws games with claims, reneges, settled deals and other rulings.
            Without them, far fewer endings are tried.

    Returns:
        What was tried.

    Raises:
        AssertionError: Naming each law that is broken, with the smallest case found, and any
            house rule and hook that had a part in it.
        Unsatisfiable: A law's `assume` was false at every state, so the law was never tried.

    Examples:
        >>> check_variant(presets.ONTARIO.derive(house_rules=["must_trump"]), examples=5).hooks
        (HookCount(rule='must_trump', hook='legal_cards', asked=..., changed=...),)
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
    examples = settings().max_examples if examples is None else read_count(examples, "examples", 1)
    due, watcher = set(laws_for(variant)) - skipped, HookWatcher()
    own = tuple(law for law in own if _name(law) not in skipped)
    erratic = partial(why_not, _PURITY, watcher) if _PURITY.__name__ in due else lambda: None
    search = Search(own, erratic)
    with resolving_to(variant.house_rules), watcher.watching():
        _search_games(search, variant, due, examples, rulings)
        failures = [_failure(variant, breach) for breach in search.breaches]
        failures += _broken_in_scoring(variant, due)
    summary = Summary(
        games=search.games,
        states=search.states,
        endings=search.endings,
        hooks=tuple(_hook_counts(variant, watcher)),
    )
    if why := erratic():
        failures = [(_PURITY.__name__, why)]  # It would be the cause of the others.
    if failures:
        raise AssertionError(_report(variant, failures))
    for rule in variant.house_rules:
        if not any(watcher.counts(rule, hook)[1] for hook in hooks_of(type(rule))):
            message = (
                f"The house rule {name_of(type(rule))} never changed an answer in these games, so "
                "it was not tested. Check its hooks and its settings, or try more examples."
            )
            warnings.warn(message, stacklevel=2)
    for law in own:
        if id(law) not in search.applied:
            raise Unsatisfiable(f"{_name(law)} was never tried: its assume() was always false.")
    return summary


def _search_games(
    search: Search, variant: Variant, due: set[str], examples: int, rulings: bool
) -> None:
    """The built-in laws are slow, and so get one moment of fewer games than a user's laws do."""
    forget_answers()  # The watcher would miss the hooks whose answers were cached.
    try:
        ladder_of(variant)
    except InvalidVariant as error:
        search.breaches.append(Breach(None, told(error), None))
        return
    built_in = [law for law in _OF_PLAY if law.__name__ in due]
    quick = [law for law in built_in if law is turning_the_table_turns_the_result]
    scale = examples * min(_USUAL_CARDS / (variant.players * variant.hand_size), 1.5)
    games = plans.whole_games(variant, rulings=True)
    search.run(games, ceil(scale * _FOR_EVERY_LAW), built_in, own=rulings)
    # Without rulings, the games that are played out must reach the endings too.
    games, more = plans.whole_games(variant, rulings=rulings), 1 if rulings else 2
    search.run(games, ceil(scale * _PLAYED_OUT * more), [], own=True)
    search.run(plans.endings(variant), examples * _SETTLED, quick, own=rulings)


def _hook_counts(variant: Variant, watcher: HookWatcher) -> Iterator[HookCount]:
    for rule in variant.house_rules:
        for hook in hooks_of(type(rule)):
            yield HookCount(name_of(type(rule)), hook, *watcher.counts(rule, hook))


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


def _name(law: Law) -> str:
    return getattr(law, "__name__", repr(law))


def _failure(variant: Variant, breach: Breach) -> tuple[str, str]:
    law, why, game = breach
    if law and game:
        why = _with_culprits(why, variant, _last_move_of(game))
    return _name(law or a_deal_ends), why + smallest_case(breach)


def _last_move_of(game: Game) -> Callable[[], object]:
    """A function that makes the game's last move again, to show which hooks had a part in it."""
    *_, ruling = None, *logs_of(game)[-1].rulings
    with suppress(BidEuchreError):  # A rule that changes its answers may not allow the replay.
        log = DealLog(None, (), [ruling]) if ruling else DealLog(None, [game.history[-1][1]])
        return partial(replay, game.undo(), log)
    return lambda: None


def _broken_in_scoring(variant: Variant, due: set[str]) -> Iterator[tuple[str, str]]:
    for law in (*_OF_SCORING, score_laws.more_points_never_make_another_team_win):
        if law.__name__ in due and (why := why_not(law, variant)):
            yield law.__name__, _with_culprits(why, variant, partial(law, variant))


def _with_culprits(why: str, variant: Variant, failing: Callable[[], object]) -> str:
    """The reason why a law is broken, and the hooks to look at, with the likeliest first."""
    if not variant.house_rules or "is faulty" in why:
        return why
    watcher = HookWatcher()
    with watcher.watching(), suppress(Exception):
        failing()
    counts = sorted(_hook_counts(variant, watcher), key=lambda c: (not c.changed, not c.asked))
    return f"{why}\nLook at {', then '.join(f'{each.rule}.{each.hook}' for each in counts)}."
