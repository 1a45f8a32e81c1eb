"""Any sequence of actions, allowed or not, at a table of any rule set and settings."""

import json

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from nardy_core import OFF, RULE_SETS, Side
from nardy_core.table import (
    Action,
    DeckDice,
    GivenDice,
    IllegalActionError,
    Match,
    SeededDice,
    Settings,
    VerifiableDice,
    dumps,
    loads,
    view,
)

SEATS = st.sampled_from([0, 1])
CHOICES = st.integers(0, 10**6)
DICE = (
    SeededDice,
    DeckDice,
    lambda seed: VerifiableDice(seed.to_bytes(32), match_key=seed.to_bytes(32, "little")),
    lambda seed: GivenDice([(seed % 6 + 1, 3), (5, 5)]),
)


@st.composite
def matches(draw, rules):
    ending = draw(st.sampled_from(["normal", "draw", "giveaway"]))
    length = draw(st.sampled_from([0, 0, 1, 3, 7]))
    terms = {"ending": ending, "opens_with_lot": draw(st.none() | st.booleans())}
    stakes = "plain" if ending == "giveaway" else draw(st.sampled_from(["cube", "cube", "plain", "checker"]))
    if stakes == "checker":
        terms["stake"] = "checker"
    elif ending != "giveaway":
        terms["mars"] = draw(st.sampled_from([None, True, False]))
    if stakes == "cube":
        terms |= {"cube": True, "cube_limit": draw(st.sampled_from([64, 4, 8]))}
    if stakes == "cube" and not length:
        terms |= {"beavers": draw(st.booleans()), "automatic_doubles": draw(st.integers(0, 2))}
        terms["jacoby"] = terms["mars"] is not False and draw(st.booleans())
    return Match(
        Settings(rules, **terms),
        length=length,
        crawford=draw(st.sampled_from([None, False])),
        colours=draw(st.sampled_from([None, "lot"])),
        dice=draw(st.sampled_from(DICE))(draw(CHOICES)),
    )


def act(game, action, seat, choice, *, by_hand):
    """Take an action, with the argument that it needs picked by `choice`."""
    options = {
        Action.PLAY: lambda: game.plays() or ["pass"],
        Action.STEP: lambda: (game.draft and game.draft.next_steps) or ["24/23"],
        Action.RESIGN: lambda: game.concessions(seat),
    }.get(action, list)()
    arguments = [options[choice % len(options)]] if options else []
    if by_hand and action in (Action.ROLL, Action.THROW_LOT):
        arguments = [(choice % 6 + 1, choice // 6 % 6 + 1)]
    getattr(game, action)(*arguments, seat=seat)


def points_from_history(game):
    """The points of a finished game, worked out again from its events and its last board alone."""
    terms, result, actions = game.settings, game.result, [event.action for event in game.history]
    if result.winner is None:
        return 0
    if terms.stake == "checker":
        loser = Side.BLACK if result.winner == (game.white or 0) else Side.WHITE
        return max(1, sum(game.position.checkers(loser).values()))
    ties = sum(event.action is Action.THROW_LOT and event.roll[0] == event.roll[1] for event in game.history)
    doublings = min(ties, terms.automatic_doubles) + actions.count(Action.TAKE) + 2 * actions.count(Action.BEAVER)
    assert 2**doublings <= terms.cube_limit
    counts = terms.mars is not False and not (terms.jacoby and Action.DOUBLE not in actions)
    return 2**doublings * ({"mars": 2, "koks": 3}.get(result.kind, 1) if counts else 1)


class Table(RuleBasedStateMachine):
    def __init__(self, rules):
        super().__init__()
        self.rule_set = rules

    @initialize(data=st.data())
    def sit_down(self, data):
        self.match = data.draw(matches(self.rule_set))

    def act(self, action, seat, choice):
        game = self.match.game
        by_hand = isinstance(game._dice, GivenDice) and game._now.throws >= len(game._dice.rolls)
        act(game, action, seat, choice, by_hand=by_hand)

    @rule(moves=st.sampled_from([1, 2, 5, 40, 5000]), choice=CHOICES)
    def play_on(self, moves, choice):
        game = self.match.game
        for _ in range(moves):
            if game.result:
                break
            choice = (choice * 1103515245 + 12345) % 2**31
            self.act(game.actions()[0], game.actor, choice >> 8)

    @precondition(lambda self: not self.match.game.result)
    @rule(pick=CHOICES, choice=CHOICES)
    def an_allowed_action_is_undone_and_done_again(self, pick, choice):
        game = self.match.game
        allowed = [action for action in game.actions() if action is not Action.FORFEIT]
        action, before = allowed[pick % len(allowed)], view(self.match)
        self.act(action, game.actor, choice)
        after = view(self.match)
        assert after != before
        if game.can_undo and not before["steps"]:
            game.undo()
            assert view(self.match) == before
            self.act(action, game.actor, choice)
            assert view(self.match) == after

    @precondition(lambda self: Action.DOUBLE in self.match.game.actions())
    @rule(choice=CHOICES)
    def double_and_answer(self, choice):
        game, doubler = self.match.game, self.match.game.actor
        assert game.cube.owner in (None, doubler)
        game.double()
        answers = game.actions()[:-1]
        self.act(answers[choice % len(answers)], 1 - doubler, choice)
        assert (game.result.winner if game.result else 1 - game.cube.owner) == doubler

    @rule(seat=SEATS, choice=CHOICES)
    def what_is_not_allowed_says_what_is_due_and_changes_nothing(self, seat, choice):
        game, before = self.match.game, (view(self.match), dumps(self.match))
        for action in set(Action) - set(game.actions(seat)):
            with pytest.raises(IllegalActionError) as refusal:
                self.act(action, seat, choice)
            assert game.status in str(refusal.value)
        assert (view(self.match), dumps(self.match)) == before

    @rule(seat=SEATS, action=st.sampled_from([Action.RESIGN, Action.RESIGN, Action.FORFEIT]), choice=CHOICES)
    def give_up(self, seat, action, choice):
        if action in self.match.game.actions(seat):
            self.act(action, seat, choice)

    @precondition(lambda self: self.match.game.can_undo)
    @rule()
    def undo(self):
        self.match.game.undo()

    @precondition(lambda self: self.match.game.result and not self.match.is_over)
    @rule()
    def next_game(self):
        self.match.next_game()

    @rule(choice=CHOICES)
    def a_saved_match_goes_on_the_same(self, choice):
        tables = self.match, loads(dumps(self.match))
        assert view(tables[0]) == view(tables[1])
        for self.match in tables:
            self.play_on(4, choice)
        assert dumps(tables[0]) == dumps(tables[1])

    @invariant()
    def checkers_are_conserved(self):
        game = self.match.game
        for side in Side:
            assert sum(game.position.checkers(side).values()) + game.position.borne_off(side) == 15
        if draft := game.draft:
            side = game.position.turn
            off = game.position.borne_off(side) + sum(step.target == OFF for step in draft.steps)
            assert sum(draft.checkers(side).values()) + off == 15

    @invariant()
    def somebody_can_act_until_the_end(self):
        game = self.match.game
        assert bool(game.actions()) != bool(game.result)
        assert json.loads(json.dumps(view(self.match))) == view(self.match)

    @invariant()
    def the_points_are_right(self):
        match, score, reached = self.match, [0, 0], False
        for game in match.games:
            needs_one = match.length > 1 and match.length - 1 in score
            assert game.is_crawford == (match.crawford and needs_one and not reached)
            reached |= needs_one
            if game.result:
                assert game.result.points == points_from_history(game)
                score[game.result.winner or 0] += game.result.points
        assert match.score == tuple(score)
        assert match.is_over == (0 < match.length <= max(score))


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
def test_any_sequence_of_actions(rules):
    limits = settings(max_examples=20, stateful_step_count=30, deadline=None, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Table(rules), settings=limits)
