"""The networks' arithmetic in plain C, for any CPU."""

from nardy_core.engine.network.routines cimport install_routines

install_routines()
