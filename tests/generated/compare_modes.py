#!/usr/bin/env python3
"""Runs random kernels in both execution modes, and compares their results with each other or with a GPU's."""

import argparse
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from random_kernels.program import feature_names, program
from recording import recorded_hashes
from running import batches, build, is_hash, run


def compare(seeds, options, seconds, recorded):
    """Counts the kernels that agree, and those that ran as vector code."""
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for part, binary in build(seeds, ["gpucc", "-arch=sm_89", *options], Path(folder)):
            vector = run(binary, part, seconds, GPUCC_PROFILE="1")
            fiber = run(binary, part, seconds, GPUCC_FIBERS="1")
            counts["vectorised"] += len(re.findall(r" vector +kernel\d", vector.messages))
            for seed in part:
                outcomes = {"vector": vector.outcomes[seed], "fiber": fiber.outcomes[seed]}
                if recorded and recorded[seed]:
                    counts["recorded"] += 1
                    outcomes["GPU"] = recorded[seed]
                if len(set(outcomes.values())) == 1 and is_hash(outcomes["fiber"]):
                    counts["agree"] += 1
                else:
                    found = ", ".join(f"{where} {outcome}" for where, outcome in outcomes.items())
                    print(f"seed {seed} ({' '.join(feature_names(seed))}): {found}", flush=True)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to gpucc.", allow_abbrev=False)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seeds", type=int, nargs="+", help="these seeds, instead of a range")
    parser.add_argument("--recorded", action="store_true", help="also compare with what a GPU computed")
    parser.add_argument("--timeout", type=int, default=10, help="seconds after which a kernel counts as hung")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--print", action="store_true", help="only print the source")
    arguments, options = parser.parse_known_args()
    seeds = arguments.seeds or range(arguments.first, arguments.first + arguments.count)
    if arguments.print:
        print(program(seeds))
        return 0
    recorded = recorded_hashes() if arguments.recorded else None
    if recorded and not all(0 <= seed < len(recorded) for seed in seeds):
        parser.error(f"only seeds 0 to {len(recorded) - 1} are recorded")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        counts = sum(pool.map(lambda batch: compare(batch, options, arguments.timeout, recorded), batches(seeds)),
                     Counter())
    print(f"{counts['agree']} of {len(seeds)} kernels agree; {counts['vectorised']} ran as vector code;"
          f" {counts['recorded']} were compared with a GPU")
    return 0 if counts["agree"] == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
