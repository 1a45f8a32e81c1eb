#!/bin/sh
# Runs the tests of the pool of threads on a build with ThreadSanitizer: tests/races.sh [PYTEST ARGS]
set -eu
cd "$(dirname "$0")/.."

export CC="${CC:-gcc}"
NARDY_SANITIZE=thread python setup.py -q build --build-lib build/races/lib

# numpy's own threads are not instrumented, so their races would be false ones.
export OPENBLAS_NUM_THREADS=1 TSAN_OPTIONS="halt_on_error=1:abort_on_error=1:${TSAN_OPTIONS:-}"
runtime="$($CC -print-file-name=libtsan.so)"
. tests/sanitizer_env.sh
use_build races "$runtime"

exec python -m pytest --capture=sys -k "(engine or thread) and not cpu_builds" "$@"
