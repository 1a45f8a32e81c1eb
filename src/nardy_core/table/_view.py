"""What a host may show its players."""

from typing import Any

from nardy_core import BAR, Side
from nardy_core._values import Numbering
from nardy_core.position import checked_numbering
from nardy_core.table._game import Game
from nardy_core.table._match import Match
from nardy_core.table._saving import latest_game
from nardy_core.table._schema import plain


def view(table: Game | Match, *, numbering: Numbering = "own") -> dict[str, Any]:
    """The table as it stands, ready for `json.dumps`. It tells nothing of the dice to come.

    Every point is in the `numbering`, except those of the position's text.

    - `board`: White's 26 counts and Black's, after the steps so far. Index 0 is off the board, and 25 is the bar.
    - `turn`, `to_play`, `dice_left`: the side on turn, its roll or owed dice, and those that it has not used.
    - `steps`, `next_steps`: those made and those possible, each as `[source, target, die, hit]`.
    - `destinations`: for each index of the board, where a checker can be dragged from it.
    - `actor`, `actions`: the seat that must act, and what each seat may do.
    - `settings`, `players`, `status`, `white`, `position`, `cube`, `crawford`, `resignation`, `result`, `history`,
      `dice_hash`, `dice_seed`: as the game has them.
    - `match`, in a match: its `length`, `score` and `winner`.
    """
    game, numbering = latest_game(table), checked_numbering(numbering)
    position, draft, result = game.position, game.draft, game.result
    steps, next_steps = (draft.steps, draft.next_steps) if draft else ((), ())
    sources = {position.renumber(step.source, numbering) for step in next_steps}
    shown = {
        "settings": plain(game.settings),
        "players": list(game.players),
        "status": table.status,
        "white": game.white,
        "position": str(position),
        "turn": int(position.turn),
        "board": [(draft or position).counts(side, numbering) for side in Side],
        "cube": game.cube._asdict(),
        "crawford": game.is_crawford,
        "actor": game.actor,
        "actions": [plain(game.actions(seat)) for seat in (0, 1)],
        "to_play": list(game.to_play),
        "dice_left": list(draft.dice_left) if draft else [],
        "steps": [list(step) for step in position.renumber(steps, numbering)],
        "next_steps": [list(step) for step in position.renumber(next_steps, numbering)],
        "destinations": [
            list(draft.destinations(point, numbering)) if draft and point in sources else [] for point in range(BAR + 1)
        ],
        "resignation": plain(game.resignation),
        "result": {"winner": result.winner, **plain(result)} if result else None,
        "history": [str(game._renumbered(event, numbering)) for event in game.history],
        "dice_hash": game.dice_hash,
        "dice_seed": game.dice_seed,
    }
    if isinstance(table, Match):
        shown["match"] = {"length": table.length, "score": list(table.score), "winner": table.winner}
    return shown
