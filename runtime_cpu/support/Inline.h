#ifndef GPUCC_RUNTIME_SUPPORT_INLINE_H
#define GPUCC_RUNTIME_SUPPORT_INLINE_H

/// For the functions between an API call and a block's fiber. A switch of
/// fibers leaves the processor mispredicting the return from each of them.
#define GPUCC_ABOVE_FIBER __attribute__((always_inline))

#endif
