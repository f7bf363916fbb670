"""Lists each include that goes against the architecture page's tables of layers, and any circle of includes."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
# By the heading above its table: a part's folder, and the subfolders that are parts of their own.
PARTS = {
    "The driver": ("driver", {"flang", "maca", "man", "openmp", "translator"}),
    "The translator": ("driver/translator", set()),
    "Runtime": ("runtime_cpu", {"device", "dual", "fortran", "jit", "libraries", "nvml", "nvrtc", "sonames"}),
}


def sources_in(folder):
    return [*folder.rglob("*.h"), *folder.rglob("*.cpp")]


def includes_of(source):
    return re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE)


def check_layers(heading, part, others):
    table = re.search(rf"^#+ {heading}\n.*?^(\|.*?)\n\n", (ROOT / "docs/architecture.md").read_text(),
                      re.MULTILINE | re.DOTALL)[1]
    rows = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    depth = {folder: number for number, row in enumerate(rows) for folder in re.findall(r"`(\w+)/`", row)}
    folders = {each.name for each in part.iterdir() if each.is_dir()} - others
    for folder in folders ^ depth.keys():
        yield f"{part / folder} is in only one of the table and the tree"
    for folder in folders & depth.keys():
        for source in sources_in(part / folder):
            for used in (name.split("/")[0] for name in includes_of(source)):
                if used != folder and depth.get(used, len(rows)) <= depth[folder]:
                    yield f"{source} includes from {used}/"


def check_circles(part):
    # A source file and its header are one unit.
    units = graphlib.TopologicalSorter()
    for source in sources_in(part):
        for name in includes_of(source):
            for used in (base / name for base in (source.parent, part, part / "libraries")):
                if used.exists() and used.with_suffix("") != source.with_suffix(""):
                    units.add(source.with_suffix(""), used.with_suffix(""))
    try:
        units.prepare()
    except graphlib.CycleError as error:
        yield "circle of includes: " + " <- ".join(str(unit.relative_to(ROOT)) for unit in error.args[1])


faults = []
for heading, (folder, others) in PARTS.items():
    faults += [*check_layers(heading, ROOT / folder, others), *check_circles(ROOT / folder)]
sys.exit("\n".join(faults) or None)
