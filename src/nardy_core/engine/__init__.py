"""The native engine: the compiled generator, the worker threads, games, evaluators and search.

Other packages reach it by cimport. It works without the GIL, knows neither numpy nor Position, and trusts its callers
to have checked their input.
"""
