#include "vectorize/analysis/CodeSize.h"

#include "vectorize/analysis/Liveness.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr uint64_t BlockSurcharge = 8;
/// Strength reduction is quadratic in the number of loops, and scheduling in
/// the length of a block. These divide the squares.
constexpr uint64_t LoopsSquared = 4, LengthSquared = 1500;

uint64_t operationsOf(const Instruction &I, unsigned RegisterBits) {
  auto RegistersFor = [&](const Value *V) -> uint64_t {
    return V->getType()->isVectorTy()
               ? divideCeil(I.getDataLayout()
                                .getTypeSizeInBits(V->getType())
                                .getFixedValue(),
                            RegisterBits)
               : 1;
  };
  uint64_t Registers = RegistersFor(&I);
  for (const Value *Operand : I.operands())
    Registers = std::max(Registers, RegistersFor(Operand));
  // A phi is a copy on each edge, of which many are coalesced.
  return Registers * (isa<PHINode>(I) ? divideCeil(I.getNumOperands(), 2) : 1);
}

} // namespace

unsigned countLoops(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  return BackEdges.size();
}

CodeSize measureCode(Function &F, unsigned RegisterBits) {
  uint64_t Loops = countLoops(F);
  CodeSize Size{.Quadratic = Loops * Loops / LoopsSquared};
  for (BasicBlock &Block : F) {
    uint64_t Length = 0;
    for (Instruction &I : Block)
      Length += operationsOf(I, RegisterBits);
    Size.Operations += Length + BlockSurcharge;
    Size.Quadratic += Length * Length / LengthSquared;
  }
  return Size;
}

bool exceedsLiveValues(Function &F, uint64_t Limit) {
  if (uint64_t{F.getInstructionCount()} * F.size() <= Limit)
    return false;
  uint64_t Count = 0;
  return any_of(instructions(F), [&](Instruction &I) {
    Count += liveInBlocks(I).size();
    return Count > Limit;
  });
}

} // namespace gpucc
