"""Which of the games that are being written belong to one match."""

from nardy_core.records.replay.record import Record


def is_next_in_match(previous: Record, game: Record) -> bool:
    """Whether they were read as games of one match, in this order. Games between them may have been left out."""
    if game._heading is previous._heading:
        return game._follows is not None and game.number > previous.number
    # A large file is read in pieces, each with a heading of its own.
    return game._follows == previous.number and game.file == previous.file and game.settings == previous.settings
