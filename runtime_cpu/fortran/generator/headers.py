"""Reads gpucc's C headers, and says how Fortran declares what is in them."""

import functools
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fortran import Dummy, Specific, integer

NUMBERS = {
    "int": "integer(4)", "int32_t": "integer(4)", "uint32_t": "integer(4)", "unsigned": "integer(4)",
    "long long": "integer(8)", "int64_t": "integer(8)", "uint64_t": "integer(8)", "size_t": "integer(8)",
    "cudaStream_t": "integer(8)", "cufftHandle": "integer(4)",
    "float": "real(4)", "cufftReal": "real(4)", "double": "real(8)", "cufftDoubleReal": "real(8)",
    "__half": "real(2)", "cuComplex": "complex(4)", "cuFloatComplex": "complex(4)", "cufftComplex": "complex(4)",
    "cuDoubleComplex": "complex(8)", "cufftDoubleComplex": "complex(8)", "char": "character(1)",
}
UNTYPED = Dummy("integer(1), dimension(*)", "tkrdm")
PROCEDURE = Dummy("external")
LONGEST_NAME = 63


@dataclass
class Parameter:
    base: str
    stars: int
    name: str


@dataclass
class Prototype:
    name: str
    result: str
    parameters: list[Parameter]


def parse_parameter(text: str) -> Parameter:
    words = [word for word in re.findall(r"\w+", text.partition("[")[0]) if word not in ("const", "enum", "struct")]
    base = " ".join(words[:-1])
    return Parameter(base.removeprefix("unsigned "), text.count("*") + text.count("["), "".join(words[-1:]))


@functools.cache
def preprocess(compiler: str, include: Path, names: str) -> str:
    """What those headers take from the folder, with its macros."""
    source = "".join(f"#include <{name}>\n" for name in names.split())
    output = subprocess.run([compiler, "-E", "-dD", "-x", "c", f"-I{include}", "-"], input=source,
                            check=True, stdout=subprocess.PIPE, text=True).stdout
    pieces = re.split(r'(?m)^# \d+ "(.*?)".*', output)
    return "".join(piece for file, piece in zip(pieces[1::2], pieces[2::2], strict=True)
                   if file.startswith(str(include)))


class Header:
    def __init__(self, compiler: str, include: Path, names: str) -> None:
        text = preprocess(compiler, include, names)
        self.macros: dict[str, str] = dict(re.findall(r"(?m)^#define (\w+) (.*)", text))
        self.text = " ".join(re.sub(r"(?m)^#.*", "", text).split())
        self.enumerations = set(re.findall(r"enum (\w+)", self.text))
        for aliases in re.findall(r"typedef enum[^;{]*(?:{[^}]*})?([^;]*);", self.text):
            self.enumerations.update(re.findall(r"\w+", aliases))
        self.handles = set(re.findall(r"typedef struct \w+ \*(\w+)_t;", self.text)) - {"cudaStream"}
        for known, alias in re.findall(r"typedef (?:enum )?(\w+) (\w+);", self.text):
            if known in self.enumerations:
                self.enumerations.add(alias)
        self.structures: set[str] = set()

    def values(self) -> dict[str, int]:
        """Of the enumerators, and of the macros that are plain numbers."""
        found: dict[str, int] = {}

        def evaluate(expression: str) -> int:
            return int(eval(re.sub(r"\b(0x[\da-fA-F]+|\d+)[uUlL]+\b", r"\1", expression), {}, found))

        for body in re.findall(r"enum \w* ?{([^}]*)}", self.text):
            following = 0
            for name, _, value in (each.strip().partition(" = ") for each in body.split(",") if each.strip()):
                found[name] = evaluate(value) if value else following
                following = found[name] + 1
        found.update({name: evaluate(value) for name, value in self.macros.items()
                      if re.fullmatch(r"\(?(\(int\))?-?(0x)?[\da-fA-F]+[uU]?\)?", value) and "(int)" not in value})
        return found

    def constants(self, pattern: str) -> list[str]:
        chosen = {name.lower(): (name, value) for name, value in self.values().items()
                  if re.fullmatch(pattern, name) and len(name) <= LONGEST_NAME and abs(value) < 1 << 31}
        return [f"integer(4), parameter :: {name} = {value}" for name, value in chosen.values()]

    def handle_types(self, pattern: str) -> list[str]:
        self.handles = {name for name in self.handles if re.fullmatch(pattern, name)}
        return [line for name in sorted(self.handles)
                for line in (f"type, bind(c) :: {name}", "type(c_ptr) :: handle", "end type")]

    def structure(self, name: str) -> list[str]:
        """Later prototypes may use it."""
        self.structures.add(name)
        lines = []
        for member in re.findall(r"[^;]+", re.findall(rf"struct {name} {{(.*?);? }}", self.text)[0]):
            parsed, extent = parse_parameter(member), "".join(re.findall(r"\[(\d+)\]", member))
            if parsed.base in ("char", "cudaUUID_t"):
                lines.append(f"character({extent or 16}) :: {parsed.name}")
            else:
                held = "type(c_ptr)" if "*" in member else self.scalar(parsed.base) or "integer(8)"
                lines.append(f"{held} :: {parsed.name}" + f"({extent})" * bool(extent))
        # Flang lays out one with strings as C does too, but does not let it say so.
        binding = "" if any(line.startswith("character") for line in lines) else ", bind(c)"
        return [f"type{binding} :: {name}", *lines, "end type"]

    def prototypes(self, pattern: str) -> Iterator[Prototype]:
        for result, name, parameters in re.findall(r"(?<=[;}] )([\w ]+?) (\w+)\(([^()]*)\);", self.text):
            if re.fullmatch(pattern, name) and len(name) <= LONGEST_NAME - 3:
                yield Prototype(name, result.removeprefix("enum "),
                                [parse_parameter(each) for each in parameters.split(",") if each.strip() != "void"])

    def scalar(self, base: str) -> str:
        """Empty if Fortran has no such type."""
        handle = re.sub(r"Const(?=[A-Z])|_t$", "", base)
        if base in self.structures or handle in self.handles:
            return f"type({handle})"
        return "integer(4)" if base in self.enumerations else NUMBERS.get(base, "")

    def dummy(self, parameter: Parameter) -> Dummy | None:
        held = self.scalar(parameter.base)
        if parameter.stars == 0:
            if held.startswith("integer"):
                return integer(int(held[-2]))
            return Dummy(f"{held}, value", "dm") if held else None
        if parameter.name == "func":
            return PROCEDURE
        if parameter.stars > 1:
            return Dummy("type(c_devptr), dimension(*)", "trdm")
        # gpucc-flang waits for the device before it passes a scalar of the device's.
        if parameter.name in ("alpha", "beta"):
            return Dummy(held or "integer(1)", "tkrdm" if parameter.base == "void" else "rdm")
        if parameter.base == "void":
            return UNTYPED
        return Dummy(f"{held}, dimension(*)", "rdm") if held else None

    def specifics(self, prototype: Prototype) -> list[Specific]:
        """None if it has a type that Fortran lacks. A cudaDataType may come as that type or as an integer."""
        dummies = {each.name: dummy for each in prototype.parameters if (dummy := self.dummy(each))}
        result = self.scalar(prototype.result)
        if (len({name.lower() for name in dummies}) != len(prototype.parameters)
                or not (result or prototype.result == "void")):
            return []
        typed = {each.name: Dummy("type(cudaDataType), value") for each in prototype.parameters
                 if each.base.startswith("cudaDataType") and each.stars == 0}
        variants = [dummies, dummies | typed] if typed else [dummies]
        return [Specific(prototype.name, result, each) for each in variants]
