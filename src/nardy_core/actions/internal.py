"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.actions._meaning import checked_action, draft_after

__all__ = ["checked_action", "draft_after"]
