"""Exchanges through shared memory. Each statement ends with a barrier, so the next may write anywhere."""

from .expressions import condition, value
from .kernel import SHAPES, Feature
from .scalars import TYPES, typed_load


class SharedRow(Feature):
    def __init__(self, kernel):
        super().__init__(kernel)
        if kernel.chance(0.25):
            kernel.dynamic_shared_bytes = 4 * kernel.threads
            kernel.declare("extern __shared__ unsigned s[];")
        else:
            kernel.declare(f"__shared__ unsigned s[{kernel.threads}];")
        kernel.declare("s[t] = g; __syncthreads();")

    def statements(self, place):
        return [self.exchange, self.exchange, self.collective] if place.converged else []

    def exchange(self):
        k = self.kernel
        target = k.variable()
        write = k.pick(lambda: f"s[t] = {value(k)};", lambda: f"if {condition(k)} s[t] += {value(k, 0)};",
                       lambda: f"atomic{k.pick('Add', 'Max', 'Xor')}(s + {value(k, 0)} % n, {value(k, 0)});")
        read = k.pick(lambda: f"{target} += s[{value(k)} % n];", f"if (t >= small) {target} ^= s[t - small];",
                      f"if (t + small < n) {target} += s[t + small];", f"{target} += s[n - 1 - t];")
        return f"{write} __syncthreads(); {read} __syncthreads();"

    def collective(self):
        k = self.kernel
        target = k.variable()
        return k.pick(
            lambda: f"{target} += {k.pick('__syncthreads_count', '!!__syncthreads_or', '!!__syncthreads_and')}"
                    f"{condition(k)};",
            f"for (unsigned d = {1 << k.threads.bit_length() - 1}; d; d /= 2)"
            " { if (t < d && t + d < n) s[t] += s[t + d]; __syncthreads(); }"
            f" {target} += s[0]; __syncthreads();",
            "for (unsigned d = 1; d < n; d *= 2)"
            " { unsigned below = t >= d ? s[t - d] : 0; __syncthreads(); s[t] += below; __syncthreads(); }"
            f" {target} += s[t]; __syncthreads();")


class SharedTile(Feature):
    shapes = tuple(shape for shape in SHAPES if len(shape) > 1)

    def __init__(self, kernel):
        super().__init__(kernel)
        self.type = kernel.pick("unsigned", "float", *TYPES)
        # Outermost first, as in the array's type.
        self.extents = kernel.shape[::-1]
        self.own = [f"threadIdx.{axis}" for axis in "zyx"[-len(self.extents):]]
        padded = [*self.extents[:-1], self.extents[-1] + kernel.pick(0, 0, 1, 2)]
        kernel.declare(f"__shared__ {self.type} {self.cell(padded)};")
        kernel.declare(f"{self.cell(self.own)} = {typed_load(kernel, self.type)}; __syncthreads();")

    @staticmethod
    def cell(indices):
        return "tile" + "".join(f"[{index}]" for index in indices)

    def along(self, axis, index):
        return self.cell([*self.own[:axis], index, *self.own[axis + 1:]])

    def statements(self, place):
        return [self.exchange] if place.converged else []

    def exchange(self):
        k = self.kernel
        write = f"{self.cell(self.own)} = {k.pick(lambda: typed_load(k, self.type), lambda: value(k))};"
        guard = f"if {condition(k, 0)} " if k.chance(0.3) else ""
        return f"{guard}{write} __syncthreads(); {self.read()} __syncthreads();"

    def read(self):
        k = self.kernel
        target, axis = k.variable(), k.number(0, len(self.own) - 1)
        own, extent = self.own[axis], self.extents[axis]
        transposed = self.cell(f"{index} % {size}" for index, size in zip(self.own[::-1], self.extents, strict=True))
        return k.pick(
            f"{target} += bits({transposed});",
            f"{target} += bits({self.along(axis, f'max(int({own}) - 1, 0)')})"
            f" - bits({self.along(axis, f'min({own} + 1, {extent - 1}u)')});",
            f"if ({own} > 0) {target} ^= bits({self.along(axis, f'{own} - 1')});",
            f"{target} += bits({self.along(axis, f'({own} + small) % {extent}')});",
            f"for (int j = 0; j < {min(self.extents[-2:])}; j++)"
            f" {target} += bits({self.along(len(self.own) - 1, 'j')}) * bits({self.along(len(self.own) - 2, 'j')});",
            lambda: f"{target} += bits({self.cell(f'{value(k, 0)} % {size}' for size in self.extents)});")
