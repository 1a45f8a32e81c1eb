""".xg files. A checksum would stop nearly any change, so an input is also tried as the records inside a sound file."""

from fuzz.inputs import mutate_parts
from fuzz.record_checks import check_file
from xg_files import START, Game, match_header, packed, records_of, sample_match, xg_file

_RECORD = 2560
MAX_LENGTH = 16 * _RECORD
USUAL_LENGTH = 10 * _RECORD
# Where the fields are that are read.
_FIELDS = [*range(8, 136), *range(552, 560), *range(612, 616), 2480]


def seeds():
    edited = Game(cube=-1, automatic_doubles=1).play(1, 31, leaves=(*START[:23], 1, 1, 0), is_illegal=True)
    edited.double(-1, 2, 2, 1).play(-1, 65, "24/13").won(1, 32)
    yield xg_file(match_header(), *sample_match())
    yield records_of(match_header(), sample_match()[1])
    yield records_of(match_header(0, names=("Игрок", ""), version=8, switches=(0, 1, 1)), edited)


def mutate(data, rng):
    if len(data) % _RECORD or not data:
        return data
    parts = mutate_parts([bytearray(data[at : at + _RECORD]) for at in range(0, len(data), _RECORD)], rng)
    for part in rng.sample(parts, min(len(parts), 2)):
        part[rng.choice(_FIELDS)] = rng.choice((0, 1, 2, 3, 24, 127, 128, 255))
    return b"".join(parts)


def run(data):
    is_records = data and not len(data) % _RECORD
    return check_file(packed(data) if is_records else data, "game.xg", rarity=8)
