#include "vectorize/Specialize.h"

#include "DeviceModule.h"
#include "lowering/RuntimeRecords.h"
#include "support/Optimizer.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral Folding =
    "instcombine<no-verify-fixpoint>,sccp,correlated-propagation,simplifycfg,"
    "loop(loop-deletion)";
constexpr StringLiteral AfterUnrolling =
    "sroa<modify-cfg>,instcombine<no-verify-fixpoint>,simplifycfg,gvn<no-pre;"
    "no-load-pre>,loop-mssa(licm),"
    "instcombine<no-verify-fixpoint>,dse,adce,simplifycfg";
constexpr StringLiteral Unrolling =
    "loop-unroll<O3;no-partial;no-runtime;no-peeling;no-upperbound>";
constexpr unsigned SmallKernelSize = 300;

/// A large kernel unrolls only where that makes shuffles and barriers static.
/// Every copy of a loop body would become many vector instructions.
void limitUnrolling(Function &F) {
  if (F.getInstructionCount() <= SmallKernelSize)
    return;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  auto Meets = [](const Instruction &I) {
    return calledKind(&I) == PrimitiveKind::Barrier ||
           calledPrimitive(&I) == Primitive::Shuffle;
  };
  for (Loop *L : Loops.getLoopsInPreorder())
    if (none_of(L->blocks(),
                [&](BasicBlock *Block) { return any_of(*Block, Meets); }))
      L->setLoopAlreadyUnrolled();
}

/// The multiplications blockIdx * blockDim along an axis.
SmallVector<Instruction *> findBlockOffsets(Function &F, unsigned Axis) {
  SmallVector<Instruction *> Products;
  for (Instruction &I : instructions(F))
    if (I.getOpcode() == Instruction::Mul)
      for (unsigned Side : {0, 1})
        if (isQuery(I.getOperand(Side), Primitive::BlockIdx, Axis) &&
            isQuery(I.getOperand(1 - Side), Primitive::BlockDim, Axis))
          Products.push_back(&I);
  return Products;
}

/// The sums of a block's offset and threadIdx along the same axis.
SmallVector<Instruction *> findGlobalIndices(Instruction &Offset,
                                             unsigned Axis) {
  SmallVector<Instruction *> Sums;
  for (User *Sum : Offset.users())
    if (isa<AddOperator>(Sum) && any_of(Sum->operands(), [&](Value *V) {
          return isQuery(V, Primitive::ThreadIdx, Axis);
        }))
      Sums.push_back(cast<Instruction>(Sum));
  return Sums;
}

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

void assumeShape(Function &F, const BlockShape &Shape) {
  expandPrimitives(
      F, [&](IRBuilderBase &B, Primitive P, CallInst &Call) -> Value * {
        if (!Shape.Exact) {
          if (!isQuery(&Call, Primitive::BlockDim, 0))
            return nullptr;
          return B.CreateAnd(createAxisQuery(B, P, 0),
                             ~(Shape.MultipleOfX - 1));
        }
        std::array Extents{Shape.Exact->X, Shape.Exact->Y, Shape.Exact->Z};
        if (P == Primitive::BlockDim)
          return B.getInt32(Extents[axisOf(Call)]);
        if (P != Primitive::ThreadIdx && P != Primitive::ThreadRank)
          return nullptr;
        uint32_t Limit = P == Primitive::ThreadIdx
                             ? Extents[axisOf(Call)]
                             : Extents[0] * Extents[1] * Extents[2];
        Call.addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, Limit)));
        return Limit == 1 ? B.getInt32(0) : nullptr;
      });
}

void markInvariantLoads(Function &F) {
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->isSimple())
      continue;
    const Value *Object = getUnderlyingObject(Load->getPointerOperand());
    const auto *Variable = dyn_cast<GlobalVariable>(Object);
    if (Object == F.getArg(1) ||
        (Variable && Variable->getAttribute(attr::Space).getValueAsString() ==
                         attr::ConstantSpace))
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(F.getContext(), {}));
  }
}

Value *countAtBarrier(IRBuilderBase &B, Value *Predicate) {
  auto Barrier = [&] { createPrimitive(B, Primitive::Barrier, B.getVoidTy()); };
  Value *Counter = createPrimitive(B, Primitive::BlockCounter, B.getPtrTy());
  // The first barrier waits for the readers of the previous count.
  Barrier();
  B.CreateStore(B.getInt32(0), Counter);
  Barrier();
  B.CreateAtomicRMW(AtomicRMWInst::Add, Counter,
                    B.CreateZExt(B.CreateIsNotNull(Predicate), B.getInt32Ty()),
                    {}, AtomicOrdering::Monotonic);
  Barrier();
  return B.CreateLoad(B.getInt32Ty(), Counter);
}

void returnAtExits(Function &F) {
  for (BasicBlock &Block : F) {
    auto Exit = find_if(Block, [](Instruction &I) {
      return calledPrimitive(&I) == Primitive::ExitThread;
    });
    if (Exit == Block.end())
      continue;
    changeToUnreachable(&*Exit);
    Block.getTerminator()->eraseFromParent();
    ReturnInst::Create(F.getContext(), &Block);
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
        case Primitive::IsShared: {
          Value *Block = Pointer(Primitive::BlockRecord);
          return isInSharedMemory(B, Call.getArgOperand(0), Block,
                                  Pointer(Primitive::SharedBase));
        }
        case Primitive::BarrierCount:
          return countAtBarrier(B, Call.getArgOperand(0));
        case Primitive::Yield:
          return nullptr;
        default:
          return kindOf(P) == PrimitiveKind::Service
                     ? callRuntime(B, Call, F.getArg(0))
                     : nullptr;
        }
      });
}

} // namespace

bool needsWarps(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return calledKind(&I) == PrimitiveKind::WarpOperation;
  });
}

bool readsClock(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getCalledOperand()->getName() == "__gpucc_rt_clock";
}

bool assumesSmallGrid(Function &Kernel) {
  auto DividesSigned = [](const User *U) {
    return is_contained({Instruction::SDiv, Instruction::SRem},
                        cast<Instruction>(U)->getOpcode());
  };
  return any_of(findBlockOffsets(Kernel, 0), [&](Instruction *Offset) {
    return any_of(findGlobalIndices(*Offset, 0), [&](Instruction *Index) {
      return any_of(Index->users(), DividesSigned);
    });
  });
}

Function *specializeKernel(Function &Kernel, const BlockShape &Shape,
                           Optimizer &Passes) {
  ValueToValueMapTy Map;
  Function *F = CloneFunction(&Kernel, Map);
  F->setLinkage(GlobalValue::InternalLinkage);
  F->removeFnAttr(attr::Kernel);
  assumeSmallGrid(*F);
  assumeShape(*F, Shape);
  markInvariantLoads(*F);
  returnAtExits(*F);
  expandOtherPrimitives(*F, Passes.options().WarpSize);
  Passes.run(*F, Folding);
  limitUnrolling(*F);
  Passes.run(*F, (Unrolling + "," + AfterUnrolling).str());
  return F;
}

} // namespace gpucc
