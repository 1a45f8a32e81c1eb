"""A pickle names the module of each class in it, so the names in a stored Summary must last."""

import sys

from nardy_core.records.analysis import glicko, summary


def keep_stored_names() -> None:
    sys.modules.update({"nardy_core.records._glicko": glicko, "nardy_core.records._summary": summary})
