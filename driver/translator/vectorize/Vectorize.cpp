// Each likely block shape gets its own version, made in these steps:
//
//   specialise and normalise the scalar kernel
//   find the shapes of its values for each possible gang, and pick the cheapest
//   widen it into a function that runs one gang
//   split that function at its barriers
//   wrap it in loops over gangs and blocks
#include "vectorize/Vectorize.h"

#include "DeviceModule.h"
#include "Diagnostics.h"
#include "Optimizer.h"
#include "Processor.h"
#include "lowering/CallReach.h"
#include "lowering/MemorySpaces.h"
#include "lowering/RuntimeRecords.h"
#include "vectorize/AccessPattern.h"
#include "vectorize/BlockLoops.h"
#include "vectorize/ChooseGang.h"
#include "vectorize/FinishVectorCode.h"
#include "vectorize/Legality.h"
#include "vectorize/Normalize.h"
#include "vectorize/Specialize.h"
#include "vectorize/Streaming.h"
#include "vectorize/SwapAxes.h"
#include "vectorize/UnrollWalks.h"
#include "vectorize/WidenControlFlow.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned MostExactShapes = 3;
/// A larger kernel gets one version; odd block shapes then run on fibers.
constexpr unsigned LargestVersioned = 1500;
/// The scalar instructions, times lanes, that unmasked copies may add.
constexpr unsigned GrowthInLanes = 16000;

/// Swapped axes must bring the cost down to this share.
constexpr double CostWorthSwapping = 0.7;

bool readsThreadIdxY(Function &Kernel) {
  return any_of(instructions(Kernel), [](Instruction &I) {
    return isQuery(&I, Primitive::ThreadIdx, 1);
  });
}

/// The shapes to make versions for, the most specific first.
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

/// Whether threads that are neighbours along x go far apart in global memory.
bool cutsAcrossRows(const Shapes &Known) {
  return readsThreadIdxY(Known.Scalar.Code) &&
         any_of(instructions(Known.Scalar.Code), [&](Instruction &I) {
           const Value *Pointer = getLoadStorePointerOperand(&I);
           return Pointer && !isBlockLocal(Pointer) && liesFarApart(I, Known);
         });
}

bool canMergeBlocks(Function &Scalar, const ControlStructure &Control) {
  // A loop that is not interleaved reuses data within the block instead.
  bool Streams =
      all_of(Control.loops(), [](Loop *L) { return isInterleaved(*L); });
  return Streams && none_of(instructions(Scalar), [&](Instruction &I) {
           using enum Primitive;
           Primitive P = calledPrimitive(&I);
           return kindOf(P) == PrimitiveKind::Barrier ||
                  is_contained({SharedBase, BlockScratch, Yield}, P) ||
                  is_contained(I.operands(), Scalar.getArg(0));
         });
}

std::string describe(const GangPlan &Plan, const BlockShape &Shape) {
  const Gang &Lanes = Plan.Lanes;
  std::string Text = Lanes.width() == 1
                         ? "a scalar loop"
                         : formatv("{0} lanes", Lanes.width()).str();
  if (Lanes.Rows > 1)
    Text += formatv(" in {0} rows", Lanes.Rows);
  if (Plan.SwapsAxes)
    Text += " along y";
  if (const std::optional<abi::Index3> &Exact = Shape.Exact)
    return Text + formatv(" for blocks of {0} x {1} x {2}", Exact->X, Exact->Y,
                          Exact->Z)
                      .str();
  return Text + (Plan.Shape.MultipleOfX == 1
                     ? " for any block"
                     : formatv(" where blockDim.x is a multiple of {0}",
                               Plan.Shape.MultipleOfX)
                           .str());
}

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

class KernelVectorizer {
public:
  KernelVectorizer(Function &Kernel, const DeviceOptions &Options)
      : Kernel(Kernel), Options(Options) {}

  /// The gang function for the plan's shape, or null. Completes the plan.
  Function *widen(GangPlan &Plan) {
    Function *Copy = specializeKernel(Kernel, Plan.Shape, Options.WarpSize);
    scope_exit Discard([&] { Copy->eraseFromParent(); });
    normalizeInstructions(*Copy);
    normalizeControlFlow(*Copy);
    if (std::optional<Obstacle> Found = findEndlessLoop(*Copy)) {
      refuse(*Found);
      return nullptr;
    }
    unrollWalks(*Copy);
    ScalarKernel Scalar(*Copy);
    std::optional<double> Cost = chooseGang(Scalar, Plan);
    if (!Cost)
      return nullptr;
    // Such a block uses its cache lines whole only if it runs by itself.
    bool Across = cutsAcrossRows(Shapes(Scalar, {.Columns = 8}));
    if (Across && maySwapAxes(*Copy, Plan.Shape))
      swapAxesIfCheaper(Scalar, Plan, *Cost);

    Shapes Known(Scalar, Plan.Lanes);
    interleaveLoops(Known);
    Plan.MergesBlocks = !Across && canMergeBlocks(*Copy, Scalar.Control);
    insertPrefetches(Known, Plan.MergesBlocks);
    Plan.ArgumentBytes =
        Kernel.getFnAttributeAsParsedInteger(attr::ArgumentBytes);
    Function *GangFunction = createGangFunction(Kernel);
    widenFunction(Shapes(Scalar, Plan.Lanes), *GangFunction,
                  GrowthInLanes / std::max(Plan.Lanes.width(), 8U));
    return GangFunction;
  }

  VectorCode run() {
    if (Options.Mode == abi::ExecutionMode::Fiber || Options.Debug ||
        Options.Check)
      Refusal = "--exec=fiber, -G or --check asks for them";
    else if (std::optional<Obstacle> Found = findObstacle(Kernel))
      refuse(*Found);
    else
      for (const BlockShape &Shape : likelyShapes(Kernel, Options.WarpSize))
        addVersion(Shape);
    if (Options.Remarks)
      reportRemark(
          Kernel,
          "kernel '" +
              Kernel.getFnAttribute(attr::DisplayName).getValueAsString() +
              "' " +
              (Versions.empty()
                   ? "runs on fibers: " + Refusal
                   : "is vectorised: " + join(Descriptions, "; ")));
    return Versions.empty()
               ? VectorCode()
               : VectorCode{createDispatcher(), createFitTest(), StateBytes};
  }

private:
  void refuse(const Obstacle &Found) {
    Refusal = (Found.Reason + " (" + sourcePosition(*Found.At) + ")").str();
  }

  /// Returns the cost of the gang, if there is one.
  std::optional<double> chooseGang(const ScalarKernel &Scalar, GangPlan &Plan) {
    Function &Code = Scalar.Code;
    unsigned RegisterBits = targetInfoFor(Code).getRegisterBitWidth(
        TargetTransformInfo::RGK_FixedWidthVector);
    bool Warps = needsWarps(Code) || callsPrimitive(Code, Primitive::LaneId);
    std::optional<double> Best;
    for (const Gang &Lanes :
         possibleGangs(Plan.Shape, Warps ? Options.WarpSize : 0,
                       Code.getInstructionCount())) {
      Shapes Known(Scalar, Lanes);
      if (std::optional<Obstacle> Found = findObstacle(Known)) {
        refuse(*Found);
        continue;
      }
      if (double Cost = estimateCost(Known, RegisterBits);
          !Best || Cost < *Best) {
        Best = Cost;
        Plan.Lanes = Lanes;
      }
    }
    return Best;
  }

  void swapAxesIfCheaper(const ScalarKernel &Scalar, GangPlan &Plan,
                         double Cost) {
    GangPlan Swapped = Plan;
    Swapped.SwapsAxes = true;
    swapAxes(Scalar.Code, Swapped.Shape);
    if (chooseGang(Scalar, Swapped).value_or(Cost) < Cost * CostWorthSwapping)
      Plan = Swapped;
    else
      swapAxes(Scalar.Code, Swapped.Shape);
  }

  void addVersion(const BlockShape &Shape) {
    GangPlan Plan;
    Plan.Shape = Shape;
    Function *GangFunction = widen(Plan);
    if (!GangFunction)
      return;
    Plan.Stops = splitAtSuspensions(*GangFunction);
    BlockLoops Loops =
        createBlockLoops(*GangFunction, Plan, Kernel.getName() + ".blocks");
    GangFunction->eraseFromParent();
    finishVectorCode(*Loops.RunBlocks);
    Versions.emplace_back(Shape, Loops.RunBlocks);
    Descriptions.push_back(describe(Plan, Shape));
    StateBytes = std::max(StateBytes, Loops.StateBytes);
  }

  Function *createFunction(FunctionType *Ty, StringRef Suffix,
                           IRBuilderBase &B) {
    Function *F =
        Function::Create(Ty, Function::InternalLinkage,
                         Kernel.getName() + Suffix, Kernel.getParent());
    compileLike(*F, Kernel);
    B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", F));
    return F;
  }

  Function *createDispatcher() {
    if (Versions.size() == 1)
      return Versions.front().second;
    IRBuilder<> B(Kernel.getContext());
    Function *F = createFunction(Versions.front().second->getFunctionType(),
                                 ".dispatch", B);
    Value *BlockDim = B.CreatePtrAdd(
        F->getArg(0), B.getInt64(offsetof(abi::Block, BlockDim)));
    for (auto &[Shape, Version] : Versions) {
      BasicBlock *Match = BasicBlock::Create(B.getContext(), "", F),
                 *Other = BasicBlock::Create(B.getContext(), "", F);
      B.CreateCondBr(fits(B, Shape, BlockDim), Match, Other);
      B.SetInsertPoint(Match);
      B.CreateCall(Version, {F->getArg(0), F->getArg(1)})->setTailCall();
      B.CreateRetVoid();
      B.SetInsertPoint(Other);
    }
    B.CreateUnreachable();
    return F;
  }

  Function *createFitTest() {
    IRBuilder<> B(Kernel.getContext());
    Function *F = createFunction(
        FunctionType::get(B.getInt1Ty(), {B.getPtrTy(), B.getPtrTy()}, false),
        ".fits", B);
    F->addRetAttr(Attribute::ZExt);
    Value *Fits = B.getFalse();
    for (auto &[Shape, Version] : Versions)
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

  Function &Kernel;
  const DeviceOptions &Options;
  SmallVector<std::pair<BlockShape, Function *>> Versions;
  SmallVector<std::string> Descriptions;
  std::string Refusal;
  uint64_t StateBytes = 0;
};

} // namespace

VectorCode vectorizeKernel(Function &Kernel, const DeviceOptions &Options) {
  return KernelVectorizer(Kernel, Options).run();
}

void widenKernels(Module &M, const DeviceOptions &Options) {
  for (Function *Kernel : kernelsOf(M)) {
    GangPlan Plan;
    Plan.Shape = likelyShapes(*Kernel, Options.WarpSize).front();
    if (Function *GangFunction =
            KernelVectorizer(*Kernel, Options).widen(Plan)) {
      GangFunction->setLinkage(GlobalValue::ExternalLinkage);
      Kernel->eraseFromParent();
    }
  }
}

} // namespace gpucc
