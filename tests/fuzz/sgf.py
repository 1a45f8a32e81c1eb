"""SGF files."""

from fuzz.inputs import mutate_parts, stages
from fuzz.record_checks import check_file
from nardy_core import BAR, OFF

USUAL_LENGTH = 256
WORDS = [
    *(
        ";W[double]",
        ";B[double]",
        ";W[take]",
        ";B[take]",
        ";B[drop]",
        ";W[66]",
        ";B[21yxyw]",
        ";W[65fzez]",
        "(;",
        "\\]",
    ),
    *("AE[a:y]", "AW[a][a]", "AB[x]", "PL[B]", "CV[4]", "CO[w]", "CP[b]", "DI[65]", "RE[B+2R]", "RE[0]", "CA[UTF-8]"),
    *("RU[Crawford:CrawfordGame]", "RU[Jacoby]", "RU[NoCube]", "RU[Nackgammon]", "[length:1]", "99999999", "C[", "Ж"),
]

_ROOT = "(;FF[4]GM[6]AP[GNU Backgammon:1.07]MI[length:{}][game:{}][ws:{}][bs:0]PW[left]PB[right]RU[Crawford]"


def _whole_game():
    def letter(point, side):
        return "y" if point == BAR else "z" if point == OFF else chr(ord("a") - 1 + (BAR - point if side else point))

    for position, roll, play in stages("short"):
        points = "".join(letter(point, position.turn) for step in play.steps for point in step[:2])
        yield f";{'WB'[position.turn]}[{roll[0]}{roll[1]}{points}]"


def seeds():
    first = _ROOT.format(3, 0, 0) + "RE[W+1]\n;W[31hefe]\n;B[65aggl]C[a \\] b]\n;W[double]\n;B[drop])\n"
    second = _ROOT.format(3, 1, 1) + "RE[B+2R];B[65aggl];W[double];B[take](;W[31hefe])(;W[31xuxw]))\n"
    beaver = _ROOT.format(0, 0, 0) + ";W[31hefe];B[double];W[double];B[take];B[65aggl])"
    set_up = "(;GM[6];AE[a:y]AW[a][b]AB[x][x][y]PL[W]CV[2]CO[b];W[21bzaz])"
    whole = _ROOT.format(0, 0, 0) + "".join(_whole_game()) + ")"
    return [text.encode() for text in (first, first + second, beaver, set_up, whole)]


def mutate(data, rng):
    return b";".join(mutate_parts(data.split(b";"), rng))


def run(data):
    return check_file(data, "game.sgf", rarity=12)
