"""One error class for each kind of mistake."""

import re
from typing import Protocol, runtime_checkable

__all__ = ["IllegalPlayError", "InvalidPositionError", "InvalidRollError", "NardyError", "NotationError"]


@runtime_checkable
class _Translatable(Protocol):
    @property
    def code(self) -> str | None: ...
    def label(self, language: str) -> str: ...


class NardyError(ValueError):
    """The base of every error that this package raises for a bad value. `str` gives its message in English."""

    _phrase: _Translatable | None = None

    def __init__(self, *args: object) -> None:
        if len(args) == 1 and not isinstance(args[0], str) and isinstance(args[0], _Translatable):
            self._phrase, args = args[0], (str(args[0]),)
        super().__init__(*args)

    @property
    def code(self) -> str:
        """A name for the cause that never changes, such as "head_limit". Failing that, one for the error's class."""
        kind = re.sub("(?<=.)(?=[A-Z])", "_", type(self).__name__.removesuffix("Error")).lower()
        return (self._phrase and self._phrase.code) or kind

    def message(self, language: str = "en") -> str:
        """The message in "en", "ru" or "uk". One that no player would meet is in English whatever is asked for."""
        return self._phrase.label(language) if self._phrase else str(self)


class NotationError(NardyError):
    """Text that cannot be read as a position, a play, an ID or a name."""


class InvalidPositionError(NardyError):
    """A position that the rules or the packed format do not allow."""


class InvalidRollError(NardyError):
    """Something that is not a roll, a roll while dice are owed, or no roll when one is due."""


class IllegalPlayError(NardyError):
    """A play or a step that breaks a rule."""


def words_of(error: NardyError) -> object:
    """Its message, to be said in any language."""
    return error._phrase or str(error)


def require_pickle_version(kind: str, version: object, known: int) -> None:
    if version != known:
        raise NardyError(f"this {kind} was pickled in version {excerpt(version)} of its format: upgrade nardy_core")


def excerpt(value: object, limit: int = 60) -> str:
    """A user's value as an error message shows it: quoted, escaped and short."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
    return text if len(text) <= limit else text[: limit - 3] + "..."
