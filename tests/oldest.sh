#!/bin/sh
# Builds and tests with the oldest release of each package that pyproject.toml allows: tests/oldest.sh [PYTEST ARGS]
# It needs Python 3.11, since many of those have no wheels for a later one, and uv from the `dev` extra.
set -eu
cd "$(dirname "$0")/.."

home="$PWD/build/oldest"
rm -rf "$home"
uv venv --quiet --python 3.11 "$home/venv"
export VIRTUAL_ENV="$home/venv" PATH="$home/venv/bin:$PATH"
unset PYTHONPATH PYTHONDONTWRITEBYTECODE

# The `test` extra holds the tools of the build too.
uv pip install --resolution lowest-direct --only-binary :all: --requirements pyproject.toml \
    --extra test,parquet,plot,dask,7z,serve,openspiel,pettingzoo,numba,gymnasium
# The build runs on a copy, or the old Cython would replace the C that other builds share.
mkdir "$home/project"
tar -c --exclude '*.so' src setup.py pyproject.toml MANIFEST.in README.md LICENSE | tar -x -C "$home/project"
uv pip install --no-build-isolation --no-deps "$home/project"

[ $# -gt 0 ] || set -- -q -n auto
exec python -m pytest "$@"
