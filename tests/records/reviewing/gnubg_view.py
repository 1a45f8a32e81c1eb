"""What GNU Backgammon makes of an SGF file, asked through its own Python."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from gnubg_program import run_gnubg

_SCRIPT = """
import json, gnubg
gnubg.command('load match "{folder}/match.sgf"')
match = gnubg.match(analysis=1, boards=1, statistics=1, verbose=1)
gnubg.command('export match text "{folder}/match.txt"')
with open("{folder}/match.json", "w") as file:
    json.dump(match, file)
"""
SEATS = "XO"


def opened(sgf):
    """The match as the program holds it, and as it prints it."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "match.sgf").write_text(sgf, encoding="utf-8")
        (folder / "script.py").write_text(_SCRIPT.format(folder=folder.as_posix()), encoding="utf-8")
        run_gnubg(f'set display off\nload python "{folder / "script.py"}"\n')
        pages = [page.read_text(encoding="utf-8", errors="replace") for page in sorted(folder.glob("match*.txt"))]
        return json.loads((folder / "match.json").read_text(encoding="utf-8")), "".join(pages)


def printed_cube_values(text):
    """No double and take, for each cube analysis."""
    blocks = re.findall(r"Cubeful equities:\n((?:\d\..*\n){3})", text)
    rows = (r"No (?:re)?double", r"(?:Red|D)ouble, (?:take|beaver)")
    return [tuple(float(re.search(rf"{row} +(\S+)", block)[1]) for row in rows) for block in blocks]


def totals(match, seat):
    stats = match["stats"][SEATS[seat]]
    moves, cube = stats["moves"], stats["cube"]
    return {
        "plays": moves["unforced-moves"],
        "loss of plays": moves["error-skill"],
        "marks": [moves["marked"][grade] for grade in ("doubtful", "bad", "very bad")],
        "cube decisions": cube["close-cube"],
        "loss of cube": sum(loss for key, loss in cube.items() if key.startswith("err-") and key.endswith("-skill")),
        "luck": stats["dice"]["luck"],
    }


def totals_of_review(player):
    checker, cube = player["checker"], player["cube"]
    return {
        "plays": checker["decisions"],
        "loss of plays": checker["loss"],
        "marks": [checker[grade] for grade in ("doubtful", "bad", "very_bad")],
        "cube decisions": cube["decisions"],
        "loss of cube": cube["loss"],
        "luck": player["luck"]["total"],
    }
