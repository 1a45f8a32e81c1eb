import re
from collections.abc import Mapping
from typing import NamedTuple

YEAR_FIRST: re.Pattern[str]

class Occasion(NamedTuple):
    date: str | None
    time: str | None
    event: str | None
    site: str | None
    round: str | None

def occasion_of(tags: Mapping[str, str]) -> Occasion: ...
def date_and_time(tags: Mapping[str, str]) -> str: ...
