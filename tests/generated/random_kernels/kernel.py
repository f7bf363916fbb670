"""The state of one kernel while it is written, and what a feature may add to it."""

import math
import random
from dataclasses import dataclass

MAX_THREADS = 2048

GRIDS = [(x, y) for x in (1, 2, 3) for y in (1, 2)]
SHAPES = [(32,), (64,), (96,), (128,), (256,), (1,), (5,), (24,), (50,), (100,), (16, 16), (16, 4), (8, 8), (8, 3),
          (32, 4), (32, 3), (4, 8), (7, 5), (48, 2), (4, 4, 4), (3, 5, 2), (16, 2, 2), (8, 4, 4), (1024,), (32, 32),
          (16, 8, 8), (1000,)]


@dataclass(frozen=True)
class Place:
    """Where a statement stands."""

    # How many more levels may nest here.
    depth: int = 0
    # All live threads of the block come here, so they may wait for each other.
    converged: bool = False
    # All live threads of the grid come here exactly once.
    outermost: bool = False
    may_break: bool = False


class Feature:
    """A family of constructs. A kernel has a few, so that it stays small and they still meet each other."""

    shapes = SHAPES
    allows_exits = True

    def __init__(self, kernel):
        self.kernel = kernel

    def values(self):
        """Choices of an unsigned expression without side effects."""
        return []

    def statements(self, place):
        """Choices of a statement."""
        return []


class Kernel:
    """A kernel's code names these:

    n, rank, lane   the block's size, and the thread's position in its block and in its warp
    t, g            a position in the block, which may run along y first, and the same in the grid
    x, block        the global index along x, and the block's position in the grid
    v0 to v3, p[8]  private variables
    small, wide     arguments from 1 to 7 and from 3 to 75
    near            an argument close to where a signed or unsigned number wraps
    """

    def __init__(self, seed):
        self.seed = seed
        self.random = random.Random(seed)
        self.names = 0
        self.counters = []
        self.indices = ["t", "t", "g", "x", "threadIdx.x", "threadIdx.y"]
        self.declarations = []
        self.results = []
        self.dynamic_shared_bytes = 0

    def adopt(self, features):
        self.shape = self.random.choice([shape for shape in SHAPES if all(shape in f.shapes for f in features)])
        self.threads = math.prod(self.shape)
        self.grid = self.random.choice([grid for grid in GRIDS if math.prod(grid) * self.threads <= MAX_THREADS])
        self.blocks = math.prod(self.grid)
        self.may_exit = all(feature.allows_exits for feature in features) and self.chance(0.3)
        self.features = [feature(self) for feature in features]

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *choices):
        """One of the choices, or its result if it is a function."""
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def number(self, low=0, high=40):
        return self.random.randint(low, high)

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def variable(self):
        return f"v{self.number(0, 3)}"

    def declare(self, text):
        """Puts text at the start of the kernel, once."""
        if text not in self.declarations:
            self.declarations.append(text)
