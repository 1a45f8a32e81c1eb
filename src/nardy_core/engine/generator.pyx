"""The kernel's generator as every other module calls it: compiled for two kinds of CPU, and chosen on import."""

from importlib import import_module

from nardy_core.engine.cpu import PATH

import_module("nardy_core.engine._generator_" + ("avx2" if PATH.startswith("avx") else "plain"))
