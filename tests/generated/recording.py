#!/usr/bin/env python3
"""Records what the random kernels compute on a GPU, with nvcc, and prints the recording.

Each kernel runs twice, and twice more without optimisation. One whose results differ is recorded as dashes.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from random_kernels.program import program
from running import batches, build, is_hash, run

RECORDING = Path(__file__).with_name("recording.txt")
FORMAT = "format 1"
UNSTABLE = "-" * 8
HASHES_PER_LINE = 10


def fingerprint(count):
    return f"source {hashlib.sha256(program(range(count)).encode()).hexdigest()}"


def recorded_hashes():
    """The GPU's hash for each seed from 0 on, or None where it had no single answer."""
    version, source, *rows = (line for line in RECORDING.read_text().splitlines() if not line.startswith("#"))
    hashes = " ".join(rows).split()
    if (version, source) != (FORMAT, fingerprint(len(hashes))):
        sys.exit(f"{RECORDING} was made from other kernels than the generator writes")
    return [None if result == UNSTABLE else result for result in hashes]


def record(seeds):
    runs = {seed: [] for seed in seeds}
    # Without the limit, -G takes more registers than a block of 1,024 threads can have.
    for options in ([], ["-G", "-maxrregcount=64"]):
        with tempfile.TemporaryDirectory() as folder:
            for built in build(seeds, ["nvcc", "-arch=native", *options], Path(folder)):
                for _ in range(2):
                    for seed, outcome in run(built, seconds=10).outcomes.items():
                        runs[seed].append(outcome)
    hashes = []
    for seed, outcomes in runs.items():
        is_stable = len(set(outcomes)) == 1 and is_hash(outcomes[0])
        if not is_stable:
            print(seed, *outcomes, file=sys.stderr, flush=True)
        hashes.append(outcomes[0] if is_stable else UNSTABLE)
    return hashes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2400)
    count = parser.parse_args().count
    gpu = subprocess.check_output(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"], text=True).strip()
    nvcc = subprocess.check_output(["nvcc", "--version"], text=True).split()[-3]
    print(f"# Written by recording.py on an {gpu} with nvcc {nvcc}: a hash for each seed, from 0 on.")
    print(FORMAT, fingerprint(count), sep="\n")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for hashes in pool.map(record, batches(range(count))):
            for start in range(0, len(hashes), HASHES_PER_LINE):
                print(*hashes[start:start + HASHES_PER_LINE], flush=True)


if __name__ == "__main__":
    main()
