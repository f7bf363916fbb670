#ifndef GPUCC_RUNTIME_MEMORY_ARENA_H
#define GPUCC_RUNTIME_MEMORY_ARENA_H

#include "support/FreeRanges.h"

#include <cstddef>
#include <vector>

namespace gpucc::runtime {

/// A range of addresses, handed out by best fit on huge pages. It is reserved,
/// unless that would count against `ulimit -v`. Then it lies far from all
/// mappings, and only the pages in use are mapped.
class Arena {
public:
  /// ProtectionKey is -1 for none.
  Arena(size_t Capacity, int ProtectionKey);

  /// Null if no range of that size is left.
  char *allocate(size_t Bytes);
  void release(char *Start, size_t Bytes);

  /// Includes the margins, where pointers with a bias end up.
  bool contains(const void *Address) const {
    return Address >= Range && Address < Range + RangeBytes;
  }

  /// About how much memory the free ranges still occupy.
  size_t idleBytes() const { return Idle; }
  /// Gives that memory back to the system.
  void trim();

private:
  bool commit(char *Start, char *End);
  bool open(char *Start, size_t Bytes) const;
  std::vector<bool>::iterator flagOf(const char *Page);

  int Key;
  bool IsReserved;
  char *Range = nullptr;
  size_t RangeBytes = 0;
  /// For each huge page of the range. The others fault.
  std::vector<bool> IsCommitted;
  size_t Idle = 0;
  FreeRanges Free;
};

} // namespace gpucc::runtime

#endif
