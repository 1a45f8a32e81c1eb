"""Builds extensions against whichever nardy_core is importable."""

import importlib.util
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import nardy_core

PACKAGES = str(Path(nardy_core.__file__).resolve().parents[1])
PROBE_SETUP = """
import Cython.Build, nardy_core, setuptools
probe = setuptools.Extension({name!r}, [{name!r} + ".pyx"], include_dirs=[nardy_core.get_include(), {packages!r}])
settings = dict(language_level=3, cdivision=True, freethreading_compatible=True)
setuptools.setup(ext_modules=Cython.Build.cythonize([probe], compiler_directives=settings))
"""


def build(folder):
    if "NARDY_WINE" in os.environ:
        pytest.skip("needs MSVC, which is not installed under Wine")
    # The build runs in another folder, and must find the same package, whether installed or in a source tree.
    settings = {"PYTHONPATH": PACKAGES, "CFLAGS": "-O0"}
    command = [sys.executable, "setup.py", "build_ext", "--inplace"]
    done = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return folder


def load(folder, name):
    spec = importlib.util.spec_from_file_location(name, folder / (name + sysconfig.get_config_var("EXT_SUFFIX")))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def built_probe(source, folder):
    """The module of one .pyx file."""
    (folder / source.name).write_bytes(source.read_bytes())
    (folder / "setup.py").write_text(PROBE_SETUP.format(name=source.stem, packages=PACKAGES))
    return load(build(folder), source.stem)
