"""Writes seeded, race-free random kernels, which must give the same bits in every execution mode."""

import random

SHAPES = [(32,), (64,), (96,), (128,), (256,), (1,), (5,), (24,), (50,), (100,), (16, 16), (16, 4), (8, 8), (8, 3),
          (32, 4), (32, 3), (4, 8), (7, 5), (48, 2), (4, 4, 4), (3, 5, 2), (16, 2, 2)]
OUTPUT_ROWS = 8

PRELUDE = f"""\
#include <cstdio>
#include <cstring>
constexpr unsigned Inputs = 16384, Cells = {OUTPUT_ROWS} * 2048, Totals = 16;
struct alignas(16) Data {{ unsigned in[Inputs], out[Cells], total[Totals]; }};
__device__ unsigned bits(float f) {{ return f == f ? __float_as_uint(f) : 1; }}
__device__ __noinline__ unsigned opaque(unsigned x) {{ return x * 2654435761u + threadIdx.x + blockIdx.x; }}
// Between literals, a division by zero or an overlong shift is undefined on a GPU too.
__device__ unsigned computed(unsigned x) {{ return x; }}
template <class T> T hidden(T value) {{ volatile T copy = value; return copy; }}
static Data *data;
static void prepare() {{
  if (!data) cudaMallocManaged(&data, sizeof *data);
  memset(data, 0, sizeof *data);
  for (unsigned i = 0, x = 1; i < Inputs; i++) data->in[i] = (x = x * 1664525u + 1013904223u) >> (i % 3 * 11);
}}
static void report(int seed) {{
  cudaError_t error = cudaDeviceSynchronize();
  unsigned hash = 0;
  for (unsigned cell : data->out) hash = hash * 31 + cell;
  for (unsigned cell : data->total) hash = hash * 31 + cell;
  printf("%d %s %08x\\n", seed, cudaGetErrorName(error), hash);
}}
"""


class Kernel:
    def __init__(self, seed):
        self.seed = seed
        self.random = random.Random(seed)
        self.names = 0
        self.counters = []
        self.uses_warps = self.chance(0.3)
        self.uses_barriers = self.chance(0.5)

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def number(self, low=0, high=40):
        return self.random.randint(low, high)

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def variable(self):
        return f"v{self.number(0, 3)}"

    def uniform(self):
        return self.pick("small", "blockIdx.x", "blockDim.x", "near", f"{self.number()}u", f"{1 << self.number(0, 6)}u")

    def strided(self):
        base = self.pick("t", "g", "threadIdx.x", "threadIdx.y", "x", *self.counters)
        return self.pick(base, base, f"({base} + {self.uniform()})", f"({base} - {self.uniform()})",
                         f"({base} * {self.number(2, 4)}u)", f"({self.uniform()} - {base})",
                         f"({base} {self.pick('>>', '&', '%', '/', '^', '|')} {self.pick(1, 3, 4, 5, 8, 16, 31, 32)}u)")

    def folded(self):
        """An index between -4096 and 4096 that is clamped, wrapped around or taken apart."""
        i = f"((int){self.pick('g', 't', 'x')} {self.pick('+', '-')} {self.pick(0, 1, self.number())})"
        width = self.pick("wide", "wide", "(-wide)", "(wide - 40)", 48, 100)
        return self.pick(
            f"min(max({i}, 0), {width})", f"({i} > 0 ? {i} - 1 : {i})", f"({i} == {width} ? 0 : {i} + 1)",
            f"({i} < 0 ? {i} + {width} : {i})", f"({i} - ({i} >= {width}))", f"{i} % {width}", f"{i} / {width}",
            f"{i} / {width} % (int)small * 5 + {i} % {width}", f"min({i} / {width} + 1, 3) * wide + max({i} % {width} - 2, 0)",
            f"(long long){i} % {width} * {self.number(1, 2)}", "(g + near) % (unsigned)wide", "(int)(g + near) % wide",
            "g % (size_t)wide + threadIdx.y * wide")

    def neighbours(self):
        """Several adjacent elements for each thread, far from the other threads'."""
        element = self.pick("unsigned", "unsigned", "unsigned char", "unsigned short", "size_t")
        start = self.pick("(int)t % 50 * wide", "(int)threadIdx.x * 19", lambda: f"int({self.value(0)} % 1000)")
        count = self.pick("(int)small * 2", "wide % 11", self.number(2, 9))
        return (f"([&] {{ size_t sum = 0; for (int k = 0; k < {count}; k++) sum = sum * 3 + ((const {element} *)in)[{start} + k];"
                " return unsigned(sum ^ sum >> 32); }())")

    def load(self):
        index = self.fresh("i")
        return self.pick(
            lambda: f"(in + 4096)[{self.folded()}]",
            lambda: f"((const unsigned char *)in + 4096)[{self.folded()}]",
            self.neighbours,
            lambda: f"([&] {{ uint4 q = ((const uint4 *)in)[{self.value(0)} % 4096]; return q.y + 3 * q.z + 5 * q.{self.pick('x', 'w')}; }}())",
            lambda: f"in[{self.value(1)} % Inputs]",
            lambda: f"in[g * {self.number(1, 4)} + {self.number(0, 3)}]",
            lambda: f"in[(unsigned char)({self.strided()})]",
            lambda: f"(in + 4096)[(signed char)({self.strided()})]",
            lambda: f"(in + 4096)[(int)t - (int)small * {self.number(0, 9)}]",
            lambda: f"in[threadIdx.y * small + x]",
            lambda: f"in[g / small * 3 + g % small]",
            lambda: f"((const unsigned char *)in)[(int)g * {self.number(2, 8)} + {self.number(0, 4090)}]",
            lambda: f"((const unsigned char *)in)[g + {self.number()}]",
            lambda: f"([&] {{ unsigned {index} = {self.strided()}; return {index} < Inputs ? in[{index}] : 7u; }}())")

    def value(self, depth=2):
        if depth == 0:
            return self.pick(self.variable, self.variable, self.strided, self.uniform)
        operand = lambda: self.value(depth - 1)
        return self.pick(
            operand, self.load,
            lambda: f"({operand()} {self.pick('+', '-', '*', '^', '&', '|', '/', '%', '<<', '>>')} computed({operand()}))",
            lambda: f"({operand()} {self.pick('+', '^')} {operand()})",
            lambda: f"unsigned((int){operand()} {self.pick('/', '%', '>>')} (int)computed({operand()}))",
            lambda: f"unsigned(((size_t){operand()} + {self.number()}) {self.pick('>> 32', '* 3', '/ small', '% w')})",
            lambda: f"({self.condition(depth - 1)} ? {operand()} : {operand()})",
            lambda: f"{self.pick('min', 'max')}({operand()} + 0u, {operand()} + 0u)",
            lambda: f"p[{operand()} % 8]",
            lambda: self.pick("bits(f)", "unsigned(f)", "unsigned(int(f))", lambda: f"opaque({operand()})"))

    def condition(self, depth=1):
        compare = self.pick("<", "<", ">=", ">", "<=", "==", "!=")
        simple = self.pick(
            lambda: f"{self.strided()} {compare} {self.uniform()}",
            lambda: f"(int){self.strided()} {compare} (int){self.uniform()}",
            lambda: f"{self.value(depth)} % {self.number(2, 5)} {compare} 1",
            lambda: f"small {compare} {self.number(2, 9)}")
        if depth and self.chance(0.25):
            return f"({simple} {self.pick('&&', '||')} {self.condition(0)})"
        return f"({simple})"

    def store(self):
        """Every thread owns one cell of rows 0 to 3, and four neighbours in the rest."""
        fields = ", ".join(self.value(1) for _ in range(4))
        return self.pick(
            lambda: f"out[{self.number(0, 1)} * 2048 + g] += {self.value()};",
            lambda: f"out[2048 + (int)g / wide * wide + (int)g % wide] += {self.value()};",
            lambda: f"out[3 * 2048 - 1 - g] ^= {self.value()};",
            lambda: f"out[3 * 2048 + (g * 5 + 3) % 2048] = {self.value()};",
            lambda: f"((unsigned char *)out)[4 * g + {self.number(0, 3)}] = {self.value()};",
            f"((uint4 *)out)[2048 + g] = make_uint4({fields});",
            lambda: f"{{ uint4 q = ((uint4 *)out)[2048 + g]; {self.variable()} += q.x ^ q.{self.pick('y', 'z', 'w')}; }}")

    def simple_statement(self):
        return self.pick(
            lambda: f"{self.variable()} {self.pick('=', '+=', '^=')} {self.value()};",
            lambda: f"{self.variable()} += {self.value()};",
            lambda: f"f = f * 0.{self.number(1, 9)}f + {self.pick('float', 'sqrtf', '__sinf')}(float({self.value(1)} % 1000));",
            lambda: f"w = w * 3 + {self.value(1)};",
            lambda: f"p[{self.value(1)} % 8] += {self.value(1)};",
            lambda: f"atomicAdd(total + {self.pick('0', 'blockIdx.x', lambda: self.value(1) + ' % 8')}, {self.value(1)});",
            lambda: f"atomic{self.pick('Max(total + 8', 'Xor(total + 9', 'Or(total + 10 + t % 2')}, {self.value(1)} + 0u);",
            self.store)

    def barrier_statement(self):
        target = self.variable()
        read = self.pick(lambda: f"{target} += s[{self.value(1)} % n];",
                         lambda: f"if (t >= small) {target} ^= s[t - small];",
                         lambda: f"if (t + small < n) {target} += s[t + small];")
        write = self.pick(lambda: f"s[t] = {self.value()};", lambda: f"if {self.condition()} s[t] += {self.value(1)};",
                          lambda: f"atomicAdd(s + {self.value(1)} % n, {self.value(1)});")
        return self.pick(f"{write} __syncthreads(); {read} __syncthreads();",
                         f"{write} __syncthreads(); {read} __syncthreads();",
                         lambda: f"{target} += __syncthreads_count{self.condition()};")

    def warp_statement(self):
        target, mask = self.variable(), self.fresh("mask")
        shuffle = lambda members: (f"__shfl{self.pick('', '_up', '_down', '_xor')}_sync({members}, {self.variable()}, "
                                   f"{self.pick(self.number(0, 31), 'small', lambda: self.variable() + ' % 32')}, {self.pick(32, 32, 8)})")
        return self.pick(
            lambda: f"{target} += {shuffle('~0u')};",
            lambda: f"{target} ^= __ballot_sync(~0u, {self.condition()});",
            lambda: f"{target} += __match_any_sync(~0u, {self.variable()} % 3);",
            lambda: f"{target} += __reduce_{self.pick('add', 'min', 'xor')}_sync(~0u, {self.variable()});",
            lambda: f"{{ bool member = {self.condition()}; unsigned {mask} = __ballot_sync(~0u, member);"
                    f" if (member) {target} += __shfl_sync({mask}, {self.variable()}, __ffs({mask}) - 1); }}")

    def loop(self, depth, together):
        counter = self.fresh("k")
        header = self.pick(f"{counter} = 0; {counter} < {self.pick('small', 3)}; {counter}++") if together else self.pick(
            lambda: f"{counter} = 0, last = {self.value(1)} % 6; {counter} < last; {counter}++",
            f"{counter} = t; {counter} < 300; {counter} += n + 40",
            f"{counter} = g; {counter} < 3000; {counter} += gridDim.x * n + 700",
            f"{counter} = 0; {counter} < small; {counter}++")
        self.counters.append(counter)
        body = self.block(depth - 1, together, in_loop=not together)
        self.counters.pop()
        return f"for (unsigned {header}) {body}"

    def tangle(self):
        """A cycle with two entries."""
        first, second, fuel = self.fresh("first"), self.fresh("second"), self.fresh("fuel")
        return (f"{{ int {fuel} = {self.variable()} % 5; if {self.condition()} goto {second};"
                f" {first}: {self.simple_statement()} {second}: {self.simple_statement()} if ({fuel}-- > 0) goto {first}; }}")

    def statement(self, depth, together, in_loop):
        """`together` says that all live threads of the block come here, so they may wait for each other."""
        inner = lambda: self.block(depth - 1, False, in_loop)
        choices = [self.simple_statement] * 4
        if together:
            choices += [self.barrier_statement] * 2 * self.uses_barriers + [self.warp_statement] * 2 * self.uses_warps
        if in_loop:
            choices += [lambda: f"if {self.condition()} {{ {self.simple_statement()} {self.pick('break', 'continue')}; }}"]
        if self.chance(0.25):
            choices += [lambda: f"if ({self.condition()} && {self.variable()} % 4 == 0) return;", self.tangle]
        if depth:
            choices += [lambda: f"if {self.condition()} {inner()}",
                        lambda: f"if {self.condition()} {inner()} else {inner()}",
                        lambda: self.loop(depth, False)]
            if self.chance(0.3):
                choices += [lambda: f"switch ({self.value(1)} % 5) {{ case 0: {inner()} case 1: {inner()} break; case 3: {inner()} }}"]
            if together:
                choices += [lambda: self.loop(depth, True), lambda: f"if (blockIdx.x != 1) {self.block(depth - 1, True, False)}"]
        return self.pick(*choices)

    def block(self, depth, together, in_loop, length=None):
        statements = [self.statement(depth, together, in_loop) for _ in range(length or self.number(1, 2))]
        return "{\n" + "\n".join(statements) + "\n}"

    def definition(self):
        shared = "__shared__ unsigned s[256]; s[t] = g; __syncthreads();" if self.uses_barriers else ""
        slow, fast = "xy" if self.chance(0.15) else "yx"
        return f"""
__global__ void kernel{self.seed}(const unsigned *in, unsigned *out, unsigned *total, unsigned small, unsigned near, int wide) {{
const unsigned n = blockDim.x * blockDim.y * blockDim.z, x = blockIdx.x * blockDim.x + threadIdx.x;
const unsigned t = (threadIdx.z * blockDim.{slow} + threadIdx.{slow}) * blockDim.{fast} + threadIdx.{fast};
const unsigned g = (blockIdx.y * gridDim.x + blockIdx.x) * n + t;
unsigned v0 = in[g], v1 = t, v2 = small, v3 = in[g + 1], p[8] = {{1, 2, t}};
float f = t;
size_t w = small;
{shared}
{self.block(2, True, False, self.number(2, 4))}
out[g] += v0 + 3 * v1 + 5 * v2 + 7 * v3 + bits(f) + unsigned(w >> 7);
}}
"""

    def launch(self):
        known = self.chance(0.85)
        block = ", ".join(str(extent) if known else f"hidden({extent})" for extent in self.random.choice(SHAPES))
        near = self.pick(0xFFFFFFF0, 0x7FFFFFF3, 0xFFFFFFFF, 0x80000002)
        return (f"prepare(); kernel{self.seed}<<<dim3({self.number(1, 3)}, {self.number(1, 2)}), dim3({block})>>>"
                f"(data->in, data->out, data->total, {self.number(1, 7)}, {near}u, {self.pick(3, 24, 40, 64, 75)}); report({self.seed});")


def program(seeds):
    """Prints one line for each kernel: its seed, the launch's status and a hash of all it wrote."""
    kernels = [Kernel(seed) for seed in seeds]
    definitions = "".join(kernel.definition() for kernel in kernels)
    return PRELUDE + definitions + "int main() {\n" + "\n".join(kernel.launch() for kernel in kernels) + "\n}\n"
