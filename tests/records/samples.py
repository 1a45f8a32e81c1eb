"""Small records for the tests, and ways to compare what was read."""

from pathlib import Path
from tempfile import TemporaryDirectory

from gnubg_program import run_gnubg
from nardy_core import records

MATCH = """\
; [Site "Club"]
; [Player 1 "north"]
; [Player 2 "south"]
; [Variation "Backgammon"]
; [Crawford "On"]

 5 point match

 Game 1
 north : 0                       south : 0
  1) 31: 8/5 6/5                 64: 24/18 13/9
  2) 61: 13/7* 8/7               43: 25/22 13/9
  3) 41: 24/23 13/9              21: 24/22 6/5
  4)  Doubles => 2                Takes
  5) 66: 24/18 13/7 13/7 8/2      Doubles => 4
  6)  Drops                       Wins 2 points

 Game 2
 north : 0                       south : 2
  1)                             65: 24/18 18/13
  2) 42: 8/4 6/4                 33: 8/5 8/5 6/3 6/3
  3)  Doubles => 2                Drops
      Wins 1 point
"""

SGF = """\
(;FF[4]GM[6]CA[UTF-8]AP[GNU Backgammon:1.07]MI[length:5][game:0][ws:0][bs:0]PW[north]PB[south]RU[Crawford]RE[B+2]
;W[31hefe];B[64aglp]
;W[61mghg];B[43yclp]
;W[41xwmi];B[21acst]
;W[double];B[take]
;W[66xrmgmghb];B[double];W[drop])
(;FF[4]GM[6]CA[UTF-8]AP[GNU Backgammon:1.07]MI[length:5][game:1][ws:0][bs:2]PW[north]PB[south]RU[Crawford]RE[W+1]
;B[65aggl];W[42hdfd];B[33qtqtsvsv];W[double];B[drop])
"""

OPENING_ROW = ("31: 8/5 6/5", "64: 24/18 13/9")


def game_text(*rows, header=" 0 point match", score=(0, 0)):
    """One game whose first row is line 5. A row is its two cells."""
    lines = [f"{number:3}) {left:30}{right}".rstrip() for number, (left, right) in enumerate(rows, 1)]
    return "\n".join([header, "", " Game 1", f" north : {score[0]:<26}south : {score[1]}", *lines, ""])


def facts(games):
    """All that must not depend on how a record is spelled."""
    return [
        (
            (game.number, game.players, game.rules, game.score, game.white, game.rolls, game.checked),
            (game.kind, game.result, game.written_result),
            [(turn.seat, sorted(turn.roll or ()), turn.legal, turn.after) for turn in game.turns()],
            sorted(finding.kind for finding in game.findings),
        )
        for game in games
    ]


def found(games):
    return [(finding.line, finding.kind) for game in games for finding in game.findings]


def unreadable(*paths):
    """The messages of an analysis that name unreadable files, and how many games it read all the same."""
    summary = records.analyze(paths)
    return [finding.message for finding in summary.findings if finding.kind == "unreadable"], summary.games


def gnubg(*commands):
    return run_gnubg("\n".join(["set display off", "set confirm new off", *commands, ""]))


def converted(games, name):
    with TemporaryDirectory() as folder:
        records.write(games, Path(folder, name))
        return list(records.read(Path(folder, name)))


def kept_by_conversion(games):
    """Through each format, and then through the other."""

    def kept(games):
        # A .mat file always has a score, and a result wherever one is known.
        return [
            (heading[:3], heading[4:], outcome[:2], *rest, game.winner, game.points, game.match_length)
            for game, (heading, outcome, *rest) in zip(games, facts(games), strict=True)
        ]

    for names in (("a.mat", "b.jsonl"), ("a.jsonl", "b.mat")):
        copies = games
        for name in names:
            copies = converted(copies, name)
            assert kept(copies) == kept(games), name
    return True
