"""Users' text, made safe to show."""

# The no-break spaces, and the joiners that emoji and some scripts are written with.
IN_NAMES = "\u00a0\u202f\u200c\u200d"


def printable(text: str, also: str = "") -> str:
    """Escapes whatever a terminal would obey in place of showing it, and whatever XML cannot hold."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() or letter in also else ascii(letter)[1:-1] for letter in text)
