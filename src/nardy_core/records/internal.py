"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.records._model import by_end_name, finding_phrase
from nardy_core.records._names import similar_names
from nardy_core.records._reading import transcripts_from
from nardy_core.records.analysis.fairness import SUSPECT
from nardy_core.records.replay.record import transcript_of
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing import wording as review_wording
from nardy_core.records.reviewing.page import Page
from nardy_core.records.reviewing.report import reviewed
from nardy_core.records.reviewing.reviewer import Method, ReviewedGame, Reviewer
from nardy_core.records.reviewing.sgf import SGF_OPENING
from nardy_core.records.reviewing.sgf.fit import one_match
from nardy_core.records.reviewing.sgf.scale import caveat as sgf_caveat
from nardy_core.records.reviewing.tally import Standings
from nardy_core.records.sources.files import files_under, is_input
from nardy_core.records.sources.outputs import being_written
from nardy_core.records.study.picking import in_games, is_analysis, picked

__all__ = [
    "SGF_OPENING",
    "SUSPECT",
    "Method",
    "Page",
    "ReviewedGame",
    "Reviewer",
    "Standings",
    "Transcript",
    "being_written",
    "by_end_name",
    "files_under",
    "finding_phrase",
    "in_games",
    "is_analysis",
    "is_input",
    "one_match",
    "picked",
    "review_wording",
    "reviewed",
    "sgf_caveat",
    "similar_names",
    "transcript_of",
    "transcripts_from",
]
