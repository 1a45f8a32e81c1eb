"""Builds .xg files by the published layout, with none of the reader's constants."""

import struct
import zlib

START = (0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0)


def record(kind, *fields):
    """Each field is an offset, a format and its values."""
    content = bytearray(2560)
    content[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, content, offset, *values)
    return bytes(content)


def match_header(length=5, *, names=("north", "south"), event="", variation=0, version=30, switches=(1, 0, 0)):
    wide = [(880, names[0]), (1138, names[1]), (622, event)] * (version >= 24)
    return record(
        0,
        (9, "41p41p", *(name.encode("cp1251", "replace") for name in names)),
        (92, "ii3?", length or 99999, variation, *switches),
        (128, "d", 45355.5),
        (552, "i4s", version, b"DMLI"),
        (612, "i", 10),
        *((offset, "258s", text.encode("utf-16-le")) for offset, text in wide),
    )


def turned(board):
    return tuple(-count for count in board[::-1])


class Game:
    """Players are 1 and -1, and `board` is as player 1 sees it."""

    def __init__(self, number=1, score=(0, 0), *, board=START, cube=0, crawford=False, automatic_doubles=0):
        self.board, self.cube = board, cube
        self.records = [
            record(1, (12, "ii?26b", *score, crawford, *board), (48, "i", number), (64, "i", automatic_doubles))
        ]

    def play(self, player, dice, play="", *, leaves=None, is_illegal=False, is_played=True):
        """`leaves` is the mover's view of a board that the moves do not give."""
        moves = [tuple(map(int, move.split("/"))) for move in play.split()]
        after = list(self.board if player > 0 else turned(self.board))
        for source, target in moves:
            after[source] -= 1
            if target and after[target] == -1:
                after[target], after[0] = 0, after[0] - 1
            after[target] += target > 0
        after = tuple(leaves or after)
        points = [*(point - 1 for move in moves for point in move), *[-1] * 8][:8]
        self.on_roll(player)
        fields = (64, "12i", player, *points, *divmod(dice, 10), self.cube)
        flags = (2308, "?", is_played), (2480, "i", 2 * is_illegal)
        self.records.append(record(3, (9, "52b", *self.board, *after), fields, *flags))
        self.board = after if player > 0 else turned(after)
        return self

    def on_roll(self, player, doubles=0, answers=(-1, -1, -1)):
        """Before a roll, the cube's record holds 1-1 for the dice."""
        fields = (12, "6i26b", player, doubles, *answers, self.cube, *self.board)
        self.records.append(record(2, fields, (208, "3p", b"11")))
        return self

    def double(self, player, *answers):
        return self.on_roll(player, 1, (*answers, -1, -1)[:3])

    def won(self, player, points, termination=0):
        self.records.append(record(4, (24, "iii", player, points, termination)))
        return self


def packed(games, *, size=None):
    """The file around the bytes of its records."""
    member = zlib.compress(games)
    entry = struct.pack("<256p256xiiiI4x", b"temp.xg", size or len(games), len(member), 0, zlib.crc32(games))
    directory = zlib.compress(entry)
    trailer = struct.pack("<Iiiii?15x", zlib.crc32(member + directory), 1, 1, len(directory), len(member), True)
    return struct.pack("<4sII8220x", b"RGMH", 1, 8232) + member + directory + trailer


def records_of(header, *games):
    return header + b"".join(each for game in games for each in game.records)


def xg_file(header, *games):
    return packed(records_of(header, *games))


def sample_match():
    """The games of record_samples.MATCH, and the empty one with which a real file ends."""
    first = Game().play(1, 31, "8/5 6/5").play(-1, 64, "24/18 13/9").play(1, 61, "13/7 8/7").play(-1, 43, "25/22 13/9")
    first.play(1, 41, "24/23 13/9").play(-1, 21, "24/22 6/5").double(1, 1).play(1, 66, "24/18 13/7 13/7 8/2")
    second = Game(2, (0, 2)).play(-1, 65, "24/18 18/13").play(1, 42, "8/4 6/4").play(-1, 33, "8/5 8/5 6/3 6/3")
    return first.double(-1, 0).won(-1, 2), second.double(1, 0).won(1, 1), Game(3, (1, 2))
