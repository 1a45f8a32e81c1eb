"""Game records: reading .mat, SGF, .xg and JSON Lines, checking and rating every play, and analysing in bulk."""

from nardy_core.records._errors import RecordError
from nardy_core.records._model import Finding, FindingKind, Turn
from nardy_core.records._reading import read
from nardy_core.records._selfplay import selfplay
from nardy_core.records._writing import write
from nardy_core.records.analysis.run import analyze, positions
from nardy_core.records.analysis.summary import Summary
from nardy_core.records.replay.record import Record
from nardy_core.records.reviewing.decision import Decision
from nardy_core.records.reviewing.report import Review, review
from nardy_core.records.study.exporting import export
from nardy_core.records.study.mistake import Mistake
from nardy_core.records.study.picking import mistakes

__all__ = [
    "Decision",
    "Finding",
    "FindingKind",
    "Mistake",
    "Record",
    "RecordError",
    "Review",
    "Summary",
    "Turn",
    "analyze",
    "export",
    "mistakes",
    "positions",
    "read",
    "review",
    "selfplay",
    "write",
]
