"""Finds the messages that are marked for translation. Run it to print those that a catalogue lacks."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

import polib

PACKAGE = Path(__file__).parents[1] / "src" / "nardy_core"
LANGUAGES = ("ru", "uk")
TEXT = r"""(?:"(?:[^"\\\n]|\\.)*"\s*)+"""
MARKED = re.compile(rf"\b(phrase|counted|term|refusal)\(\s*({TEXT})(?:,\s*({TEXT}))?")
SENTENCE = re.compile(r'(?<!")"([a-z][^"\n]* [^"\n]*)"(?!")')


class Message(NamedTuple):
    english: str
    plural: str = ""
    context: str | None = None


def marks():
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in (".py", ".pyx", ".html"):
            for mark, *texts in MARKED.findall(path.read_text(encoding="utf-8")):
                yield mark, *(ast.literal_eval(f"({text})") if text else "" for text in texts)


def messages():
    found = [
        {
            "phrase": Message(first),
            "counted": Message(first, second),
            "term": Message(second, context=first),
            "refusal": Message(second),
        }[mark]
        for mark, first, second in marks()
    ]
    return list(dict.fromkeys([*found, *map(Message, kernel_sentences())]))


def kernel_sentences(pattern="*.pxd"):
    texts = (path.read_text(encoding="utf-8") for path in sorted((PACKAGE / "kernel").glob(pattern)))
    return [sentence for text in texts for sentence in SENTENCE.findall(text)]


def codes():
    return {first for mark, first, _ in marks() if mark == "refusal"}


def catalogue(language):
    entries = polib.pofile(PACKAGE / "locale" / f"{language}.po").translated_entries()
    return {Message(entry.msgid, entry.msgid_plural, entry.msgctxt): entry for entry in entries}


if __name__ == "__main__":
    for language in LANGUAGES:
        known = catalogue(language)
        for english, plural, context in (message for message in messages() if message not in known):
            forms = dict.fromkeys(range(3), "") if plural else {}
            entry = polib.POEntry(msgid=english, msgid_plural=plural, msgctxt=context, msgstr_plural=forms)
            print(f"# {language}\n{entry}")
