#!/bin/sh
# Fuzzes one target on a sanitizer build: tests/fuzz/run.sh TARGET [--seconds N] [FILES TO REPLAY] [LIBFUZZER FLAGS]
set -eu
cd "$(dirname "$0")/../.."

runtime="$(python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so"
mutator="$(python -c 'from importlib.util import find_spec; print(find_spec("atheris.custom_mutator").origin)')"
# Only the interpreter itself can load that mutator, and `python` may be a shell script.
interpreter="$(python -c 'import sys; print(sys.executable)')"
NARDY_FUZZ=1 CC=clang LDSHARED="clang -shared" python setup.py -q build --build-lib build/fuzz/lib

. tests/sanitizer_env.sh
use_build fuzz "$runtime"
# libFuzzer looks for a custom mutator once, as it is loaded, which is long before atheris would import this one.
export LD_PRELOAD="$LD_PRELOAD:$mutator"
exec "$interpreter" -m fuzz "$@"
