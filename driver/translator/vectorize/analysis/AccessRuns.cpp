#include "vectorize/analysis/AccessRuns.h"

using namespace llvm;

namespace gpucc {
namespace {

/// In bytes from a run's first access. Farther ones share few vectors with it.
constexpr uint64_t FarthestMember = 127;

struct OpenRun {
  const Value *Base;
  int64_t Offset;
  size_t Number;
};

} // namespace

int64_t distanceInRun(const Instruction &From, const Instruction &To) {
  return baseAndOffsetOf(To).second - baseAndOffsetOf(From).second;
}

bool leavesMemoryAlone(const Instruction &I, const PrivateArrays &Arrays) {
  const auto *Store = dyn_cast<StoreInst>(&I);
  return Store ? Arrays.arrayOf(Store->getPointerOperand()) != nullptr
               : !I.mayHaveSideEffects();
}

SmallVector<AccessRun, 0> findAccessRuns(Function &F,
                                         const PrivateArrays &Arrays) {
  SmallVector<AccessRun, 0> Runs;
  for (BasicBlock &Block : F) {
    // Any number of runs of loads, or one of stores.
    SmallVector<OpenRun> Open;
    for (Instruction &I : Block) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      if (Pointer ? Arrays.arrayOf(Pointer) != nullptr
                  : !I.mayReadOrWriteMemory() && !I.mayHaveSideEffects())
        continue;
      if (!Pointer || I.isVolatile() || I.isAtomic() ||
          !isVectorElement(getLoadStoreType(&I))) {
        Open.clear();
        continue;
      }
      const auto [Base, Offset] = baseAndOffsetOf(I);
      if (!Open.empty() &&
          Runs[Open.front().Number].front()->getOpcode() != I.getOpcode())
        Open.clear();
      const OpenRun *Joined = find_if(Open, [&](const OpenRun &Each) {
        return Each.Base == Base &&
               AbsoluteValue(Offset - Each.Offset) <= FarthestMember &&
               accessedBytes(*Runs[Each.Number].front()) == accessedBytes(I);
      });
      if (Joined != Open.end()) {
        Runs[Joined->Number].push_back(&I);
        continue;
      }
      if (isa<StoreInst>(I))
        Open.clear();
      Open.push_back({Base, Offset, Runs.size()});
      Runs.push_back({&I});
    }
  }
  return Runs;
}

} // namespace gpucc
