"""Usage: judge.py CASES COMPILER...

Each line of CASES is `VERDICT | OPTIONS | SOURCE`, where the verdict is `ok` or a part of gpucc's error message.
Prints the cases on which the compiler disagrees. Of nvcc, only the exit status counts.
"""

import subprocess
import sys
from pathlib import Path

PRELUDE = "template <class F> __global__ void run(F f) { f(); }\n"
cases, *compiler = sys.argv[1:]
wrong = []
for line in Path(cases).read_text().splitlines():
    if line.startswith("#") or not line:
        continue
    verdict, options, source = (part.strip() for part in line.split("|", 2))
    Path("case.cu").write_text(PRELUDE + source.replace("\\n", "\n") + "\n")
    built = subprocess.run([*compiler, *options.split(), "-c", "case.cu"], capture_output=True, text=True, check=False)
    explained = compiler[0] == "nvcc" or verdict in built.stderr
    if not (built.returncode == 0 if verdict == "ok" else built.returncode != 0 and explained):
        wrong.append(f"{line}\n{built.stderr}")
sys.exit("\n".join(wrong) or None)
