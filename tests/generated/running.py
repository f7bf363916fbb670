"""Builds and runs programs of random kernels, so that one that fails does not hide the others."""

import os
import re
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

from random_kernels.program import program

KERNELS_PER_PROGRAM = 50


@dataclass
class Run:
    # For each seed, the hash of what its kernel wrote, or why there is none.
    outcomes: dict
    messages: str


@dataclass
class Program:
    seeds: list
    # None for a kernel that does not compile.
    binary: Path | None
    messages: str


def is_hash(outcome):
    return re.fullmatch("[0-9a-f]{8}", outcome) is not None


def batches(seeds):
    return [seeds[start:start + KERNELS_PER_PROGRAM] for start in range(0, len(seeds), KERNELS_PER_PROGRAM)]


def build(seeds, command, folder):
    """Yields programs that together hold the seeds."""
    binary = folder / f"kernels{seeds[0]}"
    source = binary.with_suffix(".cu")
    source.write_text(program(seeds))
    built = subprocess.run([*command, "-w", "-o", binary, source], capture_output=True, text=True, check=False)
    if built.returncode == 0 or len(seeds) == 1:
        yield Program(seeds, None if built.returncode else binary, built.stderr)
        return
    yield from build(seeds[:len(seeds) // 2], command, folder)
    yield from build(seeds[len(seeds) // 2:], command, folder)


def run(built, seconds, **settings):
    """Runs the program again without each kernel that stops it. The messages are those of the last run."""
    binary, seeds = built.binary, built.seeds
    if binary is None:
        return Run(dict.fromkeys(seeds, f"does not compile: {built.messages[-500:]!r}"), "")
    failures = {}
    while True:
        remaining = [seed for seed in seeds if seed not in failures]
        ended = subprocess.run([binary, str(seconds), *map(str, remaining)], env=os.environ | settings,
                               capture_output=True, text=True, check=False)
        lines = {int(seed): (status, result) for seed, status, result in map(str.split, ended.stdout.splitlines())}
        failed = next((seed for seed in remaining if seed not in lines or lines[seed][0] != "cudaSuccess"), None)
        if failed is None:
            return Run({seed: result for seed, (_, result) in lines.items()} | failures, ended.stderr)
        if failed in lines:
            failures[failed] = lines[failed][0]
        else:
            failures[failed] = "hangs" if ended.returncode == -signal.SIGALRM else f"ends with {ended.returncode}"
