"""Compares standard input with a recording, line by line. Numbers may differ by the rounding of the line's type."""

import math
import re
import sys
from itertools import zip_longest
from pathlib import Path

TOLERANCES = {"half": 4e-3, "bfloat16": 3e-2}
# The GPU has no algorithm for these layouts, and gpucc's one serves all.
SERVED = re.compile(r"(float padded|double nhwc) convolution .*: status 3000$")


def agree(got: str, wanted: str, tolerance: float) -> bool:
    try:
        return got == wanted or math.isclose(float(got), float(wanted), rel_tol=tolerance, abs_tol=tolerance)
    except ValueError:
        return False


complaints = []
for got, wanted in zip_longest(sys.stdin, Path(sys.argv[1]).read_text().splitlines(), fillvalue="nothing"):
    (title, _, values), (wanted_title, _, wanted_values) = (line.strip().partition("[") for line in (got, wanted))
    tolerance = TOLERANCES.get(wanted.split()[0], 3e-4)
    pairs = zip_longest(values.split(), wanted_values.split(), fillvalue="")
    same = title == wanted_title and all(agree(*pair, tolerance) for pair in pairs)
    if not same and not (SERVED.match(wanted) and ": status 0" in got):
        complaints.append(f"   got {got.strip()}\nwanted {wanted}")
sys.exit("\n".join(complaints) or None)
