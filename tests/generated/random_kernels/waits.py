"""Locks and waits among the lanes of a warp, the warps of a block, and blocks.

What a lock guards is commutative, and what a wait receives does not depend on when it arrives. A grid has at most six
blocks, so a GPU runs them all at once.
"""

from dataclasses import dataclass

from .expressions import value
from .kernel import Feature

# The extents of Data::signals.
SIGNAL_SETS = 8
SIGNAL_WORDS = 40

FENCE = "__threadfence();"


@dataclass(frozen=True)
class Group:
    """The threads that take part: those for which `member` holds, numbered by `me` from 0, and 32 at most."""

    member: str
    me: str
    size: int
    spans_blocks: bool = False


class Synchronization(Feature):
    """Its statements name zeroed words, as `a` for atomics and as the volatile `w`."""

    def __init__(self, kernel):
        super().__init__(kernel)
        self.sets = 0

    def group(self):
        k = self.kernel
        lanes, stride = min(k.threads, k.pick(2, 5, 32)), max(k.pick(3, 11, 40), -(-k.threads * k.blocks // 32))
        return k.pick(
            Group(f"rank < {lanes}", "rank", lanes),
            Group("lane == 0", "rank / 32", -(-k.threads // 32)),
            Group(f"rank % {stride} == 0", f"rank / {stride}", -(-k.threads // stride)),
            Group(f"rank == {k.pick(0, k.threads - 1)}", "block", k.blocks, True),
            Group(f"g % {stride} == 0", f"g / {stride}", -(-k.threads * k.blocks // stride), True))

    def words(self, spans_blocks):
        k = self.kernel
        self.sets += 1
        words = f"data->signals[{self.sets - 1}][{0 if spans_blocks else 'block'}]"
        if not spans_blocks and k.chance(0.5):
            words = k.fresh("signals")
            k.declare(f"__shared__ unsigned {words}[{SIGNAL_WORDS}];"
                      f" for (unsigned j = rank; j < {SIGNAL_WORDS}; j += n) {words}[j] = 0; __syncthreads();")
        return f"unsigned *a = {words}; volatile unsigned *w = a;"

    def poll(self, index):
        return self.kernel.pick(f"w[{index}]", f"w[{index}]", f"atomicAdd(a + {index}, 0)", f"atomicOr(a + {index}, 0)",
                                f"atomicCAS(a + {index}, 0, 0)", f"opaqueRead(w + {index})")

    def spin(self, waiting):
        return self.kernel.pick(f"while ({waiting}) {{}}", f"while ({waiting}) {{}}",
                                f"while ({waiting}) __nanosleep(20);", f"for (;;) if (!({waiting})) break;",
                                f"for (unsigned tries = 0; {waiting}; tries++) if (tries > 8) {FENCE}")


class Locks(Synchronization):
    def statements(self, place):
        return [self.statement] if self.sets < SIGNAL_SETS // 2 else []

    def statement(self):
        k = self.kernel
        group = self.group()
        cell = f"((volatile unsigned *)results->guarded[{self.sets}])[{0 if group.spans_blocks else 'block'}]"
        body = k.pick(*[lambda: self.mutex(f"{FENCE} {cell} += mine; {FENCE}")] * 2, self.without_owner)
        return f"if ({group.member}) {{ {self.words(group.spans_blocks)} unsigned mine = {value(k, 0)}; {body} }}"

    def mutex(self, critical):
        k = self.kernel
        taken = k.pick("atomicCAS(a, 0, 1)", "atomicExch(a, 1)", "(atomicOr(a, 1) & 1)", "(w[0] || atomicCAS(a, 0, 1))")
        release = k.pick("atomicExch(a, 0);", "atomicAnd(a, 0);")
        return k.pick(
            lambda: f"{self.spin(taken)} {critical} {release}",
            f"for (bool done = false; !done;) if (!{taken}) {{ {critical} {release} done = true; }}",
            f"while (true) if (!{taken}) {{ {critical} {release} break; }}",
            lambda: f"unsigned ticket = atomicAdd(a, 1); {self.spin(f'{self.poll(1)} != ticket')} {critical}"
                    f" {k.pick('atomicAdd(a + 1, 1);', 'w[1] = ticket + 1;')}")

    def without_owner(self):
        """A semaphore, a pool of slots, or an update that retries."""
        k = self.kernel
        return k.pick(
            f"unsigned seen; do seen = w[0]; while (seen >= {k.number(1, 3)} || atomicCAS(a, seen, seen + 1) != seen);"
            " atomicAdd(results->total, mine); atomicSub(a, 1);",
            f"unsigned slot = rank % 3; while (atomicCAS(a + slot, 0, 1)) slot = (slot + 1) % 3; {FENCE}"
            f" w[4 + slot] = mine; {FENCE} {k.variable()} += w[4 + slot]; {FENCE} atomicExch(a + slot, 0);",
            "unsigned *sum = results->total + 13, seen = 0, assumed;"
            " do { assumed = seen; seen = atomicCAS(sum, assumed, assumed + mine); } while (seen != assumed);")


class Waits(Synchronization):
    allows_exits = False

    def __init__(self, kernel):
        super().__init__(kernel)
        # Locks have the first half.
        self.sets = SIGNAL_SETS // 2

    def statements(self, place):
        return [self.among_group] * 3 + [self.whole_blocks] if place.outermost and self.sets < SIGNAL_SETS else []

    def among_group(self):
        k = self.kernel
        group = self.group()
        me = k.pick(group.me, f"{group.size - 1} - {group.me}")
        style = k.random.choice([self.turns, self.chain, self.broadcast, self.barrier, self.gather, self.hand_over])
        return (f"if ({group.member}) {{ {self.words(group.spans_blocks)}"
                f" unsigned me = {me}, mine = {value(k, 0)} | 1, got = 0;"
                f" {style(group.size)} {k.variable()} += got; }}")

    def turns(self, size):
        k = self.kernel
        rounds = k.pick(1, 1, 3)
        return (f"for (unsigned turn = me; turn < {rounds * size}; turn += {size})"
                f" {{ {self.spin(f'{self.poll(0)} != turn')} {FENCE} got += w[1]; w[1] = got * 3 + mine; {FENCE}"
                f" {k.pick('w[0] = turn + 1;', 'atomicAdd(a, 1);')} }}")

    def chain(self, size):
        earlier = self.poll(self.kernel.pick("me - 1", "(me - 1) / 2"))
        return self.kernel.pick(
            lambda: f"if (me) {{ {self.spin(f'!(got = {earlier})')} }} w[me] = got * 2 + mine;",
            lambda: f"w[me] = mine; for (int j = me - 1; j >= 0; j--) {{ {self.spin('!w[j]')} got += w[j]; }}")

    def broadcast(self, size):
        k = self.kernel
        sender = k.number(0, size - 1)
        send = "w[mine / 2 % 4] = mine;"
        receive = k.pick("unsigned box = 0; while (!(got = w[box])) box = (box + 1) % 4;",
                         "volatile unsigned *box = w; while (!(got = *box)) if (++box == w + 4) box = w;",
                         "do for (int j = 0; j < 4; j++) got |= w[j]; while (!got);")
        if k.chance(0.5):
            send, receive = f"w[1] = mine; {FENCE} w[0] = 1;", f"{self.spin(f'!{self.poll(0)}')} {FENCE} got = w[1];"
        return k.pick(f"if (me == {sender}) {{ {send} }} else {{ {receive} }}",
                      f"if (me != {sender}) {{ {receive} }} else {{ {send} }}",
                      f"if (me == {sender}) {{ {send} }} {receive}")

    def barrier(self, size):
        arrive = f"atomicAdd(a + 1, mine); {FENCE}"
        return self.kernel.pick(
            lambda: f"{arrive} atomicAdd(a, 1); {self.spin(f'{self.poll(0)} < {size}')} {FENCE} got = w[1];",
            lambda: f"{arrive} if (atomicInc(a, {size - 1}) == {size - 1}) {{ {FENCE} w[2] = 1; }}"
                    f" else {{ {self.spin(f'!{self.poll(2)}')} }} {FENCE} got = w[1];")

    def gather(self, size):
        k = self.kernel
        scan = k.pick(f"for (unsigned j = 0; j < {size};) if (w[j]) got = got * 3 + w[j++];",
                      f"for (unsigned ready = 0; ready < {size};) {{ ready = got = 0;"
                      f" for (unsigned j = 0; j < {size}; j++)"
                      " { unsigned word = w[j]; ready += word & 1; got += word; } }",
                      f"for (int j = 0; j < {size}; j++) if (!w[j]) j = -1; got = w[{size - 1}];")
        return f"w[me] = mine; if (me == 0) {{ {scan} }}"

    def hand_over(self, size):
        """One thread takes the tokens that the others release."""
        take = "while (atomicAdd((int *)a, -1) <= 0) atomicAdd(a, 1);"
        return (f"if (me == 0) {{ for (int j = 1; j < {size}; j++) {take} {FENCE} got = w[1]; }}"
                f" else {{ atomicAdd(a + 1, mine); {FENCE} atomicAdd(a, 1); }}")

    def whole_blocks(self):
        """Every thread waits until all blocks have arrived."""
        k = self.kernel
        arrived, told = f"{self.poll(0)} == {k.blocks}", k.fresh("told")
        wait = k.pick(
            lambda: f"if (rank == 0) {{ {self.spin(f'!({arrived})')} }} __syncthreads();",
            f"while (!__syncthreads_or(rank == 0 && {arrived})) {{}}",
            f"while (!__any_sync(~0u, lane == 0 && {arrived})) {{}} __syncwarp();",
            f"while (!__shfl_sync(~0u, lane == 0 && {arrived}, 0)) {{}} __syncwarp();",
            lambda: self.spin(f"w[0] < {k.blocks}"),
            f"__shared__ bool {told}; for (;;) {{ if (rank == 0) {told} = {arrived}; __syncthreads();"
            f" if ({told}) break; __syncthreads(); }}")
        return (f"{{ {self.words(True)}"
                f" if (rank == n - 1) {{ atomicAdd(a + 1, {value(k, 0)}); {FENCE} atomicAdd(a, 1); }}"
                f" {wait} {FENCE} {k.variable()} += w[1]; }}")
