// The interface between instrumented code and the runtime: --check and
// --coverage. The rules of abi.h apply.
#ifndef GPUCC_CHECK_ABI_H
#define GPUCC_CHECK_ABI_H

#include "abi.h"

namespace gpucc::abi {

enum class AccessOrder : uint8_t {
  Plain,
  Volatile,
  Atomic,
  /// Atomic only among the threads of one block.
  BlockAtomic
};

enum SiteFlags : uint8_t {
  /// A write that also uses the old value.
  ReadsFirst = 1 << 0,
  /// In the code of a library's header, which may load what it will not use.
  InLibrary = 1 << 1,
  /// A store of part of a structure, which may be padding or an unused member.
  CopiesAggregate = 1 << 2,
  /// An integer division.
  Divides = 1 << 3,
  /// A host call whose status nothing reads.
  DropsStatus = 1 << 4,
  /// An atomic read-modify-write operation.
  Updates = 1 << 5,
  /// Its pointer was loaded from memory that other threads can write.
  FollowsSharedPointer = 1 << 6,
  /// An atomic operation whose result only serves as an index or as output.
  DecidesNothing = 1 << 7,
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

/// A part is a row of an array, or an array in a structure.
enum class ObjectKind : uint32_t { Local, Shared, Global, Part };

enum class Lifetime : uint32_t {
  Begins,
  /// The same, for a variable whose address other threads may come to see.
  BeginsInPublic,
  Ends,
  /// Its function returns, so that other variables may take its place.
  FrameEnds
};

/// Accompanies each value of a kernel, and is zero unless the value is
/// undefined: unset, or the result of a faulty shuffle or division.
using Taint = uint64_t;
/// A bit for each of the first 16 bytes that is defined after all.
inline constexpr Taint DefinedBytes = 0xffff;
/// The origin is the Id of a site, or with OriginIsRead the runtime's number.
inline constexpr unsigned OriginShift = 32;
inline constexpr Taint OriginIsRead = Taint{1} << 61;
/// The origin is a variable's declaration, until a line uses the value.
inline constexpr Taint OriginIsDeclaration = Taint{1} << 62;
/// Nothing has been computed with the value.
inline constexpr Taint OnlyCopied = Taint{1} << 63;
/// The bits between DefinedBytes and the origin carry something else in the
/// result of check_load and in the last argument of check_store.
inline constexpr uint64_t LoadIsAllowed = 1 << 16;
inline constexpr unsigned FingerprintShift = 16;

/// Fills new device and managed memory. As a float or double it is nearly zero.
inline constexpr uint32_t UnsetWord = 0x8da5c3b7;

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

// These take the place of the two above, and leave it to check_use to report an
// unset value. Base is the pointer that Address was computed from, or null.
uint64_t __gpucc_rt_check_load(const gpucc::abi::Thread *,
                               const gpucc::abi::CheckSite *,
                               const void *Address, uint64_t Bytes,
                               const void *Base);
uint32_t __gpucc_rt_check_store(const gpucc::abi::Thread *,
                                const gpucc::abi::CheckSite *,
                                const void *Address, uint64_t Bytes,
                                const void *Base, uint64_t TaintAndFingerprint);
/// An undefined value decides something, or with Escapes is copied to where
/// its taint cannot follow.
void __gpucc_rt_check_use(const gpucc::abi::Thread *,
                          const gpucc::abi::CheckSite *, gpucc::abi::Taint,
                          uint32_t Escapes);
// Before and after a shuffle.
void __gpucc_rt_check_send(const gpucc::abi::Thread *, gpucc::abi::Taint);
gpucc::abi::Taint __gpucc_rt_check_receive(const gpucc::abi::Thread *);

/// Before __ldg.
void __gpucc_rt_check_read_only(const gpucc::abi::Thread *,
                                const gpucc::abi::CheckSite *,
                                const void *Address, uint64_t Bytes);
/// Before a barrier for each loop around it, and on leaving such a loop.
void __gpucc_rt_check_loop(const gpucc::abi::Thread *,
                           const gpucc::abi::CheckSite *, uint32_t Leaves);
/// For a local or shared variable that pointers of unknown origin may lead to.
/// A local one is filled with UnsetWord as it begins.
void __gpucc_rt_check_variable(const gpucc::abi::Thread *,
                               const gpucc::abi::CheckSite *, void *Begin,
                               uint64_t Bytes, gpucc::abi::Lifetime);

/// An asynchronous copy, whose site check_call has given, will write Bytes, of
/// which SourceBytes come from From. Returns zero if it must not take place.
uint32_t __gpucc_rt_check_copy_issued(const gpucc::abi::Thread *, void *To,
                                      const void *From, uint64_t Bytes,
                                      uint64_t SourceBytes);
/// ByOwnWait: only the thread that issued it knows so far.
void __gpucc_rt_check_copy_completed(const gpucc::abi::Thread *, void *To,
                                     uint64_t Bytes, uint32_t ByOwnWait);

/// Host code uses bytes that may hold UnsetWord. Returns whether one is unset.
uint32_t __gpucc_check_host_unset(const gpucc::abi::CheckSite *,
                                  const void *Address, uint64_t Bytes);
/// A variable or heap block of host code begins, or with no site ends. The site
/// of a heap block names no variable.
void __gpucc_check_host_object(const gpucc::abi::CheckSite *, const void *Begin,
                               uint64_t Bytes);

/// Before a call that may reach the CUDA API or enters a library, and with null
/// after it.
void __gpucc_check_host_call(const gpucc::abi::CheckSite *);
/// Before a barrier, a warp operation, an asynchronous copy, malloc or free.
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
