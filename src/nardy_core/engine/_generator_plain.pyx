"""The generator for any CPU."""

from nardy_core.engine.routines cimport install_routines

install_routines()
