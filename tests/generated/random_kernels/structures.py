"""Structures that are copied, passed, nested and indexed, bit-fields and vector types."""

from .expressions import condition, element, value
from .kernel import Feature


class Structures(Feature):
    def __init__(self, kernel):
        super().__init__(kernel)
        kernel.declare(f"Item item = {kernel.pick('given', lambda: self.loaded())};")
        kernel.results.append("bits(item)")

    def loaded(self):
        return f"data->items[{element(self.kernel)}]"

    def values(self):
        k = self.kernel
        return [lambda: f"bits({k.pick('item', 'given', self.loaded)}.{k.pick(*'cbhfl')})"]

    def statements(self, place):
        return [self.copy, self.copy, self.aggregate]

    def copy(self):
        k = self.kernel
        return k.pick(
            lambda: f"item.{k.pick('c ^=', 'h ^=', 'l ^=', 'f +=', 'b = 4 &')} {value(k)};",
            lambda: f"item = blend({self.loaded()}, item);",
            lambda: f"item = opaqueItem(item, {value(k, 0)});",
            lambda: f"item = {condition(k)} ? item : {k.pick('given', self.loaded)};",
            "results->items[g] = item;",
            lambda: f"results->items[g].{k.pick(*'chl')} ^= {value(k, 0)};",
            "{ Item old = results->items[g]; results->items[g] = item; item = blend(old, given); }")

    def aggregate(self):
        k = self.kernel
        target, first, second = k.variable(), value(k, 0), value(k, 0)
        vector = k.pick("uchar4", "short2", "char3", "int3", "ushort4", "longlong2")
        return k.pick(
            f"{{ Nest nest = {{7, item, {{1, 2, int(t)}}, 0.5}}; nest.n[{first} % 3] ^= {second}; Nest copy = nest;"
            f" {target} += bits(copy.n[small % 3]) + bits(copy.item.l) + copy.tag; }}",
            f"{{ Item pair[2] = {{item, given}}; pair[{first} % 2].h ^= {second}; item = pair[t / 2 % 2]; }}",
            f"{{ Triple row = ((const Triple *)in)[{element(k)}]; row.a[{first} % 3] += {second};"
            " results->triples[g] = row; }",
            f"{{ Fields fields = ((const Fields *)in)[{element(k)}]; fields.{k.pick(*'abc')} ^= {first};"
            f" {target} += fields.a + fields.b * 9 + fields.c; }}",
            f"{{ {vector} q = ((const {vector} *)in)[{element(k)}]; {target} += bits(q.x) * 3 + bits(q.y); }}")
