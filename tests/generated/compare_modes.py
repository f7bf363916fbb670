#!/usr/bin/env python3
"""Builds random kernels in both execution modes and compares their results."""

import argparse
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from random_kernels import program

KERNELS_PER_PROGRAM = 25


def results(source, mode, options):
    """The program's line for each seed that it got to."""
    binary = source.with_suffix(f".{mode}")
    if subprocess.run(["gpucc", "-arch=sm_89", "-w", f"--exec={mode}", *options, "-o", binary, source]).returncode:
        return {}
    try:
        output = subprocess.run([binary], stdout=subprocess.PIPE, text=True, timeout=60).stdout
    except subprocess.TimeoutExpired:
        return {}
    return {int(line.split()[0]): line for line in output.splitlines() if "cudaSuccess" in line}


def disagreeing(seeds, options):
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / f"kernels{seeds[0]}.cu"
        source.write_text(program(seeds))
        vector, fiber = (results(source, mode, options) for mode in ("vector", "fiber"))
    failed = [seed for seed in seeds if seed not in fiber or vector.get(seed) != fiber[seed]]
    if failed:
        print("differ or fail:", *failed, flush=True)
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to gpucc.")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--print", action="store_true", help="only print the source")
    arguments, options = parser.parse_known_args()
    seeds = range(arguments.first, arguments.first + arguments.count)
    if arguments.print:
        print(program(seeds))
        return 0
    batches = [seeds[start:start + KERNELS_PER_PROGRAM] for start in range(0, len(seeds), KERNELS_PER_PROGRAM)]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        failures = sum(len(failed) for failed in pool.map(lambda batch: disagreeing(batch, options), batches))
    print(f"{len(seeds) - failures} of {len(seeds)} kernels agree")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
