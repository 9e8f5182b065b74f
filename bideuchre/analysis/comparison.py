"""`compare`: a duplicate match, in which two bots each play the same cards from every side."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from attrs import frozen

from bideuchre import presets
from bideuchre.analysis.estimate import Estimate, mean_of, share
from bideuchre.analysis.running import add_up, ask
from bideuchre.basics.display import HtmlDisplay
from bideuchre.basics.values import FieldsToDict
from bideuchre.basics.words import quote
from bideuchre.bots.basic import Bot, is_bot
from bideuchre.cards.shuffle import read_seed
from bideuchre.dealing.deck import Deck
from bideuchre.engine.deal import Deal
from bideuchre.engine.table_rules import deal_options
from bideuchre.problems import read_count, unreadable
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

# The intervals assume that a mean lead is normally distributed. Over a few deals it is not, since
# most deals give no lead and a few give a large one.
_FEWEST_FOR_A_VERDICT = 30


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
    play = partial(_play, variant, first, second, seed)
    tally = add_up(play, deals, executor, progress)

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


def _play(variant: Variant, first: Bot, second: Bot, seed: str, number: int) -> Counter[object]:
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
