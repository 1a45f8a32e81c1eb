"""The networks' arithmetic for 64-bit Arm. setup.py picks the flags by the end of this name."""

from nardy_core.engine.network.routines cimport install_routines

install_routines()
