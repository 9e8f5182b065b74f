"""`HouseRule`: the base class of a rule that is written in code.

A subclass needs no decorator. Defining it reads its annotated attributes as its settings, and
registers it under its name, so that files can refer to it without importing anything.
`moves/hooks.py` calls the hooks and checks their answers.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar, NoReturn, dataclass_transform

import attrs

import bideuchre  # The hooks' annotations need classes that cannot be imported yet.
from bideuchre.basics.words import listed, printable, quote
from bideuchre.problems import Code, InvalidVariant, Problem
from bideuchre.variant import rule_data

HOOKS = (
    "legal_calls",
    "legal_trumps",
    "offers",
    "first_leader",
    "legal_cards",
    "trick_winner",
    "legal_actions",
    "points",
    "winning_team",
)
PHASES = ("auction", "trump", "declare", "discard", "give", "play")


@dataclass_transform(kw_only_default=True, frozen_default=True)
class HouseRule:
    """A rule that no field can express. List instances in a variant's `house_rules`.

    Override one or more of the nine hooks. Each is given the answer so far, and returns the new
    one. The first answer comes from the variant's fields, and the rules run in the order listed.
    A hook must be pure: it is called any number of times, also for deals that never happen, and
    its answers may be cached.

    In the `variant` that a hook is given, that hook is asked only of the rules listed earlier. So
    `Scorer(variant)` inside `points` scores as the variant would without this rule.

    A rule is a frozen value. Its annotated attributes are its settings. A setting may be a bool,
    an int, a str, one of the library's enums, or a tuple of these.

    A rule that gives a player a choice lists the names of its choices in `declarations`. A name is
    lower-case letters, digits and single spaces. A rule with `legal_actions` lists the `phases` in
    which that is asked. A rule whose `points` depend on the totals sets `reads_totals`.

    Args:
        **settings: The value of each setting. One with a default may be left out.

    Raises:
        InvalidVariant: A setting is unknown, missing or of the wrong type.

    Examples:
        >>> from bideuchre import Contract, Scorer, presets
        >>> class BonusForMaking(HouseRule):
        ...     bonus: int = 2
        ...
        ...     def points(self, points, variant, outcome, /):
        ...         points = list(points)
        ...         points[outcome.makers] += self.bonus if outcome.made else 0
        ...         return points
        >>> club = presets.ONTARIO.derive(house_rules=[BonusForMaking(bonus=3)])
        >>> Scorer(club).score(Contract.parse(club, "5 hearts", maker=0), (6, 2)).points
        (9, 2)
    """

    declarations: ClassVar[tuple[str, ...]] = ()
    phases: ClassVar[tuple[str, ...]] = ()
    reads_totals: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.__name__[0].islower():
            why = "Only built-in rules have lower-case names. Begin its name with a capital."
            raise unusable(cls, why)
        try:
            settings = rule_data.settings_declared_by(cls)
        except TypeError as error:
            raise unusable(cls, str(error)) from None
        for name in settings.keys() & {"rule", "describe", *HOOKS}:
            raise unusable(cls, f"A setting cannot be called {name}. Rename it.")
        rule_data.register(cls, settings)

    def __init__(self, /, **settings: object) -> None:
        kind = type(self)
        vars(self).update(
            rule_data.read_settings(rule_data.name_of(kind), rule_data.settings_of(kind), settings)
        )

    def describe(self) -> str:
        """The rule in a sentence, for the printed rules, for `explain` and for refusals.

        The default is the first paragraph of the class's docstring, followed by any settings that
        differ from their defaults.
        """
        changed = [
            f"{name} is {quote(rule_data.data_of(self)[name])}"
            for name, setting in rule_data.settings_of(type(self)).items()
            if getattr(self, name) != setting.default
        ]
        return summary_of(type(self)) + (f" Here {listed(changed)}." if changed else "")

    def legal_calls(
        self, calls: tuple[bideuchre.Pass | bideuchre.Bid, ...], auction: bideuchre.Auction, /
    ) -> Iterable[bideuchre.Pass | bideuchre.Bid]:
        """The calls that the seat to act may make: one or more of `calls`.

        Args:
            calls: The calls that are legal so far.
            auction: The auction. It, and any state made from it, ignores this hook.
        """
        return calls

    def legal_trumps(
        self,
        trumps: tuple[bideuchre.Trump, ...],
        variant: bideuchre.Variant,
        tricks: int,
        special: bideuchre.SpecialBid | None,
        /,
    ) -> Iterable[bideuchre.Trump]:
        """The trumps allowed for one level of bid: any of `trumps`. With none, it cannot be bid.

        Args:
            trumps: The trumps that are allowed so far.
            variant: The rules.
            tricks: The tricks that the bid needs.
            special: The special bid, or None for a number bid.
        """
        return trumps

    def offers(
        self,
        offers: tuple[bideuchre.Offer, ...],
        variant: bideuchre.Variant,
        contract: bideuchre.Contract,
        seat: int,
        /,
    ) -> Iterable[bideuchre.Offer]:
        """What a seat may declare once trump is known. It answers each name at most once a deal.

        Args:
            offers: The seat's offers so far.
            variant: The rules.
            contract: The contract, with its trump and the declarations that have been made.
            seat: A seat that does not sit out.
        """
        return offers

    def first_leader(
        self, seat: int, variant: bideuchre.Variant, contract: bideuchre.Contract, /
    ) -> int:
        """The seat that leads to the first trick. If it sits out, the lead passes to the left.

        Args:
            seat: The leader so far.
            variant: The rules.
            contract: The contract, which always has its trump.
        """
        return seat

    def legal_cards(
        self,
        cards: tuple[bideuchre.Card, ...],
        trick: bideuchre.Trick,
        hand: tuple[bideuchre.Card, ...],
        /,
    ) -> Iterable[bideuchre.Card]:
        """The cards that the seat to act may play: one or more of `cards`.

        Args:
            cards: The different cards that are legal so far.
            trick: The trick, which is empty at a lead. It, and any state made from it, ignores
                this hook.
            hand: All the cards of the seat to act, twins included.
        """
        return cards

    def trick_winner(self, seat: int, trick: bideuchre.Trick, /) -> int:
        """The seat that is winning the trick. It must be one that has played to it.

        Args:
            seat: The winner so far.
            trick: The trick, complete or not. It, and any state made from it, ignores this hook.
        """
        return seat

    def legal_actions(
        self, actions: tuple[bideuchre.Action, ...], view: bideuchre.View, /
    ) -> Iterable[bideuchre.Action]:
        """What the seat to act may do in one of the rule's `phases`: one or more of `actions`.

        It runs after every other hook. Only a `Deal` or a `Game` has a view to give it, so prefer a
        narrower hook if one will do.

        Args:
            actions: The actions that are legal so far.
            view: That seat's own view of the deal, with the totals before it. The variant and the
                tricks in it ignore this hook.
        """
        return actions

    def points(
        self, points: tuple[int, ...], variant: bideuchre.Variant, outcome: bideuchre.Outcome, /
    ) -> Iterable[int]:
        """The points of a deal: a whole number for each team.

        Args:
            points: The points so far, by team.
            variant: The rules.
            outcome: How the deal went. On a score pad, its contract may have no trump. It has
                `scores_before` and `deals_before` if the rule sets `reads_totals`.

        Raises:
            InvalidDeal: Raise this yourself for an outcome that you cannot score.
        """
        return points

    def winning_team(
        self, team: int | None, variant: bideuchre.Variant, standing: bideuchre.Standing, /
    ) -> int | None:
        """The team that has now won the game. None plays on, unless the fields make it a draw.

        Args:
            team: The winner so far, or None.
            variant: The rules.
            standing: The totals after a scored deal, and that deal.
        """
        return team

    def _doubts(self, variant: bideuchre.Variant, /) -> Iterable[str]:
        """Why a built-in rule is probably not what was meant, for `Variant.warnings`."""
        return ()

    def _known_offers(self, largest_exchange: int, /) -> Mapping[str, int] | None:
        """A built-in rule lists these, so that the variant can check them and print them."""
        return None if "offers" in hooks_of(type(self)) else dict.fromkeys(self.declarations, 0)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HouseRule):
            return NotImplemented
        return type(self) is type(other) and rule_data.values_of(self) == rule_data.values_of(other)

    def __hash__(self) -> int:
        return hash((type(self), *rule_data.values_of(self).values()))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        error = attrs.exceptions.FrozenInstanceError()
        error.args = (
            f"{type(self).__name__} is frozen, so it cannot set {name}. A house rule keeps no "
            "state. To give it a setting, declare an attribute with a type annotation.",
        )
        raise error

    def __delattr__(self, name: str) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in rule_data.data_of(self).items())
        return f"{type(self).__name__}({', '.join(settings)})"


class HouseRules(tuple[HouseRule, ...]):
    """A variant's house rules, which also know who is asked each hook.

    A hook is given a variant in which some rules are not asked, so that it can use the library
    without calling itself.
    """

    @cached_property
    def by_hook(self) -> Mapping[str, tuple[HouseRule, ...]]:
        return {
            hook: tuple(each for each in self if hook in hooks_of(type(each))) for hook in HOOKS
        }

    @cached_property
    def by_phase(self) -> Mapping[str, tuple[HouseRule, ...]]:
        """The rules that are asked `legal_actions` in each phase. A phase with none is left out."""
        asked = self.by_hook["legal_actions"]
        by_phase = {phase: tuple(r for r in asked if phase in r.phases) for phase in PHASES}
        return {phase: rules for phase, rules in by_phase.items() if rules}

    @cached_property
    def read_totals(self) -> bool:
        """Whether the points may depend on the totals."""
        return any(rule.reads_totals for rule in self)

    @cached_property
    def need_totals(self) -> bool:
        """Whether a deal cannot be played without the totals."""
        return self.read_totals or bool(self.by_phase)

    def asking_only_first(self, hook: str, count: int) -> HouseRules:
        """These rules as a hook is given them. They never ask `legal_actions`."""
        rules = HouseRules(self)
        rules.by_hook = {**self.by_hook, hook: self.by_hook[hook][:count], "legal_actions": ()}
        return rules

    @property
    def are_for_a_hook(self) -> bool:
        return self.by_hook != HouseRules(self).by_hook


def known_offers(rule: HouseRule, largest_exchange: int) -> Mapping[str, int] | None:
    """Each declaration that the rule offers, with its exchange. None if they cannot be known.

    `largest_exchange` is the most cards that any special bid exchanges.
    """
    return rule._known_offers(largest_exchange)  # noqa: SLF001


def hooks_of(kind: type[HouseRule]) -> list[str]:
    """The hooks that the rule overrides."""
    return [hook for hook in HOOKS if getattr(kind, hook) is not getattr(HouseRule, hook)]


def summary_of(kind: type[HouseRule]) -> str:
    """The first paragraph of the class's docstring, or of the nearest base rule's that has one."""
    for base in kind.__mro__:
        if issubclass(base, HouseRule) and base is not HouseRule and (base.__doc__ or "").strip():
            return " ".join(inspect.cleandoc(base.__doc__ or "").split("\n\n")[0].split())
    return f"The rule {rule_data.name_of(kind)} applies."


def sentence_of(rule: HouseRule) -> str:
    """What `describe` says, on one line. Raises InvalidVariant if that is faulty."""
    try:
        sentence = rule.describe()
    except Exception as error:
        raise crashed(type(rule), "describe", error) from error
    if not isinstance(sentence, str):
        raise faulty(type(rule), "describe", "must return text")
    return " ".join(sentence.split())


def faulty(kind: type[HouseRule], method: str, what: str) -> InvalidVariant:
    """The error for a faulty method.

    Its problem may be shown to any player. So whatever could show a hand goes in the error's notes,
    which only a traceback has: the method's arguments, its answer, and the text of its exception.
    """
    message = f"The house rule {rule_data.name_of(kind)} is faulty: its {method} {what}."
    return _fault(kind, method, printable(message))


def crashed(kind: type[HouseRule], method: str, cause: Exception) -> InvalidVariant:
    error = faulty(kind, method, f"raised {type(cause).__name__}")
    error.add_note(f"The error was: {cause}")
    return error


def unusable(kind: type[HouseRule], why: str) -> InvalidVariant:
    return _fault(kind, None, f"The house rule {kind.__name__} cannot be used. {why}")


def _fault(kind: type[HouseRule], hook: str | None, message: str) -> InvalidVariant:
    facts = {"house_rule": rule_data.name_of(kind), "hook": hook}
    problem = Problem(Code.FAULTY_HOUSE_RULE, message, field="house_rules", facts=facts)
    return InvalidVariant(problem)
