"""Signed arithmetic on thread indices that overflows, as in hashes and seeds.

C++ leaves this undefined, and nvcc makes use of that where it knows an operand's sign or compares a product. So these
kernels never test the global index, and do only what wraps on a GPU.
"""

from .kernel import Feature

MULTIPLIERS = [73856093, 19349663, 83492791, 1103515245, 1664525, 2147483629]
WIDE_MULTIPLIERS = ["6364136223846793005ll", "2862933555777941757ll", "1181783497276652981ll"]


class Wrapping(Feature):
    def __init__(self, kernel):
        super().__init__(kernel)
        kernel.indices = ["threadIdx.y", "lane"]

    def values(self):
        return [self.narrow, self.narrow, self.wide, self.masked_index]

    def statements(self, place):
        k = self.kernel
        return [lambda: f"{k.variable()} += {k.pick(*self.values())};"] * 2 + [self.generator]

    def index(self):
        return self.kernel.pick("(int)x", "(int)g")

    def hashed(self, index):
        k = self.kernel
        return k.pick(f"({index} * {k.pick(*MULTIPLIERS)})",
                      f"({index} * {k.pick(*MULTIPLIERS)} + {k.pick(12345, 'wide')})",
                      f"(({index} + wide) * {k.pick(*MULTIPLIERS)})", f"({index} * (int)near)",
                      f"({index} * {MULTIPLIERS[0]} ^ (int)threadIdx.y * {MULTIPLIERS[1]})", f"({index} + (int)near)",
                      f"((int)near - {index})")

    def narrow(self):
        k = self.kernel
        h = self.hashed(self.index())
        return k.pick(f"unsigned({h} >> {k.number(1, 31)})", f"unsigned({h} >> 16 & 32767)",
                      f"((unsigned){h} >> {k.number(1, 31)})", f"unsigned({h} % {k.pick('wide', 1009, 64)})",
                      f"((unsigned){h} % {k.pick('small', 1009)})", f"unsigned({h} / {k.pick('wide', 1009)})",
                      f"bits(({k.pick('float', 'double')}){h})", f"bits((unsigned){h} / 4294967296.f)",
                      f"bits((u64)(unsigned){h} * 5)", f"bits((long long){h})", f"bits((short){h})")

    def wide(self):
        k = self.kernel
        h = f"({self.index()} * {k.pick(*WIDE_MULTIPLIERS)}{k.pick('', ' + 1442695040888963407ll', ' + wide')})"
        return k.pick(f"bits({h} >> {k.number(1, 63)})", f"bits((u64){h} >> {k.number(1, 63)})",
                      f"bits({h} % {k.pick('wide', 1009)})", f"bits((double){h})", f"bits((float)(u64){h})",
                      f"in[{h} >> 40 & 4095]")

    def masked_index(self):
        k = self.kernel
        h = self.hashed(k.pick(self.index, "(int)threadIdx.x", "(int)t"))
        return k.pick(f"in[{h} & {k.pick(255, 4095, '(Inputs - 1)')}]", f"in[{h} >> {k.number(1, 19)} & 4095]",
                      f"in[(unsigned char){h}]", lambda: f"(in + 4096)[{self.hashed(self.index())} % 1009]")

    def generator(self):
        k = self.kernel
        target = k.variable()
        return (f"{{ int state = {self.index()}; for (unsigned j = 0; j < {k.pick('small', 3)}; j++)"
                f" {{ state = state * {k.pick(*MULTIPLIERS)} + 12345;"
                f" {target} += {k.pick('state >> 16 & 32767', 'state % wide', 'in[state & 4095]')}; }} }}")
