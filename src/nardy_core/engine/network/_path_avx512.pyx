"""The networks' arithmetic for x86-64 with AVX-512 VNNI. setup.py picks the flags by the end of this name."""

from nardy_core.engine.network.routines cimport install_routines

install_routines()
