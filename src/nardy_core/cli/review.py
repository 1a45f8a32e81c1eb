"""`nardy review`: rate the decisions and the luck in game records."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from nardy_core._atomic import whole_file
from nardy_core._language import phrase
from nardy_core._printable import printable
from nardy_core.cli import Failure
from nardy_core.cli._ending import echo_on_the_way, refuse_to_replace
from nardy_core.cli._options import encoding_option, json_option, record_rules_option
from nardy_core.cli._review_options import aliases_option, judge_arguments, judge_options
from nardy_core.cli._review_sgf import check_sgf_target, read_for_sgf, sgf_option
from nardy_core.cli._speech import language, said

_DOCTYPE = b"<!doctype html"


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False))
@judge_options
@record_rules_option
@encoding_option
@aliases_option
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write one page, with a board to step through.",
)
@sgf_option
@json_option
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[str, ...],
    depth: int | None,
    rollout: str | None,
    bot: str | None,
    no_cube: bool,
    rules: str | None,
    encoding: str | None,
    aliases: str | None,
    html: Path | None,
    sgf: Path | None,
    as_json: bool,
) -> None:
    """Rate each play, cube decision and roll in .mat, .sgf, .xg and .jsonl files, folders and archives.

    It prints each game's mistakes, and then each player's error rates and luck. For a large archive there is `nardy
    analyze --review`. The exit status is 2 if a file could not be read.

    A mistake is placed by its line, or by the number of its roll where a line holds many turns. Each further stage of
    --depth takes about 20 times as long. A page of --html holds at most 5,000 games and 250,000 turns. --html never
    replaces a record, and --sgf only a file that it wrote.
    """
    from tqdm import tqdm

    from nardy_core import records
    from nardy_core.cli._review_report import game_text, players_text
    from nardy_core.records.internal import Page, Reviewer, Standings, being_written, finding_phrase, reviewed

    if html:
        _check_page(html, paths, [name for name in (bot, aliases) if name])
    if sgf:
        check_sgf_target(sgf, paths, [name for name in (bot, aliases) if name], html)
    reviewer = Reviewer(**judge_arguments(depth, rollout, bot, no_cube))
    is_file_due = bool(html or sgf)
    unreadable, standings, kept = 0, Standings(), []
    page = context.with_resource(closing(Page(language()))) if html else None

    def complain(finding: records.Finding) -> None:
        nonlocal unreadable
        unreadable += 1
        bar.clear()
        echo_on_the_way(printable(said(finding_phrase(finding, finding.message))), is_file_due=is_file_due, err=True)

    with (
        being_written(sys.stdout),
        being_written(sys.stderr),
        tqdm(unit=said(phrase(" games")), leave=False, disable=None, delay=0.5) as bar,
    ):
        games: Sequence[str | records.Record] = paths
        if sgf:
            games = read_for_sgf(records.read(paths, rules=rules, encoding=encoding, on_unreadable=complain))
        for game in reviewed(games, reviewer, aliases, rules, encoding, complain, is_for_page=bool(html)):
            standings.add(game)
            if page:
                page.add(game)
            if sgf or as_json:
                kept.append(game)
            if not as_json:
                bar.clear()
                echo_on_the_way(game_text(game), is_file_due=is_file_due)
            bar.update()
    if not (players := standings.players()):
        raise Failure(phrase("no game could be read, so there is nothing to review"))
    review = records.Review(kept, reviewer.method) if kept else None
    if page and html:
        with whole_file(html) as file:
            file.writelines(text.encode() for text in page.text(players, reviewer.method))
    if review and sgf:
        with whole_file(sgf) as file:
            file.write(review.sgf().encode())
    click.echo(json.dumps(review.to_dict()) if review and as_json else players_text(players, reviewer.method))
    context.exit(Failure.exit_code if unreadable else 0)


def _check_page(page: Path, paths: tuple[str, ...], other_inputs: list[str]) -> None:
    """Before the work, which may be long."""
    from nardy_core.records.internal import is_input

    refuse_to_replace(page, *paths, *other_inputs)
    if page.is_file():
        with page.open("rb") as file:
            head = file.read(len(_DOCTYPE)).lower()
        # A record gets here when the page's name is left out, and the record's is taken for it.
        if head not in (b"", _DOCTYPE) and (page.suffix.lower() != ".html" or is_input(page, list(paths))):
            raise Failure(phrase("--html would replace {file}, which is not a page", file=click.format_filename(page)))
    if not page.parent.is_dir():
        raise Failure(phrase("there is no folder {folder} for the page", folder=click.format_filename(page.parent)))
