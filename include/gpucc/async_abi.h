// The runtime's side of the asynchronous copies of primitives.h. As with abi.h,
// users keep objects that call these.
#ifndef GPUCC_ASYNC_ABI_H
#define GPUCC_ASYNC_ABI_H

#include "abi.h"

extern "C" {
void __gpucc_rt_async_copy(const gpucc::abi::Thread *, char *To,
                           const char *From, uint32_t Bytes,
                           uint32_t SourceBytes, uint32_t Alignment);
void __gpucc_rt_async_commit(const gpucc::abi::Thread *);
void __gpucc_rt_async_wait(const gpucc::abi::Thread *, uint32_t GroupsLeft);
void __gpucc_rt_async_arrive(const gpucc::abi::Thread *, uint64_t *Barrier,
                             uint32_t Increments);
void __gpucc_rt_async_test(const gpucc::abi::Thread *, uint64_t *Barrier,
                           uint32_t Parity);
/// Each thread of a kernel that leaves copies in flight calls this last, so
/// that they complete when the block ends.
void __gpucc_rt_async_exit(const gpucc::abi::Thread *);

// The same for a gang: its first thread, a bit for each active lane, and an
// array for each argument, with a bit for each entry that counts. The entries
// are the lanes' values, or a single one that they share, or for a copy the
// ranges that whole rows of lanes copy.
void __gpucc_rt_async_copy_gang(const gpucc::abi::Thread *, uint64_t Lanes,
                                uint64_t Entries, char *const *To,
                                const char *const *From, const uint32_t *Bytes,
                                const uint32_t *SourceBytes,
                                const uint32_t *Alignment);
void __gpucc_rt_async_commit_gang(const gpucc::abi::Thread *, uint64_t Lanes);
void __gpucc_rt_async_wait_gang(const gpucc::abi::Thread *, uint64_t Lanes,
                                uint64_t Entries, const uint32_t *GroupsLeft);
void __gpucc_rt_async_arrive_gang(const gpucc::abi::Thread *, uint64_t Lanes,
                                  uint64_t Entries, uint64_t *const *Barrier,
                                  const uint32_t *Increments);
void __gpucc_rt_async_test_gang(const gpucc::abi::Thread *, uint64_t Lanes,
                                uint64_t Entries, uint64_t *const *Barrier,
                                const uint32_t *Parity);
void __gpucc_rt_async_exit_gang(const gpucc::abi::Thread *, uint64_t Lanes);

// PTX's cp.async.bulk, into shared memory and out of it.
void __gpucc_rt_bulk_copy_in(const gpucc::abi::Thread *, char *To,
                             const char *From, uint32_t Bytes,
                             uint64_t *Barrier);
void __gpucc_rt_bulk_copy_out(const gpucc::abi::Thread *, char *To,
                              const char *From, uint32_t Bytes);
void __gpucc_rt_bulk_commit(const gpucc::abi::Thread *);
void __gpucc_rt_bulk_wait(const gpucc::abi::Thread *, uint32_t GroupsLeft);
}

#endif
