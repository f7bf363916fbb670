"""Compares the C symbols that the toolkit's libraries export with the lists in exports/."""

import subprocess
import sys
from pathlib import Path

lists = Path(__file__).resolve().parent / "exports"
libraries = {path.name[len("libgpucc_"):-len(".so.1")]: path for path in Path(sys.argv[1]).glob("libgpucc_*.so.1")}
complaints = []
# A build may lack NCCL.
for name in sorted(set(libraries) | {path.stem for path in lists.iterdir()} - {"nccl"}):
    listing = lists / f"{name}.txt"
    listed = set(listing.read_text().split())
    symbols = subprocess.check_output(["nm", "--dynamic", "--defined-only", "-j", libraries[name]], text=True).split()
    # The rest are instances of templates and parts of Boost.
    prefixes = ("cu", "fftw", "nccl", "nv", "__cuda", "__gpucc_", "__nvJitLink")
    exported = {symbol for symbol in symbols if symbol.startswith(prefixes)}
    complaints += [f"{name} has lost {symbol}, which users' objects may call" for symbol in sorted(listed - exported)]
    complaints += [f"{symbol} is new: append it to {listing}" for symbol in sorted(exported - listed)]
sys.exit("\n".join(complaints) or None)
