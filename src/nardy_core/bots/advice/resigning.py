"""When the computer gives up, and when it lets the opponent."""

from nardy_core import OutcomeKind, Side, batch
from nardy_core.bots import bearoff
from nardy_core.bots.advice.appraising import appraise
from nardy_core.bots.advice.cube_decision import DROP, decide
from nardy_core.bots.advice.ranking import rank_for, sign_of
from nardy_core.bots.advice.wager import Stakes, payoffs, stakes_of
from nardy_core.bots.evaluating.evaluators import Bot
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


def accepts(table: Game | Match, bot: Bot, depth: int) -> bool:
    """Whether the resignation on offer gives at least what playing on is worth."""
    game = latest_game(table)
    assert game.actor is not None
    assert game.resignation
    if game.resignation == game.concessions(1 - game.actor)[-1]:
        return True
    stakes, side = stakes_of(game.position, table), Side(game.actor != game.white)
    offered = payoffs(stakes)[0][3 * side + CONCESSIONS.index(game.resignation)]
    whites_gain = offered - _whites_value(game, stakes, bot, depth)
    return (whites_gain if side == Side.WHITE else -whites_gain) >= -_NOT_WORTH_PLAYING_FOR


def _whites_value(game: Game, stakes: Stakes, bot: Bot, depth: int) -> float:
    position = game.position
    if game.to_play:
        _, order, values, _ = rank_for(stakes, position, game.to_play, bot, depth, prune=True)
        return float(values[order[0]])
    if is_doubled(game):
        return sign_of(position) * min(decide(position, stakes, bot, depth).take, DROP)
    return float(appraise(stakes.evaluator(bot), batch.pack([position]), depth)["value"][0])
