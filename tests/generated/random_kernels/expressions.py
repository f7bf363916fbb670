"""Unsigned expressions and conditions, with the index patterns that the vectoriser analyses."""


def uniform(k):
    return k.pick("small", "blockIdx.x", "blockDim.x", "near", f"{k.number()}u", f"{1 << k.number(0, 6)}u")


def strided(k):
    base = k.pick(*k.indices, *k.counters)
    return k.pick(base, base, f"({base} + {uniform(k)})", f"({base} - {uniform(k)})", f"({base} * {k.number(2, 4)}u)",
                  f"({uniform(k)} - {base})",
                  f"({base} {k.pick('>>', '&', '%', '/', '^', '|')} {k.pick(1, 3, 4, 5, 8, 16, 31)}u)")


def folded(k):
    """An index between -4096 and 12288 that is clamped, wrapped around or taken apart."""
    i = f"((int){k.pick(*k.indices)} {k.pick('+', '-')} {k.pick(0, 1, k.number())})"
    width = k.pick("wide", "wide", "(-wide)", "(wide - 41)", 48, 100)
    return k.pick(
        f"min(max({i}, 0), {width})", f"({i} > 0 ? {i} - 1 : {i})", f"({i} == {width} ? 0 : {i} + 1)",
        f"({i} < 0 ? {i} + {width} : {i})", f"({i} - ({i} >= {width}))", f"{i} % {width}", f"{i} / {width}",
        f"{i} / {width} % (int)small * 5 + {i} % {width}",
        f"min({i} / wide + 1, 3) * wide + max({i} % wide - 2, 0)",
        f"(long long){i} % {width} * {k.number(1, 2)}", "(g + near) % (unsigned)wide", "(int)(g + near) % wide",
        "g % (size_t)wide + threadIdx.y * wide")


def row_sum(k):
    """Several adjacent elements for each thread, far from the other threads'."""
    element = k.pick("unsigned", "unsigned", "unsigned char", "unsigned short", "u64")
    start = k.pick("(int)t % 50 * wide", "(int)threadIdx.x * 7", lambda: f"int({value(k, 0)} % 1000)")
    return f"walk((const {element} *)in + {start}, {k.pick('(int)small * 2', 'wide % 11', k.number(2, 9))})"


def load(k):
    return k.pick(
        lambda: f"(in + 4096)[{folded(k)}]",
        lambda: f"unsigned(((const unsigned char *)in + 4096)[{folded(k)}])",
        lambda: row_sum(k),
        lambda: f"bits(((const uint4 *)in)[{value(k, 0)} % 4096])",
        lambda: f"in[{value(k, 0)} % Inputs]",
        lambda: f"in[g * {k.number(1, 4)} + {k.number(0, 3)}]",
        lambda: f"in[(unsigned char){strided(k)}]",
        lambda: f"(in + 4096)[(signed char){strided(k)}]",
        lambda: f"(in + 4096)[(int)t - (int)small * {k.number(0, 9)}]",
        "in[threadIdx.y * small + x]",
        "in[g / small * 3 + g % small]",
        lambda: f"unsigned(((const unsigned char *)in)[(int)g * {k.number(1, 8)} + {k.number(0, 4090)}])",
        lambda: f"inputOr7(in, {strided(k)})")


def element(k):
    """An index below 4096."""
    return k.pick("g", "g", f"g + {k.number()}", "2 * g", "2047 - g", "small", lambda: f"{value(k, 0)} % 4096")


def private_cell(k):
    k.declare("unsigned p[8] = {1, 2, t};")
    if "p[t % 8]" not in k.results:
        k.results.append("p[t % 8]")
    return f"p[{value(k, 0)} % 8]"


def value(k, depth=1):
    """Divisors are positive and shifts are short, since nvcc may assume so."""
    if depth == 0:
        return k.pick(k.variable, k.variable, lambda: strided(k), lambda: uniform(k))
    offered = [choice for feature in k.features for choice in feature.values()]
    if offered and k.chance(0.35):
        return k.pick(*offered)

    def operand():
        return value(k, depth - 1)

    return k.pick(
        operand, lambda: load(k), lambda: load(k),
        lambda: f"({operand()} {k.pick('+', '-', '*', '^', '&', '|')} {operand()})",
        lambda: f"({operand()} {k.pick('+', '^')} {operand()})",
        lambda: f"unsigned({k.pick('', '(int)')}{operand()} {k.pick('/', '%', '>>')} int({operand()} % 31 + 1))",
        lambda: k.pick(lambda: f"({operand()} << {operand()} % 32)", lambda: private_cell(k),
                       lambda: f"unsigned(((u64){operand()} + {k.number()}) {k.pick('>> 32', '* 3', '/ small')})"),
        lambda: f"({condition(k, depth - 1)} ? {operand()} : {operand()})",
        lambda: f"{k.pick('min', 'max')}({operand()}, {operand()})")


def condition(k, depth=1):
    compare = k.pick("<", "<", ">=", ">", "<=", "==", "!=")
    simple = k.pick(
        lambda: f"{strided(k)} {compare} {uniform(k)}",
        lambda: f"(int){strided(k)} {compare} (int){uniform(k)}",
        lambda: f"{value(k, depth)} % {k.number(2, 5)} {compare} 1",
        lambda: f"small {compare} {k.number(2, 7)}")
    if depth and k.chance(0.15):
        return f"({simple} {k.pick('&&', '||')} {condition(k, 0)})"
    return f"({simple})"


def divergent_condition(k):
    """A condition on which the lanes of a warp are likely to differ."""
    return k.pick(f"(lane < {k.number(1, 31)})", f"(rank % {k.number(2, 5)} == 1)", f"(in[g + {k.number()}] & 16)",
                  "(lane > small)", lambda: f"(({k.variable()} ^ lane) & 2)", lambda: condition(k))
