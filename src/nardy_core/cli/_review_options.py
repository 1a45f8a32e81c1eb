"""The options that `nardy review` and `nardy analyze --review` share."""

from typing import Any

import click

from nardy_core.cli._options import depth_type, rollout_option, together

aliases_option = click.option(
    "--aliases",
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="Merge names, by lines such as `Anna Petrova = anna = A. Petrova`.",
)
judge_options = together(
    click.option("--depth", metavar="N", type=depth_type, help="Stages to look ahead.  [default: 2]"),
    rollout_option,
    click.option("--bot", metavar="FILE", help="Your own network's weights, to judge in place of the shipped ones."),
    click.option("--no-cube", is_flag=True, help="A game in which nobody doubled was played without a cube."),
)


def judge_arguments(depth: int | None, rollout: str | None, bot: str | None, no_cube: bool) -> dict[str, Any]:
    """Those that were given, as `records.review` takes them."""
    from nardy_core.cli._bot_input import load_bot

    judge = None if bot is None else load_bot(bot)
    given = {"depth": depth, "rollout": rollout, "bot": judge, "cube": False if no_cube else None}
    return {name: value for name, value in given.items() if value is not None}
