#include "vectorize/SwapAxes.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {

bool maySwapAxes(Function &F, const BlockShape &Shape) {
  auto KnowsRank = [](const Instruction &I) {
    Primitive P = calledPrimitive(&I);
    return P == Primitive::ThreadRank || P == Primitive::LaneId ||
           kindOf(P) == PrimitiveKind::WarpOperation;
  };
  // Callees would read the swapped indices from the thread's record.
  return Shape.Exact && Shape.Exact->Y > 1 && F.getArg(0)->use_empty() &&
         none_of(instructions(F), KnowsRank);
}

void swapAxes(Function &F, BlockShape &Shape) {
  if (Shape.Exact)
    std::swap(Shape.Exact->X, Shape.Exact->Y);
  for (Instruction &I : instructions(F))
    if (bool AlongX = isQuery(&I, Primitive::ThreadIdx, 0);
        AlongX || isQuery(&I, Primitive::ThreadIdx, 1))
      I.setOperand(0, ConstantInt::get(I.getOperand(0)->getType(), AlongX));
}

} // namespace gpucc
