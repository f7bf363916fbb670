/* How the runtime's own libraries queue work on a stream. */
#ifndef GPUCC_LIBRARY_CALL_H
#define GPUCC_LIBRARY_CALL_H

#pragma GCC system_header

#include "runtime/declarations.h"

GPUCC_BEGIN_C

/* Like cudaLaunchHostFunc, but run(payload) may touch device memory, and the
   runtime owns the payload. A graph that captured the call runs it at every
   launch; destroy(payload) follows the last possible run, or a failure to
   queue. */
cudaError_t __gpucc_enqueue_library_call(cudaStream_t stream, cudaHostFn_t run,
                                         void *payload, cudaHostFn_t destroy);

GPUCC_END_C

#endif
