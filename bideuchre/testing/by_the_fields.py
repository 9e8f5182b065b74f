"""`baseline`: what a game's fields would answer without its house rules."""

from functools import lru_cache, reduce

from attrs import frozen

from bideuchre.bidding.auction import Auction
from bideuchre.bidding.terms import needs_play, trumps_for
from bideuchre.engine.game import Game
from bideuchre.moves.action_reading import Actions
from bideuchre.moves.actions import Action, Discard, Give, NameTrump, Phase, Play
from bideuchre.play.trick import trick_under
from bideuchre.play.trick_rules import first_leader
from bideuchre.records.parsed import minus
from bideuchre.scoring.outcome import Standing
from bideuchre.scoring.scorer import Scorer
from bideuchre.variant.variant import Variant


@frozen(repr=False)
class Baseline:
    """What `baseline` returns. Each answer is None where it does not apply.

    Args:
        game: The state to answer for.

    Examples:
        >>> Baseline(Game("ontario"))
        Baseline(legal_actions=(StartDeal(),), trick_winner=None, first_leader=None, ...)
    """

    _game: Game

    @property
    def legal_actions(self) -> tuple[Action, ...] | None:
        """What the seat to act could do. None for a declaration, which only a house rule offers."""
        game, deal, plain = self._game, self._game.deal, self._plain
        if deal is None or deal.to_act is None or game.is_over:
            return game.legal_actions()
        hand = deal.hands[deal.to_act]
        if deal.contract is None:
            calls = (call for _, call in deal.history)
            return reduce(Auction.apply, calls, Auction(plain, dealer=deal.dealer)).legal_actions()
        if deal.trick:
            return Actions(map(Play, trick_under(plain, deal.trick).legal_cards(hand)))
        if deal.phase is Phase.TRUMP:
            return Actions(map(NameTrump, trumps_for(plain, deal.contract)))
        if deal.phase is Phase.DECLARE:
            return None
        kind = Discard if deal.phase is Phase.DISCARD else Give
        return Actions(kind(card) for card in plain.cards if card in hand)

    @property
    def trick_winner(self) -> int | None:
        """The seat whose card is best in this deal's last trick that has a card in it."""
        deal = self._game.deal
        tricks = [t for t in ((*deal.tricks, deal.trick) if deal else ()) if t and t.cards]
        return trick_under(self._plain, tricks[-1]).winner_so_far if tricks else None

    @property
    def first_leader(self) -> int | None:
        """The seat that leads to this deal's first trick, once the contract is final."""
        deal = self._game.deal
        contract = deal.contract if deal else None
        if deal and contract and contract.is_final and needs_play(self._plain, contract):
            return first_leader(self._plain, contract, deal.dealer)
        return None

    @property
    def points(self) -> tuple[int, ...] | None:
        """The points of the last scored deal, by team."""
        rows = self._game.sheet.rows
        return Scorer(self._plain).points(rows[-1]) if rows else None

    @property
    def winning_team(self) -> int | None:
        """The team that has won, by the game's real totals."""
        game, rows = self._game, self._game.sheet.rows
        if not rows or any(ruling.type == "resign" for ruling in game.rulings):
            return game.winning_team
        last = rows[-1]
        before = minus(minus(last.scores, last.points), last.adjustment)
        standing = Standing(
            scores=last.scores, before=before, outcome=last, deals_played=game.deals_played
        )
        return Scorer(self._plain).winning_team(standing)

    @property
    def _plain(self) -> Variant:
        return _without_house_rules(self._game.variant)

    def __repr__(self) -> str:
        names = ("legal_actions", "trick_winner", "first_leader", "points", "winning_team")
        return f"Baseline({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


def baseline(game: Game) -> Baseline:
    """What the fields alone would answer in this same state, for a law to compare with.

    Args:
        game: A game, under any house rules.

    Examples:
        >>> club = Variant(house_rules=["shutout_costs_bid"])
        >>> game = Game(club, dealer=3).apply("deal").apply("Alone clubs")
        >>> while game.phase != "play":
        ...     game = game.apply(game.legal_actions()[0])
        >>> game = game.settle((12, 0))
        >>> game.deal.points, baseline(game).points
        ((24, -24), (24, 0))
    """
    return Baseline(game)


@lru_cache(maxsize=16)
def _without_house_rules(variant: Variant) -> Variant:
    return variant.derive(name=variant.name, house_rules=())
