"""Hands one target to atheris. run.sh starts this on the right build."""

import argparse
import os
import sys
import time
from importlib import import_module
from pathlib import Path
from random import Random

import atheris

from fuzz import TARGETS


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
    ]
    if words := getattr(target, "WORDS", ()):
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
        (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
        flags.append(f"-dict={folder / 'words'}")
    return flags


def timed(run, seconds):
    """libFuzzer's own time limit would end the process with no way to say how many inputs were accepted."""
    runs = accepted = 0
    end, cpu = time.monotonic() + seconds, time.process_time()

    def run_and_count(data):
        nonlocal runs, accepted
        runs, accepted = runs + 1, accepted + run(data)
        if time.monotonic() > end:
            spent = time.process_time() - cpu
            print(f"No finds in {runs:,} runs and {spent:.0f} s of CPU; {accepted / runs:.0%} accepted", flush=True)
            os._exit(0)

    return run_and_count


def mutator(target):
    def mutate(data, max_size, seed):
        if seed % 2 and hasattr(target, "mutate"):
            return target.mutate(data, Random(seed))[:max_size]
        return atheris.Mutate(data, max_size)

    return mutate


def main():
    parser = argparse.ArgumentParser("tests/fuzz/run.sh", epilog="Other arguments go to libFuzzer.", allow_abbrev=False)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=300)
    options, rest = parser.parse_known_args()
    with atheris.instrument_imports(include=["nardy_core"]):
        target = import_module(f"fuzz.{options.target}")
    folder = Path("build/fuzz", options.target)
    flags = prepare(target, folder) + rest
    if all(argument.startswith("-") for argument in rest):
        flags.append(str(folder / "corpus"))
    atheris.Setup([sys.argv[0], *flags], timed(target.run, options.seconds), custom_mutator=mutator(target))
    atheris.Fuzz()


main()
