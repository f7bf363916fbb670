"""Lets a CUDA build of PyTorch work without a GPU.

Its tensors, streams and allocator run on gpucc's runtime as they are. Its kernels are
for GPUs, so each operator is replaced with the one for the CPU, on the same memory.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import warnings
from collections.abc import Iterator
from typing import Any

torch: Any = importlib.import_module("torch")

# These have no device code, and must see the real storage.
KEPT = {
    "_efficientzerotensor",
    "empty",
    "empty_strided",
    "is_pinned",
    "is_set_to",
    "record_stream",
    "resize_",
    "set_",
}
# These have one body for all devices, which picks kernels without the dispatcher.
SHARED = {"copy_", "convolution", "convolution_backward"}

libraries: list[Any] = []


def seen_from_cpu(tensor: Any) -> Any:
    """A tensor of the CPU on the memory of a CUDA tensor."""
    alias = torch.empty(0, dtype=tensor.dtype, device="cpu")
    if tensor.numel() == 0:
        return alias.resize_(tensor.shape)
    memory = tensor.untyped_storage()
    storage = torch._C._construct_storage_from_data_pointer(memory.data_ptr(), alias.device, memory.nbytes())
    alias.set_(storage, tensor.storage_offset(), tensor.shape, tensor.stride())
    torch._C._set_conj(alias, tensor.is_conj())
    torch._C._set_neg(alias, tensor.is_neg())
    return alias


@contextlib.contextmanager
def random_numbers_from(generator: Any) -> Iterator[None]:
    """Has the CPU's generator stand in for a CUDA one, which advances."""
    offset = generator.get_offset()
    generator.set_offset(offset + 4)
    before = torch.default_generator.get_state()
    torch.default_generator.manual_seed(hash((generator.initial_seed(), offset)))
    try:
        yield
    finally:
        torch.default_generator.set_state(before)


class Call:
    """One call of an operator, with its way to the CPU and back."""

    def __init__(self) -> None:
        self.device: Any = None
        self.generator: Any = None
        # Each alias and its tensor, by the alias's id.
        self.tensors: dict[int, tuple[Any, Any]] = {}

    def to_cpu(self, value: Any) -> Any:
        if isinstance(value, (list, tuple)):
            return [self.to_cpu(each) for each in value]
        if isinstance(value, torch.device) and value.type == "cuda":
            self.device = value
            return torch.device("cpu")
        if isinstance(value, torch.Generator) and value.device.type == "cuda":
            self.generator = value
            return None
        if isinstance(value, torch.Tensor) and value.is_cuda:
            self.device = self.device or value.device
            alias = seen_from_cpu(value)
            self.tensors[id(alias)] = alias, value
            return alias
        return value

    def to_device(self, value: Any, given: list[Any]) -> Any:
        if isinstance(value, (list, tuple)):
            return type(value)(self.to_device(each, given) for each in value)
        if id(value) in self.tensors:
            return self.tensors[id(value)][1]
        if not isinstance(value, torch.Tensor) or any(value is each for each in given):
            return value
        result = torch.empty_like(value, device=self.device)
        seen_from_cpu(result).copy_(value)
        return result

    def resize_outputs(self) -> None:
        for alias, tensor in self.tensors.values():
            if alias.shape != tensor.shape:
                tensor.resize_(alias.shape)
                if alias.data_ptr() != tensor.data_ptr():
                    seen_from_cpu(tensor).copy_(alias)


def run_on_cpu(name: str, overload: str, *arguments: Any, **keywords: Any) -> Any:
    operator = getattr(getattr(torch.ops.aten, name), overload or "default")
    call = Call()
    with torch.no_grad(), torch._C.DisableTorchFunction():
        given = call.to_cpu(arguments)
        named = {key: call.to_cpu(value) for key, value in keywords.items()}
        stream = torch.cuda.current_stream(call.device)
        stream.synchronize()
        if torch.Tag.nondeterministic_seeded in operator.tags:
            with random_numbers_from(call.generator or torch.cuda.default_generators[stream.device_index]):
                result = operator(*given, **named)
        else:
            result = operator(*given, **named)
        call.resize_outputs()
        return call.to_device(result, given)


def needs_replacing(qualified: str, name: str, overload: str) -> bool:
    has_kernel = functools.partial(torch._C._dispatch_has_kernel_for_dispatch_key, qualified)
    if name in SHARED:
        return not overload
    if name in KEPT or not has_kernel("CUDA"):
        return False
    if not (has_kernel("CPU") or has_kernel("CompositeExplicitAutograd")):
        return False
    views = (each.alias_info for each in torch._C._get_schema(f"aten::{name}", overload).returns)
    return all(view is None or view.is_write for view in views)


def adapt(_: object) -> None:
    if not torch.version.cuda:
        return
    libraries.append(torch.library.Library("aten", "IMPL"))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(?s).*Overriding a previously registered kernel")
        for qualified in torch._C._dispatch_get_all_op_names():
            space, _, rest = qualified.partition("::")
            name, _, overload = rest.partition(".")
            if space == "aten" and needs_replacing(qualified, name, overload):
                libraries[-1].m.impl(qualified, "CUDA", functools.partial(run_on_cpu, name, overload))
    # These choose operators that the CPU does not have.
    torch.backends.cudnn.enabled = False
    for attention in "cudnn", "flash", "mem_efficient":
        getattr(torch.backends.cuda, f"enable_{attention}_sdp")(False)


def adapt_extensions(builder: Any) -> None:
    """gpucc calls itself CUDA 13, and serves a PyTorch for CUDA 12 too."""
    if str(torch.version.cuda).startswith("12."):
        builder._check_cuda_version = lambda *_: None
        builder.COMMON_NVCC_FLAGS += ["-DGPUCC_USE_CUDA12_LAYOUT", "-include", "gpucc/runtime/cuda12.h"]
