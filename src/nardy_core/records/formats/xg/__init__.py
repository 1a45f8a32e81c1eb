"""eXtreme Gammon's own files.

The reader follows the published layout. It takes the plays, the cube, set-up positions, the boards of illegal plays and
the header's tags. A game that the players settled counts as a resignation, for the points that they agreed on.
"""
