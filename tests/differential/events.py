"""Which rules decided a stage, and which rare things happened in it. Agreement on a rule never met proves nothing."""

from dataclasses import replace

import nardy_reference as reference
from nardy_reference import BLACK, Head, Stage, Walls, all_home


def _boards_with(stage, **changes):
    """The stage's results if its rule set were changed."""
    state = stage.state._replace(rules=replace(stage.rules, **changes))
    return Stage(state, None if state.owed else stage.dice[:2]).plays.boards


def of_stage(stage):
    """The rules without which the set of results would have been another."""
    yield from _walls(stage)
    yield from _head(stage)
    if not stage.is_double and stage.plays.orders == [(max(stage.dice),)]:
        by_the_smaller = stage.ends([(min(stage.dice),)], stage.banned + stage.to_open)
        if by_the_smaller - stage.plays.boards:
            yield "larger die"
    if stage.rules.sides_meet and 25 in stage.mine:
        yield "entry from the bar" if stage.plays.length else "no entry from the bar"


def _walls(stage):
    walls, plays = stage.rules.walls, stage.plays
    if walls is Walls.AT_EVERY_STEP:
        within_reach = any(len(wall.difference(stage.mine)) <= len(stage.dice) for wall in stage.banned)
        if within_reach and _boards_with(stage, walls=Walls.AT_THE_END) != plays.boards:
            yield "wall in passing"
    elif walls is Walls.AT_THE_END and stage.banned:
        unbanned = stage.best_plays(())
        if unbanned != plays:
            yield "wall"
        if unbanned.length > plays.length:
            yield "wall burns a die"
    elif walls is Walls.FEVGA:
        if stage.to_open and not stage.best_plays(stage.banned + stage.to_open).boards:
            yield "fevga: the ban lapses"
        elif stage.best_plays(stage.to_open) != plays:
            yield "fevga: starting quarter"
        elif stage.to_open and stage.best_plays(stage.banned) != plays:
            yield "fevga: wall before all 15"


def _head(stage):
    rules, on_the_head = stage.rules, stage.mine.count(24)
    if on_the_head < 13 or rules.head is Head.FREE:
        return
    most_to_leave = max(stage.left_the_head(mine) for mine, _ in stage.plays.boards)
    if rules.head is Head.AFTER_THE_RUNNER:
        if _boards_with(stage, head=Head.FREE) != stage.plays.boards:
            yield "fevga: the head waits for the runner"
    elif most_to_leave == 2:
        yield "two from the head"
        if stage.dice[0] in (1, 5):
            yield f"two from the head on {stage.dice[0]}-{stage.dice[0]}"
    elif (
        not rules.white_has_opening_doubles
        and _boards_with(stage, white_has_opening_doubles=True) != stage.plays.boards
    ):
        yield "sport: no exception for White"
    elif stage.state.owed and stage.head_allowance == 0:
        yield "the run has used its head allowance"


def of_play(stage, after, outcome):
    """The rare events of the play that led from the stage to the state `after`."""
    before, rules = stage.state, stage.rules
    mine = after.sides[before.turn]
    if after.owed and after.turn != before.turn:
        yield f"leftovers of {len(after.owed)}"
    if after.reroll:
        yield "re-roll"
    if before.inherited and stage.plays.length < len(stage.dice) and not outcome:
        yield "leftovers burn"
    if rules.leftovers and stage.is_double and not before.owed and not stage.plays.length:
        yield "unstarted double passes" if after.owed else "unstarted double burns"
    if before.progressing and stage.dice[0] < 6 and mine and all_home(mine):
        yield "extra die" if after.owed and after.turn == before.turn else "cancelled progression"
    if before.inherited and not mine:
        yield "last roll after inherited dice" if after.is_last_roll else "win on inherited dice"
    if before.is_last_roll:
        if outcome.kind == "draw":
            yield "last roll draws"
        elif outcome.kind == "oin" and len(before.sides[BLACK]) == rules.checkers:
            yield "last roll saves mars"
    if outcome and outcome.kind == "stalemate":
        yield "stalemate reached in play"


def of_house_rules(visit):
    """The house rules without which the stage, the result of one of its plays, or the start would have been another."""
    stage, rules = visit.stage, visit.stage.rules
    for house_rule in rules.house_rules:
        others = reference.rule_set("+".join([rules.base, *(name for name in rules.house_rules if name != house_rule)]))
        if house_rule in ("koks", "no-koks", "hypergammon"):
            ends = [child.state for child in visit.children]
            differs = any(reference.outcome(end) != reference.outcome(end._replace(rules=others)) for end in ends)
        elif house_rule == "nackgammon":
            differs = stage.state.sides == reference.start(rules.name).sides != reference.start(others.name).sides
        else:
            differs = Stage(stage.state._replace(rules=others), visit.roll).plays.boards != stage.plays.boards
        if differs:
            yield house_rule
