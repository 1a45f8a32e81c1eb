"""What is said to players is kept as a Phrase until its language is known. The catalogues are in `locale/`.

`phrase`, `counted`, `term` and `refusal` mark a message for translation, so their texts must be literals.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from nardy_core.errors import NotationError, excerpt

ENGLISH = "en"
LANGUAGES = (ENGLISH, "ru", "uk")


class _Message(NamedTuple):
    english: str
    plural: str | None = None
    context: str | None = None

    def template(self, catalogue: NullTranslations, values: Mapping[str, object]) -> str:
        if self.plural and isinstance(count := values["count"], int):
            return catalogue.ngettext(self.english, self.plural, count)
        return catalogue.pgettext(self.context, self.english) if self.context else catalogue.gettext(self.english)


class Phrase:
    """A message and the values for its gaps. Values that have a `label`, such as other phrases, are translated too."""

    def __init__(self, message: _Message | str, values: Mapping[str, object], code: str | None = None) -> None:
        """A plain str is a pattern without words, which is the same in every language."""
        self._message, self._values, self._code = message, values, code

    @property
    def code(self) -> str | None:
        """The code of the first refusal in it, if there is one."""
        inner = (value.code for value in self._values.values() if isinstance(value, Phrase))
        return self._code or next(filter(None, inner), None)

    def label(self, language: str = ENGLISH) -> str:
        message, catalogue = self._message, _catalogue(checked_language(language))
        template = message if isinstance(message, str) else message.template(catalogue, self._values)
        values = self._values.items()
        return template.format_map({key: say(one, language) if hasattr(one, "label") else one for key, one in values})

    def replacing(self, names: Mapping[str, "Phrase"]) -> "Phrase":
        """The same, with a phrase in place of each of these names."""

        def replaced(value: object) -> object:
            if isinstance(value, Phrase):
                return value.replacing(names)
            return names.get(value, value) if isinstance(value, str) else value

        return self.with_values(replaced)

    def with_values(self, changed: Callable[[object], object]) -> "Phrase":
        """The same, with each value put through a function."""
        return Phrase(self._message, {key: changed(value) for key, value in self._values.items()}, self._code)

    def __str__(self) -> str:
        return self.label()


def phrase(english: str, /, **values: object) -> Phrase:
    return Phrase(_Message(english), values)


def counted(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """A phrase whose form depends on its `{count}`."""
    return Phrase(_Message(one, many), {"count": count, **values})


def term(context: str, english: str, /) -> Phrase:
    """A word whose translation depends on where it stands."""
    return Phrase(_Message(english, context=context), {})


def refusal(code: str, english: str, /, **values: object) -> Phrase:
    """A reason for an error. Hosts rely on its code, which therefore never changes."""
    return Phrase(_Message(english), values, code)


def arranged(pattern: str, /, **values: object) -> Phrase:
    """Values in a pattern that has no words to translate, such as "{rule} ({step})"."""
    return Phrase(pattern, values)


def joined(separator: str, parts: Iterable[object]) -> Phrase:
    """Parts that are None or empty are left out."""
    values = {f"part{index}": part for index, part in enumerate(parts) if part not in (None, "")}
    return Phrase(separator.join(f"{{{key}}}" for key in values), values)


def either(words: Iterable[object]) -> Phrase:
    """The words as a sentence lists them: "take, drop or beaver"."""
    *others, last = words
    return phrase("{others} or {last}", others=joined(", ", others), last=last) if others else joined("", [last])


def points_phrase(points: int) -> Phrase:
    return counted("{count} point", "{count} points", points)


def by_english(*terms: Phrase) -> dict[str, Phrase]:
    return {str(each): each for each in terms}


def say(words: object, language: str) -> str:
    return str(words.label(language) if hasattr(words, "label") else words)


def checked_language(language: str) -> str:
    """A region after it, as in "ru-RU" or "uk_UA", makes no difference."""
    if language in LANGUAGES:
        return language
    if not isinstance(language, str):
        raise TypeError(f"a language is named by a str, not by {type(language).__name__}")
    if (name := re.split("[-_]", language.lower())[0]) not in LANGUAGES:
        raise NotationError(f"unknown language {excerpt(language)}: choose from {', '.join(LANGUAGES)}")
    return name


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    import polib

    return GNUTranslations(BytesIO(polib.pofile(Path(__file__).with_name("locale") / f"{language}.po").to_binary()))
