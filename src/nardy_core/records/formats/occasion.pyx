"""When and where a match was played, from the tags of its record. It is compiled because most matches are short."""

import datetime
import re
from collections import namedtuple
from functools import lru_cache

from nardy_core.records.formats.terms import key_of

YEAR_FIRST = re.compile(r"^([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")
# With slashes, nothing would tell the day from the month.
_DAY_FIRST = re.compile(r"([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})(?![0-9])")
_TIME = re.compile(r"([0-9]{1,2})[.:]([0-9]{2})(?:[.:]([0-9]{2}))? *(?:([ap])m)?", re.IGNORECASE)
_FIELDS = {
    "eventdate": "date",
    "eventtime": "time",
    "timestamp": "date",
    **{name: name for name in ("date", "time", "event", "site", "round")},
}

# What the record does not say, or not clearly, is None. The date and the time are in ISO 8601.
Occasion = namedtuple("Occasion", "date time event site round")


def occasion_of(tags):
    cdef dict told = told_by(tags)
    return Occasion(*day_and_time(told), told.get("event"), told.get("site"), told.get("round"))


def date_and_time(tags):
    """A text that sorts as they do. It is empty without a date."""
    date, time = day_and_time(told_by(tags))
    return f"{date} {time or ''}" if date else ""


cdef dict told_by(tags):
    return {field: value for name, field in <list>_fields_in(tuple(tags)) if (value := tags[name])}


@lru_cache(256)
def _fields_in(names):
    """An exporter's files nearly all have the same tags."""
    return [(name, _FIELDS[key_of(name)]) for name in names if key_of(name) in _FIELDS]


cdef tuple day_and_time(dict told):
    date, time = told.get("date"), told.get("time")
    day, its_time = _date(date) if date else (None, None)
    return day, (time and _time(time)) or its_time


@lru_cache(4096)
def _date(text):
    """With the time of a timestamp, as it is written there and in its own zone."""
    text = text.strip()
    if not (found := YEAR_FIRST.match(text) or _DAY_FIRST.match(text)):
        return None, None
    year, month, day = map(int, found.groups()[:: 1 if found.re is YEAR_FIRST else -1])
    try:
        return datetime.date(year, month, day).isoformat(), _time(text[found.end() :].lstrip("Tt, "))
    except ValueError:
        return None, None


@lru_cache(4096)
def _time(text):
    if not (found := _TIME.match(text.strip())):
        return None
    hour = int(found[1]) % 12 + 12 * (found[4].lower() == "p") if found[4] else int(found[1])
    try:
        return datetime.time(hour, int(found[2]), int(found[3] or 0)).isoformat()
    except ValueError:
        return None
