// A library under one of NVIDIA's names. Each row of GPUCC_FUNCTIONS becomes a
// function that jumps to one of GPUCC_LIBRARY, which lies beside it.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __aarch64__
#define GPUCC_JUMP(Slot)                                                       \
  "adrp x16, " Slot "\nldr x16, [x16, :lo12:" Slot "]\nbr x16\n"
#else
#define GPUCC_JUMP(Slot) "jmp *" Slot "(%rip)\n"
#endif

#define GPUCC_FORWARD(Name, Target)                                            \
  [[gnu::used]] static void *Slot_##Name asm(#Name ".slot");                   \
  asm(".pushsection .text\n.balign 4\n.globl " #Name "\n.type " #Name          \
      ", %function\n" #Name ":\n" GPUCC_JUMP(#Name ".slot") ".popsection\n");
#include GPUCC_FUNCTIONS
#undef GPUCC_FORWARD

// Numba and its like call NAME_v2 wherever dlsym finds it, with NAME's
// arguments, and CUDA 13 gave these two one more. With the library's first
// version, and not as the default, only the loader's relocations find them.
#ifdef GPUCC_IS_DRIVER
asm(".symver cuCtxGetDevice_v2, cuCtxGetDevice_v2@IMPORTED_ONLY, remove\n"
    ".symver cuCtxSynchronize_v2, cuCtxSynchronize_v2@IMPORTED_ONLY, remove");
#endif

[[gnu::constructor]] static void bindSlots() {
  static const struct {
    void **Slot;
    const char *Target;
  } Rows[] = {
#define GPUCC_FORWARD(Name, Target) {&Slot_##Name, #Target},
#include GPUCC_FUNCTIONS
  };
  void *Library = dlopen(GPUCC_LIBRARY, RTLD_LAZY);
  for (const auto &[Slot, Target] : Rows)
    if (*Slot = Library ? dlsym(Library, Target) : nullptr; !*Slot) {
      fprintf(stderr, "gpucc: error: %s\n", dlerror());
      _Exit(127);
    }
}
