"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import click

from nardy_core import Ending
from nardy_core.position import NUMBERINGS

rules_option = click.option("--rules", metavar="NAME", help="A rule set, as `nardy rules` lists them.")
record_rules_option = click.option("--rules", metavar="NAME", help="The rule set of the files that name none.")
ending_option = click.option(
    "--ending",
    type=click.Choice([ending.value for ending in Ending], case_sensitive=False),
    help="What bearing off the last checker brings.  [default: normal]",
)
numbering_option = click.option(
    "--numbering",
    type=click.Choice(NUMBERINGS, case_sensitive=False),
    default="own",
    show_default=True,
    help="Number the board and the plays as the player does, or with White going 24 to 1, or 1 to 24.",
)
match_option = click.option(
    "--match",
    "match_length",
    metavar="N",
    type=click.IntRange(min=0),
    help="Make each game a match to N points with the cube; 0 plays for money with it.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
depth_type = click.IntRange(0, 5)  # Each stage more takes some twenty times as long, and the sixth takes hours.
rollout_option = click.option(
    "--rollout",
    type=click.Choice(["truncated", "full"], case_sensitive=False),
    help="Play the likely choices out, for a few stages or to the end, and give the errors.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of text that is not Unicode, such as cp1251.  [default: told by its letters]"
)


def together(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """One decorator for several options, which --help lists in this order."""
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)
