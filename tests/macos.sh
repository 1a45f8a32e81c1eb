#!/bin/sh
# Compiles and links every module for macOS, with zig: tests/macos.sh [arm64|x86_64]
# Each is one half of a universal2 build, with that build's flags. It needs micromamba and the `dev` extra.
set -eu
cd "$(dirname "$0")/.."

architecture="${1:-arm64}"
case "$architecture" in
arm64) platform=osx-arm64 linking='-target aarch64-macos.11.0' ;;
# zig lacks the part of Apple's runtime that __builtin_cpu_supports reads.
x86_64) platform=osx-64 linking='-target x86_64-macos.11.0 -undefined dynamic_lookup' ;;
*) echo "usage: $0 [arm64|x86_64]" >&2; exit 2 ;;
esac
home="$PWD/build/macos/$architecture"
root="$home/python"
zig="$PWD/build/macos/ziglang"
system_headers="-isystem $zig/lib/include -isystem $zig/lib/libc/include/any-macos-any"

uv pip install --quiet --target build/macos 'ziglang==0.15.*'
[ -d "$root" ] || micromamba create --quiet --yes --prefix "$root" --platform "$platform" \
    --override-channels --channel conda-forge python=3.11

# `zig cc` picks the processor itself, so the compiler is the plain clang inside it, which takes Apple's flags.
# A real build leaves Python's symbols for the loader to find. Linking with the library shows any that is missing.
_PYTHON_HOST_PLATFORM=macosx-11.0-universal2 SETUPTOOLS_EXT_SUFFIX=.so ZIG_GLOBAL_CACHE_DIR="$home/cache" \
    CC="$zig/zig clang -target $architecture-apple-macos11 -nostdinc -Qunused-arguments" \
    LDSHARED="$zig/zig cc $linking -shared" \
    CFLAGS="-DNDEBUG -fwrapv -I$root/include/python3.11 $system_headers" \
    python setup.py -q build --build-lib "$home/lib" build_ext --link-objects "$root/lib/libpython3.11.dylib"

echo "$(find "$home/lib" -name '*.so' | wc -l) modules for $architecture are in $home/lib"
