"""Holds the package to the layers in pyproject.toml, and each subpackage's private modules to that subpackage.

import-linter reads Python only. So it runs on a copy in which each Cython module is a Python file of its imports.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src"
IMPORT = re.compile(r"^ *(from \S+ c?import (?:\([^)]*\)|.*)|c?import .*)", re.MULTILINE)


def copy_as_python(target: Path) -> None:
    for path in (SOURCE / "nardy_core").rglob("*"):
        if path.suffix not in (".py", ".pyx", ".pxd"):
            continue
        text = path.read_text(encoding="utf-8")
        if path.suffix != ".py":
            text = "".join(statement.replace("cimport", "import") + "\n" for statement in IMPORT.findall(text))
        copy = target / path.relative_to(SOURCE).with_suffix(".py")
        copy.parent.mkdir(parents=True, exist_ok=True)
        with copy.open("a", encoding="utf-8") as file:  # A .pyx and its .pxd are one module.
            file.write(text)


def privacy_contract(package: Path) -> str:
    name = f"nardy_core.{package.name}"
    private = sorted(f"{name}.{path.stem}" for path in package.glob("_[!_]*"))
    contract = {
        "name": f"Only {name} imports its private modules",
        "type": "protected",
        "protected_modules": private,
        "allowed_importers": [name],
    }
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in contract.items())
    return f"\n[[tool.importlinter.contracts]]\n{settings}" if private else ""


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy_as_python(folder)
        packages = sorted(path.parent for path in folder.glob("nardy_core/*/__init__.py"))
        settings = (ROOT / "pyproject.toml").read_text(encoding="utf-8") + "".join(map(privacy_contract, packages))
        (folder / "pyproject.toml").write_text(settings, encoding="utf-8")
        return subprocess.run(["lint-imports", "--no-cache"], cwd=folder, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
