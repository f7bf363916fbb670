"""Writes the MXMACA headers: CUDA's, with each name also under MXMACA's spelling.

The names are taken from gpucc's CUDA headers, but the result includes whichever
CUDA headers are on the path, so it serves nvcc as well as the CPU back end.
"""

import argparse
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
NOTICE = "/* Generated from driver/maca/names.txt. */"
LINE_MARKER = re.compile(r'# \d+ "(.*)"')
IDENTIFIER = re.compile(r"\b[A-Za-z_]\w*")


@dataclass
class Header:
    cuda: str
    guard: str
    paths: list[str]


@dataclass
class Table:
    headers: list[Header] = field(default_factory=list)
    prefixes: list[tuple[str, str]] = field(default_factory=list)
    names: list[tuple[str, str]] = field(default_factory=list)
    own: set[str] = field(default_factory=set)

    def renames(self, identifiers: set[str]) -> dict[str, str]:
        """Maps MXMACA names to those of the identifiers that they stand for."""
        found = {
            maca + name.removeprefix(cuda): name
            for cuda, maca in self.prefixes
            for name in identifiers
            if name.startswith(cuda) and name != cuda
        }
        found.update((maca, cuda) for cuda, maca in self.names if cuda in identifiers)
        return {maca: cuda for maca, cuda in found.items() if maca not in self.own}


def read_table(path: Path) -> Table:
    table = Table()
    for line in path.read_text().splitlines():
        match line.partition("#")[0].split():
            case ["header", cuda, guard, *paths]:
                table.headers.append(Header(cuda, guard, paths))
            case ["prefix", cuda, maca]:
                table.prefixes.append((cuda, maca))
            case ["name", cuda, maca]:
                table.names.append((cuda, maca))
            case ["own", maca]:
                table.own.add(maca)
            case [_, *_]:
                raise SystemExit(f"{path}: cannot read the row: {line}")
    return table


def identifiers_of(header: str, compiler: str, include: Path, sources: set[str]) -> set[str]:
    """Preprocesses, because macros make many of the names. Adds the files read to sources."""
    text = subprocess.run(
        [compiler, "-E", "-dD", "-w", "-x", "c++", "-D__CUDACC__", f"-I{include}", "-"],
        input=f"#include <{header}>\n", stdout=subprocess.PIPE, text=True, check=True,
    ).stdout
    identifiers: set[str] = set()
    ours = False
    for line in text.splitlines():
        if marker := LINE_MARKER.match(line):
            ours = marker[1].startswith(str(include))
            if ours:
                sources.add(marker[1])
        elif ours:
            identifiers.update(IDENTIFIER.findall(line))
    return identifiers


def write(path: Path, lines: list[str]) -> None:
    """Leaves an unchanged file alone, so that programs are not rebuilt for nothing."""
    text = "\n".join([NOTICE, *lines, ""])
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def write_header(output: Path, header: Header, before: str, renames: dict[str, str], after: list[str]) -> None:
    first, *aliases = header.paths
    write(output / first, [
        f"#ifndef {header.guard}",
        f"#define {header.guard}",
        "#pragma GCC system_header",
        before,
        f"#include <{header.cuda}>",
        *(f"#define {maca} {cuda}" for maca, cuda in sorted(renames.items()) if maca != header.guard),
        *after,
        "#endif",
    ])
    for alias in aliases:
        write(output / alias, [f'#include "{"../" * alias.count("/")}{first}"'])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", required=True)
    parser.add_argument("--include", type=Path, required=True, help="gpucc's CUDA headers")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--stamp", type=Path, required=True, help="touched last; STAMP.d lists what was read")
    options = parser.parse_args()

    table = read_table(HERE / "names.txt")
    sources: set[str] = set()
    runtime_names: set[str] = set()
    for header in table.headers:
        identifiers = identifiers_of(header.cuda, options.compiler, options.include, sources) - runtime_names
        renames = table.renames(identifiers)
        if header is table.headers[0]:
            runtime_names = identifiers
            write_header(options.output, header, "", renames, ['#include "gpucc_maca/runtime.h"'])
        else:
            write_header(options.output, header, "#include <mc_runtime.h>", renames, [])
    shutil.copytree(HERE / "include", options.output, dirs_exist_ok=True)

    rule = [str(path).replace(" ", "\\ ") for path in [f"{options.stamp}:", *sorted(sources)]]
    Path(f"{options.stamp}.d").write_text(" ".join(rule) + "\n")
    options.stamp.touch()


if __name__ == "__main__":
    main()
