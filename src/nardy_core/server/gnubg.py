"""An external player for GNU Backgammon, which sends a FIBS `board:` line for each decision and reads one line back."""

import asyncio
import re
from contextlib import closing, suppress
from functools import partial

from nardy_core import BAR, NardyError, NotationError, Position, Side
from nardy_core.bots import Advisor
from nardy_core.bots.internal import wager_of
from nardy_core.errors import excerpt
from nardy_core.position import write_point
from nardy_core.server.host import Host
from nardy_core.server.lanes import Lane
from nardy_core.table import MatchState

LONGEST_LINE = 1024
_BOARD_LINE = re.compile(r"board:[^:]*:[^:]*((?::-?[0-9]{1,9}){50})")
_CUBE_LIMIT = 4096
_RULES_BY_CHECKERS = {15: "short", 3: "short+hypergammon"}
_ERROR = "Error: "  # GNU Backgammon shows a line that begins so, and stops the game.


def read_board(line: str, *, jacoby: bool) -> tuple[Position, MatchState]:
    """Its player 1 is White. The line tells neither the Jacoby rule nor whether beavers are allowed."""
    if not (found := _BOARD_LINE.fullmatch(line)):
        raise NotationError(f"{excerpt(line)} is no `board:` line of GNU Backgammon's")
    length, first_score, second_score, *rest = map(int, found[1].split(":")[1:])
    board, (turn, die, other_die, _, _, cube, white_may, black_may, is_doubled, *last) = rest[:26], rest[26:]
    white_off, is_not_crawford = last[4], last[-1]
    white = {point: count for point, count in enumerate(board) if count > 0}
    black = {BAR - point: -count for point, count in enumerate(board) if count < 0}
    if not (rules := _RULES_BY_CHECKERS.get(sum(white.values()) + white_off)):
        raise NotationError("only games with 15 checkers a side, or with 3, can be played")
    side = Side.WHITE if turn > 0 else Side.BLACK
    owner = None if white_may == black_may or cube == 1 else Side.WHITE if white_may else Side.BLACK
    # The board is always White's view, but White's score comes first only in a line that asks for a take.
    score = (first_score, second_score) if is_doubled else (second_score, first_score)
    state = MatchState(
        turn=side,
        roll=(die, other_die) if die else None,
        cube=cube,
        cube_owner=owner,
        cube_limit=_CUBE_LIMIT,
        offer=None if not is_doubled else "beaver" if owner == side.opponent else "double",
        score=score,
        length=length,
        crawford=bool(length) and not is_not_crawford,
        jacoby=jacoby and not length,
    )
    return Position(white, black, rules=rules, turn=side), state


def reply_to(line: str, host: Host, jacoby: bool) -> str:
    """It never beavers, since that stops a game in which beavers are off."""
    position, state = read_board(line, jacoby=jacoby)
    advisor = Advisor(host.bot_for(position))
    if state.roll:
        plays = advisor.plays(position, state=state)
        steps = plays[0].play.steps if plays else ()
        return " ".join(f"{write_point(step.source)}/{write_point(step.target)}" for step in steps)
    if state.offer == "beaver":  # Whoever offered the last raise did not think the game lost.
        return "take"
    if state.offer:
        return advisor.cube(position, state).answer
    may_double = not wager_of(position, state).why_no_double(position)
    return "double" if may_double and advisor.cube(position, state).doubles else "roll"


async def converse(
    host: Host, lane: Lane, jacoby: bool, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """The first line that cannot be answered ends it, so a browser's request gets no further than its own first."""
    with closing(writer), suppress(OSError, asyncio.CancelledError):
        try:
            while line := (await reader.readline()).decode(errors="replace").strip("\0\r\n"):
                reply = await lane.run(partial(reply_to, line, host, jacoby))
                writer.write(f"{reply}\n".encode())
                await writer.drain()
        except NardyError as error:
            writer.write(f"{_ERROR}{error}\n".encode())
        except ValueError:
            writer.write(f"{_ERROR}a line has at most {LONGEST_LINE:,} bytes\n".encode())
