"""Variables, loads and stores of every scalar type."""

from .expressions import condition, element, value
from .kernel import Feature

INTEGER_BITS = {"signed char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16, "int": 32, "long long": 64,
                "u64": 64}
TABLES = {"bool": "data->flags", "float": "data->floats", "double": "data->doubles"}
TYPES = [*INTEGER_BITS, *TABLES, "float", "double"]


def typed_load(k, type_name):
    return f"{TABLES.get(type_name, f'((const {type_name} *)in)')}[{element(k)}]"


class Scalars(Feature):
    def __init__(self, kernel):
        super().__init__(kernel)
        self.types = [kernel.pick(*TYPES) for _ in range(2)]
        for which, type_name in enumerate(self.types):
            kernel.declare(f"{type_name} a{which} = {typed_load(kernel, type_name)};")
            kernel.results.append(f"bits(a{which})")

    def values(self):
        return [self.read]

    def statements(self, place):
        return [self.update, self.update, lambda: f"{self.update()} {self.store()}"]

    def read(self):
        k = self.kernel
        which = k.number(0, 1)
        a, type_name = f"a{which}", self.types[which]
        if type_name not in ("float", "double"):
            return k.pick(f"bits({a})", f"unsigned({a} < a{1 - which})", f"bits(float({a}))", f"bits(double({a}))",
                          f"unsigned(__popcll({a}) + __clzll({a}))")
        return k.pick(f"bits({a})", f"bits(({k.pick('int', 'unsigned', 'long long', 'u64')}){a})", f"bits({a} * {a})",
                      f"bits(sqrt({a}))", f"unsigned(sqrt({a}) {k.pick('<', '>=', '!=')} 9)", f"bits(float({a}))")

    def update(self):
        k = self.kernel
        which = k.number(0, 1)
        a, other, type_name = f"a{which}", f"a{1 - which}", self.types[which]
        loaded = typed_load(k, type_name)
        if type_name == "bool":
            return k.pick(f"{a} ^= {loaded};", f"{a} = {a} ? {loaded} : {other} > 0;",
                          lambda: f"{a} = !{a} {k.pick('&&', '||')} {condition(k, 0)};")
        if type_name in INTEGER_BITS:
            return self.update_integer(a, other if self.types[1 - which] in INTEGER_BITS else loaded, type_name)
        return self.update_real(a, other, loaded, type_name)

    def update_integer(self, a, other, type_name):
        """Nothing here overflows a signed type."""
        k = self.kernel
        width = INTEGER_BITS[type_name]
        unsigned = "u64" if width == 64 else "unsigned"
        operand = k.pick(other, lambda: typed_load(k, type_name), lambda: value(k, 0))
        return k.pick(
            f"{a} = ({unsigned}){a} {k.pick('+', '-', '*', '^')} {operand};",
            f"{a} = ({unsigned}){a} * {k.pick(3, 77, 2654435761)}u + {operand};",
            f"{a} ^= {a} >> {value(k, 0)} % {width};",
            f"{a} = ({unsigned}){a} << {value(k, 0)} % {width} | 1;",
            f"{a} {k.pick('/', '%')}= {k.pick(7, 16, 'wide', lambda: f'int({value(k, 0)} % 100 + 1)')};",
            f"if ({a} {k.pick('<', '>')} ({type_name}){operand}) {a} = {operand};",
            f"{a} = {'__umul64hi' if width == 64 else k.pick('__umulhi', '__mulhi')}({a}, {operand});")

    def update_real(self, a, other, loaded, type_name):
        """A product that feeds a sum is exact, or says how it rounds, so that fusion changes nothing."""
        k = self.kernel
        multiply, suffix = ("__fmul_rn", "f") if type_name == "float" else ("__dmul_rn", "")
        factor = f"0.{k.number(51, 99)}{suffix}"
        return k.pick(
            f"{a} {k.pick('+', '-')}= {k.pick(loaded, f'({type_name}){other}')};",
            f"{a} = {a} * 0.5{suffix} + ({type_name}){k.pick('', '(int)')}{value(k, 0)};",
            f"{a} = fma({a}, {factor}, {loaded});",
            f"{a} = {multiply}({a}, {factor}) + {loaded};",
            f"{a} = {a} / ({value(k, 0)} % 9 + 1) + {loaded};",
            f"{a} = {k.pick('fmin', 'fmax', 'copysign')}({a}, {loaded});",
            f"{a} = {k.pick('floor', 'ceil', 'rint', 'trunc', 'round', '-')}({a}) + sqrt(fabs({a}));")

    def store(self):
        k = self.kernel
        which = k.number(0, 1)
        cell = f"(({self.types[which]} *)results->typed[{which}])[{('g', '2047 - g')[which]}]"
        return k.pick(f"{cell} = a{which};", f"{cell} = a{which};",
                      f"{{ auto old = {cell}; {cell} = a{which}; {k.variable()} += bits(old); }}",
                      f"atomicAdd(results->wideTotal + t % 2, u64(bits(a{which})) << 9);",
                      f"atomicAdd(results->realTotal + t % 4, float(bits(a{which}) % 16));")
