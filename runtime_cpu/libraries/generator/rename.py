#!/usr/bin/env python3
"""Gives the routines of OpenBLAS and LAPACKE private names, which nothing in a program can take the place of."""

import argparse
import re
import subprocess
from pathlib import Path

ROUTINE = re.compile(r"^((?:[sdcz]|i[sdcz])[a-z0-9]+_|LAPACKE_[sdcz]\w+) T ", re.MULTILINE)
# These make test matrices, with a library that is not linked.
UNWANTED = re.compile("lag(ge|he|sy)|latms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nm", help="the program that lists symbols")
    parser.add_argument("script", type=Path, help="the linker script to write, for the library that holds them")
    parser.add_argument("header", type=Path, help="the header to write, for their callers")
    parser.add_argument("archives", nargs="+")
    options = parser.parse_args()
    symbols = subprocess.check_output([options.nm, "--portability", "--defined-only", "--extern-only", "--quiet",
                                       *options.archives], text=True)
    names = sorted({name for name in ROUTINE.findall(symbols) if not UNWANTED.search(name)})
    options.script.write_text("".join(f"EXTERN({name}) __gpucc_{name} = {name};\n" for name in names)
                              + "VERSION { { global: __gpucc_*; local: *; }; }\n")
    options.header.write_text("".join(f"#pragma redefine_extname {name} __gpucc_{name}\n" for name in names))


if __name__ == "__main__":
    main()
