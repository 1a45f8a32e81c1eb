"""When the computer gives up, and when it lets the opponent."""

from dataclasses import replace

from nardy_core import OutcomeKind, Side, batch
from nardy_core.bots import bearoff
from nardy_core.bots._inputs import sign_of
from nardy_core.bots.advice.advisor import Advisor, reports
from nardy_core.bots.advice.decisions import DROP
from nardy_core.bots.advice.wager import Wager, payoffs, wager_of
from nardy_core.table import Action, Event, Game, Match
from nardy_core.table.internal import CONCESSIONS, is_doubled, latest_game

# A network gives every result some chance, so it would hold out for a mars that comes once in a lifetime.
_NOT_WORTH_PLAYING_FOR = 0.002


def resigns(game: Game) -> bool:
    """Whether the side on turn offers an oin: only in a bear-off that is certain to end so, and only once."""
    position, side = game.position, game.position.turn
    if game.settings.stake != "win" or not position.borne_off(side) or not bearoff.covers(batch.pack([position]))[0]:
        return False
    race = bearoff.race(position)
    is_lost = not race.draw and not (race.white_win, race.black_win)[side]
    return is_lost and Event(Action.RESIGN, game.actor, kind=OutcomeKind.OIN) not in game.history


def accepts(table: Game | Match, advisor: Advisor) -> bool:
    """Whether the resignation on offer gives at least what playing on is worth."""
    game = latest_game(table)
    assert game.actor is not None
    assert game.resignation
    if game.resignation == game.concessions(1 - game.actor)[-1]:
        return True
    wager, side = wager_of(game.position, table), Side(game.actor != game.white)
    offered = payoffs(wager)[0][3 * side + CONCESSIONS.index(game.resignation)]
    whites_gain = offered - _whites_value(game, wager, advisor)
    return (whites_gain if side == Side.WHITE else -whites_gain) >= -_NOT_WORTH_PLAYING_FOR


def _whites_value(game: Game, wager: Wager, advisor: Advisor) -> float:
    position, advisor = game.position, replace(advisor, rollout=None)
    if game.to_play:
        return advisor.plays(position, game.to_play, wager)[0].value
    if is_doubled(game):
        return sign_of(position) * min(advisor.cube(position, wager).take, DROP)
    return float(reports(advisor, [(position, wager)])["value"][0])
