"""The public face of written games: `Record` reads and writes one, `validate_record` checks it."""

from __future__ import annotations

from typing import Any

from attrs import define, evolve, field

from bideuchre import presets
from bideuchre.basics.mixins import FormatsAsText, PrettyPrintsAsRepr
from bideuchre.basics.values import construct_unchecked
from bideuchre.basics.words import quote
from bideuchre.engine.game import Game
from bideuchre.problems import BidEuchreError, ParseError, unreadable
from bideuchre.records.data.reader import under_variant
from bideuchre.records.data.writer import write_data
from bideuchre.records.games import record_of_game, to_game
from bideuchre.records.pads.writer import write_pad
from bideuchre.records.parsed import ParsedRecord, within_the_limit
from bideuchre.records.parsing import RecordSource, parse_record
from bideuchre.records.referee.interpretation import disorder_in, follow_deals
from bideuchre.records.referee.referee import referee
from bideuchre.records.report import RecordReport
from bideuchre.records.text.writer import write
from bideuchre.variant.rule_data import resolving_to
from bideuchre.variant.variant import Variant


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Record(PrettyPrintsAsRepr, FormatsAsText):
    """A game as it is written down, legal or not. `str(record)` gives it in standard form.

    Two records are equal when they say the same, however they were typed. Comments are not kept.

    Examples:
        >>> print(Record.parse("variant: ontario\\ncontract: player 1 5♠\\ntook: 6-2"), end="")
        Format: 5
        Variant: Ontario
        Players: Player 1, Player 2, Player 3, Player 4
        <BLANKLINE>
        Deal 1
        Contract: Player 1 5 spades
        Took: 6, 2
    """

    _record: ParsedRecord = field(eq=False)
    _text: str

    def __init__(self) -> None:
        raise TypeError("Make a record with Record.parse or Record.from_game.")

    @classmethod
    def parse(cls, text: RecordSource, *, variant: Variant | str | None = None) -> Record:
        """Read a record or a score pad. It need not be legal: `validate_record` judges that.

        Args:
            text: The record in any form that `validate_record` takes.
            variant: The rules, in place of the record's own.

        Raises:
            ParseError: With every part that cannot be read. A log is also refused if an action is
                out of turn or out of order, since a written record has no way to say that. So is a
                record that states a rule which differs from `variant`.
            InvalidVariant: The rules are unknown or cannot be played.
            InvalidSave: It is a saved game that does not open.
        """
        record = parse_record(text, variant)
        problems, deals = [*record.disputed_rules, *record.problems], list(record.deals)
        if not problems and any(deal.log for deal in deals):
            for place, deal in enumerate(follow_deals(record)):
                problems += disorder_in(deal)
                deals[place] = deals[place].with_takers(deal.play.takers)
        if problems or record.is_cut_short:
            raise ParseError(*record.as_reported(problems))
        return construct_unchecked(cls, record, write(evolve(record, deals=deals)))

    @classmethod
    def from_game(cls, game: Game) -> Record:
        """The record of a game so far. It has no seed, but shows every hand of a deal in progress.

        Args:
            game: The game, finished or not.

        Raises:
            ParseError: It is not a `Game`, or its record would be too large to read back.
        """
        if not isinstance(game, Game):
            raise unreadable(f"{quote(game)} is not a Game.", "game")
        record = record_of_game(game)
        return construct_unchecked(cls, record, write(record))

    @property
    def variant(self) -> Variant:
        """The rules: the caller's, or else the record's with every `Rule:` line applied."""
        return self._record.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._record.names

    def to_game(self, *, seed: int | str | None = None) -> Game:
        """The game, replayed and ready to go on.

        Args:
            seed: Decides the shuffles of the deals to come.

        Raises:
            InvalidDeal: The record has a problem or a card played out of suit, or it leaves out
                a hand or a move.
        """
        return to_game(self._record, seed)

    def to_dict(self) -> dict[str, Any]:
        """The record as plain JSON data, which gets the same report.

        A deal is a log if the record has every action in a legal order. Otherwise it is a result,
        with whatever bids, moves and tricks are written. Like the text, it shows every hand.
        """
        return write_data(self._record)

    def to_csv(self) -> str:
        """A score pad for a spreadsheet: a row for each deal, with the arithmetic right.

        It reads back to the same `to_rows()`. Write it as UTF-8, with `newline=""`.

        Raises:
            InvalidDeal: A deal before the last has no score.
            ParseError: The pad would be too large to read back.
        """
        return write_pad(self._record, referee(self._record))

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Record of {self.variant.name!r}: {len(self._record.deals)} deals>"


def validate_record(
    text: RecordSource | Record, variant: Variant | str | None = None
) -> RecordReport:
    """Check a written game as deeply as it allows, and score it. It never raises on bad input.

    Args:
        text: A record or a score pad, as text, bytes or a `Path`. Or a record as a dict or as JSON
            text, a score pad as a list of row dicts, a `Record`, a `Game`, a saved game, a `Deal`
            or a `ScoreSheet`.
        variant: The rules, in place of the record's own. If the record states a rule that differs
            from them, that is a problem.

    Examples:
        >>> report = validate_record("Contract: Player 1 5\\nTook: 4, 4\\nPoints: 4, 4", "ontario")
        >>> report.problems[0].code, report.scores
        (<Code.WRONG_SCORE: 'wrong_score'>, (-5, 4))
        >>> report = validate_record({"dealer": 3, "actions": ["5 hearts", "play JH"]}, "ontario")
        >>> print(report.problems[0])
        actions[1]: Player 2 cannot play JH now: it is time for Player 2 to bid or pass.
    """
    try:
        parse = _parse_again if isinstance(text, Record) else parse_record
        return referee(parse(text, variant))
    except BidEuchreError as error:
        return RecordReport(problems=within_the_limit(error.problems))


def _parse_again(record: Any, variant: Variant | str | None) -> ParsedRecord:
    """What a `Record` says, under the caller's variant if there is one.

    Its own text is parsed, so that the problems have the line numbers of that text. Data is not,
    since its problems have paths, and text has no place for what a log claims.
    """
    parsed: ParsedRecord = record._record  # noqa: SLF001
    if parsed.paths:
        return parsed if variant is None else under_variant(parsed, presets.get(variant))
    with resolving_to(parsed.variant.house_rules):
        return parse_record(str(record), variant)
