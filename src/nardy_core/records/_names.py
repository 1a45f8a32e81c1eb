"""Players' names: those that look like one name spelled twice, and the user's word on which are."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TypeAlias

from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.records.sources.files import PathLike
from nardy_core.records.sources.streams import CHUNK, MAX_IN_MEMORY
from nardy_core.records.sources.text import blocks, candidates, player_name, storable

Aliases: TypeAlias = PathLike | Mapping[str, str]
"""A file of aliases, or the name to keep for each other spelling."""


def similar_names(names: Iterable[str]) -> list[list[str]]:
    """The groups of names that differ only in case or spacing."""
    groups = defaultdict(set)
    for name in names:
        groups[name.replace(" ", "").casefold()].add(name)
    return sorted(sorted(group) for group in groups.values() if len(group) > 1)


def checked_aliases(aliases: Aliases | None, encoding: str | None) -> dict[str, str]:
    if aliases is None:
        return {}
    if not isinstance(aliases, Mapping):
        return _merged(_lines_of(Path(os.fsdecode(aliases)), encoding))
    if not all(isinstance(name, str) for pair in aliases.items() for name in pair):
        raise TypeError("aliases map each spelling to the name to keep, and both are str")
    return _merged(("aliases", kept, spelling) for spelling, kept in aliases.items())


def _merged(claims: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """Each claim is its place, the name to keep, and a spelling of it."""
    known: dict[str, str] = {}
    for place, *names in claims:
        kept, spelling = map(player_name, names)
        if not (kept and spelling):
            raise RecordError(f"{place}: a name is empty")
        for name in (kept, spelling):
            if known.setdefault(name, kept) != kept:
                raise RecordError(f"{place}: {excerpt(name)} cannot be both {excerpt(known[name])} and {excerpt(kept)}")
    return {spelling: kept for spelling, kept in known.items() if spelling != kept}


def _lines_of(path: Path, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    name, text = storable(str(path)), bytearray()
    with path.open("rb") as file:
        try:
            for block in blocks(iter(partial(file.read, CHUNK), b""), candidates(encoding)):
                text += block
                if len(text) > MAX_IN_MEMORY:
                    raise RecordError("it is far too large for a file of aliases")
        except RecordError as error:
            raise RecordError(f"{name}: {error}") from None
    for number, line in enumerate(text.decode().split("\n"), 1):
        kept, *spellings = line.split("=")
        if line.strip() and not line.lstrip().startswith("#"):
            if not spellings:
                raise RecordError(f"{name}:{number}: expected `name = other spelling`, not {excerpt(line)}", number)
            yield from ((f"{name}:{number}", kept, spelling) for spelling in spellings)
