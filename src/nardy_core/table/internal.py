"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.table._checks import MAX_NAME_LENGTH, flag, player_names, whole_number
from nardy_core.table._cube import CENTRED, after_tied_lot, beavered, starting_cube, taken, why_no_beaver, why_no_double
from nardy_core.table._dice import check_throw
from nardy_core.table._game_view import is_doubled
from nardy_core.table._json import Node, parse_json
from nardy_core.table._saving import latest_game
from nardy_core.table._schema import (
    IllegalPlay,
    StoredGame,
    StoredMatch,
    StoredTable,
    WrittenResult,
    read_event,
    read_table,
    write_table,
)
from nardy_core.table._scoring import (
    CONCESSIONS,
    Score,
    board_result,
    checkers_left,
    drop_result,
    is_crawford_game,
    win_points,
    with_win,
)

__all__ = [
    "CENTRED",
    "CONCESSIONS",
    "MAX_NAME_LENGTH",
    "IllegalPlay",
    "Node",
    "Score",
    "StoredGame",
    "StoredMatch",
    "StoredTable",
    "WrittenResult",
    "after_tied_lot",
    "beavered",
    "board_result",
    "check_throw",
    "checkers_left",
    "drop_result",
    "flag",
    "is_crawford_game",
    "is_doubled",
    "latest_game",
    "parse_json",
    "player_names",
    "read_event",
    "read_table",
    "starting_cube",
    "taken",
    "whole_number",
    "why_no_beaver",
    "why_no_double",
    "win_points",
    "with_win",
    "write_table",
]
