"""Puts features together into kernels, and kernels into a program."""

from pathlib import Path

from .calls import Calls
from .kernel import Kernel, Place
from .scalars import Scalars
from .shared_memory import SharedRow, SharedTile
from .statements import early_exit, statement
from .structures import Structures
from .waits import Locks, Waits
from .warps import DivergentMeetings, WarpOperations
from .wrapping import Wrapping

INPUTS = Path(__file__).resolve().parent.parent / "Inputs"
FEATURES = [Wrapping, Scalars, Structures, SharedRow, SharedTile, WarpOperations, DivergentMeetings, Calls, Locks,
            Waits]
OUTERMOST = Place(depth=2, converged=True, outermost=True)


def new_kernel(seed):
    k = Kernel(seed)
    chosen = {k.random.choice(FEATURES) for _ in range(k.pick(0, 1, 1, 1, 1, 2, 2, 2))}
    k.adopt([feature for feature in FEATURES if feature in chosen])
    return k


def definition(k):
    body = [k.pick(*feature.statements(OUTERMOST)) for feature in k.features]
    body += [statement(k, OUTERMOST) for _ in range(k.number(2, 3) - len(body) or 1)]
    if k.may_exit:
        body.append(early_exit(k))
    k.random.shuffle(body)
    t = "(threadIdx.z * blockDim.x + threadIdx.x) * blockDim.y + threadIdx.y" if k.chance(0.15) else "rank"
    return "\n".join([
        f"__global__ void kernel{k.seed}(const unsigned *in, unsigned *out, Data *data, Results *results,",
        "    unsigned small, unsigned near, int wide, Item given) {",
        "const unsigned n = blockDim.x * blockDim.y * blockDim.z, x = blockIdx.x * blockDim.x + threadIdx.x;",
        "const unsigned rank = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, lane = rank % 32;",
        f"const unsigned t = {t}, block = blockIdx.y * gridDim.x + blockIdx.x, g = block * n + t;",
        "unsigned v0 = in[g], v1 = t, v2 = small, v3 = in[g + 1];",
        *k.declarations,
        *body,
        f"out[g] += {' + '.join(['v0 + 3 * v1 + 5 * v2 + 7 * v3', *k.results])};",
        "}\n"])


def launch(k):
    shape = ", ".join(map(str, k.shape) if k.chance(0.95) else (f"hidden({extent})" for extent in k.shape))
    near = k.pick(0xFFFFFFF0, 0x7FFFFFF3, 0x7FFFFFF3, 0xFFFFFFFF, 0x80000002)
    return (f"case {k.seed}: kernel{k.seed}<<<dim3{k.grid}, dim3({shape}), {k.dynamic_shared_bytes}>>>(data->in,"
            f" data->results.out, data, &data->results, {k.number(1, 7)}, {near}u, {k.pick(3, 24, 40, 64, 75)}, item);"
            " break;\n")


def feature_names(seed):
    return [type(feature).__name__ for feature in new_kernel(seed).features]


def program(seeds):
    """Inputs/host.cuh says how to run it."""
    kernels = [new_kernel(seed) for seed in seeds]
    return "".join([(INPUTS / "device.cuh").read_text(), (INPUTS / "host.cuh").read_text(), *map(definition, kernels),
                    "static void launch(int seed, Data *data, Item item) {\nswitch (seed) {\n", *map(launch, kernels),
                    "}\n}\n"])
