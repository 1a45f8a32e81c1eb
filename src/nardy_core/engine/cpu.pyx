"""Which of the builds for particular CPUs this process uses. Each is called a path, and all give the same results.

NARDY_CPU names the one to use in place of the fastest.
"""

import os

from nardy_core.engine.system cimport cpu_has_avx2, cpu_has_avx512, cpu_has_neon

PATHS = ("plain",) + ("avx2",) * cpu_has_avx2() + ("avx512",) * cpu_has_avx512() + ("neon",) * cpu_has_neon()
PATH = os.environ.get("NARDY_CPU") or PATHS[len(PATHS) - 1]

if PATH not in PATHS:
    raise ImportError(f"NARDY_CPU must be {' or '.join(PATHS)} on this machine, not {PATH!r}")
