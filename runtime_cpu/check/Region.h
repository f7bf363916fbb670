// A piece of memory that kernels may access, with its shadow.
#ifndef GPUCC_RUNTIME_CHECK_REGION_H
#define GPUCC_RUNTIME_CHECK_REGION_H

#include "check/Access.h"
#include "check/Report.h"
#include "support/Mapping.h"

#include <atomic>
#include <bit>
#include <cstring>
#include <memory>

namespace gpucc::runtime::check {

template <typename T> void raiseTo(std::atomic<T> &Largest, T Value) {
  for (T Seen = Largest.load(std::memory_order_relaxed);
       Seen < Value && !Largest.compare_exchange_weak(Seen, Value);) {
  }
}

/// How many bytes of a value its taint tells apart.
inline constexpr size_t TaintedBytes = std::bit_width(abi::DefinedBytes);

/// A bit for each of that many bytes, up to those.
inline uint32_t bytesUpTo(size_t Count) {
  return Count < TaintedBytes ? (1U << Count) - 1 : abi::DefinedBytes;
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

class Region : public abi::Shadow {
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
  /// Whether addresses inside may be computed from that pointer. One to the end
  /// of a region may point at the start of the next, and one that serves
  /// indices from 1 at the end of the previous.
  bool mayBeMeantBy(const void *Base) const {
    constexpr size_t LargestElement = 16;
    return offsetOf(Base) + LargestElement <= Bytes + LargestElement;
  }
  char *addressOf(size_t Word) const {
    return reinterpret_cast<char *>(Begin + Word * WordBytes);
  }
  bool isFreed() const { return LiveBytes == 0 && Bytes != 0; }
  bool hostMayAccess() const;
  void markFreed(SiteId Site);
  /// Whether its bounds and its shadow do not say all about an access.
  bool needsCloserLook() const { return NeedsCloserLook; }
  void demandCloserLook() {
    NeedsCloserLook = true;
    QuickBytes.store(0, std::memory_order_relaxed);
  }

  /// Fills it with abi::UnsetWord. A word then counts as unset only while it
  /// holds that, so that writes which the checker does not see do no harm.
  void fillWithPattern();
  /// Puts zero in place of the pattern.
  void erasePattern(size_t Offset, size_t Count);

  /// A quick test of a range that is not empty. False decides nothing.
  bool isKnownSet(size_t Offset, size_t Count) const {
    if (!MayBeUnset.load(std::memory_order_relaxed))
      return true;
    size_t At = Offset - Offset % WordBytes;
    do {
      if (std::memcmp(IsSet + At, SetWord, WordBytes) != 0)
        return false;
    } while ((At += WordBytes) < Offset + Count);
    return true;
  }
  /// A bit for each unset byte. Past TaintedBytes, all or none.
  uint32_t unsetBytes(size_t Offset, size_t Count);
  size_t countUnset(size_t Offset, size_t Count);
  void markSetInWord(size_t Word, unsigned Touched) {
    if (Touched == WholeWord) [[likely]] {
      std::memcpy(IsSet + Word * WordBytes, SetWord, WordBytes);
      return;
    }
    for (size_t Byte = 0; Byte < WordBytes; ++Byte)
      if (Touched >> Byte & 1)
        IsSet[Word * WordBytes + Byte] = 1;
  }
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
  /// The same, and where unset bytes were last copied into it.
  std::vector<Remark> historyOfUnset() const;

  const size_t Bytes;
  const RegionKind Kind;
  const SiteId AllocatedAt;
  std::atomic<bool> IsFreeDeferred = false;
  bool IsPatterned = false;
  /// Made with the virtual memory API.
  bool IsMapping = false;
  std::atomic<SiteId> UnsetCopiedAt = 0;
  /// The last __ldg of each word.
  Access::Cell *ReadOnlyLoads = nullptr;

private:
  static constexpr uint8_t SetWord[WordBytes] = {1, 1, 1, 1};

  /// A bit for each unset byte of the word.
  unsigned unsetInWord(size_t Word);

  std::atomic<size_t> LiveBytes;
  bool NeedsCloserLook = false;
  SiteId FreedAt = 0;
  std::string Name;
  std::vector<Access::Cell> SmallShadow;
  Mapping LargeShadow;
};

} // namespace gpucc::runtime::check

#endif
