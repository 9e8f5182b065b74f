"""Games between bots: `simulate` shows how a variant plays, and `compare` which bot is better."""

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

from attrs import frozen

from bideuchre import presets
from bideuchre.analysis.estimate import Estimate, mean_of, share
from bideuchre.basics.mixins import FieldsToDict, HtmlDisplay
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import quote, table
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bots.heuristic import Bot, HeuristicBot, RandomBot, is_bot
from bideuchre.bots.search import SearchBot
from bideuchre.cards.shuffle import read_seed
from bideuchre.dealing.deck import Deck
from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.engine.table_rules import deal_options
from bideuchre.moves.actions import Action, Declare, Decline, Phase
from bideuchre.problems import read_count, unreadable
from bideuchre.variant.facts import declarations_of, team_of
from bideuchre.variant.variant import Variant

# The intervals assume that a mean lead is normally distributed. Over a few deals it is not, since
# most deals give no lead and a few give a large one.
_FEWEST_FOR_A_VERDICT = 30
# An executor's map submits all that it is given at once, so it is given this many at a time.
_BATCH = 1000
_OUR_BOTS = (HeuristicBot, RandomBot, SearchBot)


@frozen(kw_only=True)
class BidFigures(FieldsToDict):
    """How often one level of bid, such as 5 or Moon, won the auction and was made.

    Attributes:
        bid: The number, or the special bid's name.
        contracts: How many auctions it won.
        won: Its share of all contracts; None if there were none.
        made: The share of its contracts that were made; None if it had none.

    Examples:
        >>> [figures.bid for figures in simulate("ontario", games=1).bids][-4:]
        ['8', 'Alone 2', 'Alone 1', 'Moon']
    """

    bid: str
    contracts: int
    won: Estimate | None
    made: Estimate | None


@frozen(kw_only=True)
class DeclarationFigures(FieldsToDict):
    """How often one declaration, such as fold, was offered and made.

    Attributes:
        name: The declaration's name.
        offers: How many times a seat answered an offer of it.
        declared: The share of those times in which it was declared; None if there were none.

    Examples:
        >>> club = Variant(house_rules=["defenders_may_fold"])
        >>> [figures.name for figures in simulate(club, games=1).declarations]
        ['fold']
    """

    name: str
    offers: int
    declared: Estimate | None


@frozen(kw_only=True)
class Simulation(HtmlDisplay, FieldsToDict):
    """What `simulate` found. A figure is None where there is too little to measure it by.

    Attributes:
        variant: The rules.
        seed: The seed, as text.
        games: Games played.
        unfinished: Games stopped at `max_deals`. They count only in the figures for deals.
        drawn: Games that ended in a draw.
        deals: Deals in all the games, those thrown in included.
        deals_per_game: Deals to a finished game.
        thrown_in: The share of deals that were thrown in.
        made: The share of contracts that were made.
        first_dealer_wins: The share of all wins that went to the first dealer's team.
            With no edge it is one over the number of teams.
        bids: Each height of bid, from the lowest.
        wins: For each team, its share of all wins. Use it to set one bot against another.
        declarations: Each declaration that the house rules have.

    Examples:
        >>> figures = simulate("more", games=3)
        >>> figures.games, figures.thrown_in.value
        (3, 0.0)
    """

    variant: Variant
    seed: str
    games: int
    unfinished: int
    drawn: int = 0
    deals: int
    deals_per_game: Estimate | None
    thrown_in: Estimate | None
    made: Estimate | None
    first_dealer_wins: Estimate | None
    bids: tuple[BidFigures, ...]
    wins: tuple[Estimate | None, ...] = ()
    declarations: tuple[DeclarationFigures, ...] = ()

    def __str__(self) -> str:
        return "\n".join([*table(side_by_side([self]), left=2), CAUTION])


def simulate(
    variant: Variant | str,
    *,
    games: int = 200,
    bots: Bot | Sequence[Bot] | None = None,
    seed: int | str = 0,
    executor: Executor | None = None,
    max_deals: int = 200,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play games between bots. The same seed and bots always give the same figures.

    Args:
        variant: The rules, or a preset's name.
        games: How many to play. The first deal goes to each seat in turn.
        bots: One bot for all the seats, or one for each. The default is `HeuristicBot`.
        seed: Decides the cards.
        executor: A pool of threads or processes, or Dask's executor, to spread the games over.
        max_deals: A game that lasts longer is stopped, and counted as unfinished.
        progress: Called with the number of games just finished. If it raises, the games that
            have not begun are cancelled.

    Raises:
        ParseError: The bots, a count or the executor is not usable.
        IllegalAction: A bot chose an action that is not legal.

    Examples:
        >>> figures = simulate("ontario", games=5)
        >>> figures.games, figures.unfinished, figures.bids[-1].bid
        (5, 0, 'Moon')
    """
    variant, seed = presets.get(variant), read_seed(seed)
    games, max_deals = read_count(games, "games", 1), read_count(max_deals, "max_deals", 1)
    play = partial(_play_game, variant, _seat_bots(variant, bots), seed, max_deals)
    return _figures(variant, seed, games, _add_up(play, games, executor, progress))


def _seat_bots(variant: Variant, bots: Bot | Sequence[Bot] | None) -> tuple[Bot, ...]:
    seated: tuple[Any, ...] = as_sequence(bots) or (
        (HeuristicBot() if bots is None else bots,) * variant.players
    )
    if len(seated) != variant.players or not all(map(is_bot, seated)):
        raise unreadable(
            f"bots must be one bot, such as HeuristicBot(), or a list of {variant.players}, "
            f"not {quote(bots)}.",
            "bots",
        )
    return seated


def _play_game(
    variant: Variant, bots: tuple[Bot, ...], seed: str, max_deals: int, number: int
) -> Counter[object]:
    """Play one game. Its tally has only whole numbers, so the order of adding up cannot matter."""
    tally: Counter[object] = Counter()
    dealer = number % variant.players
    game = Game(variant, seed=f"{seed}/{number}", dealer=dealer)
    while (seat := game.to_act) is not None:
        if game.phase is Phase.DEAL and game.deal_number == max_deals:
            break
        before, game = game, game.apply(ask(bots[seat], game))
        if before.phase is Phase.DECLARE:
            _, answer = game.view(None).answers[-1]
            tally["declared", answer] += 1
            turned_down = before.legal_actions() if answer == Decline() else ()
            tally.update(("declined", action) for action in turned_down)
    tally["deals"] += game.deal_number
    for row in game.sheet.rows:
        tally[ladder_of(variant).rung_of(row.contract.bid), row.made] += 1
    if game.is_over:
        tally["finished"] += 1
        tally["drawn"] += game.winning_team is None
        tally["won by", game.winning_team] += 1
        tally["length"] += game.deal_number
        tally["length squared"] += game.deal_number**2
        tally["first dealer"] += game.winning_team == team_of(variant, dealer)
    return tally


def _figures(variant: Variant, seed: str, games: int, tally: Counter[object]) -> Simulation:
    rungs, finished = ladder_of(variant).rungs, tally["finished"]
    won = {rung: tally[rung, True] + tally[rung, False] for rung in rungs}
    contracts, decided = sum(won.values()), finished - tally["drawn"]
    return Simulation(
        variant=variant,
        seed=seed,
        games=games,
        unfinished=games - finished,
        drawn=tally["drawn"],
        deals=tally["deals"],
        deals_per_game=mean_of(tally["length"], tally["length squared"], finished),
        thrown_in=share(tally["deals"] - contracts, tally["deals"]),
        made=share(sum(tally[rung, True] for rung in rungs), contracts),
        first_dealer_wins=share(tally["first dealer"], decided),
        wins=tuple(share(tally["won by", team], decided) for team in range(variant.teams)),
        bids=tuple(
            BidFigures(
                bid=rung.name,
                contracts=won[rung],
                won=share(won[rung], contracts),
                made=share(tally[rung, True], won[rung]),
            )
            for rung in rungs
        ),
        declarations=tuple(_of_declaration(name, tally) for name in declarations_of(variant)),
    )


def _of_declaration(name: str, tally: Counter[object]) -> DeclarationFigures:
    made = tally["declared", Declare(name)]
    offers = made + tally["declined", Declare(name)]
    return DeclarationFigures(name=name, offers=offers, declared=share(made, offers))


CAUTION = "Brackets hold 95% confidence intervals. The figures show how bots play, not people."


def _shown(estimate: Estimate | None, form: str = ".0%") -> str:
    if estimate is None:
        return "-"
    low, high = (format(end, form).removesuffix("%") for end in (estimate.low, estimate.high))
    return f"{estimate.value:{form}} [{low}-{high}]"


def side_by_side(results: Sequence[Simulation]) -> Iterator[tuple[object, ...]]:
    yield ("", *(r.variant.name for r in results))
    yield ("Games (unfinished)", *(f"{r.games} ({r.unfinished})" for r in results))
    if any(r.drawn for r in results):
        yield ("Drawn", *(r.drawn for r in results))
    yield ("Deals to a game", *(_shown(r.deals_per_game, ".1f") for r in results))
    yield ("Thrown in", *(_shown(r.thrown_in, ".1%") for r in results))
    yield ("Contracts made", *(_shown(r.made) for r in results))
    yield ("First dealer wins", *(_shown(r.first_dealer_wins) for r in results))
    yield ("  with no edge", *(f"{1 / r.variant.teams:.0%}" for r in results))
    for team in range(max(r.variant.teams for r in results)):
        wins = (_shown(r.wins[team]) if team < len(r.wins) else "" for r in results)
        yield (f"Team {team + 1} wins", *wins)
    columns = [{bid.bid: bid for bid in result.bids} for result in results]
    called = dict.fromkeys(bid.bid for result in results for bid in result.bids if bid.contracts)
    for name in sorted(called, key=lambda bid: int(bid) if bid.isdecimal() else sys.maxsize):
        bids = [column.get(name) for column in columns]
        yield (f"Bid {name}: won", *(_shown(bid.won, ".1%") if bid else "" for bid in bids))
        yield ("  made", *(_shown(bid.made) if bid else "" for bid in bids))
    declared = [{each.name: each.declared for each in result.declarations} for result in results]
    for name in dict.fromkeys(name for shares in declared for name in shares):
        shown = (_shown(shares[name], ".1%") if name in shares else "" for shares in declared)
        yield (f"Declared when offered: {name}", *shown)


@frozen(kw_only=True)
class Comparison(HtmlDisplay, FieldsToDict):
    """What `compare` found. A lead is the first bot's team less the mean of the other teams.

    The intervals cannot be trusted on fewer than 30 deals, so the text then gives no verdict.

    Attributes:
        variant: The rules.
        seed: The seed, as text.
        deals: How many different deals were played, each once for each team.
        points: The lead in points a deal. If its interval holds zero, play more deals.
        tricks: The lead in tricks a deal.
        auctions_won: The first bot's share of the contracts; None if there were none.

    Examples:
        >>> from bideuchre.bots import HeuristicBot, RandomBot
        >>> found = compare("ontario", HeuristicBot(), RandomBot(seed=1), deals=20)
        >>> found.deals, found.points.value > 0
        (20, True)
    """

    variant: Variant
    seed: str
    deals: int
    points: Estimate
    tricks: Estimate
    auctions_won: Estimate | None

    def __str__(self) -> str:
        lines = [
            f"Lead in {unit} a deal: {lead.value:+.2f}"
            + (f" ± {lead.high - lead.value:.2f}" if self.deals >= _FEWEST_FOR_A_VERDICT else "")
            for unit, lead in (("points", self.points), ("tricks", self.tricks))
        ]
        if self.auctions_won:
            lines.append(f"Auctions won: {self.auctions_won.value:.0%}")
        return "\n".join([*lines, self._verdict()])

    def _verdict(self) -> str:
        if self.deals < _FEWEST_FOR_A_VERDICT:
            return f"Too few deals to tell the bots apart. Play at least {_FEWEST_FOR_A_VERDICT}."
        verdict = f"The {'first' if self.points.value > 0 else 'second'} bot is better."
        if self.points.low <= 0 <= self.points.high:
            verdict = "These deals do not tell the bots apart."
        return f"{verdict} Each ± spans a 95% confidence interval."


def compare(
    variant: Variant | str,
    first: Bot,
    second: Bot,
    *,
    deals: int = 400,
    seed: int | str = 0,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Play each deal once with the first bot on each team, so that the luck of the cards cancels.

    Every deal starts from a score of nothing. The same seed and bots always give the same figures.

    Args:
        variant: The rules, or a preset's name.
        first: The bot whose lead is measured.
        second: The bot in all the other seats.
        deals: How many different deals; at least 2.
        seed: Decides the cards.
        executor: A pool of threads or processes, or Dask's executor, to spread the deals over.
        progress: Called with the number of deals just finished. If it raises, the deals that have
            not begun are cancelled.

    Raises:
        ParseError: A bot is not a bot, or a count or the executor is not usable.
        IllegalAction: A bot chose an action that is not legal.

    Examples:
        >>> from bideuchre.bots import HeuristicBot, RandomBot
        >>> compare("ontario", HeuristicBot(), RandomBot(), deals=20).points.low > 0
        True
    """
    variant, seed, deals = presets.get(variant), read_seed(seed), read_count(deals, "deals", 2)
    for name, bot in (("first", first), ("second", second)):
        if not is_bot(bot):
            raise unreadable(
                f"{name} must be a bot, such as HeuristicBot(), not {quote(bot)}.", name
            )
    play = partial(_play_deal, variant, first, second, seed)
    tally = _add_up(play, deals, executor, progress)

    def mean(name: str) -> Estimate:
        estimate = mean_of(tally[name], tally[name, "squared"], deals, per=_lead_scale(variant))
        assert estimate
        return estimate

    return Comparison(
        variant=variant,
        seed=seed,
        deals=deals,
        points=mean("points"),
        tricks=mean("tricks"),
        auctions_won=share(tally["won"], tally["contracts"]),
    )


def _lead_scale(variant: Variant) -> int:
    """Leads are added up multiplied by this, which makes them whole numbers.

    Sums of whole numbers do not depend on their order, so any executor gives the same figures.
    """
    return variant.teams * (variant.teams - 1)


def _play_deal(
    variant: Variant, first: Bot, second: Bot, seed: str, number: int
) -> Counter[object]:
    dealer = number % variant.players
    hands, kitty = Deck(variant).shuffled(seed=f"{seed}/{number}").deal(dealer=dealer)
    tally: Counter[object] = Counter()
    for team in range(variant.teams):
        deal = Deal(variant, hands, kitty, dealer=dealer, **deal_options(variant))
        while (seat := deal.to_act) is not None:
            bot = first if team_of(variant, seat) == team else second
            deal = deal.apply(ask(bot, deal))
        if score := deal.score:
            tally["contracts"] += 1
            tally["won"] += score.makers == team
            for name, by_team in (("points", score.points), ("tricks", score.tricks_won)):
                tally[name] += variant.teams * by_team[team] - sum(by_team)
    for name in ("points", "tricks"):
        tally[name, "squared"] = tally[name] ** 2
    return tally


def _add_up(
    work: Callable[[int], Counter[object]],
    count: int,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> Counter[object]:
    """The sum of `work(0)`, `work(1)` and so on. Any error cancels all that has not begun."""
    if executor is not None and not hasattr(executor, "map"):
        raise unreadable(f"executor must be an Executor, not {quote(executor)}.", "executor")
    if hasattr(executor, "get_executor"):  # A Dask client has a `map` too, but of another kind.
        message = "A Dask Client is not an Executor. Pass executor=client.get_executor()."
        raise unreadable(message, "executor")
    if progress is not None and not callable(progress):
        raise unreadable(f"progress must be a function, not {quote(progress)}.", "progress")

    def results() -> Generator[Counter[object], None, None]:
        for start in range(0, count, _BATCH):
            yield from (executor.map if executor else map)(
                work, range(count)[start : start + _BATCH]
            )

    total: Counter[object] = Counter()
    with closing(results()) as tallies:
        for tally in tallies:
            total.update(tally)
            if progress:
                progress(1)
    return total


def ask(bot: Bot, state: Deal | Game) -> Action:
    """The bot's choice for the seat to act.

    A third of all moves are forced, and our own bots need no view for those. Any other bot is
    always asked, because it may keep notes on what it sees.
    """
    actions = state.legal_actions()
    if len(actions) == 1 and type(bot) in _OUR_BOTS:
        return actions[0]
    return bot.choose(state.view(state.to_act))
