#ifndef GPUCC_RUNTIME_SUPPORT_FREE_RANGES_H
#define GPUCC_RUNTIME_SUPPORT_FREE_RANGES_H

#include <cstddef>
#include <map>
#include <set>

namespace gpucc::runtime {

/// The unused parts of some memory, for allocating by best fit. The books lie
/// outside that memory, where a kernel's stray store cannot reach them.
class FreeRanges {
public:
  /// Joins the range with its neighbours.
  void add(char *Start, size_t Bytes);
  /// Null if no range is large enough.
  char *take(size_t Bytes);
  const std::map<char *, size_t> &byAddress() const { return ByAddress; }

private:
  void remove(char *Start, size_t Bytes);

  std::map<char *, size_t> ByAddress;
  std::set<std::pair<size_t, char *>> BySize;
};

} // namespace gpucc::runtime

#endif
