"""Where the tests find the project's other files."""

from pathlib import Path

import nardy_core

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
GOLDEN = ROOT / "tests" / "golden"
WEIGHTS = Path(nardy_core.__file__).parent / "bots" / "networks" / "weights"
