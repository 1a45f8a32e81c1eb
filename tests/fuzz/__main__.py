"""Hands one target to atheris. run.sh starts this on the right build."""

import argparse
import gc
import os
import sys
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random

import atheris

from fuzz import TARGETS, UNTRACED

_LONG_INPUTS = 64  # One change in this many may leave an input longer than its target's usual length.


def prepare(target, folder):
    """Write the seeds and the dictionary, and give libFuzzer's flags. The corpus grows from run to run."""
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    # A slow input counts as a find, since bad input must never hang.
    flags = [
        f"-artifact_prefix={folder}/",
        "-timeout=20",
        f"-max_len={getattr(target, 'MAX_LENGTH', 4096)}",
        "-len_control=20",
        "-entropic=0",  # Its bookkeeping takes several times as long as reading a short game.
    ]
    if words := getattr(target, "WORDS", ()):
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
        (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
        flags.append(f"-dict={folder / 'words'}")
    return flags


def timed(run, seconds, tidy):
    """libFuzzer's own limit is on the clock, not the CPU, and leaves no way to say how many inputs were accepted."""
    runs = accepted = 0
    start = time.process_time()

    def run_and_count(data):
        nonlocal runs, accepted
        runs, accepted = runs + 1, accepted + run(data)
        if (spent := time.process_time() - start) > seconds:
            print(f"No finds in {runs:,} runs and {spent:.0f} s of CPU; {accepted / runs:.0%} accepted", flush=True)
            tidy()
            os._exit(0)

    return run_and_count


def mutator(target):
    def mutate(data, max_size, seed):
        if seed // 2 % _LONG_INPUTS:
            max_size = min(max_size, getattr(target, "USUAL_LENGTH", max_size))
        if seed % 2 and hasattr(target, "mutate"):
            return target.mutate(data, Random(seed))[:max_size]
        return atheris.Mutate(data[:max_size], max_size)

    return mutate


def untraced(target):
    """The modules whose branches are not counted, by their full names."""
    package = Path(find_spec("nardy_core").origin).parent
    paths = (path.relative_to(package).with_suffix("") for path in package.rglob("*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [f"nardy_core.{name}" for name in names if name.startswith(UNTRACED.get(target, ()))]


def main():
    parser = argparse.ArgumentParser("tests/fuzz/run.sh", epilog="Other arguments go to libFuzzer.", allow_abbrev=False)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=300, help="of CPU time")
    options, rest = parser.parse_known_args()
    os.environ.pop("LD_PRELOAD", None)  # The symbolizer cannot start with a Python module in it.
    with atheris.instrument_imports(include=["nardy_core"], exclude=untraced(options.target)):
        target = import_module(f"fuzz.{options.target}")
        from fuzz.inputs import scratch_folder
    folder = Path("build/fuzz", options.target)
    flags = prepare(target, folder) + rest
    if all(argument.startswith("-") for argument in rest):
        flags.append(str(folder / "corpus"))
    if engine := sys.modules.get("nardy_core.engine.bearoff"):
        engine.shared_table()  # Under the sanitizers, making it could pass for a hang.
    gc.freeze()
    run = timed(target.run, options.seconds, scratch_folder().cleanup)
    atheris.Setup([sys.argv[0], *flags], run, custom_mutator=mutator(target))
    atheris.Fuzz()


main()
