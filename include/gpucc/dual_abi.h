// How the objects of --backend=nvcc+cpu and the libraries that they link meet
// the code that chooses between the GPU and the CPU.
//
// Each record is announced by an ELF note, so that one start finds those of all
// loaded modules. Users keep these objects: another layout needs another owner.
#ifndef GPUCC_DUAL_ABI_H
#define GPUCC_DUAL_ABI_H

#include <stdint.h>

namespace gpucc::dual {

enum class Side : uint8_t { Unchosen, Cpu, Gpu };

/// Ends in the version. A note holds the 32-bit distance to its record.
inline constexpr char NoteOwner[] = "gpucc.d1";
enum class NoteType : uint32_t { Half = 1, Runtime, Library };

/// gpucc's headers have the layouts of this release, so both sides agree.
inline constexpr char NvidiaRuntimeFile[] = "libcudart.so.13";

/// Before the names of NVIDIA's runtime that only nvcc's own code calls.
inline constexpr char NvccCallPrefix[] = "__gpucc_nvcc_";

/// The value of a variable that the two sides initialise differently.
struct InitialValue {
  /// Zeros until the side is chosen.
  void *Variable;
  const void *Value;
  uint64_t Bytes;
  /// The other side has none in this object, and may use this one.
  uint64_t ServesBothSides;
};

/// NVIDIA's shared runtime library. The file's bytes follow.
struct EmbeddedFile {
  uint64_t Bytes;
};

/// What one of the two compilers gave to an object. Its values follow.
struct Half {
  /// What the code of this executable or shared library tests.
  Side *Taken;
  uint32_t ValueCount;
  Side Own;
  uint8_t Unused[3];
  /// For the GPU's half, as nvcc names them: "sm_80 sm_90 compute_90".
  const char *GpuCodes;
  /// May be null.
  const EmbeddedFile *Runtime;
};

/// Functions that jump to NVIDIA's library or to gpucc's.
struct Library {
  Side Taken;
  /// Returns the loader's message if it fails. A runtime has none.
  const char *(*LoadForGpu)();
  void (*Bind)(Side);
};

} // namespace gpucc::dual

#pragma GCC visibility push(protected)
extern "C" {
/// Chooses the side, unless the process has one, and gives it to all modules
/// that have none. It precedes each module's constructors.
void __gpucc_dual_start();
/// Stands for a function on the side whose compiler did not define it.
[[noreturn]] void __gpucc_dual_missing(const char *Name);
}
#pragma GCC visibility pop

#endif
