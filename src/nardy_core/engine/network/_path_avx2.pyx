"""The networks' arithmetic for x86-64 with AVX2. setup.py picks the flags by the end of this name."""

from nardy_core.engine.network.routines cimport install_routines

install_routines()
