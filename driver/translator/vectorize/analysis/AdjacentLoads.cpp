#include "vectorize/analysis/AdjacentLoads.h"

#include <map>

using namespace llvm;

namespace gpucc {

AdjacentLoads::AdjacentLoads(Function &F, const PrivateArrays &Arrays) {
  // By base pointer and size, and then by offset.
  std::map<std::pair<const Value *, int64_t>, std::map<int64_t, LoadInst *>>
      Open;
  auto Close = [&] {
    for (auto &[Key, Loads] : std::exchange(Open, {})) {
      SmallVector<LoadInst *> Adjacent;
      for (auto Next = Loads.begin(); Next != Loads.end();) {
        auto [Offset, Load] = *Next++;
        Adjacent.push_back(Load);
        if (Next == Loads.end() || Next->first != Offset + Key.second)
          addGroups(std::exchange(Adjacent, {}));
      }
    }
  };
  for (BasicBlock &Block : F)
    for (Instruction &I : Block) {
      if (I.isTerminator() || !leavesMemoryAlone(I, Arrays))
        Close();
      auto *Load = dyn_cast<LoadInst>(&I);
      if (!Load || !Load->isSimple() || !isVectorElement(Load->getType()) ||
          Arrays.arrayOf(Load->getPointerOperand()))
        continue;
      const auto [Base, Offset] = baseAndOffsetOf(*Load);
      Open[{Base, accessedBytes(*Load)}].try_emplace(Offset, Load);
    }
}

void AdjacentLoads::addGroups(ArrayRef<LoadInst *> Adjacent) {
  while (Adjacent.size() > 1) {
    uint64_t Size = accessedBytes(*Adjacent.front());
    // The unused last field of an aligned structure can be read safely.
    bool Padded =
        Adjacent.size() == 3 && Adjacent.front()->getAlign() >= 4 * Size;
    uint64_t Count = std::min(LoadGroupBytes / Size,
                              Padded ? 4 : bit_floor(Adjacent.size()));
    SmallVector<LoadInst *, 4> Members(Adjacent.take_front(Count));
    Adjacent = Adjacent.drop_front(Members.size());
    Members.resize(Count);
    for (LoadInst *Member : Members)
      if (Member)
        LoadGroups[Member] = Members;
  }
}

ArrayRef<LoadInst *> AdjacentLoads::of(const Instruction &Load) const {
  auto Found = LoadGroups.find(&Load);
  return Found == LoadGroups.end() ? ArrayRef<LoadInst *>() : Found->second;
}

} // namespace gpucc
