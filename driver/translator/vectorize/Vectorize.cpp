// A version for a block shape is made in these steps:
//
//   specialise and normalise the scalar kernel
//   find the shapes of its values for each possible gang, and pick the cheapest
//   widen it into a function that runs one gang
//   split that function at its barriers
//   wrap it in loops over gangs and blocks
#include "vectorize/Vectorize.h"

#include "DeviceModule.h"
#include "kernel/LikelyShapes.h"
#include "lowering/CallReach.h"
#include "support/Optimizer.h"
#include "vectorize/BlockLoops.h"
#include "vectorize/ChooseGang.h"
#include "vectorize/EjectionPoints.h"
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
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The scalar instructions, times lanes, that unmasked copies may add.
constexpr unsigned GrowthInLanes = 16000;

/// Swapped axes must bring the cost down to this share.
constexpr double CostWorthSwapping = 0.7;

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

class KernelVectorizer {
public:
  KernelVectorizer(Function &Kernel, Optimizer &Passes)
      : Kernel(Kernel), Passes(Passes), Options(Passes.options()) {}

  /// The gang function for the plan's shape. Completes the plan.
  Expected<Function *> widen(GangPlan &Plan) {
    Function *Copy = specializeKernel(Kernel, Plan.Shape, Passes);
    scope_exit Discard([&] { Copy->eraseFromParent(); });
    normalizeInstructions(*Copy, Passes);
    normalizeControlFlow(*Copy, Passes);
    if (std::optional<Obstacle> Found = findEndlessLoop(*Copy)) {
      return createStringError(Found->str());
    }
    unrollWalks(*Copy, Passes);
    ScalarKernel Scalar(*Copy);
    double Cost = chooseGang(Scalar, Plan);
    // Such a block uses its cache lines whole only if it runs by itself.
    bool Across = cutsAcrossRows(Scalar);
    if (Across && maySwapAxes(*Copy, Plan.Shape))
      swapAxesIfCheaper(Scalar, Plan, Cost);

    Shapes Known(Scalar, Plan.Lanes);
    interleaveLoops(Known);
    Plan.MergesBlocks = !Across && canMergeBlocks(Scalar);
    insertPrefetches(Known, Plan.MergesBlocks);
    Plan.ArgumentBytes =
        Kernel.getFnAttributeAsParsedInteger(attr::ArgumentBytes);
    isolateEjectionPoints(findEjectionPoints(Known));
    Function *GangFunction = createGangFunction(Kernel);
    ScalarKernel Final(*Copy);
    Plan.Ejects =
        widenFunction(Shapes(Final, Plan.Lanes), *GangFunction,
                      GrowthInLanes / std::max(Plan.Lanes.width(), 8U), Passes);
    Plan.MergesBlocks &= !Plan.Ejects;
    return GangFunction;
  }

  Expected<VectorCode> run(const BlockShape &Shape) {
    GangPlan Plan;
    Plan.Shape = Shape;
    Expected<Function *> Widened = widen(Plan);
    if (!Widened)
      return Widened.takeError();
    Function &GangFunction = **Widened;
    Plan.Stops = splitAtSuspensions(GangFunction, Passes);
    BlockLoops Loops =
        createBlockLoops(GangFunction, Plan, Kernel.getName() + ".blocks");
    GangFunction.eraseFromParent();
    finishVectorCode(*Loops.RunBlocks, Passes);
    return VectorCode{
        Loops.RunBlocks, Loops.StateBytes,
        describe(Plan, Shape) +
            (Plan.Ejects ? ", with fibers for lanes that wait for each other"
                         : "")};
  }

private:
  /// Returns the cost of the gang.
  double chooseGang(const ScalarKernel &Scalar, GangPlan &Plan) {
    Function &Code = Scalar.Code;
    unsigned RegisterBits = Passes.targetInfo(Code).getRegisterBitWidth(
        TargetTransformInfo::RGK_FixedWidthVector);
    bool Warps = needsWarps(Code) || callsPrimitive(Code, Primitive::LaneId);
    std::optional<double> Best;
    for (const Gang &Lanes :
         possibleGangs(Plan.Shape, Warps ? Options.WarpSize : 0,
                       Code.getInstructionCount())) {
      Shapes Known(Scalar, Lanes);
      // Threads that each have a gang to themselves take turns more cheaply.
      if (!Warps && lanesLikelyContend(Known))
        continue;
      if (double Cost = estimateCost(Known, RegisterBits);
          !Best || Cost < *Best) {
        Best = Cost;
        Plan.Lanes = Lanes;
      }
    }
    return *Best;
  }

  void swapAxesIfCheaper(const ScalarKernel &Scalar, GangPlan &Plan,
                         double Cost) {
    GangPlan Swapped = Plan;
    Swapped.SwapsAxes = true;
    swapAxes(Scalar.Code, Swapped.Shape);
    // Ejected threads would read their true indices.
    if (chooseGang(Scalar, Swapped) < Cost * CostWorthSwapping &&
        findEjectionPoints(Shapes(Scalar, Swapped.Lanes)).empty())
      Plan = Swapped;
    else
      swapAxes(Scalar.Code, Swapped.Shape);
  }

  Function &Kernel;
  Optimizer &Passes;
  const DeviceOptions &Options;
};

} // namespace

Expected<VectorCode> vectorizeKernel(Function &Kernel, const BlockShape &Shape,
                                     Optimizer &Passes) {
  return KernelVectorizer(Kernel, Passes).run(Shape);
}

void widenKernels(Module &M, Optimizer &Passes) {
  for (Function *Kernel : kernelsOf(M)) {
    GangPlan Plan;
    Plan.Shape = likelyShapes(*Kernel, Passes.options().WarpSize).front();
    if (std::optional GangFunction =
            expectedToOptional(KernelVectorizer(*Kernel, Passes).widen(Plan))) {
      (*GangFunction)->setLinkage(GlobalValue::ExternalLinkage);
      Kernel->eraseFromParent();
    }
  }
}

} // namespace gpucc
