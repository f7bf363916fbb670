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

#endif
