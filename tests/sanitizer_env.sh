# Shared by tests/sanitize.sh, tests/races.sh and tests/fuzz/run.sh, which source it from the project's root.

# use_build NAME RUNTIME: every Python started from here on, subprocesses too, imports build/NAME/lib.
use_build() {
    export PYTHONPATH="$PWD/build/$1/lib:$PWD/python:$PWD/tests"
    # Python's own allocator would hide the ends of small objects from ASan.
    export PYTHONMALLOC=malloc
    # The interpreter never frees some of its memory, and a request that is too large must stay a MemoryError.
    # A stack trace for each of Python's allocations is slow, and empty where it was built without frame pointers.
    export ASAN_OPTIONS="detect_leaks=0:allocator_may_return_null=1:malloc_context_size=2:${ASAN_OPTIONS:-}"
    export UBSAN_OPTIONS="print_stacktrace=1:${UBSAN_OPTIONS:-}"
    export LD_PRELOAD="$2"

    python - "$PWD/build/$1/lib" <<'PYTHON'
import sys
from pathlib import Path

from nardy_core.engine import generator

found = Path(generator.__file__)
if not found.resolve().is_relative_to(Path(sys.argv[1]).resolve()) or b"san_init" not in found.read_bytes():
    sys.exit(f"Python imports {found}, which is not the sanitizer build in {sys.argv[1]}")
PYTHON
}
