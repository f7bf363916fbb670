// The bulk copies that signal a block's barriers or belong to its threads'
// groups. Like other asynchronous copies they take place only when waited for.
#ifndef GPUCC_RUNTIME_EXECUTION_BULKQUEUE_H
#define GPUCC_RUNTIME_EXECUTION_BULKQUEUE_H

#include "execution/BlockContext.h"
#include "execution/BulkCopy.h"

#include <map>
#include <vector>

namespace gpucc::runtime {

class BulkQueue {
public:
  explicit BulkQueue(BlockContext &Block) : Block(Block) {}

  bool empty() const { return Copies.empty(); }
  void reset() { Copies.clear(); }

  void add(const BulkCopy &Copy);
  void commit(uint32_t Thread) { ++Commits[Thread]; }
  void wait(uint32_t Thread, uint32_t GroupsLeft);
  /// Completes the barrier's copies until its phase ends.
  void deliver(uint64_t *Barrier);
  void completeAll();

private:
  template <class Predicate>
  void completeIf(Predicate IsDue, bool ByOwnWait = false);

  BlockContext &Block;
  /// Oldest first.
  std::vector<BulkCopy> Copies;
  std::map<uint32_t, uint64_t> Commits;
};

} // namespace gpucc::runtime

#endif
