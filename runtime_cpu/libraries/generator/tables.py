"""Reads the .api tables, which list every function of a library once.

A line that starts with a space continues the line before it. Directives:

  library NAME               starts the table
  prefix TEXT                goes before each function's name
  header FILE                the public header that declares what follows
  returns TYPE               the first one is the status type; functions of that
                             type report a Failure as their status
  section SOURCE: TITLE      what follows is defined at the end of SOURCE.cpp;
                             the directives within a section end with it
  type TYPE: NAME...         the type of parameters that are given by name alone
  pass NAME...: EXPRESSION   how a parameter, written #, reaches the implementation
  device NAME...             pointer parameters that a GPU follows, and for NAME?
                             unless it is null; not in a size query, or a form
                             that defines HOST_OPERANDS. A table of pointers is as
                             long as the parameter whose name starts with batch
  sizes NAME...              it follows none of them if one of these is zero
  unread NAME...: CONDITION  nor these, in a function that has the parameter with
                             which CONDITION starts
  scaled NAME...: FACTOR     nor these if the parameter FACTOR is zero; the last
                             factor that a function has counts
  require NAME...: CONDITION what a parameter, written #, must be in any function,
                             unless it has another type than its name implies
  valid NAME...: CONDITION   what a parameter, written #, must be if it is to blame
  uncounted NAME...          parameters that a position leaves out
  blame [EXPRESSION]         reports the first invalid parameter, whose position
                             after the handle is #; not in a size query. Each part
                             of a function's CONDITION blames the first parameter
                             that it names
  let NAME: TEXT             $NAME stands for TEXT
  form NAME SYMBOL [as ALIAS] [in HEADER] [WORD=TEXT...]
                             a spelling of a function, whose name is written ?;
                             ~ in TEXT is a space; within a name, write <WORD>. The
                             HEADER none keeps a symbol for old objects only
  forms NAME...              the spellings that the following functions have

Any other line is a function:

  [PRECISIONS] NAME(PARAMETERS) = CALL [if CONDITION]

With PRECISIONS (letters of SDCZH) there is one function for each, named by
putting the letter for ? or by a list A|B|C. T and R are then the element type
and its real part, DT and DR their cudaDataType, and @ the letter in lower case.
In CALL, ... stands for all parameters and <?> for the name. A false CONDITION is
an invalid value, and a null parameter named handle a library that is not
initialised.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path

# For each letter: the public element type, the implementation's, and the words that follow from them.
PRECISIONS: dict[str, tuple[str, str, dict[str, str]]] = {
    "S": ("float", "float", {"R": "float", "DT": "CUDA_R_32F", "DR": "CUDA_R_32F"}),
    "D": ("double", "double", {"R": "double", "DT": "CUDA_R_64F", "DR": "CUDA_R_64F"}),
    "C": ("cuComplex", "std::complex<float>", {"R": "float", "DT": "CUDA_C_32F", "DR": "CUDA_R_32F"}),
    "Z": ("cuDoubleComplex", "std::complex<double>", {"R": "double", "DT": "CUDA_C_64F", "DR": "CUDA_R_64F"}),
    "H": ("__half", "__half", {"DT": "CUDA_R_16F"}),
    "-": ("void", "void", {}),
}
FUNCTION = re.compile(r"(?:([SDCZH]+) )?([\w?|<>]+)\((.*?)\) = (.*?)(?: if (.*))?")
# The directives that give one text, with their defaults.
SETTINGS = {"prefix": "", "header": "", "returns": "", "forms": "plain", "device": "", "sizes": "", "blame": "",
            "uncounted": ""}


@dataclass
class Form:
    symbol: str = "?"
    alias: str = ""
    header: str = ""
    words: dict[str, str] = field(default_factory=dict)


@dataclass
class Function:
    symbol: str
    alias: str
    header: str
    returns: str
    parameters: list[str]
    call: str
    checks: list[str]


@dataclass
class Section:
    source: str
    title: str
    functions: list[Function] = field(default_factory=list)

    def declared(self) -> list[Function]:
        return [function for function in self.functions if function.header != "none"]


@dataclass
class Library:
    name: str = ""
    status: str = ""
    sections: list[Section] = field(default_factory=list)
    aliases: set[str] = field(default_factory=set)


@dataclass
class Scope:
    """The directives in force."""

    settings: dict[str, str] = field(default_factory=SETTINGS.copy)
    types: dict[str, str] = field(default_factory=dict)
    passes: dict[str, str] = field(default_factory=dict)
    valid: dict[str, str] = field(default_factory=dict)
    unread: list[tuple[list[str], str]] = field(default_factory=list)
    scaled: list[tuple[list[str], str]] = field(default_factory=list)
    required: dict[str, str] = field(default_factory=dict)
    lets: dict[str, str] = field(default_factory=dict)
    forms: dict[str, Form] = field(default_factory=lambda: {"plain": Form()})

    def expand(self, name: re.Match[str]) -> str:
        return self.lets[name[1]]


def replace_words(text: str, words: dict[str, str]) -> str:
    return re.sub(r"(?<![\w.'\"])\w+", lambda word: words.get(word[0], word[0]), text)


def declare(type_name: str, name: str) -> str:
    return type_name + ("" if type_name.endswith("*") else " ") + name


def parse_form(text: str) -> Form:
    symbol, *rest = text.split()
    following = dict(pairwise(rest))
    words = dict(word.replace("~", " ").split("=") for word in rest if "=" in word)
    return Form(symbol, following.get("as", ""), following.get("in", ""), words)


def parse_parameters(text: str, scope: Scope) -> dict[str, str]:
    """Maps each parameter's name to its type."""
    parameters = {}
    for parameter in filter(None, text.split(", ")):
        name = re.split(r"[ *]", parameter)[-1]
        parameters[name] = parameter.removesuffix(name).strip() or scope.types[name]
    return parameters


def convert_arguments(call: str, parameters: dict[str, str], scope: Scope) -> str:
    arguments = {}
    for name, type_name in parameters.items():
        if name in scope.passes:
            arguments[name] = scope.passes[name].replace("#", name)
        elif re.search(r"\bT \*", type_name):
            arguments[name] = f"reinterpret_cast<{type_name}>({name})"
        elif type_name == "I":
            arguments[name] = f"toInt({name})"
    return replace_words(call.replace("...", ", ".join(parameters)), arguments)


def argument_checks(condition: str, parameters: dict[str, str], scope: Scope, blame: str) -> list[str]:
    checks = ["requireHandle(handle);"] * ("handle" in parameters)
    checks += [f"require({scope.required[name].replace('#', name)});" for name, type_name in parameters.items()
               if name in scope.required and scope.types.get(name, type_name) == type_name]
    if not blame:
        return checks + [f"require({condition});"] * bool(condition)
    names = [name for name in parameters if name != "handle"]
    parts = [scope.valid[name].replace("#", name) for name in names if name in scope.valid]
    parts += filter(None, condition.split(" && "))
    counted = (name not in scope.settings["uncounted"].split() for name in names)
    positions = dict(zip(names, accumulate(counted, initial=1), strict=False))
    blamed = sorted((next(positions[word] for word in re.findall(r"\w+", part) if word in positions), part)
                    for part in parts)
    first = "".join(f"!({part}) ? {position} : " for position, part in blamed) + "0"
    report = blame.replace("#", "blamed")
    return [*checks, f"if (int blamed = {first}) {{ {report}; require(false); }}"]


def operand_checks(parameters: dict[str, str], scope: Scope) -> list[str]:
    sizes = [f"{name} > 0" for name in scope.settings["sizes"].split() if name in parameters]
    batch = next((name for name in parameters if name.startswith("batch")), "1")
    checks = []
    for operand in scope.settings["device"].split():
        name = operand.removesuffix("?")
        stars = parameters.get(name, "").count("*")
        read = [f"!({convert_arguments(condition, parameters, scope)})" for names, condition in scope.unread
                if name in names and re.findall(r"\w+", condition)[0] in parameters]
        factors = [convert_arguments(factor, parameters, scope) for names, factor in scope.scaled
                   if name in names and factor in parameters]
        if factors and stars == 2:
            read.append(f"!{factors[-1]}.mayBeZero()")
        guard = " && ".join(sizes + [name] * (name != operand) + read) or "true"
        if stars == 1 and factors:
            checks.append(f'if ({guard}) {factors[-1]}.expectOperand({name}, "{name}");')
        elif stars == 1:
            checks.append(f'if ({guard}) expectOnDevice({name}, "{name}");')
        elif stars == 2:
            checks.append(f'if ({guard}) expectTableOnDevice({name}, {batch}, "{name}");')
    return checks


def parse_function(line: str, scope: Scope) -> Iterator[Function]:
    found = FUNCTION.fullmatch(line)
    if not found:
        raise ValueError(f"neither a directive nor a function: {line}")
    letters, names, parameter_text, call, condition = found.groups("")
    parameters = parse_parameters(parameter_text, scope)
    call = convert_arguments(call, parameters, scope)
    prefix = scope.settings["prefix"]
    for form in (scope.forms[name] for name in scope.settings["forms"].split()):
        for position, letter in enumerate(letters or "-"):
            name = names.split("|")[position] if "|" in names else names.replace("?", letter)
            public, native, words = PRECISIONS[letter]
            for word, text in form.words.items():
                name = name.replace(f"<{word}>", text)
            words = {"I": "int", **words, **form.words}
            symbol = prefix + form.symbol.replace("?", name)
            is_query = "_bufferSize" in symbol
            checks = argument_checks(condition, parameters, scope, "" if is_query else scope.settings["blame"])
            if not is_query and "HOST_OPERANDS" not in words:
                checks += operand_checks(parameters, scope)
            *checks, body = (replace_words(text, {**words, "T": native}).replace("@", letter.lower())
                             .replace("<?>", name) for text in (*checks, call))
            yield Function(
                symbol=symbol,
                alias=form.alias and prefix + form.alias.replace("?", name),
                header=form.header or scope.settings["header"],
                returns=replace_words(scope.settings["returns"], {**words, "T": public}),
                parameters=[declare(replace_words(type_name, {**words, "T": public}), parameter)
                            for parameter, type_name in parameters.items()],
                call=body,
                checks=checks)


def read_library(table: Path) -> Library:
    library = Library()
    scope = outer_scope = Scope()
    text = re.sub(r"\n +", " ", re.sub(r"(?m)^#.*", "", table.read_text()))
    for line in filter(None, text.splitlines()):
        line = re.sub(r"\$(\w+)", scope.expand, line)
        keyword, _, rest = line.partition(" ")
        left, _, right = rest.partition(": ")
        if keyword == "library":
            library.name = rest
        elif keyword in SETTINGS:
            scope.settings[keyword] = rest
            library.status = outer_scope.settings["returns"]
        elif keyword == "section":
            library.sections.append(Section(left, right))
            scope = deepcopy(outer_scope)
        elif keyword == "type":
            scope.types.update({name: left for name in right.split()})
        elif keyword == "pass":
            scope.passes.update({name: right for name in left.split()})
        elif keyword == "valid":
            scope.valid.update({name: right for name in left.split()})
        elif keyword == "unread":
            scope.unread.append((left.split(), right))
        elif keyword == "scaled":
            scope.scaled.append((left.split(), right))
        elif keyword == "require":
            scope.required.update({name: right for name in left.split()})
        elif keyword == "let":
            scope.lets[left] = right
        elif keyword == "form":
            name, _, description = rest.partition(" ")
            scope.forms[name] = parse_form(description)
        else:
            library.sections[-1].functions += parse_function(line, scope)
    library.aliases = {function.alias for section in library.sections for function in section.functions}
    return library
