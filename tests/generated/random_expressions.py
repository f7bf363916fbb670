#!/usr/bin/env python3
"""Writes a CUDA program of random floating-point expressions, which prints a hash of each one's results.

The hash shows which products were fused with which sums. A seed always gives the same expression, so recordings
depend on every random choice here.
"""

import argparse
import random

# Each expression uses a random half of these, so that simple ones occur too.
FEATURES = [
    "differences",
    "negations",
    "constants",
    "parameters",
    "direct loads",
    "members",
    "shared terms",
    "functions",
    "nested sums",
    "other operations",
    "updates",
]
CONSTANTS = ["0.3", "0.7", "1.1", "3", "1.7", "2", "0.5", "-0.3", "-1.3", "-2"]

PRELUDE = r"""#include <cstdio>

constexpr int Launches = 8, Threads = 8, Inputs = 32, Outputs = 3;

template <class T> struct Triple { T x, y, z; };
template <class T> using Kernel = void(const T *, T *, T, T, T, Triple<T>, int);

template <class T> void show(int seed, Kernel<T> *kernel) {
  constexpr int Count = Launches * Threads;
  static T *in, *out, numbers[Count * Inputs];
  if (!in) {
    unsigned long long state = 1;
    for (T &number : numbers) {
      state = state * 6364136223846793005 + 1442695040888963407;
      number = (state >> 11 & 1 ? -1 : 1) * (1 + (state >> 12) / 4503599627370496.0);
    }
    cudaMalloc(&in, sizeof numbers);
    cudaMalloc(&out, Count * Outputs * sizeof(T));
    cudaMemcpy(in, numbers, sizeof numbers, cudaMemcpyHostToDevice);
  }
  unsigned char results[Count * Outputs * sizeof(T)];
  cudaMemset(out, 0, sizeof results);
  for (int i = 0; i < Launches; i++) {
    const T *last = numbers + (i + 1) * Inputs - 6;
    kernel<<<1, Threads>>>(in + i * Threads * Inputs, out + i * Threads * Outputs, last[0], last[1], last[2],
                           {last[3], last[4], last[5]}, 3 + i);
  }
  if (cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost) != cudaSuccess)
    return;
  unsigned hash = 2166136261;
  for (unsigned char byte : results)
    hash = (hash ^ byte) * 16777619;
  printf("%d %08x\n", seed, hash);
}
"""


class Case:
    """One kernel, with the functions that it calls."""

    def __init__(self, seed, control_flow):
        self.seed = seed
        self.random = random.Random(seed)
        self.control_flow = control_flow
        self.type = self.pick(["float", "double"])
        self.features = {feature for feature in FEATURES if self.chance(0.5)}
        self.functions = []
        self.statements = []
        self.operands = []
        self.terms = []
        self.structures = []
        self.in_function = False

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, choices):
        return choices[int(self.random.random() * len(choices))]

    def uses(self, feature, probability):
        return feature in self.features and self.chance(probability)

    def constant(self):
        return f"{self.type}({self.pick(CONSTANTS)})"

    def operand(self):
        if not self.in_function and self.uses("direct loads", 0.3):
            return f"in[{self.pick(range(10))}]"
        return self.pick(self.operands)

    def factor(self, depth):
        if depth and self.uses("nested sums", 0.15):
            return f"({self.sum(depth - 1, 2)})"
        if self.uses("nested sums", 0.1):
            return f"({self.pick([self.operand(), '1'])} {self.sign()} {self.operand()})"
        if depth and not self.in_function and self.uses("functions", 0.08):
            return self.call()
        if self.uses("other operations", 0.12):
            first, second = self.operand(), self.operand()
            forms = [f"fabs({first})", f"sqrt(fabs({first}))", f"({first} / {second})", f"fmax({first}, {second})"]
            return self.pick(forms if self.in_function else [*forms, f"{self.type}(n)"])
        return f"-{self.operand()}" if self.uses("negations", 0.12) else self.operand()

    def product(self, depth):
        factors = [self.factor(depth) for _ in range(self.pick([2, 2, 2, 2, 3]))]
        if self.uses("constants", 0.35):
            factors[self.pick(range(len(factors)))] = self.constant()
        elif self.uses("constants", 0.06):
            return f"{factors[0]} / {self.pick(['2', '4', '3'])}"
        return " * ".join(factors)

    def term(self, depth):
        if self.terms and not self.in_function and self.chance(0.35):
            term = self.pick(self.terms)
        elif depth and not self.in_function and self.uses("functions", 0.3):
            term = self.call()
        elif self.chance(0.15):
            term = self.constant() if self.uses("constants", 0.3) else self.operand()
        else:
            term = self.product(depth)
        return f"-({term})" if self.uses("negations", 0.12) else term

    def sign(self):
        return "-" if self.uses("differences", 0.5) else "+"

    def sum(self, depth, count):
        if count == 1:
            return self.term(depth)
        on_right = self.pick(range(1, count)) if self.chance(0.2) else 1
        left, right = self.sum(depth, count - on_right), self.sum(depth, on_right)
        return f"{left} {self.sign()} " + (f"({right})" if on_right > 1 else right)

    def call(self):
        """Defines a function of numbers or of structures, and calls it."""
        if self.structures and self.chance(0.5):
            passing = self.pick(["{} ", "const {} &"])
            given = {name: self.pick(self.structures) for name in "pq"}
            parameters = [passing.format(kind) + name for name, (_, kind, _) in given.items()]
            arguments = [variable for variable, _, _ in given.values()]
            operands = [f"{name}.{member}" for name, (_, _, members) in given.items() for member in members]
        else:
            operands = list("abcd"[: self.pick([2, 3, 4, 4])])
            parameters = [f"{self.type} {name}" for name in operands]
            arguments = [self.product(0) if self.chance(0.12) else self.operand() for _ in operands]
        outer, self.operands, self.in_function = self.operands, operands, True
        body = self.sum(0, self.pick([1, 2, 2, 2, 3]))
        self.operands, self.in_function = outer, False
        name = f"function{self.seed}_{len(self.functions)}"
        qualifier = self.pick(["", "inline ", "__forceinline__ "])
        self.functions.append(f"__device__ {qualifier}{self.type} {name}({', '.join(parameters)}) {{ return {body}; }}")
        return f"{name}({', '.join(arguments)})"

    def add_structure(self, name, kind, members):
        self.structures.append((name, kind, members))
        self.operands += [f"{name}.{member}" for member in members]

    def declare_operands(self):
        triple = f"Triple<{self.type}>"
        if "parameters" in self.features:
            self.operands += ["x", "y", "z"]
        if self.uses("members", 0.5):
            self.add_structure("s", triple, "xyz")
        unread = list(range(10))
        for index in range(self.pick([3, 4, 5, 6])):
            name = f"v{index}"
            if self.uses("members", 0.35):
                kind, members = self.pick([(triple, "xyz"), (f"{self.type}2", "xy")])
                if self.operands and self.chance(0.3):
                    value = f"= {{{', '.join(self.operand() for _ in members)}}}"
                    self.statements.append(f"{kind} {name} {value};")
                else:
                    declarator = self.pick([f"{kind} ", f"{kind} ", f"const {kind} &"]) + name
                    self.statements.append(f"{declarator} = *(const {kind} *)(in + {10 + 4 * (index % 4)});")
                self.add_structure(name, kind, members)
            else:
                place = self.pick(unread)
                unread.remove(place)
                self.statements.append(f"{self.type} {name} = in[{place}];")
                self.operands.append(name)

    def declare_terms(self):
        for index in range(self.pick([1, 2, 3]) if "shared terms" in self.features else 0):
            value = self.product(1) if self.chance(0.8) else self.sum(0, 2)
            self.statements.append(f"{self.type} t{index} = {value};")
            self.terms.append(f"t{index}")
            if self.chance(0.2):
                self.operands.append(f"t{index}")

    def update(self, result):
        if self.chance(0.3):
            return f"{result} = {result} * {self.factor(0)} {self.sign()} {self.term(0)};"
        return f"{result} {self.sign()}= {self.sum(0, self.pick([1, 1, 2]))};"

    def guarded_update(self, result):
        if self.chance(0.5):
            otherwise = f" else {self.update(result)}" if self.chance(0.3) else ""
            return f"if (in[{self.pick(range(10))}] > 0) {self.update(result)}{otherwise}"
        self.operands += ["in[i]", "in[i + 10]"] * 2
        loop = f"for (int i = 0; i < {self.pick(['n', 'n', '3'])}; i++) {self.update(result)}"
        del self.operands[-4:]
        return loop

    def compute_results(self):
        stores = []
        for index in range(self.pick([1, 1, 2])):
            result = f"r{index}"
            self.statements.append(f"{self.type} {result} = {self.sum(1, self.pick([2, 2, 2, 3, 3, 4]))};")
            if self.uses("updates", 0.5):
                self.statements.append(self.update(result))
            if self.control_flow:
                self.statements.append(self.guarded_update(result))
            (self.statements if self.chance(0.5) else stores).append(f"out[{index}] = {result};")
        if self.chance(0.2):
            stores.append(f"out[2] = {self.pick(self.terms or self.operands)};")
        self.statements += stores

    def text(self):
        self.declare_operands()
        self.declare_terms()
        self.compute_results()
        real = self.type
        parameters = f"const {real} *in, {real} *out, {real} x, {real} y, {real} z, Triple<{real}> s, int n"
        body = ["in += threadIdx.x * Inputs, out += threadIdx.x * Outputs;", *self.statements]
        head = f"__global__ void case{self.seed}({parameters}) {{"
        return "\n".join([*self.functions, head, *(f"  {line}" for line in body), "}"])


def program(seeds, control_flow=False):
    cases = [Case(seed, control_flow).text() for seed in seeds]
    calls = [f"  show({seed}, case{seed});" for seed in seeds]
    return "\n".join([PRELUDE, *cases, "int main() {", *calls, "}", ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--control-flow", action="store_true", help="also update results in branches and loops")
    options = parser.parse_args()
    print(program(range(options.first, options.first + options.count), options.control_flow), end="")


if __name__ == "__main__":
    main()
