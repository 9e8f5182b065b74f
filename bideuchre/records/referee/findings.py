"""`Findings`: what the referee knows about one deal, as the results of its four steps."""

from typing import NamedTuple

from attrs import evolve, frozen

from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import as_it_stands, defenders_of, needs_play
from bideuchre.dealing.dealt import Piles
from bideuchre.moves.actions import Action, Move, Phase
from bideuchre.moves.seats import count_by_team, seats_of
from bideuchre.play.trick import Trick
from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import ByTeam, EarlyEnding, Located, ParsedDeal, ParsedRecord
from bideuchre.records.referee.reneges import WrittenTrick
from bideuchre.rulings.kinds import Claim, Concession
from bideuchre.scoring.outcome import Totals
from bideuchre.solver.position import Position
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant


class Assumptions(NamedTuple):
    """Which line to believe where a deal contradicts itself.

    Attributes:
        dealer: Who is taken to have dealt. None if nobody knows.
        totals: The right totals before the deal, and then the table's own if those differ. Empty
            if they are unknown, or if no house rule sees them.
        trust_contract: Go by the "Contract:" line where it disagrees with the bids.
        trust_takers: Go by a trick's "-> Name" where it disagrees with the cards.
    """

    dealer: int | None
    totals: tuple[Totals, ...] = ()
    trust_contract: bool = False
    trust_takers: bool = True


class Stop(NamedTuple):
    """Why a deal cannot be followed any further.

    Attributes:
        is_broken: True if the rest of the deal has no meaning, as after an illegal call. False if
            there is simply no more to follow, as in a deal that was thrown in or is unfinished.
        problem: The problem to report, if there is one.
    """

    is_broken: bool = False
    problem: Problem | None = None


def fatal(problem: Problem, line: int | None = None) -> Stop:
    return Stop(is_broken=True, problem=at_line(problem, line))


def at_line(problem: Problem, line: int | None) -> Problem:
    return evolve(problem, line=problem.line or line)


@frozen(kw_only=True)
class StepResult:
    """What every step returns: the problems that it got past, and why it stopped if it did."""

    problems: tuple[Problem, ...] = ()
    stop: Stop | None = None


@frozen(kw_only=True)
class LogResult(StepResult):
    """The result of following an app's log, which comes before the four steps.

    Attributes:
        followed: How many actions come before the first that is refused.
        unchecked_seats: The seats whose lists of legal actions could not be checked.
    """

    followed: int = 0
    unchecked_seats: frozenset[int] = frozenset()


@frozen(kw_only=True)
class BiddingResult(StepResult):
    """The result of the first step.

    Attributes:
        auction: The auction as far as it was legal. None if the bids are not written.
        contract: The contract that the rest of the deal is judged by.
        stated_contract: The contract on a "Contract:" line that stands beside the bids.
    """

    auction: Auction | None = None
    contract: Contract | None = None
    stated_contract: Contract | None = None
    thrown_in: bool = False


@frozen(kw_only=True)
class PreparationResult(StepResult):
    """The result of the second step.

    Attributes:
        contract: The contract, with the trump as it was finally named.
        moves: The trump, answers, discards and gifts that are known, as (seat, action).
        moves_left_out: The record goes on past some move that it does not give.
        trump_assumed: The maker could change trump, but the record does not say, so trump is
            assumed to have stayed as it was bid.
        offers_assumed: The declarations were on offer under only some of the trumps or the makers
            that the record leaves open.
    """

    contract: Contract | None = None
    moves: tuple[tuple[int, Move], ...] = ()
    moves_left_out: bool = False
    trump_assumed: bool = False
    offers_assumed: bool = False


@frozen(kw_only=True)
class PlayResult(StepResult):
    """The result of the third step.

    Attributes:
        written: The tricks that can be trusted.
        has_wrong_taker: Some trick was given to a player who did not win it.
        reneges: Every renege that the cards prove, whether or not the table caught it.
        unproved: The trick number and the seat of each card that may or may not be a renege.
        house_rules_unjudged: Some card could not be judged by the house rules.
        has_impossible_trick: Some trick cannot have been played as it is written.
    """

    written: tuple[WrittenTrick, ...] = ()
    has_wrong_taker: bool = False
    reneges: tuple[Problem, ...] = ()
    unproved: tuple[tuple[int, int], ...] = ()
    house_rules_unjudged: bool = False
    has_impossible_trick: bool = False

    @property
    def tricks(self) -> list[Trick]:
        return [each.trick for each in self.written]

    @property
    def takers(self) -> list[int]:
        return [each.taker for each in self.written if each.taker is not None]

    @property
    def has_gaps(self) -> bool:
        """Whether any trick or card before the last written one is left out."""
        is_short = any(not each.trick.is_over for each in self.written[:-1])
        return is_short or any(each.unwritten_before for each in self.written)


@frozen(kw_only=True)
class TricksResult(StepResult):
    """The result of the fourth step.

    Attributes:
        tricks_won: The tricks of each team. None unless the deal can be scored from them.
        caught: The seat whose renege the table ruled on.
        needs_points: The tricks are not given, and must be worked out from the written points.
        on_trust: The result rests on a written count or score, and not on the cards.
        is_assumed: The tricks are those of a claim or a concession before the first lead. Nothing
            says that it came then, so they stand only if the written points agree.
        claimed_in: The position in which the rest was claimed, if the solver can take it.
        is_claim_judged: The claim has been found sound, or else has been reported.
    """

    tricks_won: ByTeam | None = None
    caught: int | None = None
    needs_points: bool = False
    on_trust: bool = False
    is_assumed: bool = False
    claimed_in: Position | None = None
    is_claim_judged: bool = False


@frozen
class Findings:
    """One written deal under one set of assumptions. A step that has not run has an empty result.

    Attributes:
        problems: All that has been found wrong with the deal so far.
        has_stopped_broken: Some step stopped because the rest of the deal has no meaning.
        asked_until: The phase in which the hook `legal_actions` was last asked, or could have been.
        is_asked_throughout: It was asked about every action that is written or left out.
        is_excused: The deal has mistakes, which are not reported because it is a misdeal.
    """

    record: ParsedRecord
    written: ParsedDeal
    assumptions: Assumptions
    log: LogResult = LogResult()
    bidding: BiddingResult = BiddingResult()
    preparation: PreparationResult = PreparationResult()
    play: PlayResult = PlayResult()
    result: TricksResult = TricksResult()
    problems: tuple[Problem, ...] = ()
    has_stopped_broken: bool = False
    asked_until: Phase = Phase.AUCTION
    is_asked_throughout: bool = False
    is_excused: bool = False

    def with_problems(self, *problems: Problem | None) -> "Findings":
        found = tuple(evolve(p, deal=self.written.number) for p in problems if p)
        return evolve(self, problems=self.problems + found) if found else self

    @property
    def variant(self) -> Variant:
        return self.record.variant

    @property
    def names(self) -> tuple[str, ...]:
        return self.record.names

    @property
    def dealer(self) -> int | None:
        return self.assumptions.dealer

    @property
    def piles(self) -> Piles:
        return {owner: cards for owner, (cards, _) in self.written.piles.items()}

    @property
    def has_every_pile(self) -> bool:
        dealt = self.variant.players + bool(self.variant.kitty_size)
        return sum(map(bool, self.piles.values())) == dealt and not self.written.in_part

    @property
    def is_last(self) -> bool:
        """Whether the game stops at this deal, which may therefore be unfinished."""
        return self.written is self.record.deals[-1] or bool(self.written.resigned)

    @property
    def is_broken(self) -> bool:
        """Whether the deal cannot be followed, so that only its written score can count."""
        return self.has_stopped_broken or bool(self.written.unreadable)

    @property
    def is_forgotten(self) -> bool:
        """Whether nobody remembers the contract, and no bids give it."""
        return self.written.is_forgotten and not (self.contract or self.is_void)

    @property
    def is_void(self) -> bool:
        return self.bidding.thrown_in or self.written.is_misdeal

    @property
    def contract(self) -> Contract | None:
        """The contract. It is priced as it stands, even if the record stops before it is final."""
        contract = self.preparation.contract or self.bidding.contract
        return contract and as_it_stands(contract)

    @property
    def maker_is_known(self) -> bool:
        """False if the record names only the makers' team."""
        stated = self.written.contract.value if self.written.contract else None
        return not (stated and stated.by_team and self.bidding.auction is None)

    @property
    def first_leader_is_known(self) -> bool:
        """False if the lead depends on the dealer or on the maker, and that seat is not written."""
        needs_dealer = self.variant.first_lead is FirstLead.DEALER_LEFT
        return self.maker_is_known and not (needs_dealer and self.dealer is None)

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that are known to sit out."""
        contract = self.contract
        return contract.sitting_out(self.variant) if contract and self.maker_is_known else ()

    @property
    def ending(self) -> EarlyEnding | None:
        """How the table ended the deal. A team claims or concedes through a seat that plays."""
        ending = self.written.ending
        if not (self.written.ended_by_team and isinstance(ending, Claim | Concession)):
            return ending
        playing = (s for s in seats_of(self.variant, ending.seat) if s not in self.sitting_out)
        return evolve(ending, seat=next(playing, ending.seat))

    @property
    def actions_before_play(self) -> tuple[tuple[int, Action], ...]:
        auction = self.bidding.auction
        return (*(auction.history if auction else ()), *self.preparation.moves)

    @property
    def tricks_counted(self) -> ByTeam:
        """How many of the written tricks each team took."""
        return count_by_team(self.variant, self.play.takers)

    @property
    def all_played(self) -> bool:
        return len(self.play.takers) == self.variant.hand_size

    @property
    def is_undefended(self) -> bool:
        """Whether the declarations left no defender in, so that the deal ended with no play."""
        return self.contract is not None and not needs_play(self.variant, self.contract)

    @property
    def first_renege(self) -> int | None:
        """The seat of the first renege, whether or not the table caught it."""
        return self.play.reneges[0].seat if self.play.reneges else self.result.caught

    @property
    def took(self) -> Located[ByTeam] | None:
        """The "Took:" line as a count for each team, if it gives or implies one."""
        took = self.written.took
        return Located(tricks, took.line) if took and (tricks := self.by_team(took.value)) else None

    def took_disagrees_with(self, tricks: ByTeam) -> bool:
        """Whether there is a "Took:" line that gives other tricks."""
        assert self.contract
        took = self.written.took
        makers_alone = (tricks[team_of(self.variant, self.contract.maker)],)
        return took is not None and took.value not in (tricks, makers_alone)

    def by_team(self, tricks: ByTeam) -> ByTeam | None:
        """A count for each team. The makers' count alone gives None if several teams defend."""
        if len(tricks) > 1:
            return tricks
        if self.contract is None or len(defenders := defenders_of(self.variant, self.contract)) > 1:
            return None
        counts = dict.fromkeys(defenders, self.variant.hand_size - tricks[0])
        counts[team_of(self.variant, self.contract.maker)] = tricks[0]
        return tuple(counts.get(team, 0) for team in range(self.variant.teams))

    def unfinished(self, code: Code, message: str, *later: Located[object] | None) -> Stop:
        """Stop because something that the deal needs is not written.

        That is no problem in a deal that may be unfinished, unless one of the `later` lines shows
        that the deal went on.
        """
        lines = [located.line for located in later if located]
        may_be_unfinished = self.is_last or self.written.is_misdeal
        if self.written.unreadable or (may_be_unfinished and not lines):
            return Stop()
        return fatal(Problem(code, message), min(lines, default=self.written.line))

    def dealer_needed(self, line: int, to_tell: str) -> Stop:
        if self.written.unreadable:  # The unreadable line may have named the dealer.
            return Stop(is_broken=True)
        how = self.record.advice.dealer
        message = f"Nothing says who dealt, so nobody can tell {to_tell}. {how}"
        return fatal(Problem(Code.UNREADABLE, message, rule="dealer_unknown"), line)

    def noting_assumed_trump(self, problem: Problem) -> Problem:
        """The problem, with a warning if it may be due only to the trump that was assumed."""
        if not self.preparation.trump_assumed or not self.contract:
            return problem
        why = self.record.advice.trump
        note = f" This takes trump to have stayed {self.contract.trump}: {why}."
        return evolve(problem, message=problem.message + note)
