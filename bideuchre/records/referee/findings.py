"""What the referee has found out about one deal."""

from typing import NamedTuple

from attrs import evolve

from bideuchre.problems import Code, Problem
from bideuchre.records.notes import ByTeam, DealNotes, Noted, Notes
from bideuchre.records.referee.tricks import Played
from bideuchre.rules.actions import Action, Discard, Give, NameTrump, Play
from bideuchre.rules.auction import Auction
from bideuchre.rules.before_play import sitting_out
from bideuchre.rules.contract import Contract
from bideuchre.rules.seats import count_by_team
from bideuchre.variant.facts import team_of


class Reading(NamedTuple):
    """What to go by where the record contradicts itself."""

    dealer: int | None
    trust_contract: bool = False
    trust_arrows: bool = True


class Stop(Exception):
    """The rest of the deal is not written down, or has no meaning."""


class Findings:
    """Filled in stage by stage, until a stage raises `Stop`."""

    def __init__(self, record: Notes, notes: DealNotes, reading: Reading) -> None:
        self.record, self.variant, self.names = record, record.variant, record.names
        self.notes, self.reading, self.is_last = notes, reading, notes is record.deals[-1]
        self.is_last |= bool(notes.resigned)
        self.problems: list[Problem] = []
        self.auction: Auction | None = None
        self.contract: Contract | None = None
        self.claimed_contract: Contract | None = None
        self.thrown_in = False
        self.moves: list[tuple[int, NameTrump | Discard | Give]] = []
        self.moves_left_out = self.trump_assumed = False
        self.played = Played()
        self.tricks_won: ByTeam | None = None  # Set once the deal can be scored.
        self.caught: int | None = None  # The renege that the table ruled on.
        self.broken = bool(notes.lost)  # Then only its own claims can score it.
        self.by_points = False  # Its tricks are to be worked out from the points that it claims.
        self.on_trust = False  # Its result rests on a written count or score, not on its cards.
        self.claim_holds: bool | None = None
        self.piles = {owner: noted.value for owner, noted in notes.piles.items()}

    @property
    def actions(self) -> list[Action]:
        calls = self.auction.history if self.auction else ()
        plays = (Play(card) for trick in self.played.tricks for card in trick.cards)
        return [*(action for _, action in (*calls, *self.moves)), *plays]

    @property
    def tricks_counted(self) -> ByTeam:
        return count_by_team(self.variant, self.played.takers)

    @property
    def first_renege(self) -> int | None:
        """The seat of the first renege, whether or not the table caught it."""
        return self.played.reneges[0].seat if self.played.reneges else self.caught

    @property
    def has_every_pile(self) -> bool:
        dealt = self.variant.players + bool(self.variant.kitty_size)
        return sum(map(bool, self.piles.values())) == dealt and not self.notes.in_part

    @property
    def maker_is_known(self) -> bool:
        claim = self.notes.contract.value if self.notes.contract else None
        return not (claim and claim.by_team and self.auction is None)

    @property
    def absent(self) -> tuple[int, ...]:
        """The seats that are known to sit out."""
        return sitting_out(self.variant, self.contract) if self.maker_is_known else ()

    @property
    def took(self) -> Noted[ByTeam] | None:
        took = self.notes.took
        return Noted(tricks, took.line) if took and (tricks := self.by_team(took.value)) else None

    def by_team(self, tricks: ByTeam) -> ByTeam | None:
        """The tricks of each team. From the makers' alone, they follow only if there are two."""
        if len(tricks) > 1:
            return tricks
        if self.variant.teams > 2 or self.contract is None:
            return None
        both = (tricks[0], self.variant.hand_size - tricks[0])
        return both[::-1] if team_of(self.variant, self.contract.maker) else both

    @property
    def is_void(self) -> bool:
        return self.thrown_in or self.notes.is_misdeal

    @property
    def all_played(self) -> bool:
        return len(self.played.takers) == self.variant.hand_size

    def report(self, problem: Problem, line: int | None = None) -> None:
        self.problems.append(evolve(problem, line=problem.line or line, deal=self.notes.number))

    def fail(self, problem: Problem, line: int | None = None) -> Stop:
        self.report(problem, line)
        self.broken = True
        return Stop()

    def unfinished(self, code: Code, what: str, *later: Noted[object] | None) -> Stop:
        """The record stops here. That is a problem only if it goes on regardless."""
        lines = [noted.line for noted in later if noted]
        if self.notes.lost or ((self.is_last or self.notes.is_misdeal) and not lines):
            return Stop()
        return self.fail(Problem(code, what), min(lines, default=self.notes.line))

    def need_dealer(self, line: int, what: str) -> Stop:
        self.broken = True
        if not self.notes.lost:
            message = f'Nothing says who dealt, so nobody can tell {what}. Add "Dealer:" above.'
            self.report(Problem(Code.UNREADABLE, message, rule="dealer_unknown"), line)
        return Stop()
