"""Reads the .mat format, as its many exporters write it. It is compiled because a real game is short."""

from nardy_core.records.formats.mat.header cimport Header
from nardy_core.records.formats.mat.names cimport players_of
from nardy_core.records.formats.mat.scan cimport Section, read_rows, sections
from nardy_core.records.formats.piece cimport Piece
from nardy_core.records.replay.transcript cimport Transcript
from nardy_core.records.replay.script cimport DECLARED, Script

import re
from dataclasses import replace

from nardy_core.records._errors import RecordError
from nardy_core.records.formats.mat.boards import NACKGAMMON, is_nackgammon_start
from nardy_core.records.formats.terms import with_house_rules
from nardy_core.records.replay.dice_check import add_lot
from nardy_core.records.replay.edits import new_board

_FIRST_ROW = re.compile(rb"(?:^[ \t]*+[^\s;].*\n\s*?)?^[ \t]*+1\)[ \t]++[1-6][1-6]:", re.MULTILINE)


def read_mat(Piece piece not None, Script script not None, rules):
    cdef bytes text
    cdef list games
    cdef Section game
    cdef Header header
    cdef Py_ssize_t start
    cdef Transcript record
    text, first_line = piece.in_context()
    games = sections(text, first_line)
    if not games and piece.is_first and (row := _FIRST_ROW.search(text)):
        # One game may be exported without a `Game` line. Its rows keep their line numbers.
        text = text[: row.start()] + b"Game 1\n" + text[row.start() :]
        games = sections(text, first_line - 1)
    heading = names = None
    for game in games:
        try:
            header = None
            if game.opens_match or game is games[0]:
                heading, header = None, Header(text[game.start : game.body])
                tagged = header.players
                heading = header.heading(piece.file, rules)
            elif game.has_header:
                header = Header(text[game.start : game.body])
                tagged = header.players if header.players != (None, None) else tagged
            if heading is None:
                yield RecordError("", game.line)  # Its match has been refused already.
                continue
            if header is not None or game.names != names:
                names, players = game.names, players_of(game.names, tagged)
            start = script.begin_game()
            if header is not None and header.is_about_the_game:
                record = read_special_game(heading, header, script, text, game, players)
            else:
                read_rows(script, text, game)
                record = Transcript.__new__(
                    Transcript, heading, script, start, game.line or 1, game.number, players, game.score
                )
            if record.stop > record.start and script.entries[record.start].act == DECLARED:
                read_marker(record, game.opens_match or game is games[0])
            if game is games[len(games) - 1] and piece.is_last:
                record.is_last, record.is_cut_off = True, text[game.end - 1] != c"\n"
            yield record
        except RecordError as error:
            yield RecordError(str(error), error.line or game.line)


cdef int read_marker(Transcript record, bint opens_match) except -1:
    """DailyGammon has no tag for Nackgammon. It writes a first illegal play that leaves that game's start."""
    cdef Script script = record.script
    readings, heading = script.notes[script.entries[record.start].value], record.heading
    if readings and is_nackgammon_start(readings[0]):
        script.replace_with_edit(record.start, new_board(readings[0]))
        if opens_match:
            heading.settings = replace(heading.settings, rules=with_house_rules(NACKGAMMON, heading.settings.rules))
            heading.may_be_long = False
    return 0


cdef Transcript read_special_game(heading, Header header, Script script, bytes text, Section game, players):
    """One with a header of its own, which sets it up or gives the seed of its dice."""
    cdef Transcript record
    start, line, seed = len(script), game.line or 1, header.dice_seed()
    for edit in header.edits():
        script.add_edit(edit, line)
    if seed is not None:
        add_lot(script, seed, header.terms.get("openingroll"), game.line)
    read_rows(script, text, game)
    record = Transcript(heading, script, start, line, game.number, players, game.score, header.unassigned_win())
    record.noted, record.crawford = header.noted_findings(), header.is_on("crawfordgame") or None
    record.is_settled = header.is_on("settled")
    if seed:
        record.dice_seed, record.dice_hash = seed, header.terms.get("diceseedhash") or None
    return record
