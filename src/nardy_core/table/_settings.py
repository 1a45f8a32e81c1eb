"""What the players agree on before a game."""

from dataclasses import KW_ONLY, dataclass

from nardy_core import Ending, rule_set
from nardy_core._integers import checked_integer
from nardy_core._language import refusal
from nardy_core.table._checks import flag, one_of
from nardy_core.table._errors import SettingsError

_USUAL_CUBE_LIMIT = 64
_LARGEST_CUBE_LIMIT = 2**30
NO_CUBE_IN_GIVEAWAY = refusal("cube_in_giveaway", "giveaway is played without a cube")


@dataclass(frozen=True, slots=True)
class Settings:
    """The terms of a game. Terms that contradict each other raise SettingsError.

    Where a table wants settings, the name of a rule set gives the defaults.
    """

    rules: str = "classic"
    """A rule set, with any house rules."""
    _: KW_ONLY
    ending: str = "normal"
    """It is "normal", "draw" or "giveaway". Giveaway has no cube, no mars and no stake per checker."""
    stake: str = "win"
    """What is paid for: a "win", or each "checker" that the loser has not borne off."""
    mars: bool | None = None
    """Whether mars and koks count extra. None: yes, wherever they can."""
    cube: bool = False
    """Whether the doubling cube is used, which any rule set allows."""
    cube_limit: int = _USUAL_CUBE_LIMIT
    """The cube's highest value, a power of two. It is 64 by default."""
    beavers: bool = False
    """Whether a taker may redouble at once, in money play."""
    jacoby: bool = False
    """Whether mars and koks count one point until a double has been offered, in money play."""
    automatic_doubles: int = 0
    """How many tied lots may double the cube, in money play."""
    opens_with_lot: bool | None = None
    """Whether White plays the dice of the lot. None: as the rule set has it."""

    def __post_init__(self) -> None:
        for name in ("cube", "beavers", "jacoby"):
            flag(name, getattr(self, name))
        for name in ("mars", "opens_with_lot"):
            flag(name, getattr(self, name), optional=True)
        checked = {
            "rules": rule_set(self.rules).name,
            "ending": str(one_of("ending", self.ending, tuple(Ending))),
            "stake": one_of("stake", self.stake, ("win", "checker")),
            "cube_limit": checked_integer(self.cube_limit, "cube_limit", 2, _LARGEST_CUBE_LIMIT, error=SettingsError),
            "automatic_doubles": checked_integer(self.automatic_doubles, "automatic_doubles", 0, error=SettingsError),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        self._refuse_contradictions()

    def _refuse_contradictions(self) -> None:
        giveaway, per_checker = self.ending == Ending.GIVEAWAY, self.stake == "checker"
        contradictions = (
            (self.cube_limit.bit_count() != 1, f"cube_limit must be a power of two, not {self.cube_limit}"),
            (giveaway and self.cube, NO_CUBE_IN_GIVEAWAY),
            (
                giveaway and self.mars,
                refusal("mars_in_giveaway", "giveaway is always worth one point, so mars cannot count"),
            ),
            (
                giveaway and per_checker,
                refusal(
                    "checker_stake_in_giveaway", "giveaway is always worth one point, so it has no stake per checker"
                ),
            ),
            (
                per_checker and self.cube,
                refusal("cube_with_checker_stake", "a stake per checker is played without a cube"),
            ),
            (
                per_checker and self.mars,
                refusal("mars_with_checker_stake", "a stake per checker has no multiplier for mars"),
            ),
            (self.beavers and not self.cube, refusal("needs_cube", "beavers need a cube")),
            (self.jacoby and not self.cube, refusal("needs_cube", "the Jacoby rule needs a cube")),
            (self.automatic_doubles and not self.cube, refusal("needs_cube", "automatic doubles need a cube")),
            (self.cube_limit != _USUAL_CUBE_LIMIT and not self.cube, refusal("needs_cube", "cube_limit needs a cube")),
            (self.beavers and self.cube_limit < 4, refusal("cube_limit", "beavers need a cube_limit of 4 or more")),
            (self.jacoby and not self.counts_mars, refusal("needs_mars", "the Jacoby rule needs mars to count")),
        )
        for holds, message in contradictions:
            if holds:
                raise SettingsError(message)

    @property
    def counts_mars(self) -> bool:
        """`mars`, with its default worked out."""
        return self.mars is not False and self.stake == "win" and self.ending != Ending.GIVEAWAY

    @property
    def plays_lot(self) -> bool:
        """`opens_with_lot`, with its default worked out."""
        return rule_set(self.rules).opens_with_lot if self.opens_with_lot is None else self.opens_with_lot


def as_settings(settings: Settings | str) -> Settings:
    """The name of a rule set stands for its default settings."""
    return settings if isinstance(settings, Settings) else Settings(settings)
