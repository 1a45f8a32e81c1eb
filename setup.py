"""Builds every .pyx file under src/ as an extension module.

NARDY_SANITIZE=1 builds with ASan, UBSan and Cython's bounds checks. tests/sanitize.sh uses it.
NARDY_SANITIZE=thread builds with ThreadSanitizer instead. tests/races.sh uses it.
NARDY_FUZZ=1 adds libFuzzer's coverage counters to ASan and UBSan, and needs clang. tests/fuzz/run.sh uses it.
NARDY_PORTABLE=1 builds the plain C side of bits.h, which MSVC uses, with any compiler.
"""

import multiprocessing
import os
import platform
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
FUZZ = os.environ.get("NARDY_FUZZ") == "1"
SANITIZE = FUZZ or os.environ.get("NARDY_SANITIZE") == "1"
RACES = os.environ.get("NARDY_SANITIZE") == "thread"
PORTABLE = os.environ.get("NARDY_PORTABLE") == "1"
GCC = sys.platform == "linux" and "clang" not in os.environ.get("CC", sysconfig.get_config_var("CC") or "")
X86_64 = sysconfig.get_platform().endswith("x86_64") and platform.machine() == "x86_64"
ARM_64 = sysconfig.get_platform().endswith(("aarch64", "-arm64")) and sys.platform != "win32"
# The flags of a module whose name ends in one of these. engine/system.h tests the CPU for the same instructions.
AVX2_FLAGS = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt"]
CPU_FLAGS = {"avx2": AVX2_FLAGS, "avx512": [*AVX2_FLAGS, "-mavx512bw", "-mavx512vl", "-mavx512vnni"], "neon": []}
BUILT_CPUS = ["avx2", "avx512"] * X86_64 + ["neon"] * ARM_64

# Set here because a "# cython:" header does not reach the bodies in .pxd files.
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": SANITIZE,
    "wraparound": False,
    "cdivision": True,
    "binding": False,
    "auto_pickle": False,
    "autotestdict": False,
    "freethreading_compatible": True,
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


def compiler_flags():
    if sys.platform == "win32":
        return [], []
    # Without -g0 the interpreter's own flags add debug information, which doubles the build time.
    # Nothing reads errno after a square root, and keeping it up stops the compiler from taking four at once.
    compiling, linking = ["-O3", "-g0", "-fno-math-errno"], []
    # A product that is fused with a sum is rounded differently, and only some CPUs would fuse them.
    compiling.append("-ffp-contract=off")
    if sys.platform == "linux":
        # Saves a jump in each call to the interpreter, which `Position.plays` makes twice for every play.
        compiling.append("-fno-plt")
    if GCC:
        # GCC otherwise stops inlining the kernel's small functions in a large module, and packs masks into vectors.
        compiling += ["--param=inline-unit-growth=200", "--param=large-function-growth=400", "-fno-tree-slp-vectorize"]
        # It would also merge turns of the loop over a network's rows, and then fail to use vectors in it.
        compiling.append("-fno-loop-unroll-and-jam")
    if X86_64:
        # GCC would clear each new Play with `rep stos`, which takes longer than generating it.
        compiling += ["-march=x86-64-v2"] + ["-mstringop-strategy=libcall"] * GCC
        # Intel's CPUs from Skylake to Cascade Lake decode a branch slowly where it crosses a 32-byte boundary.
        compiling += ["-Wa,-mbranches-within-32B-boundaries"] * GCC
    if SANITIZE:
        linking = ["-fsanitize=address,undefined" + ",fuzzer-no-link" * FUZZ, "-fno-sanitize-recover=all"]
        # Optimising instrumented code takes minutes. The interpreter's own flags would hide signed overflow.
        compiling += ["-O0", "-g1", "-fno-wrapv", "-DNARDY_SANITIZE", *linking]
    if FUZZ:  # Cython's own wrappers add zero to a null pointer, which only clang counts as an error.
        compiling.append("-fno-sanitize=pointer-overflow")
        # Together these double the inputs that are tried. Most comparisons are Cython's own, and guide nothing.
        compiling += ["-O1", "-fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls"]
    if RACES:
        linking = ["-fsanitize=thread"]
        compiling += ["-Og", "-g1", *linking]
    return compiling, linking


def cpu_of(path):
    """The kind of CPU that a module is meant for, or None."""
    return next((cpu for cpu in CPU_FLAGS if path.stem.endswith(f"_{cpu}")), None)


def extension(path):
    compiling, linking = compiler_flags()
    macros = ["PORTABLE"] * PORTABLE + [f"BUILDS_{cpu}" for cpu in BUILT_CPUS]
    if cpu := cpu_of(path):
        compiling += CPU_FLAGS[cpu]
        macros.append(f"FOR_{cpu}")
    return Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[SOURCE.as_posix()],
        depends=[header.as_posix() for header in sorted(SOURCE.rglob("*.h"))],
        define_macros=[(f"NARDY_{macro.upper()}", "1") for macro in macros],
        extra_compile_args=compiling,
        extra_link_args=linking,
    )


# Each kind of build has its own folder, so that none picks up another's objects.
kinds = {"fuzz": FUZZ, "sanitize": SANITIZE, "races": RACES, "portable": PORTABLE, "release": True}
build = "build/" + next(kind for kind, is_wanted in kinds.items() if is_wanted)
setup(
    ext_modules=cythonize(
        [extension(path) for path in sorted(SOURCE.rglob("*.pyx")) if cpu_of(path) in (None, *BUILT_CPUS)],
        build_dir=f"{build}/c",
        include_path=[SOURCE.as_posix()],
        compiler_directives=DIRECTIVES,
        # A worker that is not forked would run this file again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
    ),
    options={"build": {"build_base": build}, "build_ext": {"parallel": os.cpu_count()}},
)
