""".mat files, in each encoding and wrapping."""

import gzip
import io
import zipfile

from fuzz.inputs import mutate_parts
from fuzz.record_checks import check_file
from nardy_core import records

# Reading takes time by the line, and most of what can go wrong needs only a few.
USUAL_LENGTH = 128

_TAGS = {
    "Variation": "Long Narde",
    "Site": "BackgammonGalaxy",
    "Crawford": "Off",
    "Jacoby": "On",
    "Beaver": "On",
    "CubeLimit": "2",
    "Player 1": "right",
    "Dice Formula": "narde-hmac-sha256-v1",
    "Dice Seed Hash": "0" * 64,
    "Dice Seed": "ab" * 32,
    "Opening Dice": "carried",
    "Opening Roll": "6-3",
}
WORDS = [
    *(f'; [{name} "{value}"]\n' for name, value in _TAGS.items()),
    *(
        " Doubles => 2",
        " Beavers => 4",
        " Takes",
        " Drops",
        " Resigns",
        " Wins 2 points",
        " and the match",
        " Losses 1",
    ),
    *("Cannot Move", "????", "Illegal play (", "\n Game 2\n", " 16 point match\n", ";Game type: ", ",1658 : 0"),
    *(" 66: ", "bar/", "/off", "*", "(4)", "\r\n", "\ufeff", "4294967296", "99999999", "٣", "²"),
]

_MATCH = """; [Site "club"]
 3 point match

 Game 1
 Игрок 1 : 0                        right : 0
  1) 31: 8/5 6/5                    64: 24/14
  2) 22: 13/11*(2) 6/4(2)           55: Cannot Move
  3)  Doubles => 2                   Drops
      Wins 1 point

 Game 2
 Игрок 1 : 1                        right : 0
  1)                                65: 24/13
  2)  Doubles => 2                   Takes
  3) 43: 24/20 13/10                21: 13/11 6/5*
  4) 61: bar/24 13/7
                                     Wins 4 points and the match
"""
_LONG = """ 0 point match
 Game 1
 left : 0     right : 0
  1) 35: 24/16      66: 24/18(2)
  2) Doubles => 2   Beavers => 4
  3) 21: 24/21      Resigns
"""
# Each reaches in a few lines what a whole game reaches at its end, or seldom.
_BEAR_OFF = ";Variant: short\n; Set Pos=-AA--------------------aa-/1\nGame 1\n"
_SHORT_ONES = (
    "1) 31: 8/5 6/5\n",
    "Game 1\na : 0  b : 0\n1) 31: 8/5 6/5  64: 24/14\nWins 1 point\n",
    "Game 1\nИгрок,1658 : 0  b : 0\n1) 22: 6/4(2) 13/11(2)\n",
    "3 point match\nGame 1\na : 0  b : 0\nWins 2 points\nGame 2\nb : 0  a : 2\nLosses 1\n",
    "".join(f"Game {number}\n" for number in range(1, 12)),
    ";Variant: short\nGame 1\n1) 21: 13/11 6/5  64: 24/14*\n2) 66:  Doubles => 2\n3) Drops  Wins 1 point\n",
    ";Variant: short\nGame 1\n1) 21: 13/10  Doubles => 2\n2) Beavers => 4  Takes\n",
    ";Variant: short\nGame 1\n1) 65: 24/12  ????\n",
    ";Variant: crazy\nGame 1\n1) 33: 24/15 24/21  21: 24/21\n",
    ";Variant: gulbar+koks\nGame 1\n1) 66: 24/18(2)  24/18\n",
    ";Variant: hypergammon\nGame 1\n1) 21: Illegal play (0;1;1;1" + ";0" * 17 + ";-1;-1;-1;0;0;0;0;)\n",
    ";Dice Seed: " + "ab" * 32 + "\n;Opening Roll: 6-3\nGame 1\n1) 63: 24/15\n",
    ";Dice Seed: " + "ab" * 32 + "\n;Opening Dice: fresh\nGame 1\n1) 63: 24/15\n",
    "5 point match\nGame 1\na : 0  b : 0\n1) 21: 13/10  Doubles\n2) Drops  Wins 3 points\nGame 2\na : 2  b : 0\n",
    "Game 1\na : 0  b : 0\nWins 5 points\nGame 2\na : 1  b : 0\nWins 1 point\nGame 3\na : 1  b : 1\n",
    "2 point match\nGame 1\na : 1  b : 0\n1) 21: 13/10  Doubles => 4\n2) Takes\nWins 2 points and the match\n",
    ";Starting Cube: 2\n;Points Won: 2\n;Crawford Game: On\n;Finding: incomplete: x\nGame 1\n",
    ";Player 1: a\n;Site: Galaxy\n16 point match\nGame 1\na  b\nResigns\n",
    _BEAR_OFF + "1) 21: 2/off 1/off\nWins 2 points\n",
    _BEAR_OFF + "a : 0  b : 0\n1) 21: 2/0 1/0  Wins 1 point\nGame 2\na : 0  b : 1\n",
    _BEAR_OFF + "1) 65: ???\nWins 2 points\n",
    _BEAR_OFF + "1) 21: 2/1 1/0  43:\n2) 11: 1/0\n",
    ";Variant: short\n; Set Pos=aBBBBBB-----------------a-\nGame 1\n1) 65: 6/0 5/0\n2) 21: 6/3\n",
)


def seeds():
    yield from (text.encode() for text in _SHORT_ONES)
    yield from (_MATCH.encode(encoding) for encoding in ("utf-8", "cp1251", "utf-16"))
    yield _LONG.encode()
    yield ("".join(WORDS[: len(_TAGS)]) + _LONG).encode()
    yield gzip.compress(_LONG.encode(), mtime=0)
    for text in (_SHORT_ONES[0], _LONG):  # The first is within the usual length, so its directory is not cut off.
        with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
            archive.writestr(zipfile.ZipInfo("a.mat"), text, zipfile.ZIP_DEFLATED)
        yield zipped.getvalue()
    for rules in ("short", "fevga"):
        records.write(
            records.selfplay(1, rules=rules, bots=["heuristic"] * 2, seed=1), out := io.BytesIO(), format="mat"
        )
        yield out.getvalue()


def mutate(data, rng):
    return b"\n".join(mutate_parts(data.split(b"\n"), rng))


def run(data):
    return check_file(data, "game.mat", rarity=24)
