"""The pickle of a Pool names the modules of its two classes, so those names must last."""

import sys

from nardy_core.bots.evaluating import games, pool


def keep_stored_names() -> None:
    sys.modules.update({"nardy_core.bots._games": games, "nardy_core.bots._pool": pool})
