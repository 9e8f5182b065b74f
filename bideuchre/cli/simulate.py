"""The command `simulate`."""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import click

import bideuchre
from bideuchre import Estimate, Simulation, Variant
from bideuchre.bots import Bot
from bideuchre.cli.bots import BOT, HOW_TO_NAME
from bideuchre.cli.inputs import VARIANT
from bideuchre.cli.terminal import progress_bar, say, table
from bideuchre.cli.variants import warn_about
from bideuchre.cli.workers import jobs_option, workers

_COUNT = click.IntRange(1, 10**9)


@click.command(context_settings={"show_default": True}, epilog=HOW_TO_NAME)
@click.argument("variants", nargs=-1, required=True, type=VARIANT, metavar="VARIANT...")
@click.option("--games", type=_COUNT, default=200, help="Games of each variant.")
@click.option("--max-deals", type=_COUNT, default=200, help="Stop a game that lasts longer.")
@click.option("--seed", default="0", help="The same seed gives the same figures.")
@click.option(
    "--bots", type=BOT, multiple=True, help="One for all seats, or repeat it for each team."
)
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each variant.")
def simulate(
    variants: tuple[Variant, ...],
    games: int,
    max_deals: int,
    seed: str,
    bots: tuple[Bot, ...],
    jobs: int,
    as_json: bool,
) -> None:
    """See how variants play, by games between bots."""
    for variant in variants:
        warn_about(variant)
        if len(bots) not in (0, 1, variant.teams):
            raise click.UsageError(f"Give --bots once, or once for each of {variant.teams} teams.")
    with workers(jobs) as pool, progress_bar(games * len(variants)) as bar:
        results = [
            bideuchre.simulate(
                variant,
                games=games,
                bots=[*islice(cycle(bots), variant.players)] or None,
                max_deals=max_deals,
                seed=seed,
                executor=pool,
                progress=bar,
            )
            for variant in variants
        ]
    if as_json:
        for result in results:
            click.echo(json.dumps(result.to_dict()))
        return
    for line in table(_rows(results), left=99):
        say(line)
    say("Brackets hold 95% confidence intervals. The figures show how bots play, not people.")


def _shown(estimate: Estimate | None, form: str = ".0%") -> str:
    if estimate is None:
        return "-"
    low, high = (format(end, form).removesuffix("%") for end in (estimate.low, estimate.high))
    return f"{estimate.value:{form}} [{low}-{high}]"


def _rows(results: Sequence[Simulation]) -> Iterator[tuple[object, ...]]:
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
