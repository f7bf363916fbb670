#ifndef GPUCC_RUNTIME_LINK_JUMP_H
#define GPUCC_RUNTIME_LINK_JUMP_H

/// Assembly that jumps to the address stored at the label Slot, and keeps all
/// argument registers.
#ifdef __aarch64__
#define GPUCC_JUMP_THROUGH(Slot)                                               \
  "adrp x16, " Slot "\nldr x16, [x16, :lo12:" Slot "]\nbr x16\n"
#else
#define GPUCC_JUMP_THROUGH(Slot) "jmp *" Slot "(%rip)\n"
#endif

#endif
