#!/usr/bin/env bash
# Builds for Windows with MinGW, and runs tests under Wine: tests/windows.sh [--set-up-only | PYTEST ARGS]
# It needs micromamba, the `dev` extra, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32.
set -euo pipefail
cd "$(dirname "$0")/.."

home="$PWD/build/windows"
root="$home/python"
lib="$home/lib${NARDY_UNOPTIMIZED:+-unoptimized}"

for program in wine x86_64-w64-mingw32-gcc micromamba uv; do
    command -v "$program" > /dev/null || { echo "$0 needs $program, which is not installed" >&2; exit 1; }
done

# Wine would offer to download Mono and Gecko, and wait in a debugger after a crash. numpy needs Microsoft's own UCRT.
export WINEPREFIX="$home/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=;ucrtbase=n,b'
export WINEPATH="Z:$root/Library/bin"
# Wine reads the names of files in this encoding, and gives its programs code page 1252.
export LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY
end_wine() { wineserver --kill || true; }
trap end_wine EXIT

if [ ! -e "$home/ready" ]; then
    rm -rf "$home"
    micromamba create --quiet --yes --prefix "$root" --platform win-64 --override-channels --channel conda-forge python=3.11
    # Wine 8 passes for Windows 7, whose pipes Python reads differently. Under that name a pool of processes hangs.
    wine winecfg -v win10
    touch "$home/ready"
fi
# Unlike pip, uv also takes the dependencies that only Windows has.
# Dask is left out: it waits for two equal readings of Windows's coarse clock, and Wine's never gives them.
uv pip install --quiet --target "$root/Lib/site-packages" --python-platform windows --python-version 3.11 \
    --only-binary :all: --requirements pyproject.toml --extra test,serve,parquet,plot,7z,gymnasium,pettingzoo,numba
if [ "${1:-}" = --set-up-only ]; then exit; fi

_PYTHON_HOST_PLATFORM=win-amd64 SETUPTOOLS_EXT_SUFFIX=.pyd \
    CC=x86_64-w64-mingw32-gcc LDSHARED="x86_64-w64-mingw32-gcc -shared" CFLAGS="-DNDEBUG -fwrapv -I$root/include" \
    python setup.py -q build --build-lib "$lib" build_ext --link-objects "$root/python311.dll"

export PYTHONPATH="Z:$lib" NARDY_WINE=1 OPENBLAS_NUM_THREADS=1
# UTF-8 mode would hide what the code page breaks.
unset PYTHONDONTWRITEBYTECODE PYTHONUTF8 PYTHONIOENCODING
[ $# -gt 0 ] || set -- -q -n auto
# Under Wine, Python cannot start with a file of Linux's as a stream. Ending Wine's other processes closes the pipe.
(
    trap end_wine EXIT
    : | wine "$root/python.exe" -m pytest -o cache_dir="Z:$home/pytest" "$@"
) 2>&1 | cat
