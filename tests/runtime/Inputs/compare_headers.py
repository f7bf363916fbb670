"""Usage: compare_headers.py OUR_TOOLKIT THEIR_TOOLKIT UNSUPPORTED_TABLE SCRATCH

Prints every enumerator, macro, typedef, layout and function type under both sets of headers,
compares the two, and counts the runtime's functions that we implement.
"""

import difflib
import json
import re
import subprocess
import sys
from pathlib import Path

OURS, THEIRS, UNSUPPORTED, SCRATCH = map(Path, sys.argv[1:])
API_NAME = re.compile(r"cu|CU|PFN_|nvtx[A-Z]|dim3|library|u?(char|short|int|long|longlong|float|double)[1-4]")
OUT_OF_SCOPE = re.compile(r"Graphics|External|NvSci|Ipc|MemPool(Ex|Im)port")
# How NVTX finds a profiler, and those of its macros that are not valid C++.
SKIPPED = re.compile(r"_fntype|nvtxExtModule|CBID|NO_TOOL|BATCH_FLAG_\w+_PAIR")
# The fields that CUDA 13 removed stand here in ours.
REUSED = {("struct cudaDeviceProp", "reserved")}


def output(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def declarations(toolkit, source):
    tree = output("clang-22", f"-I{toolkit}/include", "-Xclang", "-ast-dump=json", "-fsyntax-only", "-xc", "-",
                  text=source)
    return [node for node in json.loads(tree)["inner"]
            if API_NAME.match(name := node.get("name", "")) and not SKIPPED.search(name)]


def field_paths(record):
    nested = []
    for node in record.get("inner", []):
        if node["kind"] == "RecordDecl":
            nested = list(field_paths(node))
        elif node["kind"] == "FieldDecl":
            if "name" in node:
                yield node["name"]
            yield from (f"{node['name']}.{path}" if "name" in node else path for path in nested)
            nested = []


def facts(toolkit, source):
    for node in declarations(toolkit, source):
        if node["kind"] == "EnumDecl":
            yield from (each["name"] for each in node["inner"] if each["kind"] == "EnumConstantDecl")
        elif node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            name = f"{node['tagUsed']} {node['name']}"
            yield from (f"sizeof({name})", f"alignof({name})")
            yield from (f"offsetof({name}, {path})" for path in field_paths(node) if (name, path) not in REUSED)
        elif node["kind"] == "TypedefDecl":
            yield f"typeid({node['name']} *).name()"
        elif node["kind"] == "FunctionDecl" and "inline" not in node:
            pointer = node["type"]["qualType"].replace("(", "(*)(", 1)
            yield f"typeid(decltype(static_cast<{pointer}>({node['name']}))).name()"
    macros = output("clang-22", f"-I{toolkit}/include", "-E", "-dM", "-xc", "-", text=source)
    names = re.findall(r"^#define ((?:cuda|CU_|CUDA_|CUDART_VERSION|NVTX_)\w*) [(\d]", macros, re.MULTILINE)
    yield from (name for name in names if not SKIPPED.search(name))


def compare(source):
    lines = "".join(f'std::cout << "{fact} " << ({fact}) << "\\n";\n' for fact in facts(THEIRS, source))
    results = []
    for toolkit in THEIRS, OURS:
        output("clang++-22", "-w", f"-I{toolkit}/include", "-xc++", "-", "-o", SCRATCH,
               text=f"{source}#include <iostream>\n#include <typeinfo>\nint main() {{\n{lines}}}")
        results.append(output(SCRATCH).splitlines())
    differences = list(difflib.unified_diff(*results, n=0, lineterm=""))
    print(*differences, f"{len(results[0])} facts, {len(differences)} differences", sep="\n")


def count_functions(source):
    declared = {node["name"] for node in declarations(THEIRS, source) if node["kind"] == "FunctionDecl"}
    defined = set(output("nm", "-j", "--defined-only", OURS / "lib64/libgpucc_runtime.a").split())
    wanted = {name for name in declared if not OUT_OF_SCOPE.search(name)}
    working = wanted - set(re.findall(r"GPUCC_UNSUPPORTED\(\s*(\w+)", UNSUPPORTED.read_text()))
    print("undefined:", sorted(declared - defined))
    print(f"{len(working)} of {len(wanted)} implemented, {100 * len(working) // len(wanted)}%")


RUNTIME = "#include <cuda_runtime_api.h>\n#include <library_types.h>\n"
compare(RUNTIME)
compare("#include <cudaTypedefs.h>\n#include <cudaProfilerTypedefs.h>\n")
compare("#define NVTX_NO_IMPL\n"
        + "".join(f"#include <nvtx3/{path.name}>\n" for path in OURS.glob("include/nvtx3/*.h")))
count_functions(RUNTIME)
