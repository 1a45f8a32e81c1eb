"""Runs gammonview, a client of bgsage, on that engine or with only its imports redirected to ours."""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

_IMPORT = re.compile(r"^(\s*from )bgsage\b", re.MULTILINE)
# Nothing of the original may be within reach.
_HIDING = "import sys; sys.modules['bgsage'] = sys.modules['bgbot_cpp'] = None; "


def analysed(match, folder, *, is_ours, preset="fast"):
    """Its document for a .mat file."""
    copy, out = Path(folder, f"ours-{is_ours}"), Path(folder, f"{preset}-{is_ours}.gva")
    if not copy.exists():
        source = Path(importlib.util.find_spec("gvanalysis").origin).parent
        for path in shutil.copytree(source, copy / "gvanalysis").glob("*.py") if is_ours else ():
            path.write_text(_IMPORT.sub(r"\1nardy_core.adapters.bgsage", path.read_text("utf-8")), "utf-8")
    code = _HIDING * is_ours + "from gvanalysis.match import main; main()"
    options = ["--preset", preset, "--jobs", "1", "--threads", "1", "--verbose", "-o", out]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(copy), *sys.path]), "HOME": str(folder)}
    printed = subprocess.check_output(
        [sys.executable, "-c", code, match, *options], env=environment, cwd=folder, text=True
    )
    assert "error:" not in printed.lower(), printed
    return json.loads(out.read_text("utf-8"))
