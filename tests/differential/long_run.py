"""Hold nardy_core against nardy_reference for as long as you like.

    python tests/differential/long_run.py --stages 5000000 --jobs 2 --seed 1

Half of the stages are spread evenly over the ten rule sets, and half over all their mixes of house rules. Of each
share, half are from random games, a tenth from wall-building games, and the rest from built positions. The first
mismatch is printed in full, and the exit status is then 1. A run depends on its seed and its size, and not on the
number of jobs.
"""

import argparse
import gc
import multiprocessing
import random
import sys
import time
from collections import Counter
from itertools import product
from math import ceil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:1] = [str(ROOT / "tests"), str(ROOT / "python")]

from differential import games, lockstep  # noqa: E402
from nardy_reference import MIXES, RULE_SETS  # noqa: E402

ROUND = 10_000  # Stages of each rule set before the next has its turn.
TENTHS = {"random": 5, "wall-building": 1, "built": 4}  # A wall-building stage costs three times as much.


def compare(share):
    seed, rules, kind, count = share
    tally, stages, plays = Counter(), 0, 0
    for visit in games.stages(random.Random(f"{seed} {rules} {kind}"), rules, kind, count, tally):
        stages += 1
        plays += len(visit.children)
    return rules, kind, stages, plays, tally


def shares(total, seed):
    for names in (RULE_SETS, MIXES):
        each = ceil(total / 2 / len(names))
        for done, rules, kind in product(range(0, each, ROUND), names, games.KINDS):
            yield f"{seed} {done}", rules, kind, ceil(min(ROUND, each - done) * TENTHS[kind] / 10)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stages", type=int, default=100_000, help="compare at least so many (%(default)s)")
    parser.add_argument("--jobs", type=int, default=1, help="processes (%(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.stages < 1 or options.jobs < 1:
        parser.error("--stages and --jobs must be at least 1")

    by_rules, by_house_rule, by_kind, events, all_plays = Counter(), Counter(), Counter(), Counter(), 0
    began = reported = time.monotonic()
    # The games make millions of short-lived tuples, and looking for cycles among them takes a sixth of the time.
    with multiprocessing.Pool(options.jobs, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        try:
            for rules, kind, stages, plays, tally in pool.imap(compare, shares(options.stages, options.seed)):
                base, *house_rules = rules.split("+")
                by_rules[base] += stages
                by_house_rule.update(dict.fromkeys(house_rules or ["none"], stages))
                by_kind[kind] += stages
                events += tally
                all_plays += plays
                if time.monotonic() - reported > 10:
                    reported = time.monotonic()
                    print(f"{by_rules.total():,} stages, {all_plays:,} plays, {reported - began:.0f} s", flush=True)
        except lockstep.MismatchError as mismatch:
            print(f"Mismatch after {by_rules.total():,} stages, in {mismatch}")
            return 1

    for title, counts in {
        "Stages by rule set": by_rules,
        "Stages by house rule": by_house_rule,
        "Stages by kind of game": by_kind,
        "Events": events,
    }.items():
        print(f"\n{title}", *(f"{count:12,}  {name}" for name, count in sorted(counts.items())), sep="\n")
    print(f"\nNo mismatch in {by_rules.total():,} stages and {all_plays:,} plays, {time.monotonic() - began:.0f} s")
    return 0


if __name__ == "__main__":
    sys.exit(main())
