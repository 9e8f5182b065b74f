"""Rules that can be played, but are probably not what was meant."""

from collections.abc import Iterator
from typing import Any

from bideuchre.basics.words import quote
from bideuchre.problems import Code, Problem
from bideuchre.variant import choices, facts
from bideuchre.variant.fields import Rules
from bideuchre.variant.reading import STANDARD_VALUES
from bideuchre.variant.rule_data import name_of

_Doubts = Iterator[tuple[str, str]]

NO_RULES = Problem(
    Code.DOUBTFUL_RULE,
    "The file holds no rules, so this is the standard game. "
    'If that is meant, write base = "standard".',
    field="base",
)


def doubts(rules: Rules) -> tuple[Problem, ...]:
    return tuple(
        Problem(Code.DOUBTFUL_RULE, message, field=field)
        for check in (_pays_less, _never_called, _left_behind, _without_effect, _of_house_rules)
        for field, message in check(rules)
    )


def _pays_less(rules: Rules) -> _Doubts:
    by_bid = rules.makers_score is choices.MakersScore.BID
    best, payer = 0, ""
    for tricks, special in facts.bids_in_order(rules):
        if special is None:
            most = (tricks if by_bid else rules.hand_size) + rules.made_bonus
            best, payer = (most, "a number bid") if most > best else (best, payer)
        elif special.points < best:
            yield (
                "special_bids",
                f"{quote(special.name)} outranks {payer} but pays less: {special.points} against "
                f"up to {best}. Raise its points, or list the special bids in rising order.",
            )
        else:
            best, payer = special.points, quote(special.name)


def _never_called(rules: Rules) -> _Doubts:
    calls, limit = 0, facts.most_calls(rules)
    for special in rules.special_bids:
        calls = calls + 1 if special.over_previous else 1
        if limit and calls > limit:
            yield (
                "special_bids",
                f"{quote(special.name)} can never be called: with over_previous it takes {calls} "
                f"bids to reach, and the auction has only {limit} calls.",
            )
    no_trump_bids = [facts.tricks_needed(rules, s) for s in rules.special_bids if s.allow_no_trump]
    most = max([rules.highest_bid, *no_trump_bids])
    if (rules.allow_high or rules.allow_low) and (rules.min_no_trump_bid or 0) > most:
        yield (
            "min_no_trump_bid",
            f"No-trump can never be called: it needs {rules.min_no_trump_bid} tricks, and no bid "
            f"that allows it is for more than {most}.",
        )


def _left_behind(rules: Rules) -> _Doubts:
    """Warn of a target that was lowered while the outright target stayed at Standard's."""
    target, outright = rules.target, rules.outright_target
    lowered = target is not None and target < STANDARD_VALUES["target"]
    inherited = outright == STANDARD_VALUES["outright_target"]
    if lowered and inherited and rules.win_by is choices.WinBy.CROSSING_WITH_BID:
        yield (
            "outright_target",
            f"The target is down to {target}, but a side that gets there on defence must still "
            f'reach {outright}, as in Standard. Lower outright_target, or set it to "none" with '
            'win_by = "points".',
        )


def _without_effect(rules: Rules) -> _Doubts:
    """Warn of values that were changed from their defaults but have no effect."""
    specials, no_trump = rules.special_bids, rules.allow_high or rules.allow_low
    fewest = min(facts.tricks_of_every_bid(rules))
    penalties = [rules.set_penalty != 0, rules.shutout_penalty, rules.renege_points]
    penalties.append(bool(facts.rules_with(rules, "points")))
    penalties += (facts.penalty_of(special) or special.shutout_penalty for special in specials)
    idle = {
        ("packet", "it is more than a whole hand"): rules.packet > rules.hand_size,
        ("kitty_changes_trump", "there is no kitty"): not (
            rules.kitty_changes_trump or rules.kitty_size
        ),
        ("exchange_order", "no special bid has an exchange"): (
            rules.exchange_order is not choices.ExchangeOrder.BLIND
            and not any(special.exchange for special in specials)
            and not facts.may_declare_an_exchange(rules)
        ),
        ("min_no_trump_bid", "neither high nor low is allowed"): (
            rules.min_no_trump_bid and not no_trump
        ),
        ("min_no_trump_bid", "every bid is for at least that many tricks"): (
            no_trump and rules.min_no_trump_bid and rules.min_no_trump_bid <= fewest
        ),
        ("trump_order", "neither high nor low is allowed, and suits are equal"): (
            rules.trump_order is not choices.TrumpOrder.EQUAL and not no_trump
        ),
        ("name_trump", "there are no special bids"): (
            rules.name_trump is choices.TrumpNaming.SPECIALS_AFTER and not specials
        ),
        ("dealer_may_match", "there are no special bids"): (
            rules.dealer_may_match is choices.DealerMayMatch.SPECIAL and not specials
        ),
        ("renege_ruling", "renege_points takes its place"): (
            rules.renege_ruling is not choices.RenegeRuling.LOSE_DEAL and rules.renege_points
        ),
        ("outright_target", 'under win_by = "points" the target already wins outright'): (
            rules.outright_target and rules.win_by is choices.WinBy.POINTS
        ),
        ("both_over", "makers and defenders can never go out on the same deal"): (
            rules.both_over is choices.BothOver.MAKERS
            and (rules.target is None or rules.win_by is not choices.WinBy.POINTS)
        ),
        ("losing_score", "no bid costs anything when it is set"): (
            rules.losing_score and not any(penalties)
        ),
    }
    yield from (
        (name, f"{name} has no effect: {why}.") for (name, why), is_so in idle.items() if is_so
    )
    for special in specials:
        opening = f"For {quote(special.name)},"
        if not special.allow_no_trump and not no_trump:
            yield "special_bids", f"{opening} allow_no_trump has no effect: no bid allows it."
        if not special.alone and not facts.partners_each(rules):
            yield "special_bids", f"{opening} alone has no effect: there are no partners."


def _of_house_rules(rules: Any) -> _Doubts:
    for rule in rules.house_rules:
        for doubt in rule._doubts(rules):  # noqa: SLF001
            yield "house_rules", f"{name_of(type(rule))} {doubt}"
    if (names := facts.declarations_of(rules)) and not facts.has_offers(rules):
        yield "house_rules", f"Nobody can declare {quote(names[0])}: no rule has the hook offers."
