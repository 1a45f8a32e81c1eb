"""Builds every .pyx file under src/ as an extension module.

NARDY_SANITIZE=1 builds with ASan, UBSan and Cython's bounds checks. tests/sanitize.sh uses it.
NARDY_SANITIZE=thread builds with ThreadSanitizer instead. tests/races.sh uses it.
NARDY_FUZZ=1 adds libFuzzer's coverage counters to ASan and UBSan, and needs clang. tests/fuzz/run.sh uses it.
NARDY_PORTABLE=1 builds the plain C side of bits.h, which MSVC uses on Arm, with any compiler.
NARDY_UNOPTIMIZED=1 builds quickly, for a short run of tests. .ci/run uses it for Windows.
_PYTHON_HOST_PLATFORM names another platform to build for, with CC. tests/windows.sh and tests/macos.sh use it.
"""

import gc
import os
import platform
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
FUZZ = os.environ.get("NARDY_FUZZ") == "1"
SANITIZE = FUZZ or os.environ.get("NARDY_SANITIZE") == "1"
RACES = os.environ.get("NARDY_SANITIZE") == "thread"
PORTABLE = os.environ.get("NARDY_PORTABLE") == "1"
UNOPTIMIZED = os.environ.get("NARDY_UNOPTIMIZED") == "1"

TARGET = sysconfig.get_platform()
WINDOWS, MACOS = TARGET.startswith("win"), TARGET.startswith("macosx")
MSVC = "MSC" in platform.python_compiler()
GCC = not (MSVC or MACOS or "clang" in os.environ.get("CC", sysconfig.get_config_var("CC") or ""))
X86_64 = TARGET.endswith(("x86_64", "win-amd64", "universal2"))
ARM_64 = TARGET.endswith(("aarch64", "-arm64", "universal2")) and not WINDOWS

# The flags of a module whose name ends in one of these. engine/system.h tests the CPU for the same instructions.
AVX2_FLAGS = ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt"]
CPU_FLAGS = {"avx2": AVX2_FLAGS, "avx512": [*AVX2_FLAGS, "-mavx512bw", "-mavx512vl", "-mavx512vnni"], "neon": []}
ARCHITECTURES = {"avx2": "x86_64", "avx512": "x86_64", "neon": "arm64"}
BUILT_CPUS = ["avx2"] * X86_64 + ["avx512"] * (X86_64 and not WINDOWS) + ["neon"] * ARM_64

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


def only_for(architecture: str, flags: list[str]) -> list[str]:
    """A universal2 build compiles each file for two architectures, with one command."""
    return [word for flag in flags for word in (f"-Xarch_{architecture}", flag)] if "universal2" in TARGET else flags


def compiler_flags(path: Path) -> tuple[list[str], list[str]]:
    if MSVC:
        return [], []
    # Other modules mostly call the interpreter. There -O3 takes a third longer to compile, and gains nothing.
    has_hot_loops = b"nogil" in path.read_bytes() or not {"engine", "position"}.isdisjoint(path.parts)
    level = "-O3" if has_hot_loops else "-O2"
    if UNOPTIMIZED and not cpu_of(path):  # MinGW's GCC 12 crashes on a function that returns an AVX register.
        level = "-O0"
    # Without -g0 the interpreter's own flags add debug information, which doubles the build time.
    # Nothing reads errno after a square root, and keeping it up stops the compiler from taking four at once.
    compiling, linking = [level, "-g0", "-fno-math-errno"], []
    # A product that is fused with a sum is rounded differently, and only some CPUs would fuse them.
    compiling.append("-ffp-contract=off")
    if TARGET.startswith("linux"):
        # Saves a jump in each call to the interpreter, which `Position.plays` makes twice for every play.
        compiling.append("-fno-plt")
    if GCC:
        # GCC otherwise stops inlining the kernel's small functions in a large module, and packs masks into vectors.
        compiling += ["--param=inline-unit-growth=200", "--param=large-function-growth=400", "-fno-tree-slp-vectorize"]
        # It would also merge turns of the loop over a network's rows, and then fail to use vectors in it.
        compiling.append("-fno-loop-unroll-and-jam")
    if X86_64:
        # GCC would clear each new Play with `rep stos`, which takes longer than generating it.
        compiling += only_for("x86_64", ["-march=x86-64-v2"]) + ["-mstringop-strategy=libcall"] * GCC
        # Intel's CPUs from Skylake to Cascade Lake decode a branch slowly where it crosses a 32-byte boundary.
        compiling += ["-Wa,-mbranches-within-32B-boundaries"] * GCC
    if WINDOWS and GCC:
        # GCC spills AVX registers with aligned moves, though the stack there is aligned to only half their size.
        compiling += ["-DMS_WIN64", "-Wa,-muse-unaligned-vector-move"]
        linking.append("-static-libgcc")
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


def cpu_of(path: Path) -> str | None:
    """The kind of CPU that a module is meant for, or None."""
    return next((cpu for cpu in CPU_FLAGS if path.stem.endswith(f"_{cpu}")), None)


def extension(path: Path) -> Extension:
    compiling, linking = compiler_flags(path)
    for cpu in BUILT_CPUS:
        own = [*CPU_FLAGS[cpu], f"-DNARDY_FOR_{cpu.upper()}"] * (cpu == cpu_of(path))
        compiling += only_for(ARCHITECTURES[cpu], [f"-DNARDY_BUILDS_{cpu.upper()}", *own])
    return Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[SOURCE.as_posix()],
        depends=[header.as_posix() for header in sorted(SOURCE.rglob("*.h"))],
        define_macros=[("NARDY_PORTABLE", "1")] * PORTABLE,
        extra_compile_args=compiling,
        extra_link_args=linking,
    )


def extensions() -> list[Extension]:
    return [extension(path) for path in sorted(SOURCE.rglob("*.pyx")) if cpu_of(path) in (None, *BUILT_CPUS)]


def main() -> None:
    # Each kind of build has its own folder, so that none picks up another's objects.
    kinds = {"fuzz": FUZZ, "sanitize": SANITIZE, "races": RACES, "portable": PORTABLE, "unoptimized": UNOPTIMIZED}
    build = "build/" + next((kind for kind, is_wanted in kinds.items() if is_wanted), "release")
    # Cython would spend a tenth of its time looking for garbage among trees that are all in use.
    gc.set_threshold(100_000)
    # Each process of Cython's takes a second to start, and Windows allows only 61.
    processes = min(os.cpu_count() or 1, 16)
    setup(
        ext_modules=cythonize(
            extensions(),
            build_dir="build/release/c" if build == "build/unoptimized" else f"{build}/c",
            include_path=[SOURCE.as_posix()],
            compiler_directives=DIRECTIVES,
            nthreads=processes,
        ),
        options={"build": {"build_base": build}, "build_ext": {"parallel": os.cpu_count()}},
    )


# A process of Cython's that is not forked imports this file again.
if __name__ == "__main__":
    main()
