#include "vectorize/plan/Plan.h"

#include "lowering/MemorySpaces.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace gpucc {
namespace {

using enum AccessStrategy;

/// The registers of words that a table may fill.
constexpr unsigned TableRegisters = 2;
/// Up to one lane in so many is few.
constexpr unsigned FewOfGang = 4;

/// The first member decides, since all of a group must agree.
bool isWorthTransposing(const Instruction &Access,
                        const ShapeAnalysis &Shapes) {
  ArrayRef<LoadInst *> Group = Shapes.LoadGroups.of(Access);
  if (Group.empty())
    return false;
  // Whole pieces transpose more cheaply than fields are picked out.
  const Shape Address = Shapes.of(Group.front()->getPointerOperand());
  bool FillsPieces =
      classifyAccess(*Group.front(), Shapes) == AccessPattern::Field &&
      accessedBytes(Access) * Group.size() == LoadGroupBytes &&
      (Address.isExact() || Address.Stride == LoadGroupBytes);
  return FillsPieces || liesFarApart(*Group.front(), Shapes);
}

/// A load from one of few places, which can all be read.
std::optional<AccessPlan> planTable(Instruction &Access,
                                    const ShapeAnalysis &Shapes,
                                    const Machine &Cpu) {
  auto *Address =
      dyn_cast<GetElementPtrInst>(getLoadStorePointerOperand(&Access));
  Value *Index = Address ? varyingIndexOf(Access, Shapes) : nullptr;
  if (!Index || !isa<LoadInst>(Access) || !Cpu.HasPermutes ||
      accessedBytes(Access) > sizeof(uint32_t) ||
      Shapes.Arrays.arrayOf(Address))
    return std::nullopt;
  const DataLayout &DL = Access.getDataLayout();
  unsigned Bits = computeKnownBits(Index, DL).countMaxActiveBits();
  if (Bits > Log2_32(TableRegisters * Cpu.RegisterBits / 32))
    return std::nullopt;
  // All but the index must be the same in every row.
  for (Value *Part = Address; auto *Step = dyn_cast<GetElementPtrInst>(Part);
       Part = Step->getPointerOperand())
    if (any_of(Step->operands(), [&](Value *V) { return Shapes.of(V).PerRow; }))
      return std::nullopt;
  unsigned Length = std::max(1U << Bits, 2U);
  bool IsReadable =
      isBlockLocal(Address) ||
      (count_if(Address->indices(),
                [](Value *V) {
                  return !isa<Constant>(V) || !cast<Constant>(V)->isNullValue();
                }) == 1 &&
       isDereferenceablePointer(Address->getPointerOperand(),
                                ArrayType::get(Access.getType(), Length), DL));
  return IsReadable
             ? std::optional(AccessPlan{
                   .Strategy = Table, .Index = Index, .TableLength = Length})
             : std::nullopt;
}

AccessPlan planAccess(Instruction &Access, const ShapeAnalysis &Shapes,
                      const Machine &Cpu) {
  AccessPattern Pattern = classifyAccess(Access, Shapes);
  if (Pattern == AccessPattern::Scattered &&
      Shapes.LoadGroups.of(Access).empty())
    if (std::optional<AccessPlan> Lookup = planTable(Access, Shapes, Cpu))
      return *Lookup;
  if (isWorthTransposing(Access, Shapes))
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

/// The accesses that another strategy moves together with this one.
SmallVector<Instruction *> companionsOf(const Instruction &Access,
                                        const Plan &Planned) {
  const AccessPlan &Chosen = Planned.of(Access);
  if (Chosen.Strategy == Transposed)
    return SmallVector<Instruction *>(Planned.Shapes.LoadGroups.of(Access));
  return isa<StoreInst>(Access) && Chosen.Strategy == Structures
             ? Chosen.Fields.Members
             : SmallVector<Instruction *>();
}

void considerWindow(ArrayRef<Instruction *> Run, Plan &Planned,
                    LaneOffsets &Offsets, const Machine &Cpu) {
  const ShapeAnalysis &Shapes = Planned.Shapes;
  auto IsServedWell = [&](Instruction *Member) {
    const AccessPlan &Chosen = Planned.of(*Member);
    return (is_contained({Scalar, Contiguous, Reversed, ByLane},
                         Chosen.Strategy) &&
            Chosen.Guard != AccessGuard::Consecutive) ||
           any_of(companionsOf(*Member, Planned), [&](Instruction *Other) {
             return Other && !is_contained(Run, Other);
           });
  };
  if (any_of(Run, IsServedWell))
    return;
  std::optional<Window> Found = findWindow(Run, Shapes, Offsets, Cpu);
  if (!Found)
    return;
  double Otherwise = 0;
  for (Instruction *Member : Run) {
    AccessPlan &Chosen = Planned.Accesses[Member];
    if (Chosen.Guard == AccessGuard::Consecutive) {
      // That guard also lets some lanes be inactive.
      std::optional<LaneNumbers> Likely =
          Offsets.predict(Chosen.Index, Shapes.Lanes.Columns);
      if (!Likely || equal(*Likely, seq<int64_t>(Shapes.Lanes.Columns)))
        return;
      Chosen = {Scattered};
    }
    Otherwise += estimateAccessCost(*Member, Chosen, Shapes, Cpu);
  }
  if (Found->Cost >= Otherwise)
    return;
  auto Shared = std::make_shared<const Window>(std::move(*Found));
  for (Instruction *Member : Run)
    Planned.Accesses[Member] = {.Strategy = Windowed, .Shared = Shared};
}

/// A gather takes as long for a few lanes as for all.
void serveFewLanes(BasicBlock &Block, Plan &Planned, LaneOffsets &Offsets) {
  std::optional<unsigned> Active;
  for (Instruction &I : Block) {
    auto Found = Planned.Accesses.find(&I);
    if (Found == Planned.Accesses.end() ||
        !is_contained({Scattered, LoneField, Windowed},
                      Found->second.Strategy) ||
        Planned.Shapes.Arrays.arrayOf(getLoadStorePointerOperand(&I)))
      continue;
    if (!Active)
      Active = Offsets.predictActiveLanes(&Block);
    if (*Active * FewOfGang <= Planned.Lanes.width())
      Found->second = {.Strategy = ByLane, .FewLanes = *Active};
  }
}

} // namespace

Plan::Plan(const ScalarKernel &Scalar, const Gang &Lanes, const Machine &Cpu)
    : Shapes(Scalar, Lanes), Logs(planDeferredAdditions(Shapes)) {
  for (BasicBlock *Block : Scalar.Control.blocks())
    for (Instruction &I : *Block)
      if (isa<LoadInst, StoreInst>(I))
        Accesses.try_emplace(&I, planAccess(I, Shapes, Cpu));
  for (auto &[Access, Chosen] : Accesses)
    if (isa<StoreInst>(Access) && Chosen.Strategy == Structures &&
        !storesWholeStructures(Chosen.Fields, *this)) {
      Chosen.Strategy = LoneField;
      Chosen.Guard = AccessGuard::None;
    }
  LaneOffsets Offsets(Shapes);
  for (const AccessRun &Run : Scalar.AccessRuns)
    considerWindow(Run, *this, Offsets, Cpu);
  for (BasicBlock *Block : Scalar.Control.blocks())
    if (Shapes.isMasked(Block))
      serveFewLanes(*Block, *this, Offsets);
}

const DeferredAdditions *Plan::logOf(const Instruction &Update) const {
  const auto *Found = find_if(Logs, [&](const DeferredAdditions &Log) {
    return Log.Members.contains(&Update);
  });
  return Found == Logs.end() ? nullptr : Found;
}

} // namespace gpucc
