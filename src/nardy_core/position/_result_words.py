"""How results are spoken of. Backgammon has its own words for them, which are said but never stored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, overload

from nardy_core._language import Phrase, term
from nardy_core._values import Ending, OutcomeKind, Side
from nardy_core.position._variant import Variant
from nardy_core.position.objects import sides_meet

BACKGAMMON_NAMES = {
    OutcomeKind.OIN: term("result", "single"),
    OutcomeKind.MARS: term("result", "gammon"),
    OutcomeKind.KOKS: term("result", "backgammon"),
}
_LEAST_SHOWN_DRAW = 0.0005


@overload
def in_words_of(rules: str, words: Phrase) -> Phrase: ...
@overload
def in_words_of(rules: str, words: object) -> object: ...
def in_words_of(rules: str, words: object) -> object:
    """A kind of result, or a phrase that names some, as the players of these rules say it. All else stays as it is."""
    if isinstance(words, Phrase):
        return words.with_values(lambda value: in_words_of(rules, value))
    # The type is tested because a kind equals its name, which may be a player's too.
    if isinstance(words, OutcomeKind) and sides_meet(Variant(rules, Ending.NORMAL).start):
        return BACKGAMMON_NAMES.get(words, words)
    return words


class ChanceColumn(NamedTuple):
    """For each of some choices, the chance that a side wins at least this kind of game."""

    side: Side | None
    """None for a draw."""
    kind: OutcomeKind
    chances: list[float]


def chance_columns(lines: Sequence[Sequence[float]]) -> Iterator[ChanceColumn]:
    """From each choice's chances of the seven results. A mars, a koks or a draw that cannot come has no column."""
    for side in Side:
        for at, kind in enumerate((OutcomeKind.OIN, OutcomeKind.MARS, OutcomeKind.KOKS)):
            chances = [sum(line[3 * side + at : 3 * side + 3]) for line in lines]
            if not at or any(chances):
                yield ChanceColumn(side, kind, chances)
    if max(draws := [line[-1] for line in lines]) >= _LEAST_SHOWN_DRAW:
        yield ChanceColumn(None, OutcomeKind.DRAW, draws)
