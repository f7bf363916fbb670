// The interface between translated code and the CPU runtime.
//
// Users keep objects and programs that hold these layouts. Only ever append
// fields, with a flag that says they are there or else a higher Version, and
// keep reading the older forms.
#ifndef GPUCC_ABI_H
#define GPUCC_ABI_H

#include <stddef.h>
#include <stdint.h>

namespace gpucc::abi {

inline constexpr uint32_t Version = 1;
inline constexpr uint32_t MaxThreadsPerBlock = 1024;
inline constexpr uint32_t SharedAlignment = 1024;
inline constexpr uint32_t WarpScratchBytes = 4096;
/// The stack that any kernel gets for spilled registers.
inline constexpr uint32_t SpillBytes = 48 << 10;
/// Code that finds an access misaligned makes it at this address instead, plus
/// the offset into its array.
inline constexpr uint64_t MisalignedAccessAddress = 0xffff'9000'0000'0000;

struct Index3 {
  uint32_t X, Y, Z;
};

/// A block that is running. The runtime fills it in; kernels only read it.
struct Block {
  Index3 BlockIdx;
  Index3 BlockDim;
  Index3 GridDim;
  uint32_t StaticSharedBytes;
  uint32_t DynamicSharedBytes;
  /// The kernel's arguments, laid out as Kernel::Parameters says.
  const void *Arguments;
  /// The static part, then the dynamic part. SharedAlignment bytes on either
  /// side belong to the block too, since vector code reads and rewrites past
  /// the ends.
  char *Shared;
  /// Vector mode: KernelCode::StateBytes for values that outlive a barrier,
  /// 64-byte aligned. Small blocks touch only the start of it.
  char *State;
  /// WarpScratchBytes for each warp, if the kernel has UsesWarpScratch.
  char *WarpScratch;
  /// The runtime's own data.
  void *Owner;
};

/// One GPU thread. Device functions that are not inlined, and the services
/// below, get it as a hidden first argument. Vector code builds one on its
/// stack for each such call, so it is the runtime's object only in fiber mode.
struct Thread {
  const Block *InBlock;
  Index3 ThreadIdx;
  /// The thread's position in the block, x fastest.
  uint32_t Rank;
  /// Vector mode: the position along x of the thread's block, which may lie
  /// past InBlock->BlockIdx.X. Fiber mode: equal to it.
  uint32_t BlockIdxX;
};

enum class ExecutionMode : uint32_t { Fiber, Vector };

enum KernelFlags : uint32_t {
  /// Blocks may wait for other blocks or the host: claim them one at a time,
  /// and make them suspendable.
  BlocksYield = 1 << 1,
  UsesWarpScratch = 1 << 2,
  /// Recursion, indirect calls or alloca make StackBytes a lower bound.
  UnboundedStack = 1 << 3,
  /// Built with --check.
  Checked = 1 << 4,
  /// Flush subnormal single-precision values to zero (-ftz=true).
  FlushesSubnormals = 1 << 5,
  /// It may read %smid or %warpid.
  ReadsWarpSlots = 1 << 16,
  /// KernelCode has the fields that list dereferenced pointers.
  ListsDereferenced = 1 << 17,
  UsesDynamicShared = 1 << 18,
  /// KernelCode has the field Versions.
  HasVersions = 1 << 19,
};

enum class CpuLevel : uint32_t { Baseline = 1, V2, V3, V4 };

struct KernelVersions;

/// The native code of a kernel. Under separate compilation the device link may
/// be what defines it, which is why it stands apart from Kernel.
struct KernelCode {
  uint32_t AbiVersion;
  ExecutionMode Mode;
  uint32_t Flags;
  CpuLevel RequiredCpu;
  uint32_t WarpSize;
  /// Includes the padding that aligns dynamic shared memory.
  uint32_t StaticSharedBytes;
  uint64_t StateBytes;
  /// The private variables of one call of RunThread, and of RunBlocks, and what
  /// they may spill beyond SpillBytes.
  uint64_t StackBytes;
  uint64_t VectorStackBytes;
  /// Runs one thread on a fiber. Present in both modes.
  void (*RunThread)(const Thread *);
  /// Vector mode: runs Count blocks that are neighbours along x, from
  /// BlockIdx on. Count is 1 under BlocksYield.
  void (*RunBlocks)(const Block *, uint32_t Count);
  /// Vector mode: whether RunBlocks handles a launch of this shape. Any other
  /// launch runs in fiber mode.
  bool (*Vectorizes)(const Index3 *GridDim, const Index3 *BlockDim);
  /// Offsets in the argument buffer of pointers that the kernel dereferences,
  /// and whose value it cannot otherwise observe.
  const uint32_t *Dereferenced;
  uint64_t DereferencedCount;
  /// The vector code; see version_abi.h. A kernel that has this field leaves
  /// Mode at Fiber, and the other fields of vector mode at zero.
  const KernelVersions *Versions;
};

struct Parameter {
  uint32_t Offset, Size;
};

struct Kernel {
  /// The host stub, whose address programs use to name the kernel.
  const void *Handle;
  const char *MangledName;
  const char *DisplayName;
  const KernelCode *Code;
  const Parameter *Parameters;
  uint32_t ParameterCount;
  uint32_t ArgumentBytes;
  /// From __launch_bounds__, or 0.
  uint32_t MaxThreads;
  /// As in KernelCode, for code without ListsDereferenced.
  uint32_t DereferencedCount;
  const uint32_t *Dereferenced;
};

enum class VariableKind : uint32_t { Device, Constant, Managed };

struct Variable {
  /// The host shadow; for a managed variable, the storage itself.
  const void *Handle;
  void *Storage;
  const char *Name;
  uint64_t Size;
  VariableKind Kind;
};

/// One translation unit, registered before its other constructors run.
struct Module {
  uint32_t AbiVersion;
  /// The compute capability it was built for, times ten: 89.
  uint32_t Architecture;
  uint32_t WarpSize;
  uint32_t KernelCount;
  uint32_t VariableCount;
  const Kernel *Kernels;
  const Variable *Variables;
};

/// Vector mode: why a gang, or a thread that has left its gang, has stopped.
enum StopReason : uint32_t {
  AtBarrier = 1,
  AtGridBarrier = 2,
  ForInterleaving = 4,
  ForPolling = 8,
  Ejected = 16,
};

/// Runs the rest of a thread that has left its gang, from the state that the
/// gang saved.
using Continuation = void (*)(const Thread *, const void *Arguments,
                              const void *State, uint64_t Lane);
/// In place of a rank, for a lane without a thread.
inline constexpr uint32_t NoThread = UINT32_MAX;

enum class WarpReduction : uint32_t {
  Add,
  SignedMin,
  SignedMax,
  UnsignedMin,
  UnsignedMax,
  And,
  Or,
  Xor
};

} // namespace gpucc::abi

// Launches also use CUDA's __cudaPushCallConfiguration,
// __cudaPopCallConfiguration and cudaLaunchKernel.
extern "C" {
void __gpucc_register_module(const gpucc::abi::Module *);
void __gpucc_unregister_module(const gpucc::abi::Module *);

// A primitive __gpucc_NAME of primitives.h that is not expanded in line becomes
// a call of __gpucc_rt_NAME, with the thread first. These occur in both modes.
int __gpucc_rt_printf(const gpucc::abi::Thread *, const char *Format,
                      const void *Arguments);
void *__gpucc_rt_malloc(const gpucc::abi::Thread *, size_t Bytes);
void __gpucc_rt_free(const gpucc::abi::Thread *, void *Pointer);
/// Records the failure. The caller then leaves by __gpucc_exit_thread, so that
/// every failing thread reports.
void __gpucc_rt_assert_failed(const gpucc::abi::Thread *, const char *Condition,
                              const char *File, uint32_t Line,
                              const char *Function);
[[noreturn]] void __gpucc_rt_trap(const gpucc::abi::Thread *);
uint64_t __gpucc_rt_clock(const gpucc::abi::Thread *);
uint32_t __gpucc_rt_multiprocessor_id(const gpucc::abi::Thread *);
uint32_t __gpucc_rt_first_warp_slot(const gpucc::abi::Thread *);
uint32_t __gpucc_rt_is_local(const gpucc::abi::Thread *, const void *Pointer);
uint32_t __gpucc_rt_is_constant(const gpucc::abi::Thread *,
                                const void *Pointer);

// Vector mode only: the whole block waits. Where is a place in the source.
void __gpucc_rt_yield_block_at(const gpucc::abi::Block *, const char *Where);
void __gpucc_rt_yield_block(const gpucc::abi::Block *);
void __gpucc_rt_grid_sync_block(const gpucc::abi::Block *);
/// Vector mode only: the threads of a gang go on as fibers. State starts with
/// the rank of each lane, and is copied.
void __gpucc_rt_eject(const gpucc::abi::Block *, uint32_t BlockIdxX,
                      gpucc::abi::Continuation, const void *State,
                      uint64_t Bytes, uint32_t Lanes);
/// Runs the block's ejected threads until all have stopped or ended, and
/// returns their StopReasons. They pass a barrier only if Released has
/// AtBarrier.
uint32_t __gpucc_rt_run_ejected(const gpucc::abi::Block *, uint32_t Released);

// Fiber mode only. Site tells warp operations apart; it rises in program order,
// so running the lanes at the lowest site first makes a warp reconverge.
void __gpucc_rt_barrier(const gpucc::abi::Thread *);
uint32_t __gpucc_rt_barrier_count(const gpucc::abi::Thread *,
                                  uint32_t Predicate);
uint32_t __gpucc_rt_named_barrier(const gpucc::abi::Thread *, uint32_t Id,
                                  uint32_t Threads, uint32_t Waits,
                                  uint32_t Predicate);
void __gpucc_rt_grid_sync(const gpucc::abi::Thread *);
uint32_t __gpucc_rt_shuffle(const gpucc::abi::Thread *, uint32_t Site,
                            uint64_t Mask, uint32_t Value, uint32_t SourceLane);
uint64_t __gpucc_rt_ballot(const gpucc::abi::Thread *, uint32_t Site,
                           uint64_t Mask, uint32_t Predicate);
uint64_t __gpucc_rt_match_any(const gpucc::abi::Thread *, uint32_t Site,
                              uint64_t Mask, uint64_t Value);
uint32_t __gpucc_rt_warp_reduce(const gpucc::abi::Thread *, uint32_t Site,
                                uint64_t Mask, uint32_t Value,
                                gpucc::abi::WarpReduction);
uint64_t __gpucc_rt_active_mask(const gpucc::abi::Thread *, uint32_t Site);
void __gpucc_rt_sync_warp(const gpucc::abi::Thread *, uint32_t Site,
                          uint64_t Mask);
/// Before a volatile access or a printf: lets the warp's other lanes catch up.
void __gpucc_rt_step_warp(const gpucc::abi::Thread *, uint32_t Site);
/// On the back edge of a loop that may wait: lets any other thread or block
/// run.
void __gpucc_rt_yield_at(const gpucc::abi::Thread *, const char *Where);
void __gpucc_rt_yield(const gpucc::abi::Thread *);
[[noreturn]] void __gpucc_rt_exit_thread(const gpucc::abi::Thread *);
}

#endif
