"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.table._checks import MAX_NAME_LENGTH, flag, player_names
from nardy_core.table._cube import CENTRED, starting_cube, why_not_in_a_match
from nardy_core.table._dice import check_throw
from nardy_core.table._game import Replayed
from nardy_core.table._game_view import described, is_doubled
from nardy_core.table._match import status_of_table
from nardy_core.table._pictures import captioned, scene_of
from nardy_core.table._saving import MAX_GAMES, is_in_match, latest_game, load_with_tags, save_with_tags, shown_path
from nardy_core.table._schema import (
    RECORD_FIELDS,
    IllegalPlay,
    StoredFinding,
    StoredGame,
    StoredMatch,
    StoredTable,
    WrittenCube,
    WrittenResult,
    plain,
    read_event,
    read_table,
    write_table,
)
from nardy_core.table._scoring import (
    CONCESSIONS,
    Score,
    already_over,
    board_result,
    drop_result,
    is_crawford_game,
    is_crawford_next,
    match_winner,
    score_after,
    win_points,
    with_win,
)
from nardy_core.table._settings import NO_CUBE_IN_GIVEAWAY
from nardy_core.table._skimming import skim
from nardy_core.table._undoing import last_decision, undo_decision
from nardy_core.table.stakes import LARGEST_NUMBER, Stakes, why_no_double

__all__ = [
    "CENTRED",
    "CONCESSIONS",
    "LARGEST_NUMBER",
    "MAX_GAMES",
    "MAX_NAME_LENGTH",
    "NO_CUBE_IN_GIVEAWAY",
    "RECORD_FIELDS",
    "IllegalPlay",
    "Replayed",
    "Score",
    "Stakes",
    "StoredFinding",
    "StoredGame",
    "StoredMatch",
    "StoredTable",
    "WrittenCube",
    "WrittenResult",
    "already_over",
    "board_result",
    "captioned",
    "check_throw",
    "described",
    "drop_result",
    "flag",
    "is_crawford_game",
    "is_crawford_next",
    "is_doubled",
    "is_in_match",
    "last_decision",
    "latest_game",
    "load_with_tags",
    "match_winner",
    "plain",
    "player_names",
    "read_event",
    "read_table",
    "save_with_tags",
    "scene_of",
    "score_after",
    "shown_path",
    "skim",
    "starting_cube",
    "status_of_table",
    "undo_decision",
    "why_no_double",
    "why_not_in_a_match",
    "win_points",
    "with_win",
    "write_table",
]
