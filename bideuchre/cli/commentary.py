"""What the terminal table says to its player: the game so far, its questions, and its hints."""

from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from bideuchre import events, solver
from bideuchre.analysis.review import analyse
from bideuchre.basics.words import counted, listed, spaced
from bideuchre.bidding.contract import as_on_a_sheet
from bideuchre.bidding.terms import needs_play
from bideuchre.bots import SearchBot
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.cli.records import UNCOMPILED
from bideuchre.cli.story import told_plays
from bideuchre.engine.explanation import labels_of
from bideuchre.engine.game import Game
from bideuchre.engine.view import View
from bideuchre.moves.actions import Bid, NameTrump, Pass, Phase, Play, as_called
from bideuchre.moves.seats import partners_of, shares, team_names
from bideuchre.variant.house_rule import sentence_of

HELP = (
    "Type a call (4H, four hearts, 6 no trump, pass), a trump, or a card (JS, 10♥, ace of clubs).",
    "To answer an offer, type one of the choices, such as fold or play on.",
    "Several cards can be discarded or given at once. Enter makes the move if there is only one.",
    "Also: hint, review (of the last deal), undo, claim, concede, score, rules, help, quit.",
)
_HINTS = 3
_MOST_WORK = 30_000_000 if solver.COMPILED else 300_000  # Either takes a few seconds.


def introduction(view: View) -> Iterator[str]:
    assert view.seat is not None
    variant, names = view.variant, view.names
    partners = listed(names[seat] for seat in partners_of(variant, view.seat))
    side = f"with {partners}" if partners else "on your own"
    deals = counted(variant.deal_limit or 0, "deal")
    goal = f"to {variant.target}" if variant.target else f"for {deals}"
    yield f"{variant}, played {goal}. You are {names[view.seat]}, {side}. Type help for help."
    yield from (f"House rule: {sentence_of(rule)}" for rule in variant.house_rules)
    if view.ply and view.phase is not Phase.OVER:
        yield f"Resuming at deal {view.deal_number}. {standing(view)}"


def standing(view: View) -> str:
    return f"Score: {shares(team_names(view.variant, view.names), view.scores)}."


def comment(event: events.Event, view: View) -> Iterator[str]:
    told = event.describe(view.names)
    match event:
        case events.DealStarted():
            yield from ("", f"=== {told.removesuffix('.')} ===")
        case events.AuctionWon() | events.TrickWon():
            yield from (told, "")
        case _:
            yield f"  {told}" if hasattr(event, "seat") else told


def situation(view: View) -> Iterator[str]:
    if view.phase is Phase.DEAL:
        yield standing(view)
        return
    names, contract = view.names, view.contract
    if contract:
        taken = shares(team_names(view.variant, view.names), view.tricks_won)
        played = as_on_a_sheet(contract, names)
        yield f"  | {names[contract.maker]} plays {played}. Tricks: {taken}."
    elif view.calls:
        yield f"  | Bids: {', '.join(f'{names[seat]} {as_called(c)}' for seat, c in view.calls)}"
    if view.trick and view.trick.cards:
        yield f"  | On the table: {told_plays(names, view.trick)}"
    trump = (contract and contract.trump) or Trump.HIGH
    # Until there is a trump suit, the joker stands apart.
    runs = groupby(view.hand, lambda c: trump.suit if c.is_joker else trump.suit_of(c))
    suits = (spaced(cards) for _, cards in runs)
    yield f"  | Your hand: {'   '.join(suits)}"
    if view.phase is Phase.DECLARE:
        said = view.explain()
        yield from (f"  | {label}: {said.choices[each]}" for each, label in said.labels.items())


def question(view: View) -> str:
    actions = view.legal_actions
    match view.phase:
        case Phase.DEAL:
            return "Press Enter for the next deal."
        case Phase.AUCTION:
            return _calls(view)
        case Phase.TRUMP:
            trumps = (action.trump for action in actions if isinstance(action, NameTrump))
            bid = view.contract and view.contract.trump
            return f"Name trump: {listed(trumps, 'or')}.{f' You may keep {bid}.' if bid else ''}"
        case Phase.DECLARE | Phase.DISCARD | Phase.GIVE | Phase.OVER:
            return view.explain().task
        case Phase.PLAY:
            return _cards_to_play(view)
        case _:
            assert_never(view.phase)


def _cards_to_play(view: View) -> str:
    assert view.trick
    actions = view.legal_actions
    cards = sort_cards([a.card for a in actions if isinstance(a, Play)], view.trick.trump)
    if not view.trick.cards and set(cards) != set(view.hand):
        return f"Lead {listed(cards, 'or')}."
    if not view.trick.cards:
        sure = view.can_claim and len(view.hand) > 1
        return "Your lead. The rest are yours: type claim to take them." if sure else "Your lead."
    if len(cards) == 1:
        return f"Press Enter to play {cards[0]}."
    return "Play any card." if set(cards) == set(view.hand) else f"Play {listed(cards, 'or')}."


def _calls(view: View) -> str:
    bids = [action for action in view.legal_actions if isinstance(action, Bid)]
    if not bids and view.variant.house_rules:
        return "No bid is open to you. Press Enter to pass."
    if not bids:
        return "Only the dealer can take this bid, by matching it. Press Enter to pass."
    numbers = sorted({bid.tricks for bid in bids if bid.tricks})
    # A stuck dealer's bid may stand apart from the other numbers.
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0]))
    offers = [" to ".join(map(str, dict.fromkeys((run[0], run[-1])))) for run in runs]
    specials = list(dict.fromkeys(bid.special for bid in bids if bid.special))
    with_trump, without = (offers + specials, []) if bids[-1].trump else (offers, specials)
    if not bids[0].trump:
        text = f"Bid {listed(with_trump + without, 'or')}"
    else:
        text = f'Bid {listed(with_trump, "or")} with a trump, as in "{as_called(bids[0])}"'
        text += f", or {listed(without, 'or')}" if without else ""
    return f"{text}{', or pass' if Pass() in view.legal_actions else ''}."


def hints(view: View) -> Iterator[str]:
    (best, *others), labels = SearchBot().rank(view)[:_HINTS], labels_of(view)
    yield best.describe(labels=labels)
    yield from (other.describe(best, labels=labels) for other in others)


def review(game: Game) -> Iterator[str]:
    """Review the last finished deal. A deal in progress would give away the other hands."""
    deal = next((deal for deal in reversed(game.deals) if deal.score), None)
    if not (deal and deal.score):
        yield "No deal has been played out yet."
        return
    if not solver.COMPILED:
        yield from UNCOMPILED
    contract, taken = deal.score.contract, deal.tricks_won[deal.score.makers]
    took = f", whose side took {taken}" if needs_play(deal.variant, contract) else ""
    yield f"The last deal: {contract}, by {deal.names[contract.maker]}{took}."
    try:
        yield from str(analyse(deal, max_work=_MOST_WORK)).splitlines()
    except solver.TooMuchWork:
        yield "It would take too long to solve."
