"""The kernel's generator as every other module calls it: compiled once for each kind of CPU, and chosen on import.

The builds give the same results. NARDY_CPU names the one to use in place of the fastest.
"""

import os
from importlib import import_module

from nardy_core.engine.system cimport cpu_has_avx2

BUILDS = ("plain", "avx2") if cpu_has_avx2() else ("plain",)
BUILD = os.environ.get("NARDY_CPU") or BUILDS[len(BUILDS) - 1]

if BUILD not in BUILDS:
    raise ImportError(f"NARDY_CPU must be {' or '.join(BUILDS)} on this machine, not {BUILD!r}")
import_module(f"nardy_core.engine._generator_{BUILD}")
