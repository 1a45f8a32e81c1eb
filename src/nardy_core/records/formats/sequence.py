"""Which of the games that are being written belong to one match."""

from nardy_core.records.replay.transcript import Transcript


def is_next_in_match(previous: Transcript, game: Transcript) -> bool:
    """Whether they were read as games of one match, in this order. Games between them may have been left out."""
    if game.heading is previous.heading:
        return game.follows is not None and game.number > previous.number
    # A large file is read in pieces, each with a heading of its own.
    return game.follows == previous.number and game.file == previous.file and game.settings == previous.settings
