// More lanes hide latency and share the scalar work, until the registers run
// out or lanes idle in loops; several rows share loads; and where every access
// would be a gather, one lane is best.
#include "vectorize/plan/CostModel.h"

#include "lowering/MemorySpaces.h"
#include "vectorize/Marks.h"
#include "vectorize/analysis/KernelProperties.h"
#include "vectorize/plan/Streaming.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Gangs up to the first width are never blamed for the size of their private
/// memory, nor up to the second for their length along x.
constexpr unsigned NarrowGang = 8, LongGang = 32;
/// The most loop-carried values whose latency may matter.
constexpr unsigned MostChains = 128;
/// How many instructions back a branch's condition is followed.
constexpr unsigned DeepestCondition = 6;

/// What a thread touches just once comes from memory, whatever the gang.
bool comesFromMemory(const Instruction &I, const ShapeAnalysis &Shapes) {
  const Value *Address = getLoadStorePointerOperand(&I);
  return Address && !Shapes.Control.levelOf(I.getParent()) &&
         !isBlockLocal(Address) &&
         !I.hasMetadata(LLVMContext::MD_invariant_load);
}

/// Each row along y reads and writes its own streams of memory.
bool overwhelmsPrefetcher(const ShapeAnalysis &Shapes, const Machine &Cpu) {
  if (Shapes.Lanes.extentY() == 1)
    return false;
  SmallPtrSet<const Value *, 16> Streams;
  for (const Instruction &I : instructions(Shapes.Scalar.Code))
    if (comesFromMemory(I, Shapes))
      Streams.insert(baseAndOffsetOf(I).first);
  return Streams.size() * Shapes.Lanes.extentY() > Cpu.PrefetchStreams;
}

/// Rows that lie end to end along x share no loads. More of them only spread
/// the gang's overhead, which loops dwarf, and make speculations fail more
/// often.
bool isNeedlesslyWide(const ShapeAnalysis &Shapes) {
  return Shapes.Lanes.extentX() > LongGang && !Shapes.Lanes.IsWarp &&
         (!Shapes.Control.loops().empty() ||
          any_of(instructions(Shapes.Scalar.Code), [&](const Instruction &I) {
            return Shapes.of(&I).Speculative;
          }));
}

/// Lanes whose counters have a stride leave a loop at about the same time.
bool leavesLanesIdle(const Loop *L, const ShapeAnalysis &Shapes) {
  if (!L || !Shapes.diverges(L))
    return false;
  const BasicBlock *Exiting = L->getExitingBlock();
  const auto *Test =
      Exiting ? dyn_cast<ICmpInst>(Exiting->getTerminator()->getOperand(0))
              : nullptr;
  return !Test || any_of(Test->operand_values(), [&](const Value *Side) {
    return Shapes.of(Side).Varying || Shapes.of(Side).PerRow;
  });
}

class CostModel {
public:
  CostModel(const Plan &Planned, const Machine &Cpu)
      : Planned(Planned), Shapes(Planned.Shapes), Lanes(Planned.Lanes),
        Cpu(Cpu) {
    for (BasicBlock *Block : Shapes.Control.blocks()) {
      const Loop *L = Shapes.Control.levelOf(Block);
      Levels[L].Blocks.push_back(Block);
      if (L && L->getHeader() == Block)
        Levels[L->getParentLoop()].Loops.push_back(L);
    }
  }

  double perGang() const { return Cpu.GangOverhead + ofLevel(nullptr); }

private:
  /// What lies directly in a loop, or in the function.
  struct Level {
    SmallVector<BasicBlock *> Blocks;
    SmallVector<const Loop *> Loops;
  };

  double registersHeldBy(const Value &V) const {
    bool FoldsIntoUse = isa<GetElementPtrInst, SExtInst, ZExtInst>(V);
    if (!Shapes.of(&V).Varying || FoldsIntoUse)
      return 0;
    const Value *Address = getLoadStorePointerOperand(&V);
    bool RowsShare =
        Address && Shapes.of(Address).Stride && !Shapes.of(Address).PerRow;
    return Cpu.registersFor(V.getType(),
                            RowsShare ? Lanes.Columns : Lanes.width());
  }

  double ofAccess(const Instruction &I) const {
    const AccessPlan &Chosen = Planned.of(I);
    bool LanesIdle =
        Chosen.Strategy == AccessStrategy::Scattered &&
        leavesLanesIdle(Shapes.Control.levelOf(I.getParent()), Shapes);
    return estimateAccessCost(I, Chosen, Shapes, Cpu) /
           (LanesIdle ? Cpu.BusyShare : 1);
  }

  static bool divides(const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    return I.getOpcode() == Instruction::FDiv || dividesByVariable(I) ||
           (Call && Call->getIntrinsicID() == Intrinsic::sqrt);
  }

  /// A branch on loaded data is often mispredicted, which shows only once the
  /// data has come. A gang takes it once for all its lanes.
  double ofBranch(const BranchInst &Branch) const {
    const Loop *L = Shapes.Control.levelOf(Branch.getParent());
    const LoadInst *Load =
        Branch.isConditional()
            ? findLoadBehind(Branch.getCondition(), L, DeepestCondition)
            : nullptr;
    if (!Load)
      return Cpu.ScalarOperation;
    bool Searches = L && !isBlockLocal(Load->getPointerOperand());
    return Cpu.MispredictedShare *
           (Cpu.Mispredict + (Searches ? Cpu.MissLatency : Cpu.LoadLatency));
  }

  const LoadInst *findLoadBehind(const Value *V, const Loop *Level,
                                 unsigned Depth) const {
    const auto *I = dyn_cast<Instruction>(V);
    if (!I || Depth == 0 || Shapes.Control.levelOf(I->getParent()) != Level ||
        (isa<PHINode>(I) && Level && I->getParent() == Level->getHeader()) ||
        I->hasMetadata(LLVMContext::MD_invariant_load))
      return nullptr;
    if (const auto *Load = dyn_cast<LoadInst>(I))
      return Load;
    for (const Value *Operand : I->operands())
      if (const LoadInst *Load = findLoadBehind(Operand, Level, Depth - 1))
        return Load;
    return nullptr;
  }

  double ofInstruction(const Instruction &I) const {
    if (const Value *Address = getLoadStorePointerOperand(&I)) {
      double Failures =
          Shapes.of(Address).Speculative ? Lanes.Columns / Cpu.RowLength : 0;
      return ofAccess(I) + Failures * Lanes.width() * Cpu.GatheredLane +
             (comesFromMemory(I, Shapes)
                  ? Lanes.width() * accessedBytes(I) * Cpu.ByteFromMemory
                  : 0);
    }
    if (isa<PHINode, GetElementPtrInst, BitCastInst>(I) ||
        calledPrimitive(&I) != Primitive::None)
      return 0;
    if (Planned.logOf(I))
      return Cpu.GangOverhead +
             3 * Cpu.VectorAccess *
                 Cpu.registersFor(I.getType(), Lanes.width());
    if (const auto *Update = dyn_cast<AtomicRMWInst>(&I);
        Update && Shapes.of(Update->getPointerOperand()).isUniform())
      return isBlockLocal(Update->getPointerOperand()) ? Cpu.SeparateLane
                                                       : 2 * Cpu.Mispredict;
    if (const auto *Branch = dyn_cast<BranchInst>(&I))
      return ofBranch(*Branch);
    if (readsClock(I))
      return 4 * Cpu.Mispredict;
    if (I.mayReadOrWriteMemory())
      return Lanes.width() * Cpu.SeparateLane;
    Shape S = Shapes.of(&I);
    if (!S.Varying)
      return (S.PerRow ? Lanes.Rows : 1) *
             (divides(I) ? Cpu.VectorDivision : Cpu.ScalarOperation);
    return Cpu.registersFor(I.getType(), Lanes.width()) *
           (divides(I) ? Cpu.VectorDivision : Cpu.VectorOperation);
  }

  double latencyOf(const Instruction &I) const {
    if (isa<PHINode, BitCastInst, GetElementPtrInst>(I))
      return 0;
    if (isa<LoadInst>(I))
      return isBlockLocal(I.getOperand(0)) ? Cpu.FloatLatency : Cpu.LoadLatency;
    return divides(I)                         ? 3 * Cpu.FloatLatency
           : I.getType()->isFloatingPointTy() ? Cpu.FloatLatency
                                              : 1;
  }

  /// The longest chain of dependent operations in the blocks; with a loop's
  /// phi, the longest that leads from it back to it.
  double longestChain(ArrayRef<BasicBlock *> Blocks,
                      const PHINode *Carried) const {
    DenseMap<const Value *, double> Ready;
    double Longest = 0;
    for (BasicBlock *Block : Blocks)
      for (Instruction &I : *Block) {
        double Start = !Carried || &I == Carried ? 0 : -1;
        for (Value *Operand : I.operands())
          Start = std::max(Start, Ready.lookup_or(Operand, -1));
        if (Start < 0)
          continue;
        // Outside a carried chain, loads start early enough.
        double End = Ready[&I] =
            Start + (Carried || !isa<LoadInst>(I) ? latencyOf(I) : 0);
        if (!Carried || is_contained(Carried->incoming_values(), &I))
          Longest = std::max(Longest, End);
      }
    return Longest;
  }

  /// The most vector registers that are live at once, going through the blocks.
  double pressure(ArrayRef<BasicBlock *> Blocks) const {
    SmallPtrSet<const Value *, 16> Live;
    // What a loop only reads can be an operand in memory at no cost.
    const Loop *L = Shapes.Control.levelOf(Blocks.front());
    auto IsOwn = [&](Value *V) {
      return isa<Instruction>(V) && !(L && L->isLoopInvariant(V));
    };
    double Now = 0, Most = 0;
    for (BasicBlock *Block : reverse(Blocks))
      for (Instruction &I : reverse(*Block)) {
        if (Live.erase(&I))
          Now -= registersHeldBy(I);
        for (Value *Operand : I.operands())
          if (!isa<PHINode>(I) && IsOwn(Operand) && Live.insert(Operand).second)
            Now += registersHeldBy(*Operand);
        Most = std::max(Most, Now);
      }
    return Most;
  }

  double ofLevel(const Loop *L) const {
    const auto &[Own, Loops] = Levels.at(L);
    double Work = 0, Inner = 0, Waits = 0;
    for (BasicBlock *Block : Own)
      for (Instruction &I : *Block) {
        Work += ofInstruction(I);
        if (I.getType()->isFloatingPointTy() && !isa<LoadInst>(I))
          Waits += latencyOf(I) / Cpu.ChainsInFlight;
      }
    for (const Loop *Nested : Loops)
      Inner +=
          (getBooleanLoopAttribute(Nested, RemainderAttribute) ? 1
                                                               : Cpu.Trips) *
              ofLevel(Nested) +
          Cpu.Mispredict / 2;
    double Pressure = pressure(Own);
    if (Pressure > Cpu.Registers)
      Work *= 1 + Cpu.Spill * (1 - Cpu.Registers / Pressure);
    double Overlap =
        std::max(1.0, Cpu.InFlight * Cpu.VectorOperation / std::max(Work, 1.0));
    Work += std::max(longestChain(Own, nullptr), Waits) /
            (L ? 2 * Overlap : Overlap);
    // A loop that carries more is bound by throughput.
    if (L && L->isInnermost() &&
        hasNItemsOrLess(L->getHeader()->phis(), MostChains))
      for (const PHINode &Carried : L->getHeader()->phis())
        Work = std::max(Work, longestChain(Own, &Carried) /
                                  (Lanes.width() == 1 ? Cpu.ScalarOverlap : 1));
    if (L && shouldInterleave(*L, Planned))
      Work += Cpu.Suspension;
    double Idle = leavesLanesIdle(L, Shapes)
                      ? Cpu.IdlePerDoubling * Log2_32(Lanes.width())
                      : 0;
    return (Work + Inner) * (1 + Idle);
  }

  const Plan &Planned;
  const ShapeAnalysis &Shapes;
  const Gang &Lanes;
  const Machine &Cpu;
  DenseMap<const Loop *, Level> Levels;
};

} // namespace

bool followsData(const Plan &Planned) {
  using enum AccessStrategy;
  return any_of(Planned.Accesses, [&](const auto &Entry) {
    const auto &[Access, Chosen] = Entry;
    return is_contained({Scattered, Transposed, ByLane}, Chosen.Strategy) &&
           leavesLanesIdle(Planned.Shapes.Control.levelOf(Access->getParent()),
                           Planned.Shapes);
  });
}

double estimateCost(const Plan &Planned, const Machine &Cpu) {
  const ShapeAnalysis &Shapes = Planned.Shapes;
  unsigned Width = Planned.Lanes.width();
  double Cost = CostModel(Planned, Cpu).perGang() / Width *
                (1 + Cpu.LeastGain * Log2_32(Width));
  bool OutgrowsCache =
      Width > NarrowGang &&
      Shapes.Arrays.bytesPerThread() * Width > Cpu.FirstCacheBytes;
  return OutgrowsCache || overwhelmsPrefetcher(Shapes, Cpu) ||
                 isNeedlesslyWide(Shapes)
             ? Cpu.Penalty * Cost
             : Cost;
}

} // namespace gpucc
