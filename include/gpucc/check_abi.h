// The interface between instrumented code and the runtime: --check and
// --coverage. The rules of abi.h apply.
#ifndef GPUCC_CHECK_ABI_H
#define GPUCC_CHECK_ABI_H

#include "abi.h"

namespace gpucc::abi {

enum class AccessOrder : uint8_t { Plain, Volatile, Atomic };

enum SiteFlags : uint8_t {
  /// A write that also uses the old value.
  ReadsFirst = 1 << 0,
  /// In the code of a library's header, which may load what it will not use.
  InLibrary = 1 << 1,
};

/// An operation in the source.
struct CheckSite {
  const char *File;
  /// What it accesses, or "" where that is not known before it runs.
  const char *Variable;
  uint32_t Line;
  /// The runtime sets it.
  uint32_t Id;
  uint8_t AlignmentMask;
  AccessOrder Order;
  uint8_t Flags;
};

/// Data of device code that is no Variable: literals, tables and vtables.
struct CheckedData {
  const void *Begin;
  uint64_t Bytes;
};

enum class ObjectKind : uint32_t { Local, Shared, Global };

/// The line counters of one object file.
struct CoverageUnit {
  uint32_t AbiVersion;
  uint32_t ImageBytes;
  const char *Path;
  /// The file to write, with all counters zero.
  const char *Image;
  uint64_t CounterCount;
  /// For each counter, where it lies in the image.
  const uint32_t *Offsets;
  const uint64_t *Counters;
};

} // namespace gpucc::abi

extern "C" {
/// Turns the checker on. Each instrumented module calls it as it is loaded.
void __gpucc_native_check_register(uint32_t AbiVersion, gpucc::abi::CheckSite *,
                                   uint32_t SiteCount,
                                   const gpucc::abi::CheckedData *,
                                   uint32_t DataCount);

// Each returns zero if the access must not take place. Fingerprint is a hash of
// the value that is stored, or zero.
uint32_t __gpucc_check_host_access(const gpucc::abi::CheckSite *,
                                   const void *Address, uint64_t Bytes,
                                   uint32_t Writes);
uint32_t __gpucc_rt_check_read(const gpucc::abi::Thread *,
                               const gpucc::abi::CheckSite *,
                               const void *Address, uint64_t Bytes);
uint32_t __gpucc_rt_check_write(const gpucc::abi::Thread *,
                                const gpucc::abi::CheckSite *,
                                const void *Address, uint64_t Bytes,
                                uint32_t Fingerprint);

/// Before a call that may reach the CUDA API or enters a library, and with null
/// after it.
void __gpucc_check_host_call(const gpucc::abi::CheckSite *);
/// Before a barrier, a warp operation, malloc or free.
void __gpucc_rt_check_call(const gpucc::abi::Thread *,
                           const gpucc::abi::CheckSite *);
/// Before a fence or a releasing atomic operation.
void __gpucc_rt_check_release(const gpucc::abi::Thread *, uint32_t BeyondBlock);
/// After an atomic or volatile read whose result is used.
void __gpucc_rt_check_acquire(const gpucc::abi::Thread *);

// Faults that the instrumented code finds by itself.
void __gpucc_rt_check_out_of_bounds(const gpucc::abi::Thread *,
                                    const gpucc::abi::CheckSite *,
                                    gpucc::abi::ObjectKind, uint32_t Writes,
                                    int64_t Offset, uint64_t Bytes,
                                    uint64_t ObjectBytes);
void __gpucc_rt_check_unset_local(const gpucc::abi::Thread *,
                                  const gpucc::abi::CheckSite *);

/// Adds the counters to their file, as the module is unloaded.
void __gpucc_coverage_write(const gpucc::abi::CoverageUnit *);
}

#endif
