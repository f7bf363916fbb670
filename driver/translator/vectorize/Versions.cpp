#include "vectorize/Versions.h"

#include "DeviceModule.h"
#include "Processor.h"
#include "lowering/RuntimeRecords.h"
#include "vectorize/Specialize.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned MostExactShapes = 3;
/// A larger kernel gets one version; odd block shapes then run on fibers.
constexpr unsigned LargestVersioned = 1500;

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

} // namespace

SmallVector<BlockShape> likelyShapes(Function &Kernel, unsigned WarpSize) {
  SmallVector<StringRef> Hints;
  Kernel.getFnAttribute(attr::BlockShapes)
      .getValueAsString()
      .split(Hints, ';', -1, /*KeepEmpty=*/false);
  SmallVector<BlockShape> Shapes;
  for (StringRef Hint : Hints) {
    auto [X, Rest] = Hint.split(',');
    auto [Y, Z] = Rest.split(',');
    abi::Index3 Exact{};
    if (to_integer(X, Exact.X) && to_integer(Y, Exact.Y) &&
        to_integer(Z, Exact.Z) &&
        std::max({Exact.X, Exact.Y, Exact.Z}) <= abi::MaxThreadsPerBlock &&
        Exact.X * Exact.Y * Exact.Z - 1 < abi::MaxThreadsPerBlock)
      Shapes.push_back({Exact});
  }
  bool Small = Kernel.getInstructionCount() <= LargestVersioned;
  if (Shapes.size() == Hints.size() && !Shapes.empty() &&
      Shapes.size() <= (Small ? MostExactShapes : 1))
    return Shapes;

  bool Warps = needsWarps(Kernel);
  unsigned Multiple = Warps ? WarpSize : readsThreadIdxY(Kernel) ? 16 : 32;
  // Whoever sets launch bounds also picks a round block.
  if (!Small ||
      Kernel.getFnAttributeAsParsedInteger(attr::MaxThreads) >= WarpSize)
    return {{std::nullopt, Small || Warps ? Multiple : 8}};
  return {{std::nullopt, Multiple}, {std::nullopt, 1}};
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

} // namespace gpucc
