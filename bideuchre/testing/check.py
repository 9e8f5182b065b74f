"""`check_variant`: all the laws in one call."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Final, NamedTuple, TypeVar

from attrs import field, frozen
from hypothesis import settings
from hypothesis.errors import Unsatisfiable

from bideuchre import BidEuchreError, Game, InvalidVariant, Record, Variant, presets
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, listed, quote
from bideuchre.bidding.ladder import ladder_of
from bideuchre.engine.replay import DealLog, logs_of, replay
from bideuchre.moves.hooks import forget_answers
from bideuchre.problems import read_count, unreadable
from bideuchre.testing import hook_laws, laws, plans, score_laws
from bideuchre.testing.hook_watcher import HookWatcher
from bideuchre.testing.laws import a_deal_ends, turning_the_table_turns_the_result
from bideuchre.testing.search import Breach, Law, LawBroken, Search, name_of_law, told, why_not
from bideuchre.variant.house_rule import hooks_of
from bideuchre.variant.rule_data import name_of, resolving_to

T = TypeVar("T")

_OF_SCORING = (score_laws.a_game_can_be_won, score_laws.one_more_trick_never_lowers_points)
_OF_PLAY = (
    laws.cards_are_conserved,
    laws.a_deal_ends,
    laws.check_agrees_with_legal_actions,
    laws.views_keep_secrets,
    laws.saves_round_trip,
    laws.records_round_trip,
    laws.turning_the_table_turns_the_result,
    laws.apply_agrees_with_check,
)
_PURITY = hook_laws.the_same_question_gets_the_same_answer
_OF_WINNING = (
    score_laws.more_points_never_make_another_team_win,
    score_laws.a_won_game_stays_won_with_more_points,
)
_OF_HOOKS = (
    hook_laws.the_left_bower_is_a_trump,
    hook_laws.only_the_order_of_cards_matters,
    hook_laws.either_partner_may_have_bid,
    hook_laws.a_special_bid_needs_what_its_number_needs,
    hook_laws.only_the_final_trump_matters,
    hook_laws.defending_teams_are_alike,
    hook_laws.makers_who_renege_are_set,
    hook_laws.gains_and_losses_keep_their_sign,
)
_OF_HOUSE_RULES = (_PURITY, *_OF_WINNING, *_OF_HOOKS)
LAW_NAMES: Final = tuple(law.__name__ for law in (*_OF_PLAY, *_OF_SCORING, *_OF_HOUSE_RULES))
"""The names of the built-in laws, for `skip`. Over half of them are only for house rules."""

# The three searches try so many games for each of Hypothesis's examples. The first two are for a
# deal of 48 cards, and try fewer games of a larger variant, so that they take about as long.
_FOR_EVERY_LAW, _PLAYED_OUT, _SETTLED = 0.3, 3.5, 14
_USUAL_CARDS = 48


class HookCount(NamedTuple):
    """How much one hook of one house rule was tested.

    Attributes:
        rule: The rule's name.
        hook: The hook's name.
        asked: How many times it was called.
        changed: How many of those times it changed the answer.

    Examples:
        >>> print(HookCount("must_trump", "legal_cards", asked=1200, changed=75))
        must_trump.legal_cards changed 75 of 1,200 answers.
    """

    rule: str
    hook: str
    asked: int
    changed: int

    def __str__(self) -> str:
        return f"{self.rule}.{self.hook} changed {self.changed:,} of {self.asked:,} answers."


@frozen(kw_only=True)
class Summary:
    """What `check_variant` tried.

    Attributes:
        games: How many games.
        states: How many moments those games had. Each of your laws was run on them all.
        endings: How many of the games were won or drawn.
        hooks: A count for each hook of each house rule.
        examples: For each of those, by a name such as `"must_trump.legal_cards"`, a few sentences
            on cases in which it changed the answer. Read them to see that it does what you meant.

    Examples:
        >>> print(Summary(games=50, states=1200, endings=1, hooks=()))
        Tried 50 games, with 1,200 states and 1 ending.
    """

    games: int
    states: int
    endings: int
    hooks: tuple[HookCount, ...]
    examples: Mapping[str, tuple[str, ...]] = field(factory=dict, hash=False)

    def __str__(self) -> str:
        endings = f"{self.endings:,} {'ending' if self.endings == 1 else 'endings'}"
        tried = f"Tried {self.games:,} games, with {self.states:,} states and {endings}."
        lines, examples = [tried], dict(self.examples)
        for each in self.hooks:
            lines += (str(each), *(f"  {s}" for s in examples.pop(f"{each.rule}.{each.hook}", ())))
        return "\n".join(lines)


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
            False. It may call Hypothesis's `assume` to pass over a state.
        skip: The names of laws to leave out.
        examples: How hard to try. About 20 games are tried for each. The default is `max_examples`
            of your Hypothesis settings, which is usually 100.
        rulings: Give your own laws games with claims, reneges, settled deals and other rulings.
            Without them, far fewer endings are tried.

    Returns:
        What was tried.

    Raises:
        LawBroken: Naming each law that is broken, with the smallest case found, and any
            house rule and hook that had a part in it.
        TypeError: A law returned something other than None, True or False.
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
    skipped, known = set(skipped), [*LAW_NAMES, *map(name_of_law, own)]
    for name in skipped - set(known):
        hint = did_you_mean(name, known) or f" The laws are {listed(known)}."
        raise unreadable(f"There is no law called {quote(name)}.{hint}", "skip")
    examples = settings().max_examples if examples is None else read_count(examples, "examples", 1)
    due, watcher = set(laws_for(variant)) - skipped, HookWatcher()
    own = tuple(law for law in own if name_of_law(law) not in skipped)

    def erratic() -> str | None:
        return why_not(_PURITY, watcher.asked) if _PURITY.__name__ in due else None

    search = Search(own, erratic, may_settle=rulings)
    with resolving_to(variant.house_rules):
        with watcher.watching():
            _search_games(search, variant, due, examples, rulings)
            breaches = [*search.breaches, *_broken(due, (*_OF_SCORING, *_OF_WINNING), variant)]
        breaches = [_with_culprits(variant, breach) for breach in breaches]
        breaches += _broken(due, _OF_HOOKS, watcher.asked)
    if why := erratic():
        breaches = [Breach(_PURITY, why)]  # It would be the cause of the others.
    if breaches:
        raise _error(variant, sorted(breaches, key=lambda breach: breach.law not in own), own)
    for rule in variant.house_rules:
        if not any(watcher.counts(rule, hook)[1] for hook in hooks_of(type(rule))):
            message = (
                f"The house rule {name_of(type(rule))} never changed an answer in these games, so "
                "it was not tested. Check its hooks and its settings, or try more examples."
            )
            warnings.warn(message, stacklevel=2)
    for law in own:
        if id(law) not in search.applied:
            raise Unsatisfiable(
                f"{name_of_law(law)} was never tried: its assume() was always false."
            )
    return Summary(
        games=search.games,
        states=search.states,
        endings=search.endings,
        hooks=tuple(_hook_counts(variant, watcher)),
        examples=_examples(variant, watcher),
    )


def _search_games(
    search: Search, variant: Variant, due: set[str], examples: int, rulings: bool
) -> None:
    """The built-in laws are slow, and so get one moment of fewer games than a user's laws do."""
    forget_answers()  # The watcher would miss the hooks whose answers were cached.
    try:
        ladder_of(variant)
    except InvalidVariant as error:
        search.breaches.append(Breach(a_deal_ends, told(error), is_crash=True))
        return
    built_in = [law for law in _OF_PLAY if law.__name__ in due]
    quick = [law for law in built_in if law is turning_the_table_turns_the_result]
    scale = examples * min(_USUAL_CARDS / (variant.players * variant.hand_size), 1.5)
    games = plans.whole_games(variant, rulings=True)
    search.run(games, ceil(scale * _FOR_EVERY_LAW), built_in, own=rulings)
    # Without rulings, the games that are played out must reach the endings too.
    games, more = plans.whole_games(variant, rulings=rulings), 1 if rulings else 2
    search.run(
        games, ceil(scale * _PLAYED_OUT * more), quick if variant.house_rules else [], own=True
    )
    search.run(plans.endings(variant), examples * _SETTLED, quick, own=rulings)


def _hook_counts(variant: Variant, watcher: HookWatcher) -> Iterator[HookCount]:
    for rule in variant.house_rules:
        for hook in hooks_of(type(rule)):
            yield HookCount(name_of(type(rule)), hook, *watcher.counts(rule, hook))


def laws_for(variant: Variant) -> tuple[str, ...]:
    """The names of the built-in laws that apply to the variant."""
    return LAW_NAMES if variant.house_rules else LAW_NAMES[: -len(_OF_HOUSE_RULES)]


def _examples(variant: Variant, watcher: HookWatcher) -> dict[str, tuple[str, ...]]:
    examples: dict[str, tuple[str, ...]] = {}
    for rule in dict.fromkeys(variant.house_rules):
        for hook in hooks_of(type(rule)):
            # A rule may be listed twice, with other settings.
            name = f"{name_of(type(rule))}.{hook}"
            examples[name] = (*examples.get(name, ()), *watcher.examples(rule, hook))
    return examples


def _broken(due: set[str], some: Iterable[Callable[[T], None]], argument: T) -> Iterator[Breach]:
    for law in some:
        if law.__name__ in due and (why := why_not(law, argument)):
            yield Breach(law, why)


def _error(variant: Variant, breaches: list[Breach], own: tuple[Law, ...]) -> LawBroken:
    """One crash can break several laws. It is shown only under the first."""
    by_cause: dict[object, str] = {}
    for law, why, game, is_crash in breaches:
        name, has_crashed = name_of_law(law), "Traceback" in why or "is faulty" in why
        text = f"{variant} breaks the law {name}: {why}"
        if not (has_crashed or law in own):
            text += f'\nIf that is on purpose, pass skip="{name}", or --skip to the command.'
        # A rule that changes its answers can make a game impossible to replay.
        with suppress(BidEuchreError):
            opening = "That happened at the next move of this game. The" if is_crash else "The"
            text += f"\n{opening} smallest case found:\n\n{Record.from_game(game)}" if game else ""
        by_cause.setdefault(why.partition("\n")[0] if has_crashed else len(by_cause), text)
    return LawBroken("\n\n".join(by_cause.values()), breaches[0].law, breaches[0].game)


def _with_culprits(variant: Variant, breach: Breach) -> Breach:
    """Add the hooks to look at. Those that the failing move asked, or changed, come first."""
    if not variant.house_rules or breach.is_crash or "is faulty" in breach.why:
        return breach
    watcher, game = HookWatcher(), breach.game
    with suppress(Exception):
        failing = _last_move_of(game) if game else partial(breach.law, variant)
        with watcher.watching():
            failing()
    counts = sorted(_hook_counts(variant, watcher), key=lambda c: (not c.changed, not c.asked))
    hooks = ", then ".join(f"{each.rule}.{each.hook}" for each in counts)
    return breach._replace(why=f"{breach.why}\nLook at {hooks}.")


def _last_move_of(game: Game) -> Callable[[], object]:
    """A function that makes the game's last move again."""
    *_, ruling = None, *logs_of(game)[-1].rulings
    log = DealLog(None, (), [ruling]) if ruling else DealLog(None, [game.history[-1][1]])
    return partial(replay, game.undo(), log)
