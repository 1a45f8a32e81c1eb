"""Game records: reading .mat, SGF, .xg and JSON Lines, checking and rating every play, and analysing in bulk."""

from nardy_core.records._errors import RecordError
from nardy_core.records._model import Finding, FindingKind, Turn
from nardy_core.records._reading import read
from nardy_core.records._selfplay import selfplay
from nardy_core.records._writing import write
from nardy_core.records.analysis.review.decision import Decision
from nardy_core.records.analysis.review.report import Review, review
from nardy_core.records.analysis.run import analyze, positions
from nardy_core.records.analysis.summary import Summary
from nardy_core.records.replay.record import Record

__all__ = [
    "Decision",
    "Finding",
    "FindingKind",
    "Record",
    "RecordError",
    "Review",
    "Summary",
    "Turn",
    "analyze",
    "positions",
    "read",
    "review",
    "selfplay",
    "write",
]
