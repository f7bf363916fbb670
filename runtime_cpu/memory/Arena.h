#ifndef GPUCC_RUNTIME_MEMORY_ARENA_H
#define GPUCC_RUNTIME_MEMORY_ARENA_H

#include "support/FreeRanges.h"

#include <cstddef>

namespace gpucc::runtime {

/// A reserved range of addresses, handed out by best fit on huge pages.
class Arena {
public:
  /// ProtectionKey is -1 for none.
  Arena(size_t Capacity, int ProtectionKey);

  /// Null if no range of that size is left.
  char *allocate(size_t Bytes);
  void release(char *Start, size_t Bytes);

  /// Includes the margins, where pointers with a bias end up.
  bool contains(const void *Address) const {
    return Address >= Reserved && Address < Reserved + ReservedBytes;
  }

  /// About how much memory the free ranges still occupy.
  size_t idleBytes() const { return Idle; }
  /// Gives that memory back to the system.
  void trim();

private:
  bool commit(char *End);

  int Key;
  char *Reserved = nullptr;
  size_t ReservedBytes = 0;
  /// Addresses from here on fault.
  char *Committed = nullptr;
  size_t Idle = 0;
  FreeRanges Free;
};

} // namespace gpucc::runtime

#endif
