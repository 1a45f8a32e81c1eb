"""Importing this registers "Nardy-v0" with Gymnasium, for `make` and `make_vec`: an agent against a bot or itself.

An action is one step, as in `nardy_core.actions`, and `info["action_mask"]` marks the legal ones. The reward is the
points won, at the end, by the side that took the action. An illegal action ends the game as the worst loss would.
"""

from nardy_core._extras import needs_extra

with needs_extra("gymnasium"):
    import gymnasium

from nardy_core.adapters.gymnasium._single import NardyEnv
from nardy_core.adapters.gymnasium._vector import NardyVectorEnv

__all__ = ["NardyEnv", "NardyVectorEnv"]

gymnasium.register("Nardy-v0", f"{__name__}:NardyEnv", vector_entry_point=f"{__name__}:NardyVectorEnv")
