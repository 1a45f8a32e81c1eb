"""`review`, and what it gives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import groupby
from typing import Any, TypeAlias

from nardy_core._language import checked_language
from nardy_core.bots import Bot
from nardy_core.bots.internal import RolloutKind
from nardy_core.records._errors import RecordError
from nardy_core.records._model import Finding, finding_dict
from nardy_core.records._names import Aliases, checked_aliases, similar_names
from nardy_core.records._reading import one_or_many, transcripts_at, transcripts_in
from nardy_core.records.replay.record import Record, transcript_of
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import Decision
from nardy_core.records.reviewing.page import Page
from nardy_core.records.reviewing.page.limit import within_a_page
from nardy_core.records.reviewing.reviewer import USUAL_DEPTH, Method, ReviewedGame, Reviewer
from nardy_core.records.reviewing.sgf import sgf_of
from nardy_core.records.reviewing.tally import Standings
from nardy_core.records.sources.files import PathLike
from nardy_core.records.sources.text import checked_encoding
from nardy_core.table import Game, Match
from nardy_core.table.internal import is_in_match

Games: TypeAlias = PathLike | Record | Game | Match | Iterable[PathLike | Record | Game | Match]

_IN_MEMORY = (Record, Game, Match)


class Review:
    """The result of `review`. It holds every decision, so an archive is better given to `analyze`."""

    def __init__(self, games: list[ReviewedGame], method: Method) -> None:
        self._games, self._method = games, method
        self.decisions: list[Decision] = [decision for game in games for decision in game.decisions]
        """Every decision, in the order of the games."""
        self.players: list[dict[str, Any]] = Standings(games).players()
        """The figures of each name in each rule set."""

    def __repr__(self) -> str:
        return f"<Review of {len(self._games)} games: {len(self.decisions)} decisions>"

    def to_dict(self) -> dict[str, Any]:
        """Everything, in JSON's types: what `nardy review --json` prints.

        The keys are `depth`, `rollout`, `players`, `similar_names`, `games` and `decisions`. A player has an entry for
        each rule set, and players without a name, or with the same one, are numbered. An entry has:

        - `name`, `rules` and `games`, and the number of `unrated` decisions.
        - `decisions`, `loss`, `error_rate`, `pr`, `doubtful`, `bad` and `very_bad`, over the counted decisions.
          `checker` and `cube` have the same for the plays and the cube decisions alone.
        - `luck`: the `rolls`, and their `total` and `mean` luck.
        - `results`: under `matches` and `points`, the `games`, `result`, `luck` and `adjusted` result, or null.
        """
        return {
            **self._method._asdict(),
            "players": self.players,
            "similar_names": similar_names(player["name"] for player in self.players),
            "games": [_game_dict(game) for game in self._games],
            "decisions": [decision.to_dict() for decision in self.decisions],
        }

    def html(self, language: str = "en") -> str:
        """One page, in "en", "ru" or "uk", that needs no other file and no network. Save it as UTF-8.

        A page holds at most 5,000 games and 250,000 turns. A game takes 40 to 80 KB, so a full page can take most of a
        minute to open. Its address links to a position: in `#game=2&step=14&bottom=2&player=1`, `bottom` is the player
        at the bottom and `player` the one whose mistakes are shown, all counted from 1.
        """
        within_a_page(game.record for game in self._games)
        with closing(Page(checked_language(language))) as page:
            for game in self._games:
                page.add(game)
            return "".join(page.text(self.players, self._method))

    def sgf(self) -> str:
        """One match of backgammon with this analysis, for GNU Backgammon to open. Save it as UTF-8.

        It holds a match of up to 64 points, or a money session. GNU Backgammon reads a match's cube decisions by its
        own match equity table, so the export uses Kazaross-XG2 from that program's installation. Without it, or past 25
        points, our table stands in: the file's comment says so, and the cube's errors are then not exact.

        GNU Backgammon shows rollouts as evaluations, does not rate beavers, keeps 31 bytes of a name, and is not told
        the cube's limit. A resignation is written in full, even where the record capped it at the match length.
        """
        return sgf_of(self._games, self._method)


def games_of(review: Review) -> list[ReviewedGame]:
    return review._games  # noqa: SLF001


def review(
    games: Games,
    *,
    depth: int = USUAL_DEPTH,
    rollout: RolloutKind | None = None,
    bot: Bot = "network",
    cube: bool = True,
    aliases: Aliases | None = None,
    rules: str | None = None,
    encoding: str | None = None,
    on_unreadable: Callable[[Finding], object] | None = None,
) -> Review:
    """Rate every play, cube decision and roll of records, of tables, or of the games in files, folders and archives.

    `bot` is the judge: the shipped network or a `Network`. With `cube=False`, a game in which nobody doubled is taken
    to have had no cube. `aliases` merge names. The other arguments are those of `read`.
    With `rollout`, as an Advisor takes it, the decisions that the search calls close or wrong are rolled out.

    Close means plays within 0.03, and cube choices within 0.06. The play that was made is always searched to the full
    depth. Illegal and unchecked turns, resignations and the replies to a beaver are not rated. In another program's
    record a beaver is considered only where somebody played one, and a first game at one point from the match is taken
    for the Crawford game unless somebody doubles. With a stake per checker, a value of 1 is seven checkers.

    A `str` is always a path. A table need not be finished, but give a whole match and not one of its games, whose
    decisions depend on the score.
    """
    reviewer = Reviewer(depth, bot, cube, rollout)
    return Review([*reviewed(games, reviewer, aliases, rules, encoding, on_unreadable)], reviewer.method)


def reviewed(
    games: Games,
    reviewer: Reviewer,
    aliases: Aliases | None,
    rules: str | None,
    encoding: str | None,
    on_unreadable: Callable[[Finding], object] | None,
    *,
    is_for_page: bool = False,
) -> Iterator[ReviewedGame]:
    """For a page, all is read first, so that too much is refused before any of it is reviewed."""
    names = checked_aliases(aliases, checked_encoding(encoding))
    given = one_or_many(games, _IN_MEMORY, "a path, a Record, a Game or a Match")
    found: list[Iterable[Transcript]] = []
    streams = ExitStack()
    for is_in_memory, some in groupby(given, lambda each: isinstance(each, _IN_MEMORY)):
        if is_in_memory:
            found += map(_transcripts_of, some)
        else:
            found.append(streams.enter_context(closing(transcripts_in(some, rules, encoding, on_unreadable))))
    if is_for_page:
        with streams:
            found = [within_a_page(game for some in found for game in some)]

    def games_reviewed() -> Iterator[ReviewedGame]:
        with streams:
            yield from (reviewer.review([game], names)[0] for some in found for game in some)

    return games_reviewed()


def _transcripts_of(given: Record | Game | Match) -> list[Transcript]:
    if isinstance(given, Game) and is_in_match(given):
        raise RecordError("this game is part of a match, whose score it does not know: review the match")
    return [transcript_of(given)] if isinstance(given, Record) else transcripts_at(given, "table")


def _game_dict(game: ReviewedGame) -> dict[str, Any]:
    record = game.record
    return {
        "file": record.file,
        "game": record.number,
        "line": record.line,
        "rules": record.rules,
        "players": list(game.players),
        "match_length": record.match_length,
        "score": record.score and list(record.score),
        **{name: getattr(record, name) for name in ("white", "kind", "winner", "points")},
        "findings": [finding_dict(finding) for finding in record.findings],
    }
