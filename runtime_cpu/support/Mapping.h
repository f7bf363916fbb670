// Pages and address space.
#ifndef GPUCC_RUNTIME_SUPPORT_MAPPING_H
#define GPUCC_RUNTIME_SUPPORT_MAPPING_H

#include <cstddef>
#include <sys/mman.h>
#include <utility>

namespace gpucc::runtime {

/// The smallest page of any system, and the unit of margins.
inline constexpr size_t PageBytes = 4096;
/// What this system maps and protects at once: 4, 16 or 64 KiB.
size_t systemPageBytes();

/// For mmap: addresses that take memory only where they are touched.
inline constexpr int UnbackedFlags =
    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

inline constexpr size_t roundUp(size_t Value, size_t Multiple) {
  return (Value + Multiple - 1) / Multiple * Multiple;
}

/// Whether the process has mappings for all of the bytes.
bool isMapped(const void *Start, size_t Bytes = 1);
/// And whether those let it read them, or write them. It reads the list of all
/// mappings, and so is far slower.
bool mayAccess(const void *Start, size_t Bytes, bool Writes);

/// Address space that takes memory only where it is touched.
class Mapping {
public:
  Mapping() = default;
  /// Zero-filled. Ends the process if the system has no address space left.
  explicit Mapping(size_t Bytes);
  Mapping(Mapping &&Other) noexcept { *this = std::move(Other); }
  Mapping &operator=(Mapping &&Other) noexcept {
    std::swap(Begin, Other.Begin);
    std::swap(Bytes, Other.Bytes);
    std::swap(IsGuarded, Other.IsGuarded);
    return *this;
  }
  ~Mapping();

  /// Makes the last bytes fault, unless the process has too many such guards.
  /// They must start a page of the system's.
  void guardEnd(size_t GuardBytes);

  char *begin() const { return Begin; }
  char *end() const { return Begin + Bytes; }
  size_t size() const { return Bytes; }
  bool contains(const void *Pointer) const {
    return Pointer >= begin() && Pointer < end();
  }

private:
  char *Begin = nullptr;
  size_t Bytes = 0;
  bool IsGuarded = false;
};

} // namespace gpucc::runtime

#endif
