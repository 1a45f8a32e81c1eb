from typing import final

from nardy_core.table import Action

ACTIONS: dict[int, Action]

@final
class StakesJudge: ...
