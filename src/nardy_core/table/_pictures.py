"""Pictures of a table."""

from collections.abc import Mapping
from dataclasses import replace

from nardy_core import Play
from nardy_core._language import Phrase, arranged, say
from nardy_core._values import Numbering
from nardy_core.position import in_words_of, pictures
from nardy_core.table._game import Game
from nardy_core.table._match import Match
from nardy_core.table._saving import latest_game

_LONGEST_NAME = 12  # In a caption, where what follows it matters more.


def svg(
    table: Game | Match,
    *,
    seat: int | None = None,
    numbering: Numbering | None = None,
    language: str = "en",
    play: Play | None = None,
) -> str:
    """The table as an SVG picture: the board, names, score, cube and dice, and the last play or a suggested `play`.

    With `seat`, the board is seen from that player's side, and by default bears his own numbers whoever is on turn.
    """
    return pictures.draw_svg(scene_of(table, seat, numbering, language, play))


def diagram(
    table: Game | Match,
    *,
    seat: int | None = None,
    numbering: Numbering | None = None,
    language: str = "en",
    play: Play | None = None,
) -> str:
    """The same as `svg`, in text."""
    return pictures.draw_text(scene_of(table, seat, numbering, language, play))


def scene_of(
    table: Game | Match, seat: int | None, numbering: Numbering | None, language: str, play: Play | None
) -> pictures.Scene:
    game = latest_game(table)
    white, (value, owner), draft = game.white or 0, game.cube, game.draft
    viewer = game.side_of(white if seat is None else seat)
    if play is not None:
        draft = game.position.begin(game._now.roll) if draft else None
    elif not (draft and draft.steps):
        play = game.last_play
    options = pictures.PictureOptions(viewer=viewer, language=language, play=play)
    if game.white is not None:
        names = [say(name, language) for name in game._names]
        options["players"] = names[white], names[1 - white]
        if isinstance(table, Match):
            options["score"] = table.score[white], table.score[1 - white]
    if isinstance(table, Match):
        options["match_length"] = table.length
    if game.settings.cube and not game.is_crawford:
        options["cube"] = value, None if owner is None else owner ^ white
    if numbering is None:
        numbering = "own" if seat is None else viewer
    scene = pictures.compose(game.position, numbering, draft, **options)
    short_names = {
        name: arranged("{start}…", start=name[:_LONGEST_NAME]) for name in game.players if name[_LONGEST_NAME:]
    }
    return captioned(scene, game, short_names)


def captioned(scene: pictures.Scene, game: Game, names: Mapping[str, Phrase]) -> pictures.Scene:
    """A position knows nothing of the lot, of offers, or of how a game ended and what it paid. The status does."""
    if game.actor is not None and not (game.resignation or game._now.is_doubled):
        return scene
    return replace(scene, mover=None, status=in_words_of(game.position.rules, game._status()).replacing(names))
