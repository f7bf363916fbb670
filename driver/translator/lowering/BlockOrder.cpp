#include "lowering/BlockOrder.h"

#include "llvm/IR/Function.h"

using namespace llvm;

namespace gpucc {

// A depth-first search that leaves each loop by its exits before it looks
// inside. Reversed, its post-order has all of a loop ahead of those exits.
std::vector<BasicBlock *> orderBlocks(Function &F, const LoopInfo &Loops) {
  struct Visit {
    BasicBlock *Block;
    SmallVector<BasicBlock *, 2> Pending;
  };
  std::vector<BasicBlock *> Order;
  std::vector<Visit> Stack;
  SmallPtrSet<BasicBlock *, 32> Seen;
  auto Enter = [&](BasicBlock *Block) {
    if (!Seen.insert(Block).second)
      return;
    Stack.push_back({Block, SmallVector<BasicBlock *, 2>(successors(Block))});
    if (Loops.isLoopHeader(Block))
      Loops.getLoopFor(Block)->getExitBlocks(Stack.back().Pending);
  };
  for (Enter(&F.getEntryBlock()); !Stack.empty();) {
    if (!Stack.back().Pending.empty()) {
      Enter(Stack.back().Pending.pop_back_val());
      continue;
    }
    Order.push_back(Stack.back().Block);
    Stack.pop_back();
  }
  std::ranges::reverse(Order);
  return Order;
}

} // namespace gpucc
