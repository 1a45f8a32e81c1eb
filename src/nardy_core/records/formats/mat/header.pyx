"""What the header of a .mat match or game says. It is compiled because most files hold only a few games."""

cimport cython
from cpython.sequence cimport PySequence_GetItem
from libc.stdint cimport uint8_t
from libc.string cimport memcmp

from nardy_core.kernel.notation cimport cursor_t
from nardy_core.records.formats.mat.lines cimport (
    COMMENT_LINE, OTHER_LINE, classify, decoded, match_length, next_line, read_scores, read_tag, scores_t,
    sets_position, trim,
)

import re
import sys
from functools import lru_cache

from nardy_core.records._model import FindingKind
from nardy_core.records.formats.mat.boards import read_set_pos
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
cdef int _MOST_TERMS = 32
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
    return sys.intern(key) if key in _TERMS else None


@cython.final
@cython.internal
cdef class TagName:
    cdef bytes written
    cdef str name, key

    def __cinit__(self, bytes written not None):
        self.written, self.name = written, written.decode("utf-8", "replace")
        self.key = term_named(self.name)


# The names that were met last. Threads share the list, so its items are taken as new references.
cdef object tag_names = [TagName(b"")] * 256


cdef TagName tag_name(cursor_t span):
    """An exporter's files have the same tags, and to know a name again is quicker than to decode and hash it."""
    cdef Py_ssize_t length = span.end - span.at
    cdef uint8_t slot = 0
    if length:
        slot = 29 * length + 7 * span.at[0] + 11 * span.at[length * 5 // 8] + 3 * span.at[length - 1]
    cdef TagName known = <TagName>PySequence_GetItem(tag_names, slot)
    if len(known.written) != length or memcmp(<const char*>known.written, span.at, length):
        known = tag_names[slot] = TagName(span.at[:length])
    return known


@cython.final
@cython.no_gc
cdef class Header:
    def __cinit__(self, bytes raw not None, /):
        cdef cursor_t rest = cursor_t(raw, <const char*>raw + len(raw)), line, name, value
        cdef scores_t scores
        self._ruling, self._findings, self._boards, self.tags, self.terms, remarks = [], [], [], {}, {}, []
        while rest.at < rest.end:
            line = next_line(&rest)
            trim(&line)
            if read_tag(line, &name, &value):
                tag = tag_name(name)
                self._add(tag.name, tag.key, decoded(value))
            elif match_length(line) >= 0:
                self._length = match_length(line)
            elif sets_position(line):
                self._boards.append(decoded(line))
                self.is_about_the_game = True
            elif classify(line) in (COMMENT_LINE, OTHER_LINE) and not read_scores(line, &scores):
                remarks.append(decoded(line))
        for remark in remarks:
            self._add_remark(remark)
        self.players = self.terms.get("player1"), self.terms.get("player2")

    cdef int _add(self, str name, str key, str value) except -1:
        if key is None:
            self.tags[name] = value
            return 0
        self.terms[key] = value
        if key in _RULING:
            self._ruling.append((key, value))
        elif key in _OF_ONE_GAME:
            self.is_about_the_game = True
            if key == "finding":
                self._findings.append(value)
        return 0

    cdef int _add_remark(self, str remark) except -1:
        if other := _OTHER_GAME.match(remark):
            self._add("", "variation", other[1])
        elif found := _KEY_AND_VALUE.match(remark):
            is_comment, name, value = found[1], found[2].strip(), found[3].strip()
            if (key := term_named(name)) == "variation" or is_comment:
                self._add(name, key, value)
        return 0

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
        parts = (value.partition(": ") for value in self._findings)
        return [(FindingKind(kind), message) for kind, _, message in parts if kind in tuple(FindingKind)]

    cdef str _site(self):
        site = self.tags.get("Site") or "".join([value for name, value in self.tags.items() if name.lower() == "site"])
        return site.lower()

    cdef object heading(self, file, rules):
        """`rules` serve where the header names none."""
        length = self._length
        if length == _GALAXY_MONEY and "galaxy" in self._site():
            length = 0
        terms = tuple(self._ruling[:_MOST_TERMS])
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
