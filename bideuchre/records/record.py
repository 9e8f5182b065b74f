"""`Record` and `validate_record`."""

from __future__ import annotations

from attrs import define, field

from bideuchre.basics.problems import (
    BidEuchreError,
    Code,
    InvalidDeal,
    ParseError,
    Problem,
    unreadable,
)
from bideuchre.basics.values import Spoken, Terse, assembled
from bideuchre.basics.words import quote
from bideuchre.engine.game import Game
from bideuchre.records.notes import Notes
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.verdict import follow_deals, referee
from bideuchre.records.report import RecordReport
from bideuchre.records.text.reader import read_notes
from bideuchre.records.text.writer import notes_of_game, write
from bideuchre.rules.scoring import Scorer, read_scorer
from bideuchre.variant.variant import Variant


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Record(Terse, Spoken):
    """A game as it is written down, legal or not. `str(record)` is its one clean form.

    Two records are equal when they say the same, however they were typed. Comments are not kept.

    Examples:
        >>> print(Record.parse("variant: ontario\\ncontract: player 1 5♠\\ntook: 6-2"), end="")
        Format: 1
        Variant: Ontario
        Players: Player 1, Player 2, Player 3, Player 4
        <BLANKLINE>
        Deal 1
        Contract: Player 1 5 spades
        Took: 6, 2
    """

    _notes: Notes = field(eq=False)
    _text: str

    def __init__(self) -> None:
        raise TypeError("Make a record with Record.parse or Record.from_game.")

    @classmethod
    def parse(cls, text: str | bytes, *, variant: Variant | str | None = None) -> Record:
        """Read a record from text or a file's bytes. To judge it, use `validate_record`.

        A `variant` is used in place of the `Variant:` line; `Rule:` lines still apply.

        Raises:
            ParseError: With every line that cannot be read.
            InvalidVariant: The rules are unknown or cannot be played.
        """
        notes = read_notes(text, variant)
        if notes.problems:
            raise ParseError(*notes.problems)
        return assembled(cls, notes, write(notes))

    @classmethod
    def from_game(cls, game: Game) -> Record:
        """The game so far. It holds every hand, so it is a secret during a deal, but no seed."""
        if not isinstance(game, Game):
            raise unreadable(f"{quote(game)} is not a Game.", "game")
        notes = notes_of_game(game)
        return assembled(cls, notes, write(notes))

    @property
    def variant(self) -> Variant:
        """The rules, with every `Rule:` line applied."""
        return self._notes.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._notes.names

    def to_game(self, *, seed: int | str | None = None, scorer: type[Scorer] | None = None) -> Game:
        """The game, replayed and ready to go on, with `seed` for the deals to come.

        Raises:
            InvalidDeal: The record has a problem, a renege or an adjustment, or it leaves out
                a hand or a move.
        """
        notes = self._notes
        if problems := referee(notes, read_scorer(scorer)).problems:
            raise InvalidDeal(*problems)
        deals = list(follow_deals(notes))
        if obstacles := [problem for deal in deals if (problem := _obstacle(deal))]:
            raise InvalidDeal(*obstacles)
        game = Game(
            notes.variant,
            seed=seed,
            dealer=deals[0].reading.dealer,
            scores=notes.start,
            deals_played=notes.deals[0].number - 1,
            names=notes.names,
            scorer=scorer,
        )
        for deal in deals:
            if not deal.notes.is_blank:
                hands = [deal.piles[seat] for seat in range(notes.variant.players)]
                game = game.deal_cards(hands, deal.piles.get("kitty"))
            for action in deal.actions:
                game = game.apply(action)
        return game

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Record of {self.variant.name!r}: {len(self._notes.deals)} deals>"


def _obstacle(deal: Findings) -> Problem | None:
    """Why a legal deal still cannot be replayed."""
    notes = deal.notes
    if notes.is_blank:
        return None
    if notes.renege:
        code, why = Code.MUST_FOLLOW_SUIT, "has a renege, which a game never accepts"
    elif notes.adjust and any(notes.adjust.value):
        code, why = Code.WRONG_SCORE, "has an adjustment, which a game has no place for"
    elif not deal.has_every_pile:
        code, why = Code.WRONG_CARD_COUNT, "leaves out a hand or the kitty"
    elif deal.reading.dealer is None or (notes.contract and not deal.auction):
        code, why = Code.WRONG_CONTRACT, "leaves out the dealer or the bids"
    elif deal.moves_left_out:
        code, why = Code.WRONG_CARD_COUNT, "leaves out the cards that were discarded or given"
    elif deal.tricks_won is not None and not deal.all_played:
        code, why = Code.WRONG_TRICK_COUNT, "leaves out tricks"
    else:
        return None
    message = f"Deal {notes.number} cannot be replayed, because it {why}."
    return Problem(code, message, line=notes.line or None, deal=notes.number)


def validate_record(
    text: str | bytes | Record,
    variant: Variant | str | None = None,
    scorer: type[Scorer] | None = None,
) -> RecordReport:
    """Check a written game as deeply as it allows, and score it. It never raises on bad input.

    Args:
        text: The record: text, the bytes of a file, or a `Record`.
        variant: The rules to use in place of the `Variant:` line. `Rule:` lines still apply.
        scorer: A subclass of `Scorer` to use in its place.

    Examples:
        >>> report = validate_record("Contract: Player 1 5\\nTook: 4, 4\\nPoints: 4, 4", "ontario")
        >>> report.problems[0].code, report.scores
        (<Code.WRONG_SCORE: 'wrong_score'>, (-5, 4))
    """
    try:
        notes = read_notes(str(text) if isinstance(text, Record) else text, variant)
        return referee(notes, read_scorer(scorer))
    except BidEuchreError as error:
        return RecordReport(problems=error.problems)
