from nardy_core._values import Roll

ROLL_CHANCES: dict[Roll, float]
"""The 21 rolls, with the larger die first, from 1-1 and 2-1 up to 6-6."""
