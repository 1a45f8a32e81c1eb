"""What the operator of a server decides, and no request can: the weights, and how much work may be asked for."""

from dataclasses import dataclass

from nardy_core import NardyError, Position, batch
from nardy_core._language import phrase, refusal
from nardy_core.bots import Advisor, Bot, Network, WeightsError
from nardy_core.bots.internal import RolloutKind, judge_of

USUAL_MOST_DEPTH = 3
ROLLOUT_LIMITS = ("none", "truncated", "full")
USUAL_MOST_ROLLOUT = "truncated"
LEAST_DEPTH_LIMIT = _QUICK_DEPTH = Advisor().depth


@dataclass(frozen=True, slots=True)
class Host:
    networks: tuple[Network, ...] = ()
    most_depth: int = USUAL_MOST_DEPTH
    most_rollout: str = USUAL_MOST_ROLLOUT

    def bot_for(self, position: Position) -> Bot:
        """The first of the operator's networks that can judge this game, or else the shipped one."""
        for network in self.networks:
            try:
                judge_of(network, batch.pack([position]))
            except WeightsError:
                continue
            return network
        return "network"

    def allows(self, rollout: RolloutKind | None) -> bool:
        return ROLLOUT_LIMITS.index(rollout or "none") <= ROLLOUT_LIMITS.index(self.most_rollout)

    def require_allowed(self, depth: int, rollout: RolloutKind | None) -> None:
        if depth > self.most_depth:
            raise NardyError(
                refusal("depth_limit", "this server searches to depth {most} at most", most=self.most_depth)
            )
        if not self.allows(rollout):
            kind = phrase("full rollouts") if rollout == "full" else phrase("truncated rollouts")
            raise NardyError(refusal("rollout_limit", "this server does not allow {rollouts}", rollouts=kind))


def is_slow(depth: int, rollout: RolloutKind | None) -> bool:
    """Whether a decision takes more than some hundredths of a second."""
    return depth > _QUICK_DEPTH or rollout is not None
