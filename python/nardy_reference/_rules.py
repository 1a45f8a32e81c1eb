"""The ten rule sets, each told by how it differs from classic long nardy."""

from dataclasses import dataclass
from enum import Enum, auto


class Head(Enum):
    """How many checkers may leave the head."""

    ONE_A_STAGE = auto()
    ONE_A_RUN = auto()  # A run is a roll with its progression, or one batch of leftovers.
    AFTER_THE_RUNNER = auto()  # Any number, once the first has passed the opponent's head.
    FREE = auto()


class Walls(Enum):
    """Which walls are banned, and when."""

    AT_THE_END = auto()
    AT_EVERY_STEP = auto()
    FEVGA = auto()
    FREE = auto()


class InsideHome(Enum):
    """When a checker may step from one home point to another."""

    ALWAYS = auto()
    UNTIL_ALL_ARE_HOME = auto()
    NEVER = auto()


@dataclass(frozen=True)
class Rules:
    """One rule set, with its house rules if it has any. The defaults are those of classic long nardy."""

    name: str
    start: str = "24:15"
    checkers: int = 15
    sides_meet: bool = False  # Backgammon: opposite directions, hits and the bar.
    koks: bool = False
    head: Head = Head.ONE_A_STAGE
    opening_doubles: tuple[int, ...] = (3, 4, 6)  # On a side's first roll these let two leave the head.
    white_has_opening_doubles: bool = True
    fives_answer_threes: bool = False  # So does 5-5, against the board that an opening 3-3 can leave.
    walls: Walls = Walls.AT_THE_END
    walls_wait_for_home: bool = False  # A checker ahead of a wall does not excuse it until that checker is home.
    exact_bear_off: bool = False
    inside_home: InsideHome = InsideHome.ALWAYS
    reroll: bool = False
    progression: bool = False
    extra_die: bool = False  # One more die of the progression, if the last checker came home on the last step.
    leftovers: bool = False
    ordinary_rolls: int = 0  # A side's first rolls, which have neither progression nor leftovers.
    unstarted_double_burns: bool = False

    @property
    def base(self) -> str:
        """The name without the house rules."""
        return self.name.split("+")[0]

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The names of the house rules, in alphabetical order."""
        return tuple(self.name.split("+")[1:])


_TABLE = (
    Rules("classic", fives_answer_threes=True),
    Rules("sport", walls=Walls.AT_EVERY_STEP, white_has_opening_doubles=False),
    Rules("tbilisi", start="24:4,6:11", head=Head.FREE),
    Rules("gulbar", reroll=True, leftovers=True),
    Rules("khachapuri", start="24:4,6:11", head=Head.FREE, reroll=True, leftovers=True),
    Rules(
        "crazy",
        fives_answer_threes=True,
        exact_bear_off=True,
        inside_home=InsideHome.NEVER,
        progression=True,
        leftovers=True,
        ordinary_rolls=5,
        unstarted_double_burns=True,
    ),
    Rules(
        "crazy-gulbar",
        head=Head.ONE_A_RUN,
        opening_doubles=(1, 3, 4, 6),
        exact_bear_off=True,
        inside_home=InsideHome.UNTIL_ALL_ARE_HOME,
        progression=True,
        extra_die=True,
        leftovers=True,
    ),
    Rules("fevga", head=Head.AFTER_THE_RUNNER, walls=Walls.FEVGA),
    Rules(
        "giul",
        head=Head.AFTER_THE_RUNNER,
        walls=Walls.FEVGA,
        progression=True,
        leftovers=True,
        unstarted_double_burns=True,
    ),
    Rules("short", start="24:2,13:5,8:3,6:5", sides_meet=True, koks=True, head=Head.FREE, walls=Walls.FREE),
)

RULE_SETS = {rules.name: rules for rules in _TABLE}
