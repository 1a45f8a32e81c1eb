"""What exporters do that a table would refuse. Each habit is named here, and the replay asks for it by name."""

from enum import Flag, auto


class Leniency(Flag):
    UNWRITTEN_PLAYS = auto()
    """A pass or a forced play is left out, with or without its roll."""
    LOOSE_NOTATION = auto()
    """A star stands where nothing is hit, `0/0` for a die that is not used, or `Cannot Move` for a pass."""
    SPARE_ROLLS = auto()
    """Dice are thrown after the end of the game."""
    LOST_TURNS = auto()
    """A double out of turn shows that a turn is lost, and not that the player broke a rule."""
    ABANDONED_PLAY = auto()
    """The loser gives up part-way through the last play."""
    HIDDEN_BEAR_OFF = auto()
    """The winner's last play is left out, or written `???`."""
    ANSWERED_BEAVERS = auto()
    """A beaver is written as a second double, and is taken, dropped or doubled once more."""
    UNWRITTEN_AUTOMATIC_DOUBLES = auto()
    """In money play, only the first offer shows that the cube began above 1."""
    CAPPED_POINTS = auto()
    """A win of the match is written as its length, or as the points that were still needed."""
    UNKEPT_SCORE = auto()
    """Every game of a money session begins at 0-0."""
    RESULT_IN_ANY_COLUMN = auto()
    """The result stands at the margin or in whichever cell is free, so its column need not be the winner's."""
    RESIGNED_IN_FULL = auto()
    """A resigned mars is paid as one, also under the Jacoby rule."""


NO_LENIENCY = Leniency(0)
EVERY_LENIENCY = ~NO_LENIENCY
# For the formats that name the winner.
USUAL_LENIENCIES = ~Leniency.RESULT_IN_ANY_COLUMN
