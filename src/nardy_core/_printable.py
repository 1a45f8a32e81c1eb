"""Users' text, made safe to show."""


def printable(text: str) -> str:
    """Escapes whatever a terminal would obey in place of showing it, and whatever XML cannot hold."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
