/* How the runtime's own libraries queue work on a stream. */
#ifndef GPUCC_LIBRARY_CALL_H
#define GPUCC_LIBRARY_CALL_H

#pragma GCC system_header

#include "runtime/declarations.h"

GPUCC_BEGIN_C

/* Like cudaLaunchHostFunc, but run(payload) may touch device memory, an error
   that it returns becomes sticky, and the runtime owns the payload. A graph
   that captured the call runs it at every launch. destroy(payload), which may
   be null and must not call the runtime, follows the last possible run or a
   failure to queue. */
cudaError_t __gpucc_enqueue_library_call(cudaStream_t stream,
                                         cudaError_t (*run)(void *),
                                         void *payload, cudaHostFn_t destroy);

/* The same for work that waits for other streams or processes. It has a thread
   to itself, and must not touch memory that takes turns. */
cudaError_t __gpucc_enqueue_blocking_call(cudaStream_t stream,
                                          cudaError_t (*run)(void *),
                                          void *payload, cudaHostFn_t destroy);

/* Whether the memory holds the variables of several devices in turn. */
int __gpucc_takes_turns(const void *pointer);

/* Covers 0 to count with calls of body(begin, end, context) on the workers, and
   returns when all have. The calls may touch device memory. */
void __gpucc_parallel_for(size_t count, void (*body)(size_t, size_t, void *),
                          void *context);

/* What the pointer points to, if a GPU could not follow it, or else null. */
const char *__gpucc_objection_to(const void *pointer, int device);

unsigned __gpucc_worker_count(void);

/* Lets the calling thread, which must not be the program's, touch device memory
   from now on. */
void __gpucc_allow_device_access(void);

/* Makes the device a MetaX GPU, if the program has no kernels that decide. */
void __gpucc_pose_as_metax(unsigned capability);

GPUCC_END_C

#endif
