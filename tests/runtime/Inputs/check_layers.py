"""Lists each include that goes against the table of the runtime's layers."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
section = (root / "docs/architecture.md").read_text().split("## Runtime")[1]
rows = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
depth = {folder: number for number, row in enumerate(rows) for folder in re.findall(r"`(\w+)/`", row)}
folders = {each.name for each in (root / "runtime_cpu").iterdir() if each.is_dir()} - {"device", "libraries"}

faults = [f"{folder}/ is in only one of the table and the tree" for folder in folders ^ depth.keys()]
for folder in folders & depth.keys():
    for source in (root / "runtime_cpu" / folder).iterdir():
        for used in re.findall(r'^#include "(\w+)/', source.read_text(), re.MULTILINE):
            if used != folder and depth.get(used, len(rows)) <= depth[folder]:
                faults.append(f"{source} includes from {used}/")
sys.exit("\n".join(faults) or None)
