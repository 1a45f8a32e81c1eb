"""One game a step at a time, for hosts that search a tree or seat two agents."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from nardy_core.position.packing cimport side_index
from nardy_core.position.objects cimport Position, new_position
from nardy_core.position.stages cimport dice_for
from nardy_core.actions.observations cimport observation_width, write_mask, write_observation
from nardy_core._arrays.views cimport View, view_of
from nardy_core.engine.decisions cimport open_decision
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.actions cimport ACTION_COUNT, allows, decision_t, take_action
from nardy_core.kernel.dice cimport dice_t, owes_dice
from nardy_core.kernel.drafts cimport finish_walk
from nardy_core.kernel.position cimport position_t

import numpy as np

from nardy_core.actions.internal import checked_action, draft_after
from nardy_core.errors import IllegalPlayError


@cython.final
cdef class Node:
    """A position, its dice once they are known, and the actions taken with them. Immutable."""

    cdef readonly Position position
    cdef readonly object outcome
    cdef readonly tuple dice
    cdef readonly tuple taken
    cdef decision_t decision

    def __cinit__(self, Position position not None, roll=None, taken=()):
        cdef Scratch scratch
        cdef dice_t dice
        self.position, self.outcome, self.taken = position, position.outcome(), tuple(taken)
        if self.outcome is None and (roll is not None or owes_dice(&position.packed)):
            dice_for(&position.packed, roll, &dice)
            scratch = borrow_scratch()
            open_decision(&self.decision, &position.packed, dice.large, dice.small, scratch.rows)
            self.dice = dice.large, dice.small
        for action in self.taken:
            if take_action(&self.decision, self.allowed(action)):
                raise IllegalPlayError("the actions are a whole play, not a half-made one")

    cdef int allowed(self, object action) except -1:
        cdef int number = checked_action(action)
        if allows(&self.decision, number):
            return number
        if self.decision.legal:
            draft_after(self.position, self.dice, (*self.taken, number))
        raise IllegalPlayError("no action is due: the game is over, or the dice are yet to be rolled")

    def after(self, action):
        """The next node. If the action makes the play whole, a roll is due there unless dice are owed."""
        cdef decision_t decision = self.decision
        cdef int number = self.allowed(action)
        cdef position_t child
        if take_action(&decision, number):
            child = finish_walk(&decision.stage, &decision.walk)
            return Node(new_position(&child))
        cdef Node node = Node(self.position)
        node.dice, node.taken, node.decision = self.dice, (*self.taken, number), decision
        return node

    def legal_actions(self):
        cdef uint32_t action
        return [action for action in range(<uint32_t>ACTION_COUNT) if allows(&self.decision, action)]

    def mask(self):
        cdef View out = view_of(np.empty(ACTION_COUNT, np.int8))
        write_mask(self.decision.legal, <uint8_t*>out.at.data)
        return out.array

    def observe(self, side):
        cdef View out = view_of(np.empty(observation_width(&self.position.packed), np.float32))
        write_observation(&self.position.packed, &self.decision, side_index(side), <float*>out.at.data)
        return out.array

    def __reduce__(self):
        return Node, (self.position, None if self.position.owed else self.dice, self.taken)

    def __deepcopy__(self, memo):
        return self
