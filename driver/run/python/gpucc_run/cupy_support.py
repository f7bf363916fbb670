"""Adapts CuPy. It sorts with a copy of Thrust that is compiled for GPUs, whose place NumPy takes."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import Any

from . import IS_CHECKING

numpy: Any = importlib.import_module("numpy")


def copy(to: int, source: int, size: int) -> None:
    cuda = importlib.import_module("cupy.cuda")
    stream = cuda.get_current_stream()
    cuda.runtime.memcpyAsync(to, source, size, cuda.runtime.memcpyDefault, stream.ptr)
    stream.synchronize()


def read(address: int, dtype: Any, shape: Sequence[int]) -> Any:
    values = numpy.empty(shape, dtype)
    copy(values.ctypes.data, address, values.nbytes)
    return values


def write(address: int, values: Any) -> None:
    copy(address, values.ctypes.data, values.nbytes)


def sort(dtype: Any, data: int, _scratch: int, shape: Sequence[int]) -> None:
    write(data, numpy.sort(read(data, dtype, shape), kind="stable"))


def argsort(dtype: Any, indices: int, data: int, _scratch: int, shape: Sequence[int]) -> None:
    write(indices, numpy.argsort(read(data, dtype, shape), kind="stable"))


def lexsort(dtype: Any, indices: int, keys: int, count: int, length: int) -> None:
    write(indices, numpy.lexsort(read(keys, dtype, (count, length))))


# CuPy ignores the errors of its prebuilt kernels, and would return what happens to be in memory.
class Generator:
    def __init__(self, *_: object) -> None:
        raise RuntimeError("gpucc-run: cupy.random.Generator is compiled for GPUs; use cupy.random.RandomState")


def refuse_generator(module: Any) -> None:
    module.Generator = Generator


def forbid_prebuilt_cub(core: Any) -> None:
    accelerators = core._accelerator
    choose = accelerators.set_routine_accelerators

    def choose_others(wanted: Sequence[object]) -> None:
        choose([each for each in wanted if each not in ("cub", accelerators.ACCELERATOR_CUB)])

    core.set_routine_accelerators = accelerators.set_routine_accelerators = choose_others
    choose_others(accelerators.get_routine_accelerators())


def adapt(cupy: Any) -> None:
    forbid_prebuilt_cub(cupy._core)
    if IS_CHECKING:
        cupy.cuda.set_allocator(None)
    thrust = cupy.cuda.thrust
    thrust.sort, thrust.argsort, thrust.lexsort = sort, argsort, lexsort
