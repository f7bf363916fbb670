// The interface between translated code and the CPU runtime.
//
// Users keep objects and programs that hold these layouts. Only ever append
// fields, with a flag that says they are there or else a higher Version, and
// keep reading the older forms.
#ifndef GPUCC_ABI_H
#define GPUCC_ABI_H

#include "warp_scratch.h"

#include <stddef.h>
#include <stdint.h>

namespace gpucc::abi {

inline constexpr uint32_t Version = 1;
inline constexpr uint32_t MaxThreadsPerBlock = 1024;
inline constexpr uint32_t SharedAlignment = 1024;
inline constexpr uint32_t WarpScratchBytes = __GPUCC_WARP_SCRATCH_BYTES;
inline constexpr uint32_t MostClusterBlocks = 16;
/// From the shared memory of a block to that of the next in its cluster.
inline constexpr int64_t ClusterStride = 1 << 20;
/// The stack that any kernel gets for spilled registers.
inline constexpr uint32_t SpillBytes = 48 << 10;
/// Code that finds an access misaligned makes it at this address instead, plus
/// the offset into its array.
inline constexpr uint64_t MisalignedAccessAddress = 0xffff'9000'0000'0000;

struct Index3 {
  uint32_t X, Y, Z;

  bool operator==(const Index3 &) const = default;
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
  /// Ones unless the launch has clusters.
  Index3 ClusterDim;
  uint32_t IsClusterExplicit;
};

/// One GPU thread. Device functions that are not inlined, and the runtime's
/// services, get it as a hidden first argument. Vector code builds one on its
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
  /// The kernel has __cluster_dims__, and KernelCode the field ClusterDim.
  NeedsClusters = 1 << 24,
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
  /// Zeros if the launch is to say.
  Index3 ClusterDim;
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

// entry_points.def lists the other functions that translated code calls.
// Launches also use CUDA's __cudaPushCallConfiguration,
// __cudaPopCallConfiguration and cudaLaunchKernel.
extern "C" {
void __gpucc_register_module(const gpucc::abi::Module *);
void __gpucc_unregister_module(const gpucc::abi::Module *);
}

#endif
