#include "vectorize/plan/Plan.h"

#include "vectorize/plan/Streaming.h"

using namespace llvm;

namespace gpucc {
namespace {

using enum AccessStrategy;

bool isWorthTransposing(const Instruction &Access, AccessPattern Pattern,
                        const ShapeAnalysis &Shapes) {
  ArrayRef<LoadInst *> Group = Shapes.LoadGroups.of(Access);
  if (Group.empty())
    return false;
  // Whole pieces transpose more cheaply than fields are picked out.
  bool FillsPieces = Pattern == AccessPattern::Field &&
                     accessedBytes(Access) >= sizeof(uint32_t) &&
                     accessedBytes(Access) * Group.size() == LoadGroupBytes &&
                     Shapes.of(getLoadStorePointerOperand(&Access)).isExact();
  return FillsPieces || liesFarApart(*Group.front(), Shapes);
}

AccessPlan planAccess(Instruction &Access, const ShapeAnalysis &Shapes) {
  AccessPattern Pattern = classifyAccess(Access, Shapes);
  if (isWorthTransposing(Access, Pattern, Shapes))
    return {Transposed};
  Shape Address = Shapes.of(getLoadStorePointerOperand(&Access));
  AccessGuard Guard = Address.Speculative ? AccessGuard::Speculation
                      : Address.Guarded   ? AccessGuard::NoWrap
                                          : AccessGuard::None;
  switch (Pattern) {
  case AccessPattern::Uniform:
  case AccessPattern::LikelyUniform:
    return {Scalar, Guard};
  case AccessPattern::Contiguous:
    // An index that was split and put together again runs on across the edge.
    return {Contiguous, Guard,
            Address.Speculative ? varyingIndexOf(Access, Shapes) : nullptr};
  case AccessPattern::Reversed:
    return {Reversed, Guard};
  case AccessPattern::Field:
    return {Structures, Guard, nullptr, findFieldGroup(Access, Shapes)};
  case AccessPattern::Interleaved:
    return {Interleaved};
  case AccessPattern::Computed:
    return {Contiguous, AccessGuard::Consecutive,
            varyingIndexOf(Access, Shapes)};
  case AccessPattern::Scattered:
    return {Scattered};
  case AccessPattern::Opaque:
    return {ByLane};
  }
  llvm_unreachable("unknown access pattern");
}

/// The last store of a group writes for all, so all must see the same group.
bool storesWholeStructures(const FieldGroup &Group, const Plan &Planned) {
  return Group.isComplete() && all_of(Group.Members, [&](Instruction *Member) {
           return Planned.of(*Member).Fields.Members == Group.Members;
         });
}

} // namespace

Plan::Plan(const ScalarKernel &Scalar, const Gang &Lanes)
    : Shapes(Scalar, Lanes) {
  for (BasicBlock *Block : Scalar.Control.blocks())
    for (Instruction &I : *Block)
      if (isa<LoadInst, StoreInst>(I))
        Accesses.try_emplace(&I, planAccess(I, Shapes));
  for (auto &[Access, Chosen] : Accesses)
    if (isa<StoreInst>(Access) && Chosen.Strategy == Structures &&
        !storesWholeStructures(Chosen.Fields, *this)) {
      Chosen.Strategy = LoneField;
      Chosen.Guard = AccessGuard::None;
    }
  for (const Loop *L : Scalar.Control.loops())
    if (shouldInterleave(*L, *this))
      InterleavedLoops.insert(L);
}

} // namespace gpucc
