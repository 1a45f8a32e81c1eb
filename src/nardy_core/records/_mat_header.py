"""What the header of a .mat match says."""

import re
from functools import lru_cache

from nardy_core import rule_set
from nardy_core.records._mat_scan import read_header
from nardy_core.records._model import Heading
from nardy_core.records._variations import key_of, rules_named, with_house_rules
from nardy_core.table import Settings

# A record that names no limit is held to GNU Backgammon's, the highest in use.
OPEN_CUBE_LIMIT = 4096
DICE_FORMULA = "narde-hmac-sha256-v1"

_KEY_AND_VALUE = re.compile(r"(;?)[ \t;]*+([^\W\d][\w ]{0,40}+):(.*)")
_OTHER_GAME = re.compile(
    r";[^:]*?\b((?:nack|hyper|long)-?gammon(?: ?\(?[1-3]\b\)?)?|acey.deuce?y|plakoto)(?!\w)", re.IGNORECASE
)

_GALAXY_MONEY = 16  # The match length under which Backgammon Galaxy exports money games.
_VARIANT_KEYS = ("variation", "variant", "gametype")
_NO_VARIANT = {"", "money", "moneygame", "moneysession", "match", "matchplay", "unlimited"}
_MOST_TERMS = 32
_OFF = ("off", "no", "false", "0")
_SWITCHES = ("crawford", "jacoby", "beaver", "cubelimit", "openingdice")
_RULING = {"variation", *_SWITCHES}
_TERMS = {*_SWITCHES, "player1", "player2", "diceformula", "diceseedhash", "diceseed", "openingroll"}


@lru_cache(maxsize=1024)
def term_named(name: str) -> str | None:
    """The key of a tag that says how the games were played. Other tags only describe them."""
    key = key_of(name)
    return "variation" if key in _VARIANT_KEYS else key if key in _TERMS else None


class Header:
    __slots__ = ("_length", "_terms", "tags", "terms")

    def __init__(self, raw: bytes) -> None:
        self._terms, self.tags, self._length, remarks = read_header(raw, term_named)
        for remark in remarks:
            if other := _OTHER_GAME.match(remark):
                self._terms.append(("variation", other[1]))
            elif found := _KEY_AND_VALUE.match(remark):
                is_comment, name, value = found[1], found[2].strip(), found[3].strip()
                if (key := term_named(name)) and (is_comment or key == "variation"):
                    self._terms.append((key, value))
                elif is_comment:
                    self.tags[name] = value
        self.terms = dict(self._terms)

    def heading(self, file: str, rules: str | None) -> Heading:
        """`rules` serve where the header names none."""
        length = self._length
        if length == _GALAXY_MONEY:
            for name, value in self.tags.items():
                if name.lower() == "site" and "galaxy" in value.lower():
                    length = 0
                    break
        terms = tuple([term for term in self._terms if term[0] in _RULING][:_MOST_TERMS])
        settings, crawford, may_be_long, may_be_jacoby = _settle(terms, rules, not length)
        return Heading(file, settings, self.tags, length, crawford, may_be_long, may_be_jacoby)


@lru_cache(maxsize=256)
def _settle(terms: tuple[tuple[str, str], ...], rules: str | None, is_money: bool) -> tuple[Settings, bool, bool, bool]:
    """The settings, whether the Crawford rule holds, and whether the rule set and the Jacoby rule are left open."""
    latest = dict(terms)
    crawford, jacoby, beavers, limit, opening = (latest.get(key, "").lower() for key in _SWITCHES)
    named = [rules_named(name) for key, name in terms if key == "variation" and key_of(name) not in _NO_VARIANT]
    rules = with_house_rules(named[0], rules) if named else rules
    settings = cube_settings(
        rules or "short",
        limit,
        beavers=beavers not in _OFF if beavers else is_money,
        jacoby=bool(is_money and jacoby and jacoby not in _OFF),
        opens_with_lot={"carried": True, "fresh": False}.get(opening),
    )
    return settings, settings.cube and not is_money and crawford not in _OFF, not rules, is_money and not jacoby


@lru_cache(maxsize=256)
def cube_settings(rules: str, limit: str, *, beavers: bool, jacoby: bool, opens_with_lot: bool | None) -> Settings:
    """Terms that never contradict each other, whatever a record says. A `limit` of 1 means no cube."""
    highest = int(limit) if re.fullmatch("[0-9]{1,9}", limit) else 0
    if opens_with_lot == rule_set(rules).opens_with_lot:
        opens_with_lot = None
    if highest == 1:
        return Settings(rules, opens_with_lot=opens_with_lot)
    highest = 1 << highest.bit_length() - 1 if highest else OPEN_CUBE_LIMIT
    return Settings(
        rules,
        cube=True,
        cube_limit=highest,
        beavers=beavers and highest > 2,
        jacoby=jacoby,
        opens_with_lot=opens_with_lot,
    )
