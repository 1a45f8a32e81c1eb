"""The board in the browser. Its script knows no rule and no geometry: it shows what /v1/table answers."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from nardy_core import RULE_SETS, Ending
from nardy_core._language import LANGUAGES, phrase, say, term
from nardy_core.bots import Player
from nardy_core.bots.internal import LEVELS
from nardy_core.position import HOUSE_RULES
from nardy_core.records import Review
from nardy_core.records.internal import Reviewer
from nardy_core.server.host import Host
from nardy_core.table import Action

_KINDS = {"/": "text/html", "/board.css": "text/css", "/board.js": "text/javascript"}
PATHS = tuple(_KINDS)


@cache
def file_at(path: str, language: str, host: Host) -> tuple[str, str]:
    """Its text and its media type."""
    if path != "/":
        return files(__name__).joinpath(path[1:]).read_text(encoding="utf-8"), _KINDS[path]
    templates = Environment(loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined)
    templates.filters["said"] = lambda words: say(words, language)
    text = templates.get_template("board.html").render(
        phrase=phrase,
        term=term,
        language=language,
        languages=LANGUAGES,
        rule_sets=RULE_SETS,
        house_rules=sorted(HOUSE_RULES.values()),
        endings=Ending,
        actions=Action,
        levels=[level for level in LEVELS if host.allows(Player(level).advisor.rollout)],
    )
    return text, _KINDS[path]


@cache
def headers() -> dict[str, str]:
    """A review's page is shown in a frame, which inherits the policy. So that one's script is allowed by its hash."""
    [script] = re.findall(r'(?s)<script type="module">(.*?)</script>', Review([], Reviewer().method).html())
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; frame-src blob:; base-uri 'none'; form-action 'none'"
    )
    return {
        "Content-Security-Policy": policy,
        "X-Frame-Options": "DENY",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
        "Vary": "Accept-Language",
    }
