#include "kernel/Versions.h"

#include "DeviceModule.h"
#include "kernel/LikelyShapes.h"
#include "lowering/RuntimeRecords.h"
#include "support/Diagnostics.h"
#include "support/Processor.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc {
namespace {

struct Version {
  BlockShape Shape;
  Function *RunBlocks;
};

Value *fits(IRBuilderBase &B, const BlockShape &Shape, Value *BlockDim) {
  auto Extent = [&](size_t Offset) {
    return loadField(B, B.getInt32Ty(), BlockDim, Offset);
  };
  Value *X = Extent(offsetof(abi::Index3, X));
  if (!Shape.Exact)
    return B.CreateIsNull(B.CreateAnd(X, Shape.MultipleOfX - 1));
  return B.CreateAnd({B.CreateICmpEQ(X, B.getInt32(Shape.Exact->X)),
                      B.CreateICmpEQ(Extent(offsetof(abi::Index3, Y)),
                                     B.getInt32(Shape.Exact->Y)),
                      B.CreateICmpEQ(Extent(offsetof(abi::Index3, Z)),
                                     B.getInt32(Shape.Exact->Z))});
}

Function *createFunction(Function &Kernel, FunctionType *Ty, StringRef Suffix,
                         IRBuilderBase &B) {
  Function *F = Function::Create(Ty, Function::InternalLinkage,
                                 Kernel.getName() + Suffix, Kernel.getParent());
  compileLike(*F, Kernel);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", F));
  return F;
}

Function *createDispatcher(Function &Kernel, ArrayRef<Version> Versions) {
  if (Versions.size() == 1)
    return Versions.front().RunBlocks;
  IRBuilder<> B(Kernel.getContext());
  Function *F = createFunction(
      Kernel, Versions.front().RunBlocks->getFunctionType(), ".dispatch", B);
  Value *BlockDim =
      B.CreatePtrAdd(F->getArg(0), B.getInt64(offsetof(abi::Block, BlockDim)));
  for (const auto &[Shape, RunBlocks] : Versions) {
    BasicBlock *Match = BasicBlock::Create(B.getContext(), "", F),
               *Other = BasicBlock::Create(B.getContext(), "", F);
    B.CreateCondBr(fits(B, Shape, BlockDim), Match, Other);
    B.SetInsertPoint(Match);
    B.CreateCall(RunBlocks, {F->getArg(0), F->getArg(1)})->setTailCall();
    B.CreateRetVoid();
    B.SetInsertPoint(Other);
  }
  B.CreateUnreachable();
  return F;
}

Function *createFitTest(Function &Kernel, ArrayRef<Version> Versions) {
  IRBuilder<> B(Kernel.getContext());
  Function *F = createFunction(
      Kernel,
      FunctionType::get(B.getInt1Ty(), {B.getPtrTy(), B.getPtrTy()}, false),
      ".fits", B);
  F->addRetAttr(Attribute::ZExt);
  Value *Fits = B.getFalse();
  for (const auto &[Shape, RunBlocks] : Versions)
    Fits = B.CreateOr(fits(B, Shape, F->getArg(1)), Fits);
  if (assumesSmallGrid(Kernel)) {
    auto AlongX = [&](Value *Extents) {
      return B.CreateZExt(B.CreateLoad(B.getInt32Ty(), Extents),
                          B.getInt64Ty());
    };
    Value *Blocks = AlongX(F->getArg(0));
    Fits = B.CreateAnd(
        Fits, B.CreateICmpULE(B.CreateMul(Blocks, AlongX(F->getArg(1))),
                              B.getInt64(uint64_t{1} << 31)));
  }
  B.CreateRet(Fits);
  return F;
}

} // namespace

VectorEntry addVersions(Function &Kernel, Optimizer &Passes) {
  const DeviceOptions &Options = Passes.options();
  SmallVector<Version> Versions;
  SmallVector<std::string> Descriptions;
  std::string Refusal;
  uint64_t StateBytes = 0;
  if (Options.asksForFibers())
    Refusal = "--exec=fiber, -G or --check asks for them";
  else if (std::optional<Obstacle> Found = findObstacle(Kernel))
    Refusal = Found->str();
  else
    for (const BlockShape &Shape : likelyShapes(Kernel, Options.WarpSize)) {
      Expected<VectorCode> Code = vectorizeKernel(Kernel, Shape, Passes);
      if (!Code) {
        Refusal = toString(Code.takeError());
        continue;
      }
      Versions.push_back({Shape, Code->RunBlocks});
      Descriptions.push_back(Code->Description);
      StateBytes = std::max(StateBytes, Code->StateBytes);
    }
  if (Options.Remarks)
    reportRemark(
        Kernel,
        "kernel '" +
            Kernel.getFnAttribute(attr::DisplayName).getValueAsString() + "' " +
            (Versions.empty() ? "runs on fibers: " + Refusal
                              : "is vectorised: " + join(Descriptions, "; ")));
  return Versions.empty()
             ? VectorEntry()
             : VectorEntry{createDispatcher(Kernel, Versions),
                           createFitTest(Kernel, Versions), StateBytes};
}

} // namespace gpucc
