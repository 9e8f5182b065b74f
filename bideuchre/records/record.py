"""The public face of written games: `Record` reads and writes one, `validate_record` checks it."""

from __future__ import annotations

from attrs import define, field

from bideuchre.basics.values import FormatsAsText, PrettyPrintsAsRepr, construct_unchecked
from bideuchre.basics.words import quote
from bideuchre.engine.game import Game
from bideuchre.problems import (
    BidEuchreError,
    ParseError,
    unreadable,
)
from bideuchre.records.from_game import record_of_game
from bideuchre.records.pads.writer import write_pad
from bideuchre.records.parsed import ParsedRecord, sorted_by_line
from bideuchre.records.parsing import parse_record
from bideuchre.records.referee.referee import referee
from bideuchre.records.report import RecordReport
from bideuchre.records.text.writer import write
from bideuchre.records.to_game import to_game
from bideuchre.rules.scoring import Scorer, read_scorer
from bideuchre.variant.rule_names import resolving_to
from bideuchre.variant.variant import Variant


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Record(PrettyPrintsAsRepr, FormatsAsText):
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

    _record: ParsedRecord = field(eq=False)
    _text: str

    def __init__(self) -> None:
        raise TypeError("Make a record with Record.parse or Record.from_game.")

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        variant: Variant | str | None = None,
        scorer: type[Scorer] | None = None,
    ) -> Record:
        """Read a record or a score pad. It need not be legal: `validate_record` judges that.

        Args:
            text: The text, or a file's bytes.
            variant: The rules to use in place of the `Variant:` line. `Rule:` lines still apply.
            scorer: A subclass of `Scorer`. It helps to tell whether a pad has totals or points.

        Raises:
            ParseError: With every line that cannot be read.
            InvalidVariant: The rules are unknown or cannot be played.
        """
        record = parse_record(text, variant, read_scorer(scorer))
        if record.problems:
            raise ParseError(*sorted_by_line(record.problems))
        return construct_unchecked(cls, record, write(record))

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
        """The rules, with every `Rule:` line applied."""
        return self._record.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._record.names

    def to_game(self, *, seed: int | str | None = None, scorer: type[Scorer] | None = None) -> Game:
        """The game, replayed and ready to go on.

        Args:
            seed: Decides the shuffles of the deals to come.
            scorer: A subclass of `Scorer`, to replace the variant's own scoring.

        Raises:
            InvalidDeal: The record has a problem or a card played out of suit, or it leaves out
                a hand or a move.
        """
        return to_game(self._record, seed, read_scorer(scorer))

    def to_csv(self, *, scorer: type[Scorer] | None = None) -> str:
        """A score pad for a spreadsheet: a row for each deal, with the arithmetic right.

        It reads back to the same scores. Write it as UTF-8, with `newline=""`.

        Args:
            scorer: A subclass of `Scorer`, to replace the variant's own scoring.

        Raises:
            InvalidDeal: A deal before the last has no score.
        """
        return write_pad(self._record, referee(self._record, read_scorer(scorer)))

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Record of {self.variant.name!r}: {len(self._record.deals)} deals>"


def validate_record(
    text: str | bytes | Record,
    variant: Variant | str | None = None,
    scorer: type[Scorer] | None = None,
) -> RecordReport:
    """Check a written game as deeply as it allows, and score it. It never raises on bad input.

    Args:
        text: The record or score pad: text, the bytes of a file, or a `Record`.
        variant: The rules to use in place of the `Variant:` line. `Rule:` lines still apply.
        scorer: A subclass of `Scorer`, to replace the variant's own scoring.

    Examples:
        >>> report = validate_record("Contract: Player 1 5\\nTook: 4, 4\\nPoints: 4, 4", "ontario")
        >>> report.problems[0].code, report.scores
        (<Code.WRONG_SCORE: 'wrong_score'>, (-5, 4))
    """
    try:
        data, scorer = str(text) if isinstance(text, Record) else text, read_scorer(scorer)
        with resolving_to(text.variant.house_rules if isinstance(text, Record) else ()):
            record = parse_record(data, variant, scorer)
        return referee(record, scorer)
    except BidEuchreError as error:
        return RecordReport(problems=error.problems)
