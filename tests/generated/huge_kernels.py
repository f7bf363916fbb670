#!/usr/bin/env python3
"""Writes a program with one huge kernel, of a kind that strains some stage of the vectoriser. It prints a hash."""

import argparse


def repeat(count, statement):
    return "\n".join(statement(k) for k in range(count))


def loads(count):
    return repeat(count, lambda k: f"unsigned x{k} = in[t + {k % 997}] * (t + {k});")


def uses(count):
    return repeat(count, lambda k: f"a = a * 3 ^ x{k};")


def exchange(k):
    return f"cells[t] = a; __syncthreads(); a += cells[(t + {k}) % 64]; __syncthreads();"


def branch(k):
    return f"if (a >> {k % 29} & 1) out[t + {k % 61 * 64}] += a; a = a * 5 + {k};"


def case(k):
    return f"case {k}: out[t + {k % 61 * 64}] += b * {k} ^ in[t + {k % 997}]; b ^= {k}; break;"


def short_loop(k):
    return f"for (int i = 0; i < blockDim.x / 4; i++) a = __shfl_xor_sync(~0u, a, 1) * {2 * k + 3} + in[t + i];"


def condition(k):
    return f"c = c & t + {k} < b | d; d = d ^ c & t > two + {k}; if (c) out[t] += {k};"


def shuffle_if(k):
    return f"if (a >> {k % 29} & 1) b += __shfl_xor_sync(lanes, 1u, {k % 31 + 1}) >> 1; a = a * 5 + {k};"


def shift_register(n):
    start = repeat(n + 1, lambda k: f"unsigned x{k} = {k};")
    shift = repeat(n, lambda k: f"x{k} = x{k + 1} + i;")
    return f"{start}\nfor (int i = 0; i < two * 9; i++) {{ {shift} x{n} += in[t + i]; }}\n{uses(n)}"


def across(n, middle):
    return f"{loads(n)}\n{middle}\n{uses(n)}"


# Each kind of body, from its number of statements.
KINDS = {
    "arithmetic": lambda n: repeat(n, lambda k: f"a = a * {2 * k + 3} ^ b >> {k % 31}; b += a;"),
    "accesses": lambda n: repeat(n, lambda k: f"a += in[t + {k % 997}]; out[t + {k % 61 * 64}] ^= a;"),
    "gathers": lambda n: repeat(n, lambda k: f"a += in[(a + {k}) % 4096]; out[a % 61 * 64 + t] ^= a;"),
    "divisions": lambda n: repeat(n, lambda k: f"a += (a + {k}ull << b % 40) / (b | 1); b += a;"),
    "pointers": lambda n: "const unsigned *p = in + (t + two);\n" + repeat(n, lambda k: "a = a * 3 + *p; p += two;"),
    "live-values": lambda n: across(n, "out[t] = 1;"),
    "branches": lambda n: repeat(n, branch),
    "live-across-branches": lambda n: across(n, repeat(n, branch)),
    "conditions": lambda n: "bool c = true, d = false;\n" + repeat(n, condition),
    "exits": lambda n: repeat(n, lambda k: f"if (a == {k + 7}) return; out[t] += a; a = a * 5 + in[t + {k % 7}];"),
    "cases": lambda n: f"switch (a % {n}) {{ {repeat(n, case)} }}",
    "barriers": lambda n: repeat(n, exchange),
    "live-across-barriers": lambda n: across(n, repeat(n, exchange)),
    "barriers-in-loop": lambda n: f"for (int i = 0; i < two; i++) {{ {repeat(n, exchange)} }}",
    "loops": lambda n: repeat(n, lambda k: f"for (unsigned i = a % 4; i < 4; i++) a += in[t + i + {k % 997}];"),
    "unrolling": lambda n: repeat(n, short_loop),
    "carried-values": shift_register,
    "ejections": lambda n: "const unsigned lanes = two - 2 | 1u << t % 32;\n" + across(n, repeat(n, shuffle_if)),
}

PROGRAM = """#include <cstdio>

__global__ void huge(const unsigned *in, unsigned *out, unsigned two) {{
__shared__ unsigned cells[64];
const unsigned t = threadIdx.x;
unsigned a = in[t], b = in[t + 64];
{body}
out[t] += a + b;
}}

int main() {{
  unsigned *in, *out, hash = 0;
  cudaMallocManaged(&in, 1 << 20);
  cudaMallocManaged(&out, 1 << 20);
  for (unsigned i = 0; i < 1 << 18; i++) in[i] = i * 2654435761u >> 3, out[i] = 0;
  huge<<<1, 64>>>(in, out, 2);
  const cudaError_t status = cudaDeviceSynchronize();
  for (unsigned i = 0; i < 4096; i++) hash = hash * 31 + out[i];
  printf("%s %08x\\n", cudaGetErrorName(status), hash);
}}"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("statements", type=int)
    arguments = parser.parse_args()
    print(PROGRAM.format(body=KINDS[arguments.kind](arguments.statements)))


if __name__ == "__main__":
    main()
