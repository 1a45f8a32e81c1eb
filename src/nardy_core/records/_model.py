"""The plain values of records: findings and turns."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from nardy_core import OutcomeKind, Position
from nardy_core._language import ENGLISH, Phrase, by_english, joined, phrase, say, term
from nardy_core._printable import printable
from nardy_core._values import Roll
from nardy_core.position import in_words_of
from nardy_core.table import Reason

END_NAMES = {
    **{str(end): end for end in (*OutcomeKind, *Reason)},
    **by_english(term("result", "unfinished"), term("result", "unchecked")),
}
"""What to say for a record's `kind`."""


def by_end_name(kinds: Mapping[str, int], rule_sets: Collection[str]) -> dict[str, int]:
    """A summary's `kinds`, in the words of its rule sets. Where those differ, each has both, as in "mars/gammon"."""

    def name(kind: str) -> str:
        names = {say(in_words_of(rules, END_NAMES[kind]), ENGLISH) for rules in rule_sets}
        return "/".join(sorted(names, key=lambda each: each != kind))

    return {name(kind): count for kind, count in kinds.items()}


class FindingKind(StrEnum):
    """What sort of thing is wrong."""

    ILLEGAL_PLAY = "illegal_play"
    ILLEGAL_CUBE = "illegal_cube"
    WRONG_SCORE = "wrong_score"
    WRONG_DICE = "wrong_dice"
    INCOMPLETE = "incomplete"
    UNREADABLE = "unreadable"


class Finding(NamedTuple):
    """Something wrong, and where. `game` is its number in the match; a file that cannot be read may have neither."""

    file: str
    line: int | None
    game: int | None
    kind: FindingKind
    message: str

    def __str__(self) -> str:
        return printable(str(finding_phrase(self, self.message)))


_KIND_NAMES = by_english(
    term("finding", "illegal play"),
    term("finding", "illegal cube"),
    term("finding", "wrong score"),
    term("finding", "wrong dice"),
    term("finding", "incomplete"),
    term("finding", "unreadable"),
)


def finding_phrase(finding: Finding, message: Phrase | str) -> Phrase:
    place = finding.file + (f":{finding.line}" if finding.line else "")
    game = None if finding.game is None else phrase("game {number}", number=finding.game)
    return joined(": ", [place, game, _KIND_NAMES[finding.kind.replace("_", " ")], message])


def finding_dict(finding: Finding) -> dict[str, object]:
    return {**finding._asdict(), "kind": finding.kind.value}


class Turn(NamedTuple):
    """One roll, or one stage of owed dice. `legal` and the positions are None where it could not be checked."""

    line: int
    seat: int
    roll: Roll | None
    play: str
    legal: bool | None
    before: Position | None
    after: Position | None
