"""Writes a program that runs random forms of wgmma, mma and mma.sp, each on several sets of operands.

The factors are small integers, so that every sum is exact. Inputs/matrix_products.h200.txt has the output on a GPU.
"""

import argparse
import random
from dataclasses import dataclass

FORMS = 300
BITS = {"f16": 16, "bf16": 16, "tf32": 32, "f32": 32, "f64": 64, "e4m3": 8, "e5m2": 8, "s32": 32, "s8": 8, "u8": 8,
        "s4": 4, "u4": 4}
# The types of the sum and of the factors.
FAMILIES = [(["f32", "f32", "f16"], ["f16"]), (["f32"], ["bf16"]), (["f32"], ["tf32"]),
            (["f32", "f16"], ["e4m3", "e5m2"]), (["s32"], ["s8", "u8"]), (["s32"], ["s4", "u4"])]


@dataclass
class Form:
    opcode: str
    operands: str
    types: list[str]
    sums: int


def registers(first: int, count: int) -> str:
    return "{" + ", ".join(f"%{first + index}" for index in range(count)) + "}"


# After the sums, a statement has 8 registers of A, 4 of B, two descriptors, the metadata and a flag.
def warpgroup_form(rng: random.Random, largest: int) -> Form:
    sums, factors = rng.choice(FAMILIES[:5] + FAMILIES[:2])
    d, a, b = rng.choice(sums), rng.choice(factors), rng.choice(factors)
    sparse, in_registers = rng.random() < 0.15, rng.random() < 0.4
    widths = [n for n in range(8, 257, 8) if (d != "s32" or n <= 32 or n % 16 == 0) and not (sparse and n > 128)]
    n = rng.choice([n for n in widths if n <= largest])
    count = n * BITS[d] // 64
    operands = [registers(0, count), registers(count, 4) if in_registers else f"%{count + 12}", f"%{count + 13}"]
    if sparse:
        operands += [f"%{count + 14}", str(rng.randrange(2) if BITS[a] > 8 else 0)]
    operands.append("p")
    if d != "s32":
        operands += [str(rng.choice([1, 1, -1])) for _ in "ab"]
    if BITS[a] == 16:
        operands += [str(rng.randrange(2)) for _ in ("b" if in_registers else "ab")]
    saturates = ".satfinite" if d == "s32" and rng.random() < 0.5 else ""
    opcode = f"wgmma.mma_async{'.sp' * sparse}.sync.aligned.m64n{n}k{256 * (1 + sparse) // BITS[a]}.{d}.{a}.{b}"
    return Form(opcode + saturates, ", ".join(operands), [d, a, b], count)


def warp_form(rng: random.Random) -> Form:
    if rng.random() < 0.12:
        m, k = rng.choice([(8, 4), (16, 4), (16, 8), (16, 16)])
        count, rounding = m // 4, rng.choice(["", ".rn", ".rz", ".rm", ".rp"])
        lists = [registers(0, count), registers(count, m * k // 32), registers(count + 8, k // 4), registers(0, count)]
        return Form(f"mma.sync.aligned.m{m}n8k{k}.row.col{rounding}.f64.f64.f64.f64", ", ".join(lists), ["f64"] * 3,
                    count)
    sums, factors = rng.choice(FAMILIES)
    d, a, b = rng.choice(sums), rng.choice(factors), rng.choice(factors)
    sparse, steps, m = rng.random() < 0.6, rng.choice([1, 2]), 16
    if sparse and a.startswith("e"):
        d, steps = "f32", 2
    if not sparse and d == "s32" and steps == 1:
        m = rng.choice([8, 16])
    count = m * BITS[d] // 128
    operands = [registers(0, count), registers(count, steps * m // 8), registers(count + 8, steps * (1 + sparse)),
                registers(0, count)]
    if sparse:
        operands += [f"%{count + 14}", str(rng.randrange((4 if BITS[a] > 8 else 2) // steps))]
    name = rng.choice(["mma.sp", "mma.sp::ordered_metadata"]) if sparse else "mma"
    saturates = ".satfinite" if d == "s32" and rng.random() < 0.5 else ""
    k = 128 * steps * (1 + sparse) // BITS[a]
    return Form(f"{name}.sync.aligned.m{m}n8k{k}.row.col{saturates}.{d}.{a}.{b}.{d}", ", ".join(operands), [d, a, b],
                count)


def kernel(number: int, form: Form) -> str:
    kind, letter = {"f32": ("float", "f"), "f64": ("double", "d")}.get(form.types[0], ("unsigned", "r"))
    factor, factor_letter = ("double", "d") if letter == "d" else ("unsigned", "r")
    text = f"{form.opcode} {form.operands};"
    by_warpgroup = text.startswith("wgmma")
    if by_warpgroup:
        text = (f"{{ .reg .pred p; setp.ne.b32 p, %{form.sums + 15}, 0; wgmma.fence.sync.aligned; {text} "
                "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0; }")
    outputs = ", ".join(f'"+{letter}"(d[{index}])' for index in range(form.sums))
    inputs = ", ".join(f'"{factor_letter}"(word<{factor}>(in->{name}, {index}))'
                       for name, count in [("a", 8), ("b", 4)] for index in range(count))
    return f"""
__global__ void form{number}(Operands *in) {{
  unsigned long long origin = {"stage(in)" if by_warpgroup else "0"};
  {kind} d[{form.sums}];
  for (int i = 0; i < {form.sums}; ++i) d[i] = word<{kind}>(in->sums, i);
  asm volatile("{text}"
               : {outputs}
               : {inputs},
                 "l"(in->left + origin), "l"(in->right + origin), "r"(in->metadata[threadIdx.x]), "r"(in->adds)
               : "memory");
  for (int i = 0; i < {form.sums}; ++i) word<{kind}>(in->sums, i) = d[i];
}}"""


def draw(number: int) -> Form:
    rng = random.Random(number)
    # The first forms are the quickest to compile.
    return warp_form(rng) if number % 2 else warpgroup_form(rng, 40 if number < 60 else 256)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--end", type=int, default=FORMS)
    arguments = parser.parse_args()
    forms = {number: draw(number) for number in range(arguments.first, arguments.end)}
    print('#include "matrix_products.cuh"')
    for number, form in forms.items():
        print(kernel(number, form))
    print("\nint main(int count, char **arguments) {")
    for number, form in forms.items():
        print(f'  run({number}, form{number}, "{form.opcode}", {", ".join(form.types)}, count > 1 ? arguments[1] : 0);')
    print("}")


if __name__ == "__main__":
    main()
