"""`nardy review --sgf`: what is checked before the work, which may be long."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nardy_core.cli import Failure
from nardy_core.cli._ending import echo_on_the_way, refuse_to_replace

if TYPE_CHECKING:
    from nardy_core.records import Record

sgf_option = click.option(
    "--sgf",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write one match of backgammon with this analysis, for GNU Backgammon to open.",
)


def check_sgf_target(target: Path, paths: tuple[str, ...], other_inputs: list[str], page: Path | None) -> None:
    from nardy_core.records.internal import SGF_OPENING, is_input

    name = click.format_filename(target)
    refuse_to_replace(target, *paths, *other_inputs)
    if page and os.path.realpath(page) == os.path.realpath(target):
        raise Failure(f"--html and --sgf both name {name}")
    if is_input(target, list(paths)):
        raise Failure(f"{name} lies in a folder that this command reads, so it cannot be written too")
    if target.is_file():
        with target.open("rb") as file:
            head = file.read(len(SGF_OPENING))
        # Its suffix proves nothing, since records are SGF too, and so is a review that somebody has annotated.
        if head not in (b"", SGF_OPENING.encode()):
            raise Failure(f"--sgf would replace {name}, which is not a file that it wrote")
    if not target.parent.is_dir():
        raise Failure(f"there is no folder {click.format_filename(target.parent)} for the SGF file")


def read_for_sgf(games: Iterable["Record"]) -> list["Record"]:
    """All of the match is read first, and only once, since it may come from a pipe."""
    from nardy_core.records import Record
    from nardy_core.records.internal import one_match, sgf_caveat, transcript_of

    match = one_match(map(transcript_of, games))
    if caveat := sgf_caveat(match[0].match_length):
        echo_on_the_way(caveat, is_file_due=True, err=True)
    return [Record(game) for game in match]
