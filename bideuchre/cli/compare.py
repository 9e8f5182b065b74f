"""The command `compare`."""

import json

import click

import bideuchre
from bideuchre import Variant
from bideuchre.bots import Bot
from bideuchre.cli.bots import BOT, HOW_TO_NAME
from bideuchre.cli.inputs import VARIANT
from bideuchre.cli.terminal import progress_bar, say
from bideuchre.cli.variants import warn_about
from bideuchre.cli.workers import jobs_option, workers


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
    warn_about(variant)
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
