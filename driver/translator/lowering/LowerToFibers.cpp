// Replaces the primitives in code that runs one thread at a time: queries read
// the abi::Thread in the first parameter, and the rest call the runtime.
#include "lowering/BlockOrder.h"
#include "lowering/Lowering.h"
#include "lowering/MemorySpaces.h"
#include "lowering/Primitives.h"
#include "lowering/RuntimeRecords.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace gpucc {
namespace {

Value *answerQuery(IRBuilderBase &B, Primitive P, CallInst &Call,
                   unsigned WarpSize) {
  Value *Thread = Call.getFunction()->getArg(0);
  auto Block = [&] {
    return loadField(B, B.getPtrTy(), Thread, offsetof(abi::Thread, InBlock));
  };
  auto OfThread = [&](size_t Offset) {
    return loadField(B, B.getInt32Ty(), Thread, Offset);
  };
  auto OfBlock = [&](size_t Offset) {
    return loadField(B, Call.getType(), Block(), Offset);
  };
  auto Along = [&](size_t Offset) {
    return Offset + axisOf(Call) * sizeof(uint32_t);
  };
  switch (P) {
  case Primitive::ThreadIdx:
    return OfThread(Along(offsetof(abi::Thread, ThreadIdx)));
  case Primitive::BlockIdx:
    return axisOf(Call) == 0 ? OfThread(offsetof(abi::Thread, BlockIdxX))
                             : OfBlock(Along(offsetof(abi::Block, BlockIdx)));
  case Primitive::BlockDim:
    return OfBlock(Along(offsetof(abi::Block, BlockDim)));
  case Primitive::GridDim:
    return OfBlock(Along(offsetof(abi::Block, GridDim)));
  case Primitive::ClusterDim:
    return OfBlock(Along(offsetof(abi::Block, ClusterDim)));
  case Primitive::ThreadRank:
    return OfThread(offsetof(abi::Thread, Rank));
  case Primitive::LaneId:
    return B.CreateAnd(OfThread(offsetof(abi::Thread, Rank)), WarpSize - 1);
  case Primitive::SharedBase:
    return OfBlock(offsetof(abi::Block, Shared));
  case Primitive::StaticSharedBytes:
    return OfBlock(offsetof(abi::Block, StaticSharedBytes));
  case Primitive::DynamicSharedBytes:
    return OfBlock(offsetof(abi::Block, DynamicSharedBytes));
  case Primitive::BlockRecord:
    return Block();
  case Primitive::BlockScratch:
    return OfBlock(offsetof(abi::Block, WarpScratch));
  case Primitive::BlockCounter:
    return OfBlock(offsetof(abi::Block, State));
  case Primitive::WarpScratch: {
    Value *Scratch = OfBlock(offsetof(abi::Block, WarpScratch));
    return warpScratchOf(B, Scratch, OfThread(offsetof(abi::Thread, Rank)),
                         WarpSize);
  }
  case Primitive::IsShared: {
    Value *Record = Block();
    return isInSharedMemory(
        B, Call.getArgOperand(0), Record,
        loadField(B, B.getPtrTy(), Record, offsetof(abi::Block, Shared)));
  }
  default:
    llvm_unreachable("prepareDeviceModule folds the other queries");
  }
}

using SiteNumbers = DenseMap<const Instruction *, unsigned>;

/// Numbers the warp operations in the order in which lanes should run them.
void numberSites(Function &F, SiteNumbers &Sites) {
  DominatorTree Dominators(F);
  for (BasicBlock *Block : orderBlocks(F, LoopInfo(Dominators)))
    for (Instruction &I : *Block)
      if (calledKind(&I) == PrimitiveKind::WarpOperation)
        Sites.try_emplace(&I, Sites.size());
}

/// The threads of a block take turns on one OS thread.
void dropSharedAtomicity(Function &F) {
  for (BasicBlock &Block : F)
    for (Instruction &I : make_early_inc_range(Block))
      if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
          Update && isBlockLocal(Update->getPointerOperand()))
        lowerAtomicRMWInst(Update);
}

void lower(Function &F, const SiteNumbers &Sites, unsigned WarpSize) {
  dropSharedAtomicity(F);
  expandPrimitives(
      F, [&](IRBuilderBase &B, Primitive P, CallInst &Call) -> Value * {
        if (kindOf(P) == PrimitiveKind::Query)
          return answerQuery(B, P, Call, WarpSize);
        SmallVector<Value *> Context{F.getArg(0)};
        if (kindOf(P) == PrimitiveKind::WarpOperation)
          Context.push_back(B.getInt32(Sites.lookup(&Call)));
        return callRuntime(B, Call, Context);
      });
}

} // namespace

void lowerFunctionToFibers(Function &F, unsigned WarpSize) {
  SiteNumbers Sites;
  numberSites(F, Sites);
  lower(F, Sites, WarpSize);
}

void lowerToFibers(Module &M, const DeviceOptions &Options) {
  // Lanes inside a call go before those past it, so callees get the low sites.
  SiteNumbers Sites;
  for (bool Called : {true, false})
    for (Function &F : M)
      if (!F.isDeclaration() && F.use_empty() != Called)
        numberSites(F, Sites);
  for (Function &F : M)
    lower(F, Sites, Options.WarpSize);
}

} // namespace gpucc
