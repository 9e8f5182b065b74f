"""The commands `simulate` and `compare`, which measure games between bots."""

import json
from itertools import cycle, islice

import click

import bideuchre
from bideuchre import Variant
from bideuchre.analysis.simulation import CAUTION, side_by_side
from bideuchre.basics.text_table import table
from bideuchre.bots import Bot
from bideuchre.cli.bots import BOT, HOW_TO_NAME, say_what_search_lacks
from bideuchre.cli.inputs import VARIANT
from bideuchre.cli.terminal import progress_bar, say
from bideuchre.cli.workers import jobs_option, workers

_COUNT = click.IntRange(1, 10**9)


@click.command(context_settings={"show_default": True}, epilog=HOW_TO_NAME)
@click.argument("variants", nargs=-1, required=True, type=VARIANT, metavar="VARIANT...")
@click.option("--games", type=_COUNT, default=200, help="Games of each variant.")
@click.option("--max-deals", type=_COUNT, default=200, help="Stop a game that lasts longer.")
@click.option("--seed", default="0", help="The same seed gives the same figures.")
@click.option(
    "--bots", type=BOT, multiple=True, help="One for all, or repeat it by team or by seat."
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
        if len(bots) not in (0, 1, variant.teams, variant.players):
            raise click.UsageError(
                f"Give --bots once, or for each seat or each of {variant.teams} teams."
            )
    say_what_search_lacks(bots, *variants)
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
    for line in table(side_by_side(results), left=99):
        say(line)
    say(CAUTION)


@click.command(context_settings={"show_default": True}, epilog=HOW_TO_NAME)
@click.argument("variant", type=VARIANT)
@click.argument("first", type=BOT)
@click.argument("second", type=BOT, default="heuristic")
@click.option("--deals", type=click.IntRange(2, 10**9), default=400, help="Different deals.")
@click.option("--seed", default="0", help="The same seed gives the same figures.")
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def compare(
    variant: Variant, first: Bot, second: Bot, deals: int, seed: str, jobs: int, as_json: bool
) -> None:
    """Measure the lead of the FIRST bot over the SECOND, which is heuristic unless you name it.

    Each deal is played once with the first bot on each team.
    """
    say_what_search_lacks((first, second), variant)
    with workers(jobs) as pool, progress_bar(deals) as bar:
        found = bideuchre.compare(
            variant, first, second, deals=deals, seed=seed, executor=pool, progress=bar
        )
    if as_json:
        click.echo(json.dumps(found.to_dict()))
        return
    say(f"{type(first).__name__} against {type(second).__name__}, on {deals} deals of {variant}")
    for line in str(found).splitlines():
        say(line)
