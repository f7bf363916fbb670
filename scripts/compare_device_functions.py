#!/usr/bin/env python3
"""Prints docs/device-functions.md: which of the device functions that nvcc declares gpucc lacks.

Usage: compare_device_functions.py GPUCC NVCC
"""

import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HEADERS = ["cuda_runtime.h", "cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h", "cuda_fp6.h", "cuda_fp4.h", "cuComplex.h",
           "cuda_pipeline_primitives.h", "cuda_awbarrier_primitives.h", "assert.h", "stdio.h"]
INCLUDES = "".join(f"#include <{header}>\n" for header in HEADERS)
# Names that only the compiler and the headers themselves use.
INTERNAL = re.compile(r"__cuda|__internal|__nv_tex|__nv_itex|__nv_isurf|__assert|.*_(impl|ptsz)$")
ATTRIBUTE = re.compile(r"__attribute__ ?\(\((?:[^()]|\([^()]*\))*\)\)")

# Calls a function with values that the compiler cannot know.
PROLOGUE = INCLUDES + """\
template <class F, class... A> __device__ void call(char *data, void (*)(A...), F f) { f(*(A *)data...); }
__global__ void probe(char *data) {
"""


@dataclass(frozen=True)
class Function:
    header: str
    name: str
    # None for a template, of which only the name is checked.
    parameters: str | None

    def use(self, index: int) -> str:
        if self.parameters is None:
            return f"{{ using ::{self.name}; }}"
        return (f"if (*(int *)data == {index}) call(data, (void (*)({self.parameters}))0, "
                f"[](auto... a) {{ {self.name}(a...); }});")


def global_declarations(preprocessed: str) -> Iterator[tuple[str, str]]:
    """Each file name and the head of a declaration in it, outside namespaces, classes and function bodies."""
    file, head, depth = "", "", 0
    for line in preprocessed.splitlines():
        if marker := re.match(r'# \d+ "(.*?)"', line):
            file = marker[1]
        if line.startswith("#"):
            continue
        for piece in re.split(r"([{};])", re.sub(r'"(?!C"|C\+\+")(?:[^"\\]|\\.)*"', '""', line) + " "):
            if piece == "}":
                depth = max(depth - 1, 0)
            elif depth > 0:
                depth += piece == "{"
            elif piece in ("{", ";"):
                depth += piece == "{" and not re.fullmatch(r'\s*extern "C(\+\+)?"\s*', head)
                yield file, head
                head = ""
            else:
                head += piece


def declared_functions(nvcc: str, scratch: Path) -> list[Function]:
    source = scratch / "headers.cu"
    source.write_text(INCLUDES)
    preprocessed = subprocess.run([nvcc, "-arch=sm_89", "-E", source], check=True, capture_output=True, text=True)
    functions = []
    for file, head in global_declarations(preprocessed.stdout):
        found = re.search(r"(?<!operator )\b(\w+)\s*\((.*?)\)", ATTRIBUTE.sub("", head))
        # Files named .hpp hold the definitions of what the others declare, and their helpers.
        if found and file.endswith(".h") and "__attribute__((device))" in head and "operator" not in head:
            parameters = None if "template" in head or "..." in head else re.sub(r"=[^,]*", "", found[2])
            functions.append(Function(Path(file).name, found[1], parameters))
    return [function for function in dict.fromkeys(functions) if not INTERNAL.match(function.name)]


def missing_names(gpucc: str, functions: list[Function], scratch: Path) -> set[str]:
    """Drops what the errors point at until a kernel that calls all the rest compiles."""
    source, first_line = scratch / "probe.cu", PROLOGUE.count("\n") + 1
    missing: set[str] = set()
    while True:
        functions = [function for function in functions if function.name not in missing]
        source.write_text(PROLOGUE + "".join(f"{f.use(i)}\n" for i, f in enumerate(functions)) + "}\nint main() {}\n")
        compiler = [gpucc, "--backend=cpu", "-arch=sm_89"]
        built = subprocess.run([*compiler, "-G", "-w", "-Xcompiler=-ferror-limit=0", "-c", source],
                               cwd=scratch, capture_output=True, text=True, check=False)
        if built.returncode == 0:
            subprocess.run([*compiler, "probe.o"], cwd=scratch, check=True)
            return missing
        lines = {int(line) - first_line for line in re.findall(r"probe\.cu:(\d+):", built.stderr)}
        refused = {function.name for i, function in enumerate(functions) if i in lines}
        if not refused:
            sys.exit(built.stderr)
        missing |= refused


def paragraph(text: str) -> str:
    return textwrap.fill(text, 120, break_long_words=False, break_on_hyphens=False) + "\n"


def print_page(functions: list[Function], missing: set[str]) -> None:
    header_of = {function.name: function.header for function in reversed(functions)}
    by_header = defaultdict(list)
    for name in sorted(header_of):
        by_header[header_of[name]].append(name)
    present = len(header_of) - len(missing)

    print("# Device functions\n\n<!-- Generated by scripts/compare_device_functions.py. -->\n")
    print(paragraph(f"gpucc implements {present} of the {len(header_of)} device functions that nvcc 13 declares for "
                    f"sm_89 ({present / len(header_of):.1%})."))
    print(paragraph("The count covers the global functions that these headers make available to device code: "
                    + ", ".join(f"`{header}`" for header in HEADERS) + ". It leaves out operators, the helpers of "
                    "`.hpp` files, the `_ptsz` aliases and names that are internal to the compiler. "
                    "A function counts when a kernel that "
                    "calls each of its overloads links with no unresolved symbol; a template or a variadic "
                    "function counts when it is declared."))
    print("| NVIDIA's header | Functions | Missing |\n|---|---|---|")
    for header, names in sorted(by_header.items()):
        print(f"| `{header}` | {len(names)} | {', '.join(f'`{name}`' for name in names if name in missing)} |")


def main() -> None:
    gpucc, nvcc = (str(Path(shutil.which(program) or program).absolute()) for program in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        functions = declared_functions(nvcc, Path(scratch))
        print_page(functions, missing_names(gpucc, functions, Path(scratch)))


if __name__ == "__main__":
    main()
