"""What the header of a .mat match or game says. It is compiled because most files hold only a few games."""

cimport cython

import re
from functools import lru_cache

from nardy_core.records._model import FindingKind
from nardy_core.records.formats.mat.boards import read_set_pos
from nardy_core.records.formats.mat.scan import read_header
from nardy_core.records.formats.terms import NO_CUBE, cube_settings, key_of, rules_named, with_house_rules
from nardy_core.records.replay.edits import new_cube
from nardy_core.records.replay.heading import Heading
from nardy_core.records.replay.leniency import EVERY_LENIENCY
from nardy_core.table import Cube
from nardy_core.table.internal import WrittenResult

DICE_FORMULA = "narde-hmac-sha256-v1"

_KEY_AND_VALUE = re.compile(r"(;?)[ \t;]*+([^\W\d][\w ]{0,40}+):(.*)")
_OTHER_GAME = re.compile(
    r";[^:]*?\b((?:nack|hyper|long)-?gammon(?: ?\(?[1-3]\b\)?)?|acey.deuce?y|plakoto)(?!\w)", re.IGNORECASE
)

_GALAXY_MONEY = 16  # The match length under which Backgammon Galaxy exports money games.
_NO_VARIANT = {"", "money", "moneygame", "moneysession", "match", "matchplay", "unlimited"}
_MOST_TERMS = 32
_OFF = ("off", "no", "none", "false", "disabled", "0")
_SWITCHES = ("crawford", "jacoby", "beaver", "cube", "cubelimit", "openingdice")
cdef set _RULING = {"variation", *_SWITCHES}
cdef set _OF_ONE_GAME = {
    "diceformula", "diceseedhash", "diceseed", "openingroll", "crawfordgame", "startingcube", "pointswon", "finding",
    "settled",
}
_TERMS = {*_RULING, *_OF_ONE_GAME, "player1", "player2"}
_SPELLINGS = {
    "variant": "variation", "gametype": "variation", "jacobi": "jacoby", "beavers": "beaver", "doublingcube": "cube",
}


@lru_cache(maxsize=1024)
def term_named(name):
    """The key of a tag that says how the games were played. Other tags only describe them."""
    key = key_of(name).removesuffix("rule")
    key = _SPELLINGS.get(key, key)
    return key if key in _TERMS else None


@cython.final
cdef class Header:
    cdef list _terms, _boards
    cdef int _length
    cdef readonly dict tags, terms
    cdef readonly tuple players
    cdef readonly bint is_about_the_game

    def __init__(self, bytes raw not None):
        cdef dict terms
        self._terms, self.tags, self._length, remarks, self._boards = read_header(raw, term_named)
        for remark in remarks:
            if other := _OTHER_GAME.match(remark):
                self._terms.append(("variation", other[1]))
            elif found := _KEY_AND_VALUE.match(remark):
                is_comment, name, value = found[1], found[2].strip(), found[3].strip()
                if (key := term_named(name)) and (is_comment or key == "variation"):
                    self._terms.append((key, value))
                elif is_comment:
                    self.tags[name] = value
        self.terms = terms = dict(self._terms)
        self.players = terms.get("player1"), terms.get("player2")
        self.is_about_the_game = bool(self._boards) or not _OF_ONE_GAME.isdisjoint(terms)

    def dice_seed(self):
        is_known = self.terms.get("diceformula", DICE_FORMULA).lower() == DICE_FORMULA
        return self.terms.get("diceseed") if is_known else None

    def is_on(self, key):
        return self.terms.get(key, "off").lower() not in _OFF

    def edits(self):
        value = _number(self.terms.get("startingcube", ""))
        return [*([new_cube(Cube(value))] if value else []), *map(read_set_pos, self._boards)]

    def unassigned_win(self):
        """The points of a winner whom no column names."""
        points = _number(self.terms.get("pointswon", ""))
        return WrittenResult(None, points) if points else None

    def noted_findings(self):
        parts = (value.partition(": ") for key, value in self._terms if key == "finding")
        return [(FindingKind(kind), message) for kind, _, message in parts if kind in tuple(FindingKind)]

    cdef str _site(self):
        site = self.tags.get("Site") or "".join([value for name, value in self.tags.items() if name.lower() == "site"])
        return site.lower()

    def heading(self, file, rules):
        """`rules` serve where the header names none."""
        length = self._length
        if length == _GALAXY_MONEY and "galaxy" in self._site():
            length = 0
        terms = tuple([term for term in self._terms if term[0] in _RULING][:_MOST_TERMS])
        settings, crawford, may_be_long, may_be_jacoby, may_lack_cube = _settle(terms, rules, not length)
        return Heading(
            file, settings, self.tags, EVERY_LENIENCY, length, crawford, may_be_long, may_be_jacoby, may_lack_cube
        )


def _number(text):
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else 0


@lru_cache(maxsize=256)
def _settle(terms, rules, is_money):
    """The settings, whether the Crawford rule holds, and whether the rule set, Jacoby and the cube are left open."""
    latest = dict(terms)
    crawford, jacoby, beavers, cube, limit, opening = (latest.get(key, "").lower() for key in _SWITCHES)
    named = [rules_named(name) for key, name in terms if key == "variation" and key_of(name) not in _NO_VARIANT]
    rules = with_house_rules(named[0], rules) if named else rules
    settings = cube_settings(
        rules or "short",
        NO_CUBE if cube in _OFF else _number(limit),
        beavers=beavers not in _OFF if beavers else is_money,
        jacoby=bool(is_money and jacoby and jacoby not in _OFF),
        opens_with_lot={"carried": True, "fresh": False}.get(opening),
    )
    tells_of_cube = cube or _number(limit) or any(each and each not in _OFF for each in (crawford, jacoby, beavers))
    has_crawford = settings.cube and not is_money and crawford not in _OFF
    return settings, has_crawford, not rules, is_money and not jacoby, not tells_of_cube
