"""How much one page holds."""

from collections.abc import Iterable

from nardy_core._language import phrase
from nardy_core.records._errors import RecordError
from nardy_core.records.replay.transcript import Transcript

# A year of one 7-point match a day has about 2,000 games, and in long nardy 180,000 turns.
MOST_GAMES = 5_000
MOST_TURNS = 250_000


def within_a_page(records: Iterable[Transcript]) -> list[Transcript]:
    """Reads no further than the game that is too much. The games are kept, since a pipe cannot be read again."""
    kept, turns = [], 0
    for record in records:
        kept.append(record)
        turns += record.stop - record.start
        if len(kept) > MOST_GAMES or turns > MOST_TURNS:
            raise RecordError(
                phrase(
                    "a page holds at most {games:,} games and {turns:,} turns, and these records have more: "
                    "give fewer, or use `nardy analyze --review`",
                    games=MOST_GAMES,
                    turns=MOST_TURNS,
                )
            )
    return kept
