#include "vectorize/transform/LimitUnrolling.h"

#include "lowering/Primitives.h"
#include "vectorize/Budget.h"
#include "vectorize/analysis/LoopEvolution.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// More than LLVM lets a loop grow of its own accord.
constexpr uint64_t LargestUnasked = 2000;

/// Whether unrolling makes shuffles or barriers static.
bool synchronizes(const Loop &L) {
  return any_of(L.blocks(), [](BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      return calledKind(&I) == PrimitiveKind::Barrier ||
             calledPrimitive(&I) == Primitive::Shuffle;
    });
  });
}

/// Whether unrolling turns loads into constants, or an array into registers.
bool indexesKnownMemory(const Loop &L) {
  return any_of(L.blocks(), [&](BasicBlock *Block) {
    return any_of(*Block, [&](const Instruction &I) {
      const Value *Pointer = getLoadStorePointerOperand(&I);
      if (!Pointer || L.isLoopInvariant(Pointer))
        return false;
      const Value *Object = getUnderlyingObject(Pointer);
      const auto *Table = dyn_cast<GlobalVariable>(Object);
      return Table ? Table->isConstant() && Table->hasInitializer()
                   : isa<AllocaInst>(Object);
    });
  });
}

/// The copies of its body that unrolling could make of a loop.
uint64_t copiesOf(const Loop &L, ScalarEvolution &Evolution) {
  if (std::optional<int> Asked =
          getOptionalIntLoopAttribute(&L, "llvm.loop.unroll.count"))
    return std::max(*Asked, 1);
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  unsigned Fewest = 0;
  for (BasicBlock *Block : Exiting)
    if (unsigned Trips = Evolution.getSmallConstantTripCount(&L, Block))
      Fewest = Fewest ? std::min(Fewest, Trips) : Trips;
  return std::max(Fewest, 1U);
}

} // namespace

bool limitUnrolling(Function &F) {
  LoopEvolution Analyses(F);
  bool Large = F.getInstructionCount() > budget::FreelyUnrolled,
       Limited = false;
  uint64_t Remaining = budget::UnrollingGrowth,
           RemainingToFold = budget::FoldingGrowth;
  // What unrolling adds within each loop, from the inner ones out.
  DenseMap<const Loop *, uint64_t> Added;
  SmallVector<Loop *, 4> Loops = Analyses.Loops.getLoopsInPreorder();
  for (Loop *L : reverse(Loops)) {
    uint64_t Size = Added.lookup(L);
    for (BasicBlock *Block : L->blocks())
      Size += Block->size();
    TransformationMode Pragma = hasUnrollTransformation(L);
    if (RemainingToFold > Size && !(Pragma & TM_Disable) &&
        indexesKnownMemory(*L))
      if (uint64_t Growth = Size * (copiesOf(*L, Analyses.Evolution) - 1);
          Growth > 0 && Growth <= std::min(RemainingToFold, Remaining)) {
        L->setLoopID(makePostTransformationMetadata(
            F.getContext(), L->getLoopID(), {},
            MDNode::get(
                F.getContext(),
                MDString::get(F.getContext(), "llvm.loop.unroll.full"))));
        RemainingToFold -= Growth;
        Remaining -= Growth;
        Added[L->getParentLoop()] += Growth + Added.lookup(L);
        continue;
      }
    bool Forbidden = Large && !synchronizes(*L);
    // Trip counts are slow to find, and would then change nothing.
    uint64_t Growth = (Pragma & TM_Disable) || (Forbidden && Limited)
                          ? 0
                          : Size * (copiesOf(*L, Analyses.Evolution) - 1);
    // Without a pragma, LLVM leaves such a loop alone.
    if (Pragma != TM_ForcedByUser && Growth > LargestUnasked)
      Growth = 0;
    if (Forbidden || Growth > Remaining) {
      L->setLoopAlreadyUnrolled();
      Limited |= Growth > 0;
      Growth = 0;
    }
    Remaining -= Growth;
    Growth += Added.lookup(L);
    Added[L->getParentLoop()] += Growth;
  }
  return Limited;
}

} // namespace gpucc
