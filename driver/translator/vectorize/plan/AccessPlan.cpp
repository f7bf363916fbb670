#include "vectorize/plan/AccessPlan.h"

#include "lowering/MemorySpaces.h"

#include <cmath>

using namespace llvm;

namespace gpucc {
namespace {

/// Lanes that advance along distant rows push each other's lines out of the
/// cache.
double crowding(const Instruction &Access, const ShapeAnalysis &Shapes,
                const Machine &Cpu) {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  bool FollowsData = Shapes.of(Pointer).Varying &&
                     classifyAccess(Access, Shapes) == AccessPattern::Scattered;
  if (!Shapes.Control.levelOf(Access.getParent()) || isBlockLocal(Pointer) ||
      FollowsData || !liesFarApart(Access, Shapes))
    return 1;
  unsigned Streams = Shapes.repeatsInEachRow(Pointer) ? Shapes.Lanes.Columns
                                                      : Shapes.Lanes.width();
  return std::max(1.0, std::sqrt(Streams / Cpu.CacheWays));
}

} // namespace

double estimateAccessCost(const Instruction &Access, const AccessPlan &Chosen,
                          const ShapeAnalysis &Shapes, const Machine &Cpu) {
  const Gang &Lanes = Shapes.Lanes;
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  Shape Address = Shapes.of(Pointer);
  unsigned Rows = Address.PerRow || Address.Varying || isa<StoreInst>(Access)
                      ? Lanes.Rows
                      : 1;
  double Whole = Rows *
                 Cpu.registersFor(getLoadStoreType(&Access), Lanes.Columns) *
                 Cpu.VectorAccess;
  switch (Chosen.Strategy) {
  case AccessStrategy::Scalar:
    return Rows * Cpu.VectorAccess;
  case AccessStrategy::Contiguous:
    return Chosen.Guard == AccessGuard::Consecutive
               ? (2 * Whole + Lanes.width() * Cpu.StridedLane / 2) *
                     crowding(Access, Shapes, Cpu)
               : Whole;
  case AccessStrategy::Interleaved:
    return Whole;
  case AccessStrategy::Reversed:
  case AccessStrategy::Table:
    return 2 * Whole;
  case AccessStrategy::Structures:
    return 4 * Whole;
  case AccessStrategy::Windowed:
    return Chosen.Shared->Cost /
           static_cast<double>(Chosen.Shared->Members.size());
  case AccessStrategy::Transposed:
    return (Shapes.repeatsInEachRow(Pointer) ? 1.0 / Rows : 1) *
           crowding(Access, Shapes, Cpu) *
           (Whole +
            Rows * Lanes.Columns *
                (Address.isExact() || Address.Stride == LoadGroupBytes
                     ? Cpu.VectorAccess
                     : Cpu.StridedLane) /
                static_cast<double>(Shapes.LoadGroups.of(Access).size()));
  case AccessStrategy::LoneField:
  case AccessStrategy::Scattered:
    return Rows * Lanes.Columns *
           (Address.Varying || isa<StoreInst>(Access) ? Cpu.GatheredLane
                                                      : Cpu.StridedLane);
  case AccessStrategy::ByLane:
    return (Chosen.FewLanes ? Chosen.FewLanes : Lanes.width()) *
           Cpu.SeparateLane;
  }
  llvm_unreachable("unknown strategy");
}

} // namespace gpucc
