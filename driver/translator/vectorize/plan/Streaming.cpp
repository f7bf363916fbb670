#include "vectorize/plan/Streaming.h"

#include "lowering/MemorySpaces.h"
#include "vectorize/Marks.h"
#include "vectorize/analysis/KernelProperties.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// A longer body hides its misses behind its arithmetic.
constexpr unsigned LongestBody = 300;
/// Each carried value is saved and reloaded in every iteration.
constexpr unsigned MostCarriedValues = 8;
/// The variables of all threads that alternate are live at once.
constexpr unsigned MostPrivateBytes = 256;
/// With smaller constant steps, one gang's iterations share pages, or lines.
constexpr unsigned StepAcrossPages = 1024, StepAcrossLines = 32;
/// The next block would start before its data arrived.
constexpr unsigned BlocksAhead = 2;
/// Several gangs' short segments.
constexpr unsigned SegmentBytesAhead = 2048;

constexpr unsigned MostPrefetches = 32;
/// How many instructions back an address is followed.
constexpr unsigned MostSources = 256;

using LoopSet = SmallPtrSet<const Loop *, 4>;
using Sources = SmallSetVector<const Instruction *, 16>;

/// The instructions that an address is computed from, without passing a load.
Sources sourcesOf(const Value *Address) {
  Sources Found;
  if (const auto *I = dyn_cast<Instruction>(Address))
    Found.insert(I);
  for (size_t Next = 0; Next < Found.size() && Next < MostSources; ++Next)
    for (const Value *Operand : Found[Next]->operands())
      if (isa<Instruction>(Operand) && !isa<LoadInst>(Found[Next]))
        Found.insert(cast<Instruction>(Operand));
  return Found;
}

bool dependsOnRow(const Sources &From, const Gang &Lanes) {
  return any_of(From, [&](const Instruction *I) {
    return isQuery(I, Primitive::ThreadIdx, Lanes.mapAxis(1)) ||
           isQuery(I, Primitive::BlockIdx, 1);
  });
}

/// Whether it is a row near the thread's own, which the next rows read too.
bool isNeighbouringRow(const Value *Row, const Loop &L, const Gang &Lanes) {
  Sources From = sourcesOf(Row);
  return dependsOnRow(From, Lanes) && none_of(From, [&](const Instruction *I) {
           const auto *Counter = dyn_cast<PHINode>(I);
           return L.contains(I) &&
                  (I->getOpcode() == Instruction::Mul ||
                   (Counter && dependsOnRow(sourcesOf(Counter), Lanes)));
         });
}

bool stepsFar(const Sources &Address, const Loop &L, const Gang &Lanes,
              unsigned SmallestStep) {
  return any_of(Address, [&](const Instruction *I) {
    Value *Counter, *Step;
    if (!L.contains(I) || !(match(I, m_Add(m_Value(Counter), m_Value(Step))) ||
                            match(I, m_Mul(m_Value(Counter), m_Value(Step)))))
      return false;
    if (L.isLoopInvariant(Counter))
      std::swap(Counter, Step);
    bool Advances = I->getOpcode() == Instruction::Mul
                        ? !isNeighbouringRow(Counter, L, Lanes)
                        : is_contained(I->users(), Counter);
    auto *Constant = dyn_cast<ConstantInt>(Step);
    return Advances && L.isLoopInvariant(Step) &&
           (!Constant || Constant->getValue().abs().uge(SmallestStep));
  });
}

bool accessesGlobalRows(const Instruction &Access, const Plan &Planned) {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  using enum AccessStrategy;
  // With one lane, nothing tells rows from scattered accesses.
  return Pointer &&
         (Planned.Lanes.width() == 1 ||
          is_contained({Contiguous, Reversed, Structures, LoneField, Windowed},
                       Planned.of(Access).Strategy)) &&
         !isBlockLocal(Pointer);
}

bool streams(const Instruction &Access, const Loop &L, const Plan &Planned,
             unsigned SmallestStep) {
  if (!accessesGlobalRows(Access, Planned))
    return false;
  const ScalarKernel &Scalar = Planned.Shapes.Scalar;
  Sources Address = sourcesOf(getLoadStorePointerOperand(&Access));
  // What all rows of the grid read stays in the cache.
  bool Reused = (Scalar.ReadsThreadIdx[Planned.Lanes.mapAxis(1)] ||
                 Scalar.ReadsBlockIdxY) &&
                !dependsOnRow(Address, Planned.Lanes);
  return !Reused && stepsFar(Address, L, Planned.Lanes, SmallestStep);
}

/// A block that works through its own data between barriers has too few loads
/// in flight. In a grid of several rows, blocks share their data instead.
bool sweepsOwnData(const Instruction &Access, const Loop &L,
                   const Plan &Planned) {
  return !Planned.Shapes.Scalar.ReadsBlockIdxY &&
         !L.isLoopInvariant(getLoadStorePointerOperand(&Access)) &&
         calls(L, Primitive::Barrier);
}

/// The call of BlockIdx along x that an address is computed from, or null.
const Instruction *blockIndexIn(const Value *Address) {
  Sources From = sourcesOf(Address);
  const auto *Found = find_if(From, [](const Instruction *I) {
    return isQuery(I, Primitive::BlockIdx, 0);
  });
  return Found == From.end() ? nullptr : *Found;
}

SmallVector<Induction, 2> findInductions(const Loop &L) {
  SmallVector<Induction, 2> Found;
  for (PHINode &Phi : L.getHeader()->phis()) {
    Value *Next = Phi.getIncomingValueForBlock(L.getLoopLatch()),
          *Step = nullptr;
    if (match(Next, m_c_Add(m_Specific(&Phi), m_Value(Step))) &&
        L.isLoopInvariant(Step))
      Found.push_back({&Phi, Next, Step});
  }
  return Found;
}

/// Whether the loop starts at an offset that a table gives for its place in the
/// grid, as for a row of a sparse matrix. Such segments lie end to end, but a
/// gang jumps to and fro among several.
bool walksSegment(const Instruction &Access, const Loop &L) {
  Sources Address = sourcesOf(getLoadStorePointerOperand(&Access));
  return any_of(findInductions(L), [&](const Induction &Counter) {
    return Address.contains(Counter.Phi) &&
           any_of(sourcesOf(Counter.Phi), [](const Instruction *I) {
             return isa<LoadInst>(I) && blockIndexIn(I->getOperand(0));
           });
  });
}

bool canMergeBlocks(const Plan &Planned, const LoopSet &Interleaved) {
  Function &Code = Planned.Shapes.Scalar.Code;
  // A loop that is not interleaved reuses data within the block instead.
  return set_is_subset(Planned.Shapes.Control.loops().getTopLevelLoops(),
                       Interleaved) &&
         Code.getArg(ThreadParameter)->use_empty() &&
         none_of(instructions(Code), [&](Instruction &I) {
           using enum Primitive;
           Primitive P = calledPrimitive(&I);
           return kindOf(P) == PrimitiveKind::Barrier ||
                  is_contained({SharedBase, BlockScratch, Yield}, P);
         });
}

/// Accesses that are less than a line apart need one prefetch.
SmallVector<Instruction *> findFirstInEachLine(const Plan &Planned,
                                               int64_t CacheLine) {
  SmallVector<Instruction *> Accesses;
  DenseSet<std::pair<const Value *, int64_t>> Lines;
  for (BasicBlock *Block : Planned.Shapes.Control.blocks())
    for (Instruction &I : *Block) {
      const Value *Pointer = getLoadStorePointerOperand(&I);
      if (Accesses.size() == MostPrefetches)
        return Accesses;
      if (!accessesGlobalRows(I, Planned) ||
          Planned.Shapes.of(Pointer).mayVary())
        continue;
      const auto [Base, Offset] = baseAndOffsetOf(I);
      if (Lines.insert({Base, Offset / CacheLine}).second)
        Accesses.push_back(&I);
    }
  return Accesses;
}

std::optional<Prefetch> planPrefetch(Instruction &Access, const Plan &Planned,
                                     const LoopSet &Interleaved,
                                     bool MergesBlocks) {
  const auto &Control = Planned.Shapes.Control;
  const Loop *L = Control.levelOf(Access.getParent());
  if (Interleaved.contains(L)) {
    SmallVector<Induction, 2> Inductions = findInductions(*L);
    if (Inductions.empty())
      return std::nullopt;
    BasicBlock *Latch = L->getLoopLatch();
    if (!Control.dominators().dominates(Access.getParent(), Latch))
      Latch = nullptr;
    // One iteration of a single block is over before the data would arrive.
    return Prefetch{&Access, Inductions, nullptr, MergesBlocks ? 1U : 2U,
                    Latch};
  }
  if (L && walksSegment(Access, *L))
    return Prefetch{&Access, {}, nullptr, SegmentBytesAhead};
  if (!MergesBlocks && (!L || (L->isOutermost() &&
                               (streams(Access, *L, Planned, StepAcrossLines) ||
                                sweepsOwnData(Access, *L, Planned)))))
    if (const Instruction *Index =
            blockIndexIn(getLoadStorePointerOperand(&Access)))
      return Prefetch{&Access, {}, Index, BlocksAhead};
  return std::nullopt;
}

} // namespace

bool cutsAcrossRows(const ScalarKernel &Scalar) {
  if (!Scalar.ReadsThreadIdx[1] || isOneColumn(Scalar.BlockDims))
    return false;
  ShapeAnalysis Shapes(Scalar, Scalar.typicalGang());
  return any_of(instructions(Scalar.Code), [&](Instruction &I) {
    const Value *Pointer = getLoadStorePointerOperand(&I);
    return Pointer && !isBlockLocal(Pointer) && liesFarApart(I, Shapes);
  });
}

bool shouldInterleave(const Loop &L, const Plan &Planned) {
  // Gangs that meet in each turn of an outer loop are in step anyway.
  if (!L.isInnermost() ||
      (!L.isOutermost() && !calls(*L.getParentLoop(), Primitive::GridSync)) ||
      Planned.Shapes.Scalar.AwaitsWarps ||
      Planned.Shapes.Arrays.bytesPerThread() > MostPrivateBytes ||
      range_size(L.getHeader()->phis()) > MostCarriedValues)
    return false;
  SmallVector<const Instruction *> Body;
  for (const BasicBlock *Block : L.blocks())
    append_range(Body, make_pointer_range(*Block));
  // Threads that wait for time to pass do so together.
  if (any_of(Body, [](const Instruction *I) { return readsClock(*I); }))
    return !Planned.Shapes.Scalar.NeedsWarps;
  auto KeepsOrder = [](const Instruction *I) {
    const auto *Call = dyn_cast<CallInst>(I);
    return Call && Call->mayWriteToMemory() &&
           calledKind(Call) != PrimitiveKind::WarpOperation;
  };
  return Body.size() <= LongestBody && none_of(Body, KeepsOrder) &&
         any_of(Body, [&](const Instruction *I) {
           return streams(*I, L, Planned, StepAcrossPages);
         });
}

StreamingPlan planStreaming(const Plan &Planned, const Machine &Cpu) {
  StreamingPlan Result;
  LoopSet Interleaved;
  for (const Loop *L : Planned.Shapes.Control.loops().getLoopsInPreorder())
    if (shouldInterleave(*L, Planned)) {
      Interleaved.insert(L);
      Result.BackEdges.emplace_back(L->getLoopLatch(), L->getHeader());
    }
  Result.MergesBlocks = canMergeBlocks(Planned, Interleaved) &&
                        !cutsAcrossRows(Planned.Shapes.Scalar);
  for (Instruction *Access : findFirstInEachLine(Planned, Cpu.CacheLine))
    if (auto Ahead =
            planPrefetch(*Access, Planned, Interleaved, Result.MergesBlocks))
      Result.Prefetches.push_back(*Ahead);
  return Result;
}

} // namespace gpucc
