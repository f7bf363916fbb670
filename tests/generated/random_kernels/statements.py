"""Assignments, stores, atomics and control flow."""

from dataclasses import replace

from .expressions import condition, private_cell, value
from .kernel import Place


def store(k):
    """Every thread owns one cell in each of the rows 0 to 3 of `out`, and four neighbours in the rest."""
    return k.pick(
        lambda: f"out[{k.number(0, 1)} * 2048 + g] += {value(k)};",
        lambda: f"out[2048 + (int)g / wide * wide + (int)g % wide] += {value(k)};",
        lambda: f"out[3 * 2048 - 1 - g] ^= {value(k)};",
        lambda: f"out[3 * 2048 + (g * 5 + 3) % 2048] = {value(k)};",
        lambda: f"((unsigned char *)out)[4 * g + {k.number(0, 3)}] = {value(k)};",
        lambda: f"((uint4 *)out)[2048 + g] = make_uint4({', '.join(value(k, 0) for _ in range(4))});",
        lambda: f"{k.variable()} += bits(((uint4 *)out)[2048 + g]);")


def atomic(k):
    """Each total takes one commutative operation, whose result nothing reads."""
    return k.pick(
        lambda: f"atomicAdd(results->total + {k.pick('0', 'block', lambda: value(k, 0) + ' % 8')}, {value(k)});",
        lambda: f"atomic{k.pick('Max(results->total + 8', 'Xor(results->total + 9 + t % 2')}, {value(k)});")


def plain_statement(k):
    return k.pick(
        lambda: f"{k.variable()} {k.pick('=', '+=', '^=')} {value(k, k.pick(1, 1, 2))};",
        lambda: f"{k.variable()} += {value(k)};",
        lambda: f"{k.variable()} = {k.variable()} * 3 + {value(k)};",
        lambda: k.pick(lambda: atomic(k), lambda: f"{private_cell(k)} += {value(k)};"),
        lambda: store(k))


def loop(k, place):
    counter = k.fresh("k")
    if place.converged:
        header = f"{counter} = 0; {counter} < {k.pick('small', 3)}; {counter}++"
    else:
        header = k.pick(lambda: f"{counter} = 0, last = {value(k, 0)} % 6; {counter} < last; {counter}++",
                        f"{counter} = t; {counter} < 300; {counter} += n + 40",
                        f"{counter} = g; {counter} < 3000; {counter} += gridDim.x * n + 700",
                        f"{counter} = 0; {counter} < small; {counter}++")
    k.counters.append(counter)
    body = block(k, replace(place, may_break=not place.converged))
    k.counters.pop()
    return f"for (unsigned {header}) {body}"


def irreducible_loop(k):
    first, second = k.fresh("first"), k.fresh("second")
    return (f"{{ int fuel = {k.variable()} % 5; if {condition(k)} goto {second};"
            f" {first}: {plain_statement(k)} {second}: {plain_statement(k)} if (fuel-- > 0) goto {first}; }}")


def early_exit(k):
    return f"if ({condition(k, 0)} && {k.variable()} % 4 == 0) return;"


def control_flow(k, place):
    apart = Place(place.depth - 1, may_break=place.may_break)

    def inner():
        return block(k, apart)

    choices = [lambda: f"if {condition(k)} {inner()}",
               lambda: f"if {condition(k)} {inner()} else {inner()}",
               lambda: loop(k, apart),
               lambda: k.pick(lambda: loop(k, apart), lambda: irreducible_loop(k),
                              lambda: f"switch ({value(k, 0)} % 5) {{ case 0: {inner()} case 1: {inner()} break; }}")]
    if place.converged:
        converged = Place(place.depth - 1, converged=True)
        choices += [lambda: loop(k, converged), lambda: f"if (blockIdx.x != 1) {block(k, converged)}"]
    return k.pick(*choices)


def statement(k, place):
    if place.depth and k.chance(0.25 * place.depth):
        return control_flow(k, place)
    if place.may_break and k.chance(0.25):
        return f"if {condition(k)} {{ {plain_statement(k)} {k.pick('break', 'continue')}; }}"
    if k.may_exit and k.chance(0.15):
        return early_exit(k)
    offered = [choice for feature in k.features for choice in feature.statements(place)]
    return k.pick(*offered) if offered and k.chance(0.5) else plain_statement(k)


def block(k, place):
    return "{\n" + "\n".join(statement(k, place) for _ in range(k.pick(1, 1, 2))) + "\n}"
