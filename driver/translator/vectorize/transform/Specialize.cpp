// Makes the scalar function that the vectoriser works from.
#include "DeviceModule.h"
#include "lowering/MemorySpaces.h"
#include "lowering/RuntimeRecords.h"
#include "vectorize/Budget.h"
#include "vectorize/Marks.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/analysis/CodeSize.h"
#include "vectorize/analysis/KernelProperties.h"
#include "vectorize/transform/CutAtCalls.h"
#include "vectorize/transform/ExpandBarriers.h"
#include "vectorize/transform/PackBlocks.h"
#include "vectorize/transform/StopAtFailures.h"
#include "vectorize/transform/Unroll.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral Folding =
    "instcombine<no-verify-fixpoint>,sccp,correlated-propagation,simplifycfg";
constexpr StringLiteral AfterUnrolling =
    "sroa<modify-cfg>,instcombine<no-verify-fixpoint>,simplifycfg,gvn<no-pre;"
    "no-load-pre>,loop-mssa(licm),"
    "instcombine<no-verify-fixpoint>,dse,adce,simplifycfg";

/// Along y and z a grid has fewer than 2^31 threads by CUDA's limits.
void assumeSmallGrid(Function &F) {
  for (unsigned Axis = assumesSmallGrid(F) ? 0 : 1; Axis < 3; ++Axis)
    for (Instruction *Offset : findBlockOffsets(F, Axis)) {
      SmallVector<Instruction *> Bounded = findGlobalIndices(*Offset, Axis);
      Bounded.push_back(Offset);
      for (Instruction *I : Bounded) {
        I->setHasNoSignedWrap();
        I->setHasNoUnsignedWrap();
      }
    }
}

void assumeBlockDims(Function &F, const BlockShape &BlockDims) {
  expandPrimitives(
      F, [&](IRBuilderBase &B, Primitive P, CallInst &Call) -> Value * {
        if (!BlockDims.Exact) {
          if (!isQuery(&Call, Primitive::BlockDim, 0))
            return nullptr;
          return B.CreateAnd(createAxisQuery(B, P, 0),
                             ~(BlockDims.MultipleOfX - 1));
        }
        const std::array Extents = extentsOf(*BlockDims.Exact);
        if (P == Primitive::BlockDim)
          return B.getInt32(Extents[axisOf(Call)]);
        if (P != Primitive::ThreadIdx && P != Primitive::ThreadRank)
          return nullptr;
        uint32_t Limit = P == Primitive::ThreadIdx
                             ? Extents[axisOf(Call)]
                             : threadsIn(*BlockDims.Exact);
        Call.addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, Limit)));
        return Limit == 1 ? B.getInt32(0) : nullptr;
      });
}

/// LLVM uses AVX2's gathers only when it tunes for some processors. But a loop
/// over the lanes, which then takes their place, was no faster where it was
/// timed.
void allowGathers(Function &F) {
  if (!F.getParent()->getTargetTriple().isX86())
    return;
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  F.addFnAttr(
      "target-features",
      (Features + (Features.empty() ? "" : ",") + "+fast-gather").str());
}

void markInvariantLoads(Function &F) {
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->isSimple())
      continue;
    const Value *Object = getUnderlyingObject(Load->getPointerOperand());
    const auto *Variable = dyn_cast<GlobalVariable>(Object);
    if (Object == F.getArg(ArgumentsParameter) ||
        (Variable && isConstantVariable(*Variable)))
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(F.getContext(), {}));
  }
}

void expandOtherPrimitives(Function &F, unsigned WarpSize) {
  bool Warps = needsWarps(F);
  expandPrimitives(
      F, [&](IRBuilderBase &B, Primitive P, CallInst &Call) -> Value * {
        auto Pointer = [&](Primitive Query) {
          return createPrimitive(B, Query, B.getPtrTy());
        };
        auto Rank = [&] {
          return createPrimitive(B, Primitive::ThreadRank, B.getInt32Ty());
        };
        switch (P) {
        case Primitive::LaneId:
          Call.addRangeRetAttr(
              ConstantRange(APInt(32, 0), APInt(32, WarpSize)));
          return Warps ? nullptr : B.CreateAnd(Rank(), WarpSize - 1);
        case Primitive::WarpScratch: {
          Value *Scratch = Pointer(Primitive::BlockScratch);
          return warpScratchOf(B, Scratch, Rank(), WarpSize);
        }
        case Primitive::ClusterDim:
          return loadField(B, Call.getType(), Pointer(Primitive::BlockRecord),
                           offsetof(abi::Block, ClusterDim) +
                               axisOf(Call) * sizeof(uint32_t));
        case Primitive::IsShared: {
          Value *Block = Pointer(Primitive::BlockRecord);
          return isInSharedMemory(B, Call.getArgOperand(0), Block,
                                  Pointer(Primitive::SharedBase));
        }
        case Primitive::Yield:
        case Primitive::AwaitWarps:
        case Primitive::StopGang:
          return nullptr;
        default:
          return kindOf(P) == PrimitiveKind::Service
                     ? callRuntime(B, Call, F.getArg(ThreadParameter))
                     : nullptr;
        }
      });
}

} // namespace

void specializeKernel(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    if (F.getInstructionCount() > budget::KernelInstructions)
      return Record.exceed(budget::KernelInstructions, "instructions");
    if (countLoops(F) > budget::KernelLoops)
      return Record.exceed(budget::KernelLoops, "loops");
    allowGathers(F);
    Record.ArgumentBytes = F.getFnAttributeAsParsedInteger(attr::ArgumentBytes);
    assumeSmallGrid(F);
    assumeBlockDims(F, Record.BlockDims);
    if (Record.PackedBlockThreads)
      packBlocks(F, Record);
    markInvariantLoads(F);
    stopAtFailures(F);
    for (BasicBlock *Block : cutAtCalls(F, Primitive::ExitThread))
      ReturnInst::Create(F.getContext(), Block);
    // The block's size may show that a named barrier is for all of it.
    if (callsPrimitive(F, Primitive::NamedBarrier))
      Passes.run(F, Folding);
    expandBarriers(F, Record, Passes.options().WarpSize);
    expandOtherPrimitives(F, Passes.options().WarpSize);
    Passes.run(F, Folding);
    if (countLoops(F) > budget::OptimizedLoops) {
      Record.Savings.push_back("no unrolling");
    } else {
      Passes.run(F, "loop(loop-deletion)");
      if (!unrollFully(F, Passes))
        Record.Savings.push_back("less unrolling");
    }
    Passes.run(F, AfterUnrolling);
  });
}

} // namespace gpucc
