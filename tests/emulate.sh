#!/bin/sh
# Runs tests on an emulated CPU: tests/emulate.sh arm64|x86-64-v2 [PYTEST ARGS]
# It needs Debian on x86-64 with qemu-user, and for arm64 gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
set -eu
cd "$(dirname "$0")/.."

cpu="${1:-}"
home="$PWD/build/emulated/$cpu"
root="$home/root"

# Debian's own Python for arm64 is unpacked, not installed, so this needs no rights and changes nothing outside build/.
fetch_arm64_python() {
    mkdir -p "$home/apt/lists/partial" "$home/apt/archives/partial"
    set -- -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" \
        -o Dir::State="$home/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$home/apt" -o Debug::NoLocking=1
    apt-get "$@" update
    apt-get "$@" install --download-only --no-install-recommends python3 libpython3-dev libstdc++6
    for package in "$home"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$root.partial"; done
    [ -e "$root.partial/lib" ] || ln -s usr/lib "$root.partial/lib"
    rm -r "$home/apt"
    mv "$root.partial" "$root"
}

requirements() {
    python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")'
    printf '%s\n' pytest pytest-xdist hypothesis
}

case "$cpu" in
arm64)
    [ -d "$root" ] || fetch_arm64_python
    version="$(readlink "$root/usr/bin/python3" | sed s/python//)"
    requirements > "$home/requirements.txt"
    [ -d "$home/site" ] || python -m pip install --quiet --target "$home/site" --requirement "$home/requirements.txt" \
        --only-binary :all: --python-version "$version" --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64
    _PYTHON_HOST_PLATFORM=linux-aarch64 SETUPTOOLS_EXT_SUFFIX=.so \
        CC=aarch64-linux-gnu-gcc LDSHARED="aarch64-linux-gnu-gcc -shared" \
        CFLAGS="-DNDEBUG -fwrapv -I$root/usr/include/python$version -idirafter $root/usr/include" \
        python setup.py -q build --build-lib "$home/lib"
    export PYTHONHOME="$root/usr" PYTHONPATH="$home/lib:$home/site"
    emulator="qemu-aarch64 -cpu cortex-a72 -L '$root'" interpreter="$root/usr/bin/python3" paths="plain neon"
    ;;
x86-64-v2)
    python setup.py -q build --build-lib "$home/lib"
    PYTHONPATH="$home/lib:$(python -c 'import sys; print(*filter(None, sys.path), sep=":")')"
    # This keeps the base interpreter's packages out.
    echo "include-system-site-packages = false" > "$home/pyvenv.cfg"
    export PYTHONPATH
    interpreter="$(python -c 'import sys; print(sys.executable)')"
    emulator="qemu-x86_64 -cpu Nehalem" paths=plain
    ;;
*)
    echo "usage: $0 arm64|x86-64-v2 [PYTEST ARGS]" >&2
    exit 2
    ;;
esac
shift

# This script becomes sys.executable, so that the interpreters which the tests start are emulated too.
printf '#!/bin/sh\nexec %s -0 "$0" "%s" "$@"\n' "$emulator" "$interpreter" > "$home/python"
chmod +x "$home/python"
export NARDY_EMULATED=1 OPENBLAS_NUM_THREADS=1
# A core type that was set for the real CPU would crash numpy on the emulated one.
unset OPENBLAS_CORETYPE PYTHONDONTWRITEBYTECODE

found="$("$home/python" -c 'import subprocess, sys
subprocess.run([sys.executable, "-c", "from nardy_core.engine.cpu import PATHS; print(*PATHS)"])')"
[ "$found" = "$paths" ] || { echo "the emulated CPU should run the paths '$paths', not '$found'" >&2; exit 1; }

# Emulated floating point is too slow for training a network, and for the examples of the docs.
[ $# -gt 0 ] || set -- -q -n auto tests/kernel tests/position tests/batch tests/engine tests/bots/networks tests/bots/training \
    -k "(not test_training.py or against_the_gradient) and not examples_of_the_docs"
exec "$home/python" -m pytest "$@"
