"""Adapts the packages that hold code for a GPU, when a program imports them."""

from __future__ import annotations

import importlib
import importlib.util
import os

# Every Python under gpucc-run imports this file, and typing is slow to import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

# For a module of a package: the module here, and its function that gets that module.
ADAPTERS = {
    "cupy": ("cupy_support", "adapt"),
    "cupy.random._generator_api": ("cupy_support", "refuse_generator"),
    "cupy_backends.cuda.api.runtime": ("static_runtime", "replace_in"),
    "torch": ("pytorch", "adapt"),
    "torch.utils.cpp_extension": ("pytorch", "adapt_extensions"),
}
# What a package reads while it is imported.
SETTINGS = {
    # CuPy's copy of CUB is compiled for GPUs. Without it, CuPy makes kernels of its own.
    "cupy": {"CUPY_ACCELERATORS": ""},
    # PyTorch's operators for the CPU work on device memory.
    "torch": {"GPUCC_HOST_ACCESS_GUARD": "0"},
}
IS_CHECKING = os.environ.get("GPUCC_CHECK_ALL") == "1"
if IS_CHECKING:
    # Python frees nothing at its end. A pool hides where arrays end. The checker does not see what PyTorch writes.
    SETTINGS["cupy"].update(GPUCC_CHECK="no-leak")
    SETTINGS["torch"].update(GPUCC_CHECK="no-leak,no-uninitialized", PYTORCH_NO_CUDA_MEMORY_CACHING="1")


class Adapter:
    """A finder for sys.meta_path. It leaves the search to the others."""

    def __init__(self) -> None:
        self.searching: set[str] = set()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        for variable, value in SETTINGS.get(name, {}).items():
            os.environ.setdefault(variable, value)
        if name not in ADAPTERS or name in self.searching:
            return None
        self.searching.add(name)
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.searching.remove(name)
        if spec and spec.loader:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_adapt(module: ModuleType) -> None:
                execute(module)
                # Some loaders serve many modules.
                if module.__name__ == name:
                    file, function = ADAPTERS[name]
                    getattr(importlib.import_module(f"{__name__}.{file}"), function)(module)

            loader.exec_module = execute_and_adapt
        return spec
