// A piece of memory that kernels may access, with its shadow: for each word the
// last write, one read since, and whether it was ever set.
#ifndef GPUCC_RUNTIME_CHECK_REGION_H
#define GPUCC_RUNTIME_CHECK_REGION_H

#include "check/Access.h"
#include "check/Report.h"
#include "support/Mapping.h"

#include <atomic>
#include <memory>

namespace gpucc::runtime::check {

template <typename T> void raiseTo(std::atomic<T> &Largest, T Value) {
  for (T Seen = Largest.load(std::memory_order_relaxed);
       Seen < Value && !Largest.compare_exchange_weak(Seen, Value);) {
  }
}

enum class RegionKind {
  Device,
  Managed,
  Pinned,
  /// Host memory that the program has registered.
  Registered,
  Variable,
  ManagedVariable,
  /// What stands for a device variable in host code.
  HostShadow,
  /// What the compiler made: literals, tables and vtables.
  Data,
  Heap,
  Shared
};

class Region {
public:
  Region(RegionKind Kind, const void *Begin, size_t Bytes, SiteId AllocatedAt,
         std::string Name = "");

  /// False for an empty range.
  bool holds(const void *Address, size_t Count) const {
    size_t Live = LiveBytes.load(std::memory_order_relaxed);
    return offsetOf(Address) < Live && Count - 1 < Live - offsetOf(Address);
  }
  size_t offsetOf(const void *Address) const {
    return reinterpret_cast<uintptr_t>(Address) - Begin;
  }
  bool isFreed() const { return LiveBytes == 0 && Bytes != 0; }
  bool hostMayAccess() const;
  void markFreed(SiteId Site);

  bool mayStartUnset(size_t Offset) const {
    return MayBeUnset.load(std::memory_order_relaxed) &&
           IsSet[Offset / WordBytes] == 0;
  }
  /// Whether no word of the range has been set.
  bool isUnset(size_t Offset, size_t Count) const;
  void markSet(size_t Offset, size_t Count);
  void copySetMarks(size_t Offset, const Region &From, size_t FromOffset,
                    size_t Count);
  /// Forgets all accesses.
  void clearShadow();

  /// "a device allocation of 400 bytes". The site may know the variable.
  std::string describe(SiteId AccessedAt = 0) const;
  /// "offset 12 of a device allocation of 400 bytes".
  std::string describeAddress(const void *Address, SiteId AccessedAt) const;
  /// Where it was allocated and freed.
  std::vector<Remark> history() const;

  const uintptr_t Begin;
  const size_t Bytes;
  const RegionKind Kind;
  const SiteId AllocatedAt;
  /// These save looking at a shadow that only earlier runs have touched.
  std::atomic<RunNumber> LastWriteRun = 0, LastReadRun = 0;
  std::atomic<bool> MayBeUnset;
  std::atomic<bool> IsFreeDeferred = false;
  Access::Cell *Writes = nullptr, *Reads = nullptr;
  uint8_t *IsSet = nullptr;

private:
  std::atomic<size_t> LiveBytes;
  SiteId FreedAt = 0;
  std::string Name;
  size_t ShadowCells = 0;
  std::vector<Access::Cell> SmallShadow;
  Mapping LargeShadow;
};

} // namespace gpucc::runtime::check

#endif
