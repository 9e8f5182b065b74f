"""`Explanation`: a view in a player's words, so that an app need know no rule to explain one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any, assert_never

from attrs import evolve, field, frozen

from bideuchre.basics.values import fields_to_json_data
from bideuchre.basics.words import capitalized, counted, listed
from bideuchre.bidding.contract import Contract, contract_of, declarations_told
from bideuchre.bidding.sequencer import AnswerOffers, GiveCard
from bideuchre.bidding.terms import (
    Offer,
    as_it_stands,
    defenders_of,
    exchange_of,
    needs_play,
    plays_alone,
    teams_in_play,
    trumps_for,
)
from bideuchre.cards.card import Card, Rank, Suit
from bideuchre.cards.trump import Trump
from bideuchre.engine.inference import highest_bid, moment_of
from bideuchre.engine.table_rules import totals_before
from bideuchre.moves.actions import Action, Bid, Declare, Decline, NameTrump, Pass, Phase, task_of
from bideuchre.moves.seats import partners_of, seats_of, shares, team_name, team_names
from bideuchre.rulings.checking import tricks_after
from bideuchre.rulings.kinds import Claim, Concession, Resignation
from bideuchre.scoring.outcome import Score
from bideuchre.scoring.points import changes_told, for_defending, points_for
from bideuchre.scoring.scorer import Scorer, points_by_rule
from bideuchre.variant.describe import ways_to_win
from bideuchre.variant.facts import (
    kitty_asks_for_trump,
    rules_of_the_play,
    rules_with,
    sticks_the_dealer,
    team_of,
)
from bideuchre.variant.house_rule import sentence_of
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.engine.view import View

_CLAIM = (
    "You are sure to win every trick that is left, wherever the other cards lie. Claim takes them "
    "all and ends the deal."
)


@frozen(kw_only=True)
class Explanation:
    """What `View.explain` says, in plain text. A part that does not apply is empty.

    Attributes:
        task: What the table is waiting for, or how the game ended.
        contract: The trump, the maker and the tricks needed. In the auction, the standing bid.
        terms: What that contract's trump means, and what it pays.
        result: Once the deal is over, who scored what.
        goal: How the game is won.
        choices: For each legal bid, trump, declaration or decline, what it means and what it pays.
        labels: For each legal declaration or decline, a few words for its button.
        claim: If this seat may claim, what that means.
        concede: If this seat may concede, what that would cost.

    Examples:
        >>> from bideuchre import Game
        >>> Game("ontario", dealer=3).apply("deal").view(0).explain().task
        'Your turn to bid or pass.'
    """

    task: str
    contract: str
    terms: str
    result: str
    goal: str
    choices: Mapping[Action, str] = field(hash=False)
    labels: Mapping[Action, str] = field(factory=dict, hash=False)
    claim: str = ""
    concede: str = ""

    def to_dict(self) -> dict[str, Any]:
        """The explanation as plain JSON data, with each action as its text."""
        choices, labels = ({str(a): by[a] for a in by} for by in (self.choices, self.labels))
        return fields_to_json_data(self, choices=choices, labels=labels)


def explain(view: View) -> Explanation:
    is_void = _is_between_deals(view) and not view.score
    contract = None if is_void else view.contract or highest_bid(view)
    choices: dict[Action, str] = {}
    for action in view.legal_actions:
        if isinstance(action, Bid):
            bid = contract_of(view.variant, view.seat or 0, action)
            choices[action] = " ".join(
                [f"If this bid wins, {_needs(view, bid)}", *_terms(view, bid)]
            )
        elif isinstance(action, NameTrump):
            choices[action] = _meaning(view, action.trump)
        elif isinstance(action, Declare | Decline):
            choices[action] = " ".join(consequences(view, action))
    return Explanation(
        task=" ".join([_task(view), *_rules_for_the_task(view)]),
        contract=_contract(view, contract) if contract else "",
        terms=" ".join(_terms(view, contract)) if contract and not view.score else "",
        result=_result(view),
        goal=_goal(view),
        choices=choices,
        labels=labels_of(view),
        claim=_CLAIM if view.can_claim else "",
        concede=cost_of_conceding(view) if view.can_concede else "",
    )


def _is_between_deals(view: View) -> bool:
    return view.phase in (Phase.DEAL, Phase.OVER)


def _task(view: View) -> str:
    names, maker = view.names, view.contract.maker if view.contract else 0
    if view.to_act is None:
        resigned = (ruling.seat for ruling in view.rulings if isinstance(ruling, Resignation))
        why = "".join(f"{names[seat]} gave up. " for seat in resigned)
        if view.winning_team is None:  # A draw, or a deal that is no part of a game.
            return f"{why}Play is over, and no side has won the game."
        return f"{why}{team_name(view.variant, names, view.winning_team)} won the game!"
    if view.phase is Phase.DEAL:
        return f"It is {names[view.to_act]}'s deal."
    if view.to_act != view.seat:
        doing = "make a choice" if view.phase is Phase.DECLARE else task_of(view.phase)
        doing = "bid" if _is_stuck(view) else doing
        waiting_for = f"{names[view.to_act]} is to {doing}."
        if view.seat in view.sitting_out:
            is_partner = view.seat in partners_of(view.variant, maker)
            is_alone = view.contract and plays_alone(view.variant, view.contract)
            why = f" while {names[maker]} plays alone" if is_partner and is_alone else ""
            return f"You sit out{why}. {waiting_for}"
        return waiting_for
    return _own_task(view, names[maker])


def _own_task(view: View, maker: str) -> str:
    """What this seat is asked for, when it is its turn."""
    match view.phase:
        case Phase.AUCTION:
            if _is_stuck(view):
                return "Everyone else passed, so you must bid."
            return "Your turn to bid or pass." if Pass() in view.legal_actions else "You must bid."
        case Phase.TRUMP:
            if not view.kitty:
                return "Your turn to name trump."
            if view.contract and view.contract.trump:
                return f"You took the kitty. Keep {view.contract.trump}, or name another trump."
            return "You took the kitty. Now name trump."
        case Phase.DECLARE:
            return f"Your choice: {listed(labels_of(view).values(), 'or')}."
        case Phase.DISCARD:
            return (
                f"Discard {counted(view.cards_to_move, 'more card' if view.discarded else 'card')}."
            )
        case Phase.GIVE:
            cards = counted(view.cards_to_move, "more card" if view.given else "card")
            then = " Then you sit out." if view.seat in view.sitting_out else ""
            return f"Give {cards} to {maker}.{then}"
        case Phase.PLAY:
            led = view.trick and view.trick.suit_led
            return f"Your turn to play. {capitalized(led)} were led." if led else "Your lead."
        case Phase.DEAL | Phase.OVER:
            return ""
        case _:
            assert_never(view.phase)


def _is_stuck(view: View) -> bool:
    """Whether the seat to act is a dealer who may not pass."""
    is_dealers_call = view.phase is Phase.AUCTION and view.to_act == view.dealer
    return is_dealers_call and sticks_the_dealer(view.variant) and not highest_bid(view)


def _house_rules(view: View, *hooks: str) -> list[str]:
    return [sentence_of(rule) for rule in rules_with(view.variant, *hooks)]


def _rules_for_the_task(view: View) -> list[str]:
    """The house rules that may limit what this seat is now asked to choose."""
    hooks = {
        Phase.AUCTION: ("legal_calls", "legal_trumps"),
        Phase.TRUMP: ("legal_trumps",),
        Phase.PLAY: ("legal_cards",),
    }
    narrow = rules_with(view.variant, *hooks[view.phase]) if view.phase in hooks else ()
    rules = (*narrow, *view.variant.house_rules.by_phase.get(view.phase, ()))
    return [*map(sentence_of, dict.fromkeys(rules))] if view.legal_actions else []


def _contract(view: View, contract: Contract) -> str:
    maker, trump = view.names[contract.maker], contract.trump
    if not view.contract:
        return f"The highest bid is {maker}'s: {_as_bid(contract)}."
    declared = declarations_told(contract, view.names)
    if view.score:
        return " ".join([f"The contract was {maker}'s: {_as_bid(contract)}.", *declared])
    if trump is None:
        named = "Trump is not named yet."
    else:
        named = f"{capitalized(trump)} are trump" if trump.suit else f"No trump, {trump} wins"
        named += ", unless the maker changes that." if view.phase is Phase.TRUMP else "."
    bid = f" with {contract.special.name}" if contract.special else ""
    return " ".join([named, f"{maker} won the bid{bid}.", *declared, _needs(view, contract)])


def _as_bid(contract: Contract) -> str:
    """The contract in words. It says "10 tricks in clubs", because "10 clubs" reads as a card."""
    bid = contract.special.name if contract.special else counted(contract.tricks, "trick")
    return f"{bid} in {contract.trump}" if contract.trump else bid


def _needs(view: View, contract: Contract) -> str:
    variant, absent = view.variant, contract.sitting_out(view.variant)
    side = [s for s in seats_of(variant, team_of(variant, contract.maker)) if s not in absent]
    tricks = f"{contract.tricks} of the {counted(variant.hand_size, 'trick')}"
    tricks = "every trick" if contract.tricks == variant.hand_size else tricks
    must = "must" if view.contract else "will have to"  # In the auction, no bid binds anyone yet.
    return f"{listed(view.names[seat] for seat in side)} {must} take {tricks}."


def _terms(view: View, contract: Contract) -> Iterator[str]:
    variant = view.variant
    for duties, seats in groupby(
        partners_of(variant, contract.maker), partial(_duties, view, contract)
    ):
        if duties:
            names = [view.names[seat] for seat in seats]
            each = " each" if names[1:] and duties.startswith("give") else ""
            yield f"{listed(names)} {'must' if view.contract else 'would'}{each} {duties}."
    yield _pay(view, contract)
    if contract.trump:
        yield _meaning(view, contract.trump)
    if not view.contract and variant.kitty_size:
        choice = ", and then settles on trump" if kitty_asks_for_trump(variant) else ""
        yield f"The maker takes the kitty{choice}."
    relevant = {*rules_with(variant, "first_leader", "points"), *rules_of_the_play(variant)}
    for rule in variant.house_rules:
        # A declaration is explained when it is offered.
        if rule in relevant and not rule.declarations:
            yield sentence_of(rule)


def _duties(view: View, contract: Contract, partner: int) -> str:
    """What the maker's partner has still to do for the contract."""
    now = moment_of(view)
    given = sum(isinstance(s, GiveCard) and s.seat == partner for s in (now.done if now else ()))
    duties = ["sit out"] if plays_alone(view.variant, contract) else []
    if owed := exchange_of(contract) - given:
        duties.insert(0, f"give {counted(owed, 'more card' if given else 'card')}")
    return listed(duties)


def _pay(view: View, contract: Contract) -> str:
    """What the makers score if they make the contract, and what they lose if they are set."""
    variant, makers = view.variant, team_of(view.variant, contract.maker)
    trumps = [contract.trump] if contract.trump else trumps_for(variant, contract)
    in_each_trump = [evolve(as_it_stands(contract), trump=trump) for trump in trumps]

    def points(taken: int) -> list[int]:
        return [points_if(view, each, taken)[0][makers] for each in in_each_trump]

    just_made = points(contract.tricks)
    made, most = min(just_made), max(points(variant.hand_size))
    failed = min(points(contract.tricks - 1))
    how = " with more tricks" if max(just_made) == made else ""
    more = f", or up to {most}{how}" if most > made else ""
    verbs = ("scores", "loses")
    return f"Made, it {gain(made, *verbs)}{more}. Set, it {gain(failed, *verbs)}."


def _meaning(view: View, trump: Trump) -> str:
    """Which cards are best under this trump."""
    if not trump.suit:
        best = max(view.variant.ranks, key=lambda rank: trump.strength(Card(rank, Suit.CLUBS)))
        return f"In {trump} there are no trumps, and the {best.name.lower()} is the best of a suit."
    (left,) = (
        s for s in Suit if s is not trump.suit and trump.suit_of(Card(Rank.JACK, s)) is trump.suit
    )
    joker = "the joker, then " if view.variant.jokers else ""
    return f"The best trumps are {joker}the jack of {trump}, then the jack of {left}."


def _result(view: View) -> str:
    if not _is_between_deals(view) or not (view.calls or view.rulings):
        return ""
    if not (score := view.score):
        all_passed = not (highest_bid(view) or view.rulings)
        return "Everyone passed, so nobody scores." if all_passed else "The deal does not count."
    variant, teams = view.variant, team_names(view.variant, view.names)
    took = counted(score.tricks_won[score.makers], "trick")
    verdict = "made the bid" if score.made else "went set"
    by_the_fields, totals = points_for(variant, score), totals_before(view)
    outcome = evolve(score, scores_before=totals.scores, deals_before=totals.deals_played)
    changes = points_by_rule(variant, outcome, by_the_fields)
    sides = {name: [team] for team, name in enumerate(teams)}
    changed = [*changes_told(variant, score, by_the_fields, changes, sides)]
    verbs = ("would score", "would lose") if changed else ("scored", "lost")
    gains = "; ".join(
        f"{teams[team]} {gain(points, *verbs)}{_why_scored(variant, score, team)}"
        for team, points in enumerate(by_the_fields)
    )
    why = f" with {took}" if needs_play(view.variant, score.contract) else ", as nobody defended"
    if score.reneged_by is not None:
        why = f", as {view.names[score.reneged_by]} reneged"
    adjusted = "".join(
        f" The table adjusted that: {shares(teams, ruling.points)}."
        for ruling in view.rulings
        if ruling.points
    )
    ended = "".join(
        f"{view.names[ruling.seat]} {'claimed' if isinstance(ruling, Claim) else 'conceded'}. "
        for ruling in view.rulings
        if isinstance(ruling, Claim | Concession)
    )
    return " ".join([f"{ended}{teams[score.makers]} {verdict}{why}. {gains}.", *changed]) + adjusted


def _why_scored(variant: Variant, score: Score, team: int) -> str:
    if team == score.makers or score.reneged_by is not None:
        return ""
    if team not in defenders_of(variant, score.contract):
        return " for sitting out"
    return for_defending(variant, score, team)[1]


def _goal(view: View) -> str:
    target = view.variant.target
    goal = " ".join(ways_to_win(view.variant) + _house_rules(view, "winning_team"))
    if target is not None and max(view.scores) >= target and not view.is_over:
        return f"Reaching {target} has not been enough. {goal}"
    return goal


def labels_of(view: View) -> dict[Action, str]:
    """The label of each legal answer, with the decline last."""
    now = moment_of(view) if view.phase is Phase.DECLARE else None
    if not now or not isinstance(now.step, AnswerOffers):
        return {}
    offers = now.step.offers
    labels: dict[Action, str] = {Declare(o.name): o.label or capitalized(o.name) for o in offers}
    labels[Decline()] = _decline_label(view, now.contract, offers)
    return {answer: label for answer, label in labels.items() if answer in view.legal_actions}


def _decline_label(view: View, contract: Contract, offers: Sequence[Offer]) -> str:
    if own := next((offer.decline_label for offer in offers if offer.decline_label), None):
        return own
    leaving = {seat for offer in offers for seat in offer.sit_out}
    if view.seat in leaving:
        return "Play on"
    if partners := [s for s in partners_of(view.variant, view.seat or 0) if s in leaving]:
        return f"Play with {listed(view.names[seat] for seat in partners)}"
    if all(offer.exchange is not None for offer in offers) and exchange_of(contract):
        return f"Take {exchange_of(contract)}"
    return "None of these" if offers[1:] else f"No {offers[0].name}"


def consequences(view: View, answer: Declare | Decline) -> Iterator[str]:
    """What the answer does, and what this seat's side then scores if nothing more is declared."""
    variant, now = view.variant, moment_of(view)
    assert now
    contract, team = as_it_stands(now.after(answer).contract), team_of(variant, view.seat or 0)
    leaving = [seat for seat in contract.sitting_out(variant) if seat not in view.sitting_out]
    changes_exchange = exchange_of(contract) != exchange_of(now.contract)
    if changes_exchange:
        cards = counted(exchange_of(contract), "card") if exchange_of(contract) else "no cards"
        partner, *more = partners_of(variant, contract.maker)
        yield f"You get {cards} from {'each partner' if more else view.names[partner]}."
    if leaving:
        others = [view.names[seat] for seat in leaving if seat != view.seat]
        absent = ["you", *others] if view.seat in leaving else others
        yield capitalized(f"{listed(absent)} {'sits' if absent == others[:1] else 'sit'} out.")
    elif isinstance(answer, Declare) and not changes_exchange:
        yield from (sentence_of(r) for r in variant.house_rules if answer.name in r.declarations)
    if not needs_play(variant, contract):
        (points,) = points_if(view, contract, variant.hand_size)
        makers = team_of(variant, contract.maker)
        yield (
            f"The deal ends at once. Your side {gain(points[team], 'scores', 'loses')}, "
            f"against {points[makers]} for {team_name(variant, view.names, makers)}."
        )
        return

    def own(counts: range) -> str:
        return _span([each[team] for taken in counts for each in points_if(view, contract, taken)])

    made, failed = own(range(contract.tricks, variant.hand_size + 1)), own(range(contract.tricks))
    if made == failed:
        yield f"Your side {made}, whether the bid is made or set."
    else:
        yield f"If the bid is made, your side {made}. If it is set, your side {failed}."


def cost_of_conceding(view: View) -> str:
    assert view.contract
    assert view.seat is not None
    variant, team = view.variant, team_of(view.variant, view.seat)
    tricks = tricks_after(variant, Concession(view.seat), view.tricks_won, view.sitting_out)
    score = Scorer(variant).score(view.contract, tricks, **totals_before(view)._asdict())
    is_shut_out = team != score.makers and not tricks[team] and score.points[team] < 0
    (other,) = set(teams_in_play(variant, view.sitting_out)) - {team}
    theirs, ours = (gain(score.points[side], "scores", "loses") for side in (other, team))
    return (
        f"If you concede, the other side takes every trick that is left, and {theirs}. "
        f"Your side {ours}"
        f"{', because it is shut out with no trick' if is_shut_out else ''}."
    )


def points_if(view: View, contract: Contract, taken: int) -> list[tuple[int, ...]]:
    """The points if the makers take so many tricks, and any one other team takes the rest."""
    variant, totals = view.variant, totals_before(view)._asdict()
    makers, teams = team_of(variant, contract.maker), range(variant.teams)
    splits = [
        [{other: variant.hand_size - taken, makers: taken}.get(team, 0) for team in teams]
        for other in defenders_of(variant, contract) or [makers]
    ]
    return [Scorer(variant).score(contract, each, **totals).points for each in splits]


def gain(points: int, scores: str, loses: str) -> str:
    return f"{loses} {-points}" if points < 0 else f"{scores} {points}"


def _span(points: Sequence[int]) -> str:
    least, most = min(points), max(points)
    if least == most:
        return gain(least, "scores", "loses")
    if least < 0 <= most:
        return f"may lose up to {-least}" + (f", or score up to {most}" if most else "")
    return f"loses {-most} to {-least}" if most < 0 else f"scores {least} to {most}"
