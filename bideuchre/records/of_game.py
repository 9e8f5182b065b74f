"""From a game to the notes of its record."""

from collections import deque
from itertools import groupby

from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.records.notes import CallNote, DealNotes, EndNote, Noted, Notes, TrickNote
from bideuchre.rules.actions import Discard, Give, NameTrump
from bideuchre.rules.rulings import Ruling


def notes_of_game(game: Game) -> Notes:
    start, rows, rulings = game.at(0), iter(game.sheet.rows), deque(game.rulings)
    notes, ply = Notes(game.variant, game.names, start.scores, has_players=True), 0
    for number, deal in enumerate(game.deals, start=start.deal_number + 1):
        notes.deals.append(noted := _notes_of_deal(deal, number))
        if deal.score:
            row = next(rows)
            noted.took, noted.points, noted.total = map(
                Noted, (row.tricks_won, row.points, row.scores)
            )
        ply += 1 + len(deal.history)
        while rulings and rulings[0].ply == ply + 1:
            _note_ruling(noted, rulings.popleft())
            ply += 1
    if not notes.deals and start.to_act is not None:
        notes.deals.append(DealNotes(start.deal_number + 1, dealer=Noted(start.to_act)))
    for ruling in rulings:  # A resignation before the first deal.
        _note_ruling(notes.deals[-1], ruling)
    if game.is_over:
        notes.deals[-1].winner = Noted(game.winning_team)  # A team's number is its first seat's.
    return notes


def _note_ruling(deal: DealNotes, ruling: Ruling) -> None:
    if ruling.points:
        deal.adjust.append(Noted(ruling.points))
    elif ruling.type == "resign" and ruling.seat is not None:
        deal.resigned = Noted(ruling.seat)
    elif ruling.type == "renege" and ruling.seat is not None:
        deal.renege.append(Noted(ruling.seat))
    else:
        deal.early_end = Noted(EndNote(ruling.type, ruling.seat, ruling.tricks_won))


def _notes_of_deal(deal: Deal, number: int) -> DealNotes:
    notes = DealNotes(number, dealer=Noted(deal.dealer))
    notes.piles = {seat: Noted(hand) for seat, hand in enumerate(deal.dealt)}
    if deal.kitty:
        notes.piles["kitty"] = Noted(deal.kitty)
    notes.bids = [Noted(CallNote(None, call)) for _, call in deal.auction.history]
    for (_, kind), run in groupby(deal.history, key=lambda entry: (entry[0], type(entry[1]))):
        actions = [action for _, action in run]
        if isinstance(actions[0], NameTrump):
            notes.trump = Noted(actions[0].trump)
        elif cards := tuple(a.card for a in actions if isinstance(a, Discard | Give)):
            (notes.discard if kind is Discard else notes.give).append(Noted(cards))
    notes.trick = [
        Noted(TrickNote(None, trick.cards, trick.winner))
        for trick in (*deal.tricks, deal.trick)
        if trick and trick.cards
    ]
    return notes
