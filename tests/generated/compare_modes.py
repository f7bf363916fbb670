#!/usr/bin/env python3
"""Runs random kernels in both execution modes, and compares their results with each other or with a GPU's."""

import argparse
import itertools
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from random_kernels.program import feature_names, program
from recording import recorded_hashes
from running import batches, build, is_hash, run

# Each level of x86-64, and a feature that it adds.
LEVELS = {"x86-64": "sse2", "x86-64-v2": "sse4_2", "x86-64-v3": "avx2", "x86-64-v4": "avx512vl"}


@dataclass
class Verdict:
    seed: int
    passes: bool
    recorded: bool
    # How many gangs are legal, if one was forced.
    gangs: int


def levels_of_this_machine():
    features = Path("/proc/cpuinfo").read_text().split()
    return [level for level, feature in LEVELS.items() if feature in features]


def legal_gangs(seed, remarks):
    lines = re.findall(rf"'kernel{seed}'.*", remarks)
    return max(map(int, re.findall(r"forced gang \d+ of (\d+)", " ".join(lines))), default=0)


def compare(seeds, options, seconds, recorded):
    """A kernel passes if it runs as vector code, and all that ran it agree."""
    verdicts = []
    with tempfile.TemporaryDirectory() as folder:
        command = ["gpucc", "-arch=sm_89", "--vectorize-at=build", "--remarks", *options]
        for built in build(seeds, command, Path(folder)):
            vector = run(built, seconds, GPUCC_PROFILE="1")
            fiber = run(built, seconds, GPUCC_FIBERS="1")
            for seed in built.seeds:
                outcomes = {"vector": vector.outcomes[seed], "fiber": fiber.outcomes[seed]}
                if is_hash(outcomes["vector"]) and not re.search(rf" vector +kernel{seed}\b", vector.messages):
                    outcomes["vector"] = "fell to fibers"
                if recorded and recorded[seed]:
                    outcomes["GPU"] = recorded[seed]
                passes = len(set(outcomes.values())) == 1 and is_hash(outcomes["fiber"])
                if not passes:
                    found = ", ".join(f"{where} {outcome}" for where, outcome in outcomes.items())
                    print(f"seed {seed} ({' '.join(feature_names(seed) + options)}): {found}", flush=True)
                verdicts.append(Verdict(seed, passes, "GPU" in outcomes, legal_gangs(seed, built.messages)))
    return verdicts


def compare_every_gang(seeds, compare_all):
    verdicts = []
    for gang in itertools.count():
        latest = compare_all(seeds, [f"--force-gang={gang}"])
        verdicts += latest
        seeds = [verdict.seed for verdict in latest if verdict.gangs > gang + 1]
        if not seeds:
            return verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to gpucc.", allow_abbrev=False)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seeds", type=int, nargs="+", help="these seeds, instead of a range")
    parser.add_argument("--recorded", action="store_true", help="also compare with what a GPU computed")
    parser.add_argument("--every-gang", action="store_true", help="build each kernel with each legal gang")
    parser.add_argument("--every-level", action="store_true",
                        help="deal the seeds out among the processor levels that this machine has")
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

    def compare_all(cpu, chosen, forced):
        with ThreadPoolExecutor(arguments.jobs) as pool:
            results = pool.map(lambda batch: compare(batch, [*cpu, *forced, *options], arguments.timeout, recorded),
                               batches(chosen))
            return list(itertools.chain.from_iterable(results))

    cpus = [[f"--cpu={level}"] for level in levels_of_this_machine()] if arguments.every_level else [[]]
    verdicts = []
    for position, cpu in enumerate(cpus):
        share, on_cpu = seeds[position::len(cpus)], partial(compare_all, cpu)
        verdicts += compare_every_gang(share, on_cpu) if arguments.every_gang else on_cpu(share, [])
    passed = sum(verdict.passes for verdict in verdicts)
    print(f"{passed} of {len(verdicts)} builds of {len(seeds)} kernels ran as vector code and agree;"
          f" {sum(verdict.recorded for verdict in verdicts)} were compared with a GPU")
    return 0 if passed == len(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
