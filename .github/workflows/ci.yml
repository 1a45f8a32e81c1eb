name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    name: Python ${{ matrix.python }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends gnubg qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
      - run: bash .ci/run

  # gnubg-nn has no wheels for these, so they get the tests alone.
  tests:
    name: Python ${{ matrix.python }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.14", "3.14t"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[test,gymnasium]"
      - run: python -m pytest -q -n auto

  scripts:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Windows, under Wine
            run: |
              apt-get update && apt-get install -y --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32
              tests/windows.sh
          - name: macOS, compiled and linked
            run: tests/macos.sh arm64 && tests/macos.sh x86_64
          - name: The oldest dependencies
            run: tests/oldest.sh
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: python -m pip install setuptools Cython uv
      - run: ${{ matrix.run }}
