"""Checking a written deal that was claimed, conceded or settled.

A claim is tested by a small AND/OR search with all the hands open. The solver is not used, because
it takes hands of only up to 15 cards, and a record may have larger ones.
"""

from functools import reduce

from attrs import evolve

from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.engine.card_play import CardPlay
from bideuchre.problems import Code, Problem
from bideuchre.records.referee.findings import Findings, TricksResult, fatal
from bideuchre.records.referee.holdings import Holdings
from bideuchre.rules.before_play import first_leader
from bideuchre.rules.early_ends import play_ruling_problem, takes_the_rest, tricks_after
from bideuchre.rules.rulings import Claim, Misdeal, Settlement
from bideuchre.rules.trick import trick_rules
from bideuchre.variant.facts import changes_the_play, team_of

# A record must be quick to check, so a claim that needs more positions than this is left to stand.
_MOST_POSITIONS = 20_000


def check_early_end(deal: Findings, holdings: Holdings) -> TricksResult | None:
    """The result that the ending gives. None if too little of the play is written to tell."""
    written, variant, taken = deal.written, deal.variant, deal.tricks_counted
    assert written.early_end
    ruling, line = written.early_end
    assert not isinstance(ruling, Misdeal)
    if isinstance(ruling, Settlement):
        ruling = Settlement(deal.by_team(ruling.tricks_won) or ruling.tricks_won)
    if problem := play_ruling_problem(variant, ruling, taken, deal.sitting_out, deal.names):
        return TricksResult(stop=fatal(problem, line))
    has_a_result = written.took or written.points or written.total
    leaves_out_the_play = has_a_result and not (written.trick or deal.has_every_pile)
    if not isinstance(ruling, Settlement) and (deal.play.has_gaps or leaves_out_the_play):
        return None
    result = TricksResult(tricks_won=tricks_after(variant, ruling, taken))
    if not isinstance(ruling, Claim):
        return result
    # The search knows only the ordinary rules of a trick, so under others the claim stands.
    position = None if changes_the_play(variant) else _position_at_claim(deal, holdings)
    holds = _can_take_all(position, team_of(variant, ruling.seat)) if position else None
    if holds is False:
        name = deal.names[ruling.seat]
        message = f"{name}'s claim does not hold: the others can force another trick."
        problem = Problem(Code.WRONG_CLAIM, message, seat=ruling.seat, line=line)
        result = evolve(result, problems=(problem,))
    return evolve(result, claim_holds=holds)


def _position_at_claim(deal: Findings, holdings: Holdings) -> CardPlay | None:
    """The hands and the trick in progress at the claim. None if any of that is unknown."""
    variant, contract, tricks = deal.variant, deal.contract, deal.play.tricks
    if not (contract and contract.trump and deal.has_every_pile) or deal.preparation.moves_left_out:
        return None
    if not deal.maker_is_known or (deal.dealer is None and not tricks):
        return None
    rules = trick_rules(variant, contract.trump, deal.sitting_out, deal.names)
    on_table: tuple[tuple[int, Card], ...] = ()
    if not tricks:
        leader = first_leader(variant, contract, deal.dealer or 0)
    elif tricks[-1].is_over:
        leader = deal.play.takers[-1]
    else:
        leader, on_table = tricks[-1].leader, tricks[-1].plays
    if leader in rules.sitting_out or deal.all_played:
        return None
    # The cards on the table go back into their hands, and are played again from the lead.
    hands = [packed.pack(held.elements()) for held in holdings.known()]
    for seat, card in on_table:
        hands[seat] += packed.ONE_COPY[card]
    start = CardPlay.begin(rules, hands, leader)
    return reduce(CardPlay.after, (card for _, card in on_table), start)


class _OutOfBudget(Exception):
    """The search has looked at `_MOST_POSITIONS`."""


def _can_take_all(start: CardPlay, team: int) -> bool | None:
    """Whether the team takes every remaining trick against any defence. None if it is too hard."""
    rules, budget = start.rules, iter(range(_MOST_POSITIONS))
    solved: dict[tuple[int, ...], bool] = {}

    def wins(play: CardPlay) -> bool:
        if play.cards:
            return wins_by_search(play)
        if play is not start and team_of(rules.variant, play.leader) != team:
            return False  # The other side has just won a trick.
        if (position := (play.leader, *play.hands)) not in solved:
            solved[position] = (
                play.to_act is None or wins_from_the_top(play) or wins_by_search(play)
            )
        return solved[position]

    def wins_from_the_top(play: CardPlay) -> bool:
        hand, *others = (packed.unpack(play.hands[seat]) for seat in rules.turns[play.leader])
        is_ours = team_of(rules.variant, play.leader) == team
        return is_ours and all(takes_the_rest(rules.trump, hand, other) for other in others)

    def wins_by_search(play: CardPlay) -> bool:
        """The team needs one card that wins. Against the others it must win whatever they play."""
        if next(budget, None) is None:
            raise _OutOfBudget
        is_ours = team_of(rules.variant, play.to_act or 0) == team
        cards = sorted(play.legal(), key=rules.trump.strength, reverse=is_ours)
        outcomes = (wins(play.after(card)) for card in cards)
        return any(outcomes) if is_ours else all(outcomes)

    try:
        return wins(start)
    except _OutOfBudget:
        return None
