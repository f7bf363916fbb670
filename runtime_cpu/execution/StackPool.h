// Stacks of one size for the fibers of one worker.
#ifndef GPUCC_RUNTIME_EXECUTION_STACKPOOL_H
#define GPUCC_RUNTIME_EXECUTION_STACKPOOL_H

#include "support/Mapping.h"

#include <vector>

namespace gpucc::runtime {

struct Stack {
  char *Bottom = nullptr;
  char *Top = nullptr;

  bool contains(const void *Pointer) const {
    return Pointer >= Bottom && Pointer < Top;
  }
};

class StackPool {
public:
  /// Stacks come in slabs with a guard page below. GuardEach asks for one below
  /// each stack too, which is granted as far as the system allows.
  StackPool(size_t StackBytes, bool GuardEach)
      : StackBytes(StackBytes), GuardEach(GuardEach) {}
  StackPool(const StackPool &) = delete;
  ~StackPool();

  bool matches(size_t Bytes, bool Guarded) const {
    return Bytes == StackBytes && Guarded == GuardEach;
  }
  size_t capacity() const { return Capacity; }
  size_t inUse() const { return Capacity - Free.size(); }

  /// The stack released last, which is likely to be in the cache.
  Stack acquire() {
    if (Free.empty())
      addSlab();
    Stack Taken = Free.back();
    Free.pop_back();
    return Taken;
  }
  void release(Stack Unused) { Free.push_back(Unused); }

private:
  void addSlab();
  void guard(char *Page, bool Essential);

  size_t StackBytes;
  bool GuardEach;
  size_t Capacity = 0;
  long ProtectedPages = 0;
  std::vector<Mapping> Slabs;
  std::vector<Stack> Free;
};

} // namespace gpucc::runtime

#endif
