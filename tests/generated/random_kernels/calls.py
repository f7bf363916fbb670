"""Calls that are indirect, virtual, recursive or not inlined."""

from .expressions import condition, private_cell, value
from .kernel import Feature


class Calls(Feature):
    def values(self):
        return [self.call]

    def statements(self, place):
        k = self.kernel
        choices = [lambda: f"{k.variable()} += {self.call()};"] * 2 + [self.virtual_call, self.call_with_address]
        if place.converged and k.chance(0.3):
            choices.append(lambda: f"{k.variable()} += opaqueVote{condition(k)};")
        return choices

    def call(self):
        k = self.kernel
        first, second = value(k, 0), value(k, 0)
        return k.pick(f"steps[{value(k, 0)} % 3]({first}, {second})", f"steps[small % 3]({first}, {second})",
                      f"({condition(k, 0)} ? stepLoop : stepThread)({first}, {second})", f"opaque({first})",
                      f"recurse({first}, {second} % 5)")

    def virtual_call(self):
        k = self.kernel
        return (f"{{ Scale scale({value(k, 0)}); Accumulate sum(t); Scale *chosen = {condition(k, 0)} ? &scale : &sum;"
                f" {k.variable()} += chosen->apply({value(k, 0)}); {k.variable()} ^= sum.by; }}")

    def call_with_address(self):
        k = self.kernel
        return f"opaqueUpdate(&{k.pick(k.variable, 'out[g]', lambda: private_cell(k))}, {value(k, 0)});"
