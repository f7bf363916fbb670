"""Shuffles, votes and reductions: converged, under partial masks, and between lanes at different places."""

from .expressions import condition, divergent_condition, value
from .kernel import SHAPES, Feature
from .statements import plain_statement

FULL = "~0u"


def shuffle(k, mask, live):
    """`live` names the lanes that can be read, or is None if all can."""
    kind, width = k.pick("", "_up", "_down", "_xor"), k.pick(32, 32, 32, 16, 8)
    cast = k.pick("", "", "", "(float)", "(double)", "0x100000003ull * ")

    def use():
        selector = k.pick(k.number(1, width - 1), 1, "small", f"in[g] % {width}")
        source = {"": f"(lane & -{width}) + {selector}",
                  "_up": f"lane % {width} >= {selector} ? lane - {selector} : lane",
                  "_down": f"lane % {width} + {selector} < {width} ? lane + {selector} : lane",
                  "_xor": f"lane ^ {selector}"}[kind]
        result = f"bits(__shfl{kind}_sync({mask}, {cast}{k.variable()}, {selector}, {width}))"
        return f"{k.variable()} += {f'from({live}, {source}, {result})' if live else result};"

    return use


def vote(k, mask):
    name = k.pick("__ballot_sync", "__ballot_sync", "!!__any_sync", "!!__all_sync")
    return lambda: f"{k.variable()} += {name}({mask}, {divergent_condition(k)});"


def reduction(k, mask):
    name = k.pick("__match_any_sync", f"__reduce_{k.pick('add', 'min', 'max', 'xor', 'or')}_sync")
    return lambda: f"{k.variable()} += {name}({mask}, {k.variable()}{' % 3' * ('match' in name)});"


def exchange(k, mask, live):
    """Through shared memory, between two __syncwarp."""
    k.declare(f"__shared__ unsigned posted[{k.threads}];")

    def use():
        distance = k.number(1, 31)
        guard = f"if (({live}) >> (lane ^ {distance}) & 1) " if live else ""
        return (f"posted[rank] = {value(k, 0)}; __syncwarp({mask});"
                f" {guard}{k.variable()} += posted[rank ^ {distance}]; __syncwarp({mask});")

    return use


class WarpFeature(Feature):
    shapes = tuple(shape for shape in SHAPES if shape != (1,))

    def with_operation(self, write, mask=FULL):
        """Calls `write` with a function that writes uses of one operation, any two of which can meet."""
        k = self.kernel
        has_gaps = k.may_exit or k.threads % 32
        readable = ["live"] * bool(has_gaps) + [mask] * (mask != FULL)
        live = " & ".join(readable)
        text = write(k.pick(lambda: shuffle(k, mask, live), lambda: shuffle(k, mask, live), lambda: vote(k, mask),
                            lambda: k.pick(lambda: vote(k, mask), lambda: reduction(k, mask)),
                            lambda: exchange(k, mask, live)))
        return f"{{ {'unsigned live = __ballot_sync(~0u, 1); ' * ('live' in text)}{text} }}"


class WarpOperations(WarpFeature):
    def statements(self, place):
        if not place.converged:
            return [self.aggregated_count]
        return [lambda: self.with_operation(lambda use: use()), self.partial_mask]

    def aggregated_count(self):
        """The total is the same whichever lanes are active together."""
        return ("{ unsigned active = __activemask();"
                " if (lane == __ffs(active) - 1) atomicAdd(results->total + 12, __popc(active)); }")

    def partial_mask(self):
        k = self.kernel
        count, group = k.number(2, 31), k.pick(4, 8, 16)
        voted = f"bool member = {divergent_condition(k)}; unsigned mask = __ballot_sync(~0u, member);"
        return self.with_operation(lambda use: k.pick(
            lambda: f"{voted} if (member) {{ {use()} }}",
            lambda: f"{voted} if (member) {{ {use()} }} else {{ mask = ~mask; {use()} }}",
            lambda: f"const unsigned mask = {(1 << count) - 1:#x}; if (lane < {count}) {{ {use()} }}",
            lambda: f"unsigned mask = {(1 << group) - 1:#x}u << (lane & -{group}); {use()}",
            lambda: f"unsigned mask = {(1 << group) - 1:#x}u << (lane & -{group});"
                    f" for (unsigned j = 0; j < in[rank / {group}] % 4; j++) {{ {use()} }}",
            lambda: f"unsigned mask = __match_any_sync(~0u, {k.variable()} % 3); {use()}"), "mask")


class DivergentMeetings(WarpFeature):
    """Every live lane performs the same sequence of full-mask operations, but not at the same places."""

    def statements(self, place):
        if not place.converged:
            return []
        return [lambda: self.with_operation(self.meeting)] * 3 + [self.meeting_before_exit] * self.kernel.may_exit

    def meeting(self, use):
        k = self.kernel
        side, count = divergent_condition(k), k.pick("lane % 4", "in[g] / 16 % 4", "min(lane, 3u)")
        return k.pick(
            lambda: f"if {side} {{ {use()} }} else {{ {plain_statement(k)} {use()} }}",
            lambda: f"bool early = {side}; if (early) {{ {use()} }} {plain_statement(k)} if (!early) {{ {use()} }}",
            lambda: f"switch ({count}) {{ case 0: {use()} break; case 2: {use()} break; default: {use()} }}",
            lambda: f"unsigned j = 0; for (; j < {count}; j++) {{ {use()} }} for (; j < 3; j++) {{ {use()} }}",
            lambda: f"for (unsigned j = 0; j < 4; j++) if (j == {count}) {{ {use()} }}",
            lambda: f"for (unsigned j = 0;; j++) {{ if (j == {count}) {{ {use()} break; }} {plain_statement(k)} }}",
            lambda: f"unsigned j = 0; for (; j < 2; j++) if (j == {count}) {{ {use()} break; }}"
                    f" if (j == 2) {{ {use()} }}",
            lambda: f"for (unsigned j = 0; j < 2; j++) {{ if (({count} + j) & 1) {{ {use()} continue; }} {use()} }}")

    def meeting_before_exit(self):
        k = self.kernel
        leave = "out[g] += v0 + v1 + v2 + v3; return;"
        use = vote(k, FULL)
        return k.pick(
            lambda: self.with_operation(lambda use: f"if {divergent_condition(k)} {{ {use()} {leave} }} {use()}"),
            lambda: f"for (unsigned j = 0; j < 3; j++) {{ if (j == in[g] / 16 % 8) {{ {leave} }} {use()} }}",
            lambda: f"if {divergent_condition(k)} {{ if {condition(k, 0)} {{ {leave} }} {use()} }} else {{ {use()} }}")
