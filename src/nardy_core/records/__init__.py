"""Game records: reading .mat, SGF, .xg and JSON Lines, checking every play, and analysing them in bulk."""

from nardy_core.records._errors import RecordError
from nardy_core.records._model import Finding, FindingKind, Turn
from nardy_core.records._reading import read
from nardy_core.records._selfplay import selfplay
from nardy_core.records._stored_names import keep_stored_names
from nardy_core.records._writing import write
from nardy_core.records.analysis.run import analyze, positions
from nardy_core.records.analysis.summary import Summary
from nardy_core.records.replay.record import Record

__all__ = [
    "Finding",
    "FindingKind",
    "Record",
    "RecordError",
    "Summary",
    "Turn",
    "analyze",
    "positions",
    "read",
    "selfplay",
    "write",
]

keep_stored_names()
