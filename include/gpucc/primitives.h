// The operations that the translator itself understands. The device headers,
// the device library and inline PTX all reduce to these, to LLVM's atomics and
// fences, and to ordinary arithmetic.
#ifndef GPUCC_PRIMITIVES_H
#define GPUCC_PRIMITIVES_H

#pragma GCC system_header

extern "C" {

/// Folds to true in device code and to false in host code, and the branch not
/// taken is dropped. Headers use it because testing __CUDA_ARCH__ would cost a
/// second parse.
bool __gpucc_on_device();

// The built-in variables threadIdx, blockIdx, blockDim, gridDim and warpSize
// are external constants that become these. Axis is a constant: 0, 1 or 2.
unsigned __gpucc_thread_idx(unsigned __axis);
unsigned __gpucc_block_idx(unsigned __axis);
unsigned __gpucc_block_dim(unsigned __axis);
unsigned __gpucc_grid_dim(unsigned __axis);
unsigned __gpucc_warp_size();
/// The thread's position in its block, x fastest.
unsigned __gpucc_thread_rank();
unsigned __gpucc_lane_id();

void __gpucc_barrier();
/// A barrier that returns how many threads passed a non-zero predicate.
unsigned __gpucc_barrier_count(unsigned __predicate);
/// PTX's bar.sync, bar.arrive and bar.red. Zero threads means the whole block.
unsigned __gpucc_named_barrier(unsigned __id, unsigned __threads,
                               unsigned __waits, unsigned __predicate);
void __gpucc_grid_sync();

/// The value of lane __source_lane, which is below the warp size.
unsigned __gpucc_shuffle(unsigned long long __mask, unsigned __value,
                         unsigned __source_lane);
/// The lanes of the mask that have not exited and pass a non-zero predicate.
unsigned long long __gpucc_ballot(unsigned long long __mask,
                                  unsigned __predicate);
unsigned long long __gpucc_match_any(unsigned long long __mask,
                                     unsigned long long __value);
/// The operation is a constant abi::WarpReduction.
unsigned __gpucc_warp_reduce(unsigned long long __mask, unsigned __value,
                             unsigned __operation);
unsigned long long __gpucc_active_mask();
void __gpucc_sync_warp(unsigned long long __mask);
/// abi::WarpScratchBytes that the lanes of this warp share, for exchanges too
/// wide for shuffles. Order accesses with __gpucc_sync_warp.
void *__gpucc_warp_scratch();

/// A 32-bit shared address is an offset from this.
char *__gpucc_shared_base();
unsigned __gpucc_static_shared_bytes();
unsigned __gpucc_dynamic_shared_bytes();
unsigned __gpucc_is_shared(const void *__pointer);
unsigned __gpucc_is_local(const void *__pointer);
unsigned __gpucc_is_constant(const void *__pointer);

/// Marks a wait for another thread. Loops that poll volatile or atomic memory
/// need no mark.
void __gpucc_yield();
__attribute__((noreturn)) void __gpucc_exit_thread();
__attribute__((noreturn)) void __gpucc_trap();
/// Fails the kernel, for an operation that needs more alignment than its parts.
void __gpucc_service_misaligned_access();

/// Each argument is promoted as for a variadic call and naturally aligned.
int __gpucc_printf(const char *__format, const void *__arguments);
void *__gpucc_malloc(__SIZE_TYPE__ __bytes);
void __gpucc_free(void *__pointer);
void __gpucc_assert_failed(const char *__condition, const char *__file,
                           unsigned __line, const char *__function);
/// Nanoseconds; the device reports a clock rate of 1 GHz.
unsigned long long __gpucc_clock();
unsigned __gpucc_multiprocessor_id();
/// The %warpid of the block's first warp.
unsigned __gpucc_first_warp_slot();

/// Starts a copy from global to shared memory, in which the bytes past
/// __source_bytes become zero. The addresses and the size must be multiples of
/// the alignment, which is 4 or more.
void __gpucc_service_async_copy(void *__to, const void *__from,
                                unsigned __bytes, unsigned __source_bytes,
                                unsigned __alignment);
/// Makes a group of the thread's copies since its last commit.
void __gpucc_service_async_commit();
/// Completes all but the thread's newest groups.
void __gpucc_service_async_wait(unsigned __groups_left);
/// Arrives at a barrier object once the thread's present copies are complete.
/// With __increments, the phase first expects one more arrival.
void __gpucc_service_async_arrive(void *__barrier, unsigned __increments);
/// Completes the copies that this phase of a barrier object waits for.
void __gpucc_service_async_test(void *__barrier, unsigned __parity);

// Any other function __gpucc_service_NAME is a call of the runtime's
// __gpucc_rt_NAME with the thread first, made lane by lane. A function
// __gpucc_native_NAME is a plain call of the runtime's function of that name.
}

#endif
