"""Sends the calls of a module that is linked with NVIDIA's static runtime to gpucc's.

That runtime works only with NVIDIA's driver, and the loader has no part in calls to it.
So each of its functions gets a jump as its first instruction, in memory only.
"""

from __future__ import annotations

import ctypes
import mmap
import platform
import struct
from collections.abc import Iterator
from types import ModuleType

SHT_SYMTAB = 2
STT_FUNC = 2
# Each is followed by its target.
JUMPS = {
    "x86_64": bytes.fromhex("ff2500000000"),  # jmp *0(%rip)
    "aarch64": bytes.fromhex("50000058 00021fd6"),  # ldr x16, .+8; br x16
}


def functions_in(path: str) -> Iterator[tuple[str, int, int]]:
    """The name, offset and size of each function in an ELF file's full symbol table."""
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as elf:
        table, entry_size, count = struct.unpack_from("<40xQ10xHH", elf)
        sections = [struct.unpack_from("<4xI16xQQI", elf, table + index * entry_size) for index in range(count)]
        for kind, start, length, link in sections:
            if kind != SHT_SYMTAB:
                continue
            names = sections[link][1]
            for name, info, offset, size in struct.iter_unpack("<IB3xQQ", elf[start : start + length]):
                if info & 0xF == STT_FUNC and offset:
                    yield elf[names + name : elf.find(b"\0", names + name)].decode(), offset, size


def address_of(library: ctypes.CDLL, name: str) -> int:
    return ctypes.cast(library[name], ctypes.c_void_p).value or 0


def overwrite(address: int, code: bytes) -> None:
    def protect(access: int) -> None:
        page = address - address % mmap.PAGESIZE
        size = ctypes.c_size_t(address + len(code) - page)
        if ctypes.CDLL(None).mprotect(ctypes.c_void_p(page), size, mmap.PROT_READ | access):
            raise ImportError("gpucc-run: the system lets this process change no code")

    protect(mmap.PROT_WRITE)
    ctypes.memmove(address, code, len(code))
    protect(mmap.PROT_EXEC)
    ctypes.CDLL("libgcc_s.so.1")["__clear_cache"](ctypes.c_void_p(address), ctypes.c_void_p(address + len(code)))


def replace_in(module: ModuleType) -> None:
    path = str(module.__file__)
    library = ctypes.CDLL(path)
    # A module that was built with gpucc, or with the shared runtime.
    if hasattr(library, "cudaMalloc"):
        return
    functions = {name: (offset, size) for name, offset, size in functions_in(path)}
    if "cudaMalloc" not in functions:
        raise ImportError(f"gpucc-run: {path} holds NVIDIA's runtime, but no symbols; use conda-forge's package")
    start = "PyInit_" + module.__name__.rpartition(".")[2]
    base = address_of(library, start) - functions[start][0]
    version = ctypes.c_int()
    ctypes.CFUNCTYPE(None, ctypes.c_void_p)(base + functions["cudaRuntimeGetVersion"][0])(ctypes.byref(version))
    runtime = ctypes.CDLL(f"libcudart.so.{version.value // 1000}")
    for name, (offset, size) in functions.items():
        if name.startswith("cuda") and hasattr(runtime, name):
            jump = JUMPS[platform.machine()] + struct.pack("<Q", address_of(runtime, name))
            if size >= len(jump):
                overwrite(base + offset, jump)
